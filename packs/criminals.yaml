# An ambush, a getaway and a fight with three sides.
name: The Tallow Street Job
description: One stolen ledger, three parties who want it, and nobody paid enough to die. It was supposed to be a quiet night.

# `criminal` is built in: it flees below 45 morale and likes an exit. These two are the pack's own.
packBiases:
  - { tag: watch, modifiers: { attack: 10, brace: 5, disengage: -20 } }
  - { tag: player, modifiers: { attack: 15, disengage: -30 } } # for when the AI plays Wren

packFlavor:
  watch: ["{name} is off duty", "{name} will have to write this up"]
  criminal: ["{name} is out of the business", "{name} takes a cut, the wrong kind", "{name} has nothing further to say"]
  player: ["{name} should have stayed in bed"]
  ally: ["{name} goes down without naming names"]

entities:
  - id: wren
    name: Wren
    tags: [player]
    maxHp: 30
    stats: { vigor: 9, instinct: 8, will: 4 }
  - id: door
    name: The Door
    tags: [ally, bodyguard, role:bodyguard]
    maxHp: 40
    stats: { vigor: 7, instinct: 4, will: 5 }
  - id: fingers
    name: Fingers
    tags: [ally, criminal, companion:smuggler] # a friend, for as long as it is going well
    maxHp: 14
    morale: 75
    stats: { vigor: 5, instinct: 7, will: 3 }

  # Any `side` that you name is hostile to all the others.
  - id: bruiser
    name: Bruiser
    side: eels
    tags: [criminal]
    maxHp: 30
    morale: 90
    stats: { vigor: 5, instinct: 2, will: 5 }
  - id: razor
    name: Razor
    side: eels
    tags: [assassin, criminal] # the first tag with a bias wins: he fights as an assassin
    maxHp: 15
    morale: 90
    stats: { vigor: 8, instinct: 6, will: 5 }
  - id: mother
    name: Mother Eel
    side: eels
    tags: [criminal, role:elite]
    maxHp: 30
    morale: 100
    stats: { vigor: 8, instinct: 6, will: 6 }
  - id: constable
    name: Constable
    side: watch
    tags: [watch]
    maxHp: 21
    stats: { vigor: 4, instinct: 5, will: 4 }
  - id: sergeant
    extends: constable
    name: Sgt. Brack
    tags: [watch, role:sentinel]
    maxHp: 24
    morale: 80
    stats: { vigor: 7, will: 6 }

encounters:
  - id: counting-house
    name: The counting house
    description: The ledger is in your coat and the night shift is in the doorway. These are hired men. Hurt one properly and he will resign.
    zones:
      - { id: office, name: Back office, neighbors: [street] }
      - { id: street, name: Tallow Street }
    combatants:
      - { entity: wren, zone: office }
      - { entity: fingers, zone: office }
      - { entity: bruiser, zone: office, count: 2, morale: 75 }
      - { entity: razor, zone: office, morale: 75 }
    expect:
      victory: [73, 85]
      stalemate: [0, 1]
      ticks: [7, 10]
      flight:eels: [75, 87]
      flight:fingers: [8, 20]

  - id: alley
    name: The short way home
    description: The Eels are waiting in Candle Alley, and whoever walks in arrives EXPOSED. Live through the first rush, then see to the razors.
    zones:
      - { id: corner, name: The corner, neighbors: [alley] }
      - { id: alley, name: Candle Alley, tags: [ambush_entry] }
    combatants:
      - { entity: wren, zone: corner }
      - { entity: door, zone: corner }
      - { entity: fingers, zone: corner }
      # An ambush needs someone at home: without `hold: true` they would come out to meet you.
      - { entity: bruiser, zone: alley, count: 2, hold: true }
      - { entity: razor, zone: alley, count: 2, hold: true }
    expect:
      victory: [47, 59]
      stalemate: [0, 1]
      ticks: [8, 11]
      ambush:party: [94, 100]
      flight:eels: [42, 54]

  - id: handover
    name: Everybody's ledger
    description: Mother Eel came to buy, and the Watch came for Mother Eel. They will fight each other as gladly as you, so there is no hurry to come downstairs.
    zones:
      - { id: market, name: Fish market, neighbors: [quay, stairs] }
      - { id: quay, name: The quay }
      - { id: stairs, name: Back stairs, neighbors: [landing] }
      - { id: landing, name: The landing, neighbors: [loft] }
      - { id: loft, name: Net loft }
    combatants:
      - { entity: wren, zone: loft }
      - { entity: door, zone: loft }
      - { entity: mother, zone: market }
      - { entity: razor, zone: market }
      - { entity: bruiser, zone: market }
      - { entity: sergeant, zone: market }
      - { entity: constable, zone: market, count: 2 }
    expect:
      victory: [37, 49]
      stalemate: [0, 1]
      ticks: [8, 11]
      flight: [14, 26]
      combat.entity.defeated:watch: [84, 96]
      combat.entity.defeated:eels: [54, 66]
