# A few against many, made possible by a chokepoint and one overridden formula.
name: Snow on Kirigoe Pass
description: Their lord is dead and his daughter is a day's walk ahead. Three retainers stop wherever the road is narrow.

# An override is one expression, or named terms that add up and show one by one in a breakdown.
# It replaces a formula's base only: ENGAGED, EXPOSED and the rest still apply on top.
formulas:
  hitChance:
    base: 50
    skill: attacker.instinct * 5
    footwork: target.instinct * -3
    # Everyone in a chokepoint is ENGAGED, so there the mob is in its own way from the first step.
    crowding: if(has(attacker, "mob") and has(attacker, "engaged"), attacker.allies * -5, 0)

moraleFleeThresholds: { mob: 20 }

packBiases:
  - { tag: mob, modifiers: { attack: 15, guard: -10, brace: -10, reposition: -10 } }
  # The built-in `samurai` bias is more patient than these three have time for.
  - { tag: samurai, modifiers: { attack: 10, guard: 5, brace: 5, disengage: -40, reposition: -5, protect: 10 }, moraleFleeThreshold: 10 }

packFlavor:
  samurai: ["{name} kneels, and the snow settles", "{name} has kept the promise"]
  mob: ["{name} will not collect the reward", "{name} slips from the road", "{name} leaves a straw hat on the snow"]
  ronin: ["{name} bows a little, then all the way"]

entities:
  - id: tomoe
    name: Tomoe
    tags: [player, samurai]
    maxHp: 27
    stats: { vigor: 9, instinct: 8, will: 6 }
  - id: genzo
    name: Genzo
    tags: [ally, samurai, bodyguard, role:bodyguard]
    maxHp: 27
    stats: { vigor: 6, instinct: 6, will: 7 }
  - id: kiku
    name: Kiku
    tags: [ally, samurai, role:sentinel]
    maxHp: 18
    stats: { vigor: 6, instinct: 7, will: 5 }

  - id: rabble
    name: Rabble
    side: mob
    tags: [mob, role:minion]
    maxHp: 10
    morale: 70
    stats: { vigor: 4, instinct: 5, will: 3 }
  - id: spear
    extends: rabble
    name: Spearman
    tags: [mob]
    maxHp: 9
    morale: 85
    stats: { vigor: 8, instinct: 7 }
  - id: wrestler
    extends: rabble
    name: Ox Goro
    tags: [mob, role:brute]
    maxHp: 44
    morale: 90
    stats: { vigor: 9, instinct: 4, will: 5 }
  - id: ronin
    name: Jinnai
    side: mob
    tags: [ronin, role:elite] # not tagged `mob`: the crowd makes room for him
    maxHp: 32
    morale: 90
    stats: { vigor: 9, instinct: 7, will: 7 }

encounters:
  - id: bridge
    name: The rope bridge
    description: Stay on the bridge and let them come. The more of them crowd on, the worse they aim, so take the spears and leave the rabble.
    zones:
      - { id: bridge, name: Rope bridge, tags: [chokepoint], neighbors: [bank] }
      - { id: bank, name: South bank }
    combatants: # `hold: true` guards in place instead of going to look for the enemy
      - { entity: tomoe, zone: bridge, hold: true }
      - { entity: genzo, zone: bridge, hold: true }
      - { entity: rabble, zone: bank, count: 4 }
      - { entity: spear, zone: bank, count: 2 }
    expect:
      victory: [69, 81]
      stalemate: [0, 1]
      ticks: [6, 9]
      flight:mob: [74, 86]
      interception:genzo: [60, 72]

  - id: gate
    name: The barrier gate
    description: They come up the hill in three waves. Clear the gate quickly, or face the next with the last still on its feet.
    zones: # a zone is a tick's walk, so distance is how to make waves
      - { id: gate, name: Barrier gate, tags: [chokepoint], neighbors: [steps] }
      - { id: steps, name: Stone steps, neighbors: [cedars] }
      - { id: cedars, name: The cedars, neighbors: [village] }
      - { id: village, name: The village }
    combatants:
      - { entity: tomoe, zone: gate, hold: true }
      - { entity: genzo, zone: gate, hold: true }
      - { entity: kiku, zone: gate, hold: true }
      - { entity: rabble, zone: steps, count: 4 }
      - { entity: spear, zone: cedars, count: 3 }
      - { entity: wrestler, zone: village }
    expect:
      victory: [54, 66]
      stalemate: [0, 1]
      ticks: [9, 11]
      flight:mob: [73, 85]

  - id: summit
    name: The last narrow place
    description: The mob has hired a swordsman, and no crowd spoils his aim. Genzo is nearly spent and will not hear of standing aside.
    zones:
      - { id: cleft, name: The cleft, tags: [chokepoint], neighbors: [slope] }
      - { id: slope, name: White slope }
    combatants:
      - { entity: tomoe, zone: cleft, hold: true }
      - { entity: genzo, zone: cleft, hp: 17, hold: true }
      - { entity: kiku, zone: cleft, hold: true }
      - { entity: ronin, zone: slope }
      - { entity: rabble, zone: slope, count: 5 }
      - { entity: spear, zone: slope }
    expect:
      victory: [34, 46]
      stalemate: [0, 1]
      ticks: [8, 10]
      heroic: [33, 45]
      flight:mob: [50, 62]
