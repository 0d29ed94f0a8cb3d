# Nine short lessons, one idea each. To make one your own, copy this file and change a number.
name: Tutorial
description: Nine lessons on the road to Harrow Keep, with three companions who would rather be hit than see you hit.

# A bias adds to the AI's scores for whoever has its tag. Anyone who lands a blow is ENGAGED and
# so no longer BACKLINE: this one keeps the sage out of the brawl, where she can be screened.
packBiases:
  - { tag: companion:scholar, modifiers: { attack: -45, pressure: -45, reposition: -40 } }
  - { tag: troll, modifiers: { attack: 20, reposition: -30 } } # too dull to go round a shield
  - { tag: giant, modifiers: { attack: 20, reposition: -30 } }
  - { tag: player, modifiers: { attack: 10, disengage: -20 } } # for when the AI plays you

# What is said when someone with the tag falls.
packFlavor:
  ally: ["{name} goes down. The rest is up to you", "{name} sinks to one knee and stays there"]
  bandit: ["{name} sits down hard in the road", "{name} is done with robbery for today"]
  beast: ["{name} yelps and lies still", "{name} rolls into the ditch"]
  troll: ["{name} topples like a rotten oak"]
  giant: ["{name} comes down, and the gate with him"]

# Lessons 6 to 9 use these. A status is something that one has for a while.
statuses:
  - id: poisoned
    description: Each stack costs 1 HP at the start of a turn.
    duration: 3
    maxStacks: 6
    triggers: [{ when: turn-start, effects: [{ damage: stacks }] }]
  - { id: stunned, duration: 1, forbids: [all] }
  - { id: armoured, description: Takes 4 off every attack., modifiers: { damageTaken: 'if(tagged("attack"), -4, 0)' } }
  - id: winding-up
    description: The hammer falls at the end of his next turn, unless he is stunned first.
    duration: 1
    while: not has(self, "stunned")
    forbids: [all]
    triggers: [{ id: hammer-falls, when: expire, effects: [{ damage: 2d4 + 7, to: enemies }] }]

# An ability is a list of effects that is chosen as an action.
abilities:
  - { id: sweep, description: A lighter blow at every enemy here., target: enemies, cooldown: 2, effects: [{ attack: { damage: base - 2 } }] }
  - { id: bandage, target: [self, ally], uses: 1, effects: [{ heal: 12 }] }
  - id: nettle-blade
    target: enemy
    effects: [{ attack: { damage: base - 3 }, then: [{ apply: poisoned, stacks: 2 }] }]
  - id: pommel
    name: Pommel strike
    target: enemy
    if: has(target, "winding-up")
    uses: 2
    effects: [{ damage: 1d3 }, { apply: stunned }]
  - id: heave
    target: self
    cooldown: 2
    effects: [{ say: "{self} heaves the great hammer over his head" }, { apply: winding-up }]

