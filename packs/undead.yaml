# One side has morale to lose and the other has none worth the name.
name: The Wake at Marlow Fen
description: The dead of Marlow Fen are up, and they do not frighten. The neighbours who came to help you do.

# Morale below the threshold means flight, so 0 means never. `zombie` is 0 already. The first of a
# combatant's tags that has a threshold wins, and will above 3 lowers it.
moraleFleeThresholds: { undead: 0, villager: 35 }

packBiases:
  # A bias replaces the built-in one of its tag whole. These dead never look for the door.
  - { tag: undead, modifiers: { attack: 15, guard: -10, brace: -5, disengage: -60, reposition: -10 }, moraleFleeThreshold: 0 }
  # Chanters seldom strike, which keeps them BACKLINE.
  - { tag: chanter, modifiers: { attack: -40, pressure: -40, reposition: -40, disengage: -60 } }
  - { tag: player, modifiers: { attack: 10, disengage: -30 } } # for when the AI plays the sexton

packFlavor:
  zombie: ["{name} lies down again, for good", "{name} comes apart like wet bread"]
  chanter: ["{name} stops in the middle of a verse"]
  undead: ["{name} clatters into a heap", "{name} is only bones after all"]
  villager: ["{name} falls, and the fen is patient", "{name} will need burying twice"]
  player: ["{name} drops the spade. Nobody is left to dig"]

entities:
  - id: sexton
    name: Sexton Maud
    tags: [player]
    maxHp: 22
    stats: { vigor: 8, instinct: 7, will: 4 }
  - id: smith
    name: Tam Smith
    tags: [ally, villager, bodyguard, role:bodyguard]
    maxHp: 24
    morale: 65
    stats: { vigor: 6, instinct: 5, will: 4 }
  - id: reedcutter
    name: Reedcutter
    tags: [ally, villager]
    maxHp: 14
    morale: 55
    stats: { vigor: 5, instinct: 5, will: 3 }
  - id: curate
    name: Curate Pell
    tags: [ally, chanter, villager, caster, companion:healer]
    maxHp: 17
    stats: { vigor: 5, instinct: 4, will: 5 }

  # Will 10 cuts every loss of morale to three tenths, so the dead do not even rout.
  - id: drowned
    name: Drowned
    side: dead
    tags: [zombie]
    maxHp: 20
    morale: 100
    stats: { vigor: 3, instinct: 2, will: 10 }
  - id: ghoul
    extends: drowned
    name: Ghoul
    tags: [undead]
    maxHp: 17
    stats: { vigor: 7, instinct: 6 }
  - id: pallbearer
    extends: drowned
    name: Pallbearer
    tags: [undead, bodyguard, role:bodyguard]
    maxHp: 22
    stats: { vigor: 5, instinct: 4 }
  - id: abbess
    extends: drowned
    name: Grey Abbess
    tags: [chanter, undead, caster]
    maxHp: 16
    stats: { vigor: 12, instinct: 6 }
  - id: king
    extends: drowned
    name: Bog King
    tags: [undead]
    maxHp: 40
    stats: { vigor: 8, instinct: 4 }

encounters:
  - id: lychgate
    name: Knocking at the lychgate
    description: The drowned are slow and the ghoul is not. Finish it before your neighbours have had time to think about home.
    zones:
      - { id: churchyard, name: Churchyard, neighbors: [lane] }
      - { id: lane, name: Village lane }
    combatants:
      - { entity: sexton, zone: churchyard }
      - { entity: smith, zone: churchyard }
      - { entity: reedcutter, zone: churchyard }
      - { entity: drowned, zone: churchyard, count: 3 }
      - { entity: ghoul, zone: churchyard }
    expect: # a mechanic may name an entity, a side or a zone after a colon
      victory: [66, 78]
      stalemate: [0, 1]
      ticks: [7, 10]
      flight:party: [67, 79]
      flight:dead: [0, 0]
      rout:dead: [0, 0]

  - id: crypt
    name: Vespers in the crypt
    description: The Abbess sings behind her pallbearers, and they take what is aimed at her. She hits very hard once the hymn is over.
    zones:
      - { id: crypt, name: The crypt, neighbors: [stair] }
      - { id: stair, name: Crypt stair, tags: [chokepoint] }
    combatants:
      - { entity: sexton, zone: crypt }
      - { entity: smith, zone: crypt }
      - { entity: reedcutter, zone: crypt }
      # Only the ENGAGED can screen, so these two start that way.
      - { entity: pallbearer, zone: crypt, count: 2, states: [engaged] }
      - { entity: abbess, zone: crypt }
    expect:
      victory: [50, 62]
      stalemate: [0, 1]
      ticks: [8, 10]
      screening:dead: [78, 90]
      flight:party: [70, 82]
      flight:dead: [0, 0]
      rout:dead: [0, 0]

  - id: barrow
    name: The Bog King's barrow
    description: It has been a long night and everyone knows it. One death may send the rest running, and the King will not be going anywhere.
    zones:
      - { id: barrow, name: The barrow, neighbors: [causeway] }
      - { id: causeway, name: Causeway }
    combatants:
      - { entity: sexton, zone: barrow }
      - { entity: smith, zone: barrow, morale: 55 }
      - { entity: reedcutter, zone: barrow }
      - { entity: curate, zone: barrow }
      - { entity: king, zone: barrow }
      - { entity: ghoul, zone: barrow, count: 2 }
    expect:
      victory: [32, 44]
      stalemate: [0, 1]
      ticks: [6, 8]
      flight:party: [87, 99]
      flight:dead: [0, 0]
      rout:dead: [0, 0]
