# Five short lessons, one idea each. To make one your own, copy this file and change a number.
name: Tutorial
description: Five lessons on the road to Harrow Keep, with three companions who would rather be hit than see you hit.

# A bias adds to the AI's scores for whoever has its tag. Anyone who lands a blow is ENGAGED and
# so no longer BACKLINE: this one keeps the sage out of the brawl, where she can be screened.
packBiases:
  - { tag: companion:scholar, modifiers: { attack: -45, pressure: -45, reposition: -40 } }
  - { tag: troll, modifiers: { attack: 20, reposition: -30 } } # too dull to go round a shield
  - { tag: player, modifiers: { attack: 10, disengage: -20 } } # for when the AI plays you

# What is said when someone with the tag falls.
packFlavor:
  ally: ["{name} goes down. The rest is up to you", "{name} sinks to one knee and stays there"]
  bandit: ["{name} sits down hard in the road", "{name} is done with robbery for today"]
  beast: ["{name} yelps and lies still", "{name} rolls into the ditch"]
  troll: ["{name} topples like a rotten oak"]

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
    maxHp: 7
    morale: 50
    stats: { vigor: 7, instinct: 6, will: 2 }

encounters:
  - id: first-blood
    name: 1. A shield at your side
    description: Knife Nan hits harder than Big Lump and has less HP. Watch Iron Shield step in front of blows meant for you.
    zones:
      - { id: road, name: Harrow road }
    combatants:
      - { entity: recruit, zone: road }
      - { entity: iron-shield, zone: road }
      - { entity: lump, zone: road }
      - { entity: knife, zone: road }
    expect: # `shieldwall test` checks these: percent of fights, but `ticks` is their mean length
      victory: [80, 92]
      stalemate: [0, 1]
      ticks: [5, 8]
      interception:iron-shield: [71, 83]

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
      victory: [53, 65]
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
      heroic:old-knight: [59, 71]

  - id: nerve
    name: 5. Break their nerve
    description: You need not beat them all. Each lackey who falls costs the rest morale, and those who lose enough of it run.
    zones:
      - { id: gate, name: Harrow gate, neighbors: [woods] }
      - { id: woods, name: The woods }
    combatants:
      - { entity: recruit, zone: gate }
      - { entity: iron-shield, zone: gate }
      - { entity: chief, zone: gate }
      - { entity: lackey, zone: gate, count: 4 }
    expect:
      victory: [39, 51]
      stalemate: [0, 1]
      ticks: [4, 7]
      flight:enemy: [43, 55]