entities:
  - id: recruit
    name: Recruit
    # The AI strikes whoever has the least cover, then the least HP. As a sentinel you cover your
    # friends as well as they cover you, so the blows come your way.
    tags: [player, role:sentinel]
    maxHp: 17
    stats: { vigor: 7, instinct: 7, will: 4 }

  # The companions. Their role tags decide how readily each takes a blow meant for you.
  - id: iron-shield
    name: Iron Shield
    tags: [ally, role:bodyguard, bodyguard] # `bodyguard` makes her allies PROTECTED as well
    maxHp: 24
    stats: { vigor: 6, instinct: 7, will: 5 }
  - id: sage
    name: Sage
    tags: [ally, companion:scholar, caster] # `caster` starts BACKLINE
    maxHp: 16
    stats: { vigor: 3, instinct: 4, will: 6 }
  - id: old-knight
    name: Old Knight
    tags: [ally, role:sentinel]
    maxHp: 40
    stats: { vigor: 5, instinct: 5, will: 7 }

  - id: knife
    name: Knife Nan
    tags: [bandit]
    maxHp: 14
    morale: 90
    stats: { vigor: 11, instinct: 6, will: 5 }
  - id: lump
    name: Big Lump
    tags: [bandit]
    maxHp: 34
    stats: { vigor: 6, instinct: 4, will: 3 }
  - id: troll
    name: Ford Troll
    tags: [troll]
    maxHp: 60
    morale: 100
    stats: { vigor: 7, instinct: 5, will: 6 }
  - id: wolf
    name: Wolf
    tags: [beast, feral]
    maxHp: 16
    stats: { vigor: 4, instinct: 5, will: 3 }
  - id: greymuzzle
    extends: wolf # takes every field that it does not set
    name: Greymuzzle
    maxHp: 15
    stats: { vigor: 7 }
  - id: poacher
    name: Poacher
    tags: [bandit, role:skirmisher]
    maxHp: 15
    stats: { vigor: 6, instinct: 4, will: 3 }
  - id: chief
    name: Red Osric
    tags: [bandit]
    maxHp: 40
    morale: 60
    stats: { vigor: 10, instinct: 6, will: 3 }
  - id: lackey
    name: Lackey
    tags: [bandit, role:minion]
    maxHp: 5
    morale: 55
    stats: { vigor: 5, instinct: 5, will: 2 }

  # The recruit again, with something new to try in each lesson.
  - { id: swordhand, extends: recruit, name: Recruit, maxHp: 22, abilities: [sweep, bandage] }
  - { id: poisoner, extends: swordhand, abilities: [nettle-blade] }
  - { id: giant-killer, extends: swordhand, abilities: [pommel] }
  - { id: rat, name: Mill Rat, tags: [beast, feral], maxHp: 10, stats: { vigor: 4, instinct: 5 } }
  - { id: black-knight, name: Sir Mordant, tags: [troll], maxHp: 58, morale: 100, stats: { vigor: 8, instinct: 4, will: 8 }, statuses: [armoured] }
  - id: giant
    name: Gate Giant
    tags: [giant]
    maxHp: 90
    morale: 100
    stats: { vigor: 7, instinct: 3, will: 8 }
    abilities: [heave]
    tactics: [{ do: heave, if: tick > 1 }] # a tactic has the last word over the AI
  - id: bell-boy
    name: Bell Boy
    tags: [ally]
    maxHp: 16
    stats: { instinct: 4, will: 8 }
    covered: true # allies step in for him as they do for you
    forbids: [all] # he has both hands on the rope

encounters:
  - id: first-blood
    name: 1. A shield at your side
    description: Knife Nan hits harder than Big Lump and has less HP. Watch Iron Shield step in front of blows meant for you.
    zones:
      - { id: road, name: Harrow road }
    combatants:
      - { entity: recruit, zone: road, maxHp: 20 } # more than both can deal in one tick
      - { entity: iron-shield, zone: road }
      - { entity: lump, zone: road }
      - { entity: knife, zone: road }
    expect: # `shieldwall test` checks these: percent of fights, but `ticks` is their mean length
      victory: [83, 95]
      stalemate: [0, 1]
      ticks: [5, 8]
      interception:iron-shield: [73, 85]

  - id: guard
    name: 2. Raise your guard
    description: You are alone with a troll and help is three ticks away. A guard halves the next blow that lands and may stagger him.
    zones:
      - { id: ford, name: Stony ford, tags: [chokepoint], neighbors: [bank] } # a link goes both ways
      - { id: bank, name: River bank, neighbors: [meadow] }
      - { id: meadow, name: The meadow, neighbors: [camp] }
      - { id: camp, name: The camp }
    combatants:
      - { entity: recruit, zone: ford }
      - { entity: iron-shield, zone: camp }
      - { entity: old-knight, zone: camp }
      - { entity: troll, zone: ford }
    expect:
      victory: [57, 69]
      stalemate: [0, 1]
      ticks: [4, 7]
      interception: [46, 58]

  - id: screen
    name: 3. Screen the sage
    description: The poachers want the sage, who is BACKLINE. Only allies who are ENGAGED, by dealing or taking a blow, can screen her.
    zones:
      - { id: clearing, name: The clearing }
    combatants:
      - { entity: recruit, zone: clearing }
      - { entity: iron-shield, zone: clearing }
      - { entity: sage, zone: clearing }
      - { entity: lump, zone: clearing }
      - { entity: poacher, zone: clearing, count: 3 } # poacher-1, poacher-2, poacher-3
    expect:
      victory: [56, 68]
      stalemate: [0, 1]
      ticks: [7, 9]
      screening:party: [60, 72]

  - id: last-stand
    name: 4. The old knight's stand
    description: The knight is badly hurt and will still throw himself in front of you. Of all the wolves, Greymuzzle bites hardest.
    zones:
      - { id: moor, name: The high moor }
    combatants:
      - { entity: recruit, zone: moor, hp: 12 }
      # An interception is heroic under 30% HP, and much rarer under 25%. This is between the two.
      - { entity: old-knight, zone: moor, hp: 11, states: [guarded] }
      - { entity: iron-shield, zone: moor, hp: 24 }
      - { entity: wolf, zone: moor, count: 3 }
      - { entity: greymuzzle, zone: moor }
    expect:
      victory: [40, 52]
      stalemate: [0, 1]
      ticks: [5, 8]
      heroic:old-knight: [60, 72]

  - id: nerve
    name: 5. Break their nerve
    description: You need not beat them all. Each lackey who falls costs the rest morale, and those who lose enough of it run.
    zones:
      - { id: gate, name: Harrow gate, neighbors: [woods] }
      - { id: woods, name: The woods }
    combatants:
      - { entity: recruit, zone: gate, maxHp: 26 }
      - { entity: iron-shield, zone: gate }
      - { entity: chief, zone: gate }
      - { entity: lackey, zone: gate, count: 6 }
    expect:
      victory: [46, 58]
      stalemate: [0, 1]
      ticks: [4, 7]
      flight:enemy: [46, 58]

  - id: abilities
    name: 6. More than one blow
    description: You have two abilities now. Sweep strikes every rat and then needs two turns to come back. The bandage works once.
    zones:
      - { id: mill, name: The old mill }
    combatants:
      - { entity: swordhand, zone: mill }
      - { entity: iron-shield, zone: mill }
      - { entity: rat, zone: mill, count: 5 }
    expect:
      victory: [87, 99]
      stalemate: [0, 1]
      action:sweep: [94, 100]
      action:bandage: [90, 100]

  - id: statuses
    name: 7. Under the armour
    description: Sir Mordant is Armoured, and most of each blow is lost. Poison goes under it, and stacks. Select him in Zones to read both statuses.
    zones:
      - { id: lists, name: The tilt yard }
    combatants:
      - { entity: poisoner, zone: lists }
      - { entity: iron-shield, zone: lists }
      - { entity: black-knight, zone: lists }
    expect:
      victory: [84, 97]
      stalemate: [0, 1]
      combat.damage:poisoned: [94, 100]

  - id: wind-up
    name: 8. See it coming
    description: The giant takes a turn to lift his hammer, and no shield can stop it. A pommel strike can, while he is winding up, but you have only two.
    zones:
      - { id: gatehouse, name: The gatehouse }
    combatants:
      - { entity: giant-killer, zone: gatehouse }
      - { entity: iron-shield, zone: gatehouse }
      - { entity: giant, zone: gatehouse }
    expect:
      victory: [87, 99]
      stalemate: [0, 1]
      action:pommel: [94, 100]
      combat.trigger.fired:hammer-falls: [6, 24]

  - id: objective
    name: 9. Ring the bell
    description: You cannot beat them all, and need not. Keep the boy alive for six ticks, and the keep will wake.
    zones:
      - { id: belfry, name: The belfry, neighbors: [stair] }
      - { id: stair, name: Tower stair }
    combatants:
      - { entity: swordhand, zone: belfry, hold: true }
      - { entity: iron-shield, zone: belfry, hold: true }
      - { entity: bell-boy, zone: belfry }
      - { entity: poacher, zone: belfry, count: 2 }
      - { entity: lackey, zone: stair, count: 4, arrives: 2 }
      - { entity: chief, zone: stair, arrives: 4 }
    victory: { The keep wakes: tick > 6 }
    defeat: { The bell falls silent: count("bell-boy") == 0 }
    expect:
      victory: [66, 82]
      stalemate: [0, 1]
      interception: [94, 100]
