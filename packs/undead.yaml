# One side has morale to lose and the other has none worth the name. Three single fights
# come first in each list, and then what the campaign adds.
name: The Wake at Marlow Fen
description: The dead of Marlow Fen are up, and they do not frighten. The neighbours who came to help you do.

# Morale below the threshold means flight, so 0 means never. `zombie` is 0 already. The first of a
# combatant's tags that has a threshold wins, and will above 3 lowers it.
moraleFleeThresholds: { undead: 0, villager: 35, vigil: 30, mourner: 30 }

packBiases:
  # A bias replaces the built-in one of its tag whole. These dead never look for the door.
  - { tag: undead, modifiers: { attack: 15, guard: -10, brace: -5, disengage: -60, reposition: -10 }, moraleFleeThreshold: 0 }
  # Chanters seldom strike, which keeps them BACKLINE.
  - { tag: chanter, modifiers: { attack: -40, pressure: -40, reposition: -40, disengage: -60 } }
  - { tag: mourner, modifiers: { attack: 10, reposition: -20 } }
  - { tag: player, modifiers: { attack: 10, disengage: -30 } } # for when the AI plays the sexton

packFlavor:
  zombie: ["{name} lies down again, for good", "{name} comes apart like wet bread"]
  chanter: ["{name} stops in the middle of a verse"]
  undead: ["{name} clatters into a heap", "{name} is only bones after all"]
  villager: ["{name} falls, and the fen is patient", "{name} will need burying twice"]
  player: ["{name} drops the spade. Nobody is left to dig"]
  vigil: ["{name} goes down, and the dark comes a step closer"]
  mourner: ["{name} is given something to mourn"]

resourceProfile: { caps: { oil: 6 } }

statuses:
  - { id: sheltered, duration: 2, covered: true }
  - id: steadfast
    duration: 2
    modifiers: { interceptChance: 30, damageTaken: 'if(tagged("attack"), -2, 0)' }
  - { id: stunned, tags: [stun], duration: 1, forbids: [all] }
  - { id: sprawling, duration: 1, forbids: [intercept], modifiers: { evasion: -20, damageTaken: 2 } }
  - { id: heartened, duration: 2, modifiers: { hitChance: 15 } }
  - id: rot
    duration: 3
    maxStacks: 3
    triggers: [{ when: turn-start, effects: [{ damage: stacks }] }]
  - id: tolling
    description: The bell is about to sound. Leave the zone, or break his grip with one wound of 9.
    duration: 1
    forbids: [all]
    triggers:
      - id: grip-broken
        when: take-damage
        if: amount >= 9
        effects: [{ say: "The rope runs out of his hands", to: self }, { remove: tolling, to: self }]
      - { id: knell, when: expire, effects: [{ damage: 9, to: enemies }] }
  # Without `covered`, only the ENGAGED would screen him, and so nobody against a shot from afar.
  - { id: at-prayer, name: At prayer, covered: true, while: 'not has(self, "risen")' }
  - id: risen
    name: Risen
    description: He has done with prayer, and goes for the bell.
    stats: { vigor: 2 }
    resist: { stun: 100 }
    forbids: [call-the-drowned, anathema]
    abilities: [toll]
    tactics: [{ do: toll, if: self.enemies > 1 }, { do: attack }, { do: move, toward: vigil }]

abilities:
  - id: stand-over
    description: Allies step in for this friend as for a player, and the warden most of all.
    target: ally
    free: true
    cooldown: 3
    effects: [{ apply: sheltered }, { apply: steadfast, to: self }]
  - id: door-slam
    description: The stunned lose a turn, and cannot step in for anyone.
    target: enemy
    cooldown: 2
    effects: [{ attack: {}, then: [{ apply: stunned }] }]
  - id: anoint
    target: [self, ally]
    cost: { oil: 1 }
    effects: [{ heal: 1d4 + 8 }, { remove: rot }]
  - id: lamplight
    description: It is no blow, so she stays BACKLINE and nobody can step in.
    tags: [holy]
    target: enemy
    reach: adjacent
    effects: [{ damage: 1d3 + 1 }]
  - id: hymn
    description: For those whose nerve is going. It turns back even the ones who have broken.
    target: [self, allies]
    if: target.morale <= 55
    uses: 1
    effects: [{ add: { morale: 35 } }, { remove: fleeing }, { apply: heartened }]
  - { id: shoot, target: enemy, reach: adjacent, cooldown: 1, effects: [{ attack: { damage: base + 2 } }] }
  - id: rock-salt
    tags: [holy]
    target: enemies
    reach: adjacent
    uses: 1
    effects: [{ damage: 1d3 + 1 }]
  - id: gaff
    description: Drags someone out of the next zone, and away from whoever was screening them.
    target: enemy
    reach: adjacent
    cooldown: 2
    effects: [{ attack: { hitBonus: 10 }, then: [{ move: here }, { apply: sprawling }] }]
  - id: lay-to-rest
    target: enemy
    if: target.hpRatio <= 0.5
    cooldown: 1
    effects: [{ attack: { damage: base + 4 } }]

  - { id: foul-bite, target: enemy, effects: [{ attack: { damage: base - 1 }, then: [{ apply: rot }] }] }
  - { id: marsh-fire, target: enemy, reach: adjacent, effects: [{ attack: {} }] }
  - id: keen
    target: enemies
    reach: adjacent
    cooldown: 2
    effects: [{ damage: 2 }, { add: { morale: target.will - 16 } }]
  - { id: anathema, target: enemy, reach: adjacent, effects: [{ damage: 1d4 + 2 }] }
  - { id: call-the-drowned, target: self, cooldown: 2, effects: [{ summon: novice, limit: 3 }] }
  - id: toll
    target: self
    cooldown: 2
    effects: [{ say: "{self} hauls on the bell rope" }, { apply: tolling }]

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

  # The vigil. Lamp oil is the only healing on the way, and it carries from fight to fight.
  - id: warden
    name: Warden Hob
    tags: [ally, vigil, bodyguard, role:bodyguard]
    maxHp: 44
    stats: { vigor: 6, instinct: 5, will: 6 }
    abilities: [stand-over, door-slam]
  - id: lampwife
    name: Lampwife Ede
    tags: [ally, vigil, caster, companion:healer]
    maxHp: 26
    stats: { vigor: 3, instinct: 5, will: 6 }
    resources: { oil: 5 }
    abilities: [lamplight, anoint, hymn]
  - id: fowler
    name: Fowler Wick
    tags: [ally, vigil, ranged, companion:scout]
    maxHp: 28
    stats: { vigor: 6, instinct: 8, will: 3 }
    abilities: [shoot, rock-salt]
  - id: eeler
    name: Eeler Joan
    tags: [ally, vigil, companion:fighter]
    maxHp: 34
    stats: { vigor: 7, instinct: 7, will: 4 }
    abilities: [gaff, lay-to-rest]

  - id: novice
    extends: drowned
    name: Drowned Novice
    maxHp: 12
    stats: { vigor: 4, instinct: 4 }
    resist: { holy: -50 }
  - { id: lurker, extends: novice, name: Lurker, tags: [undead], maxHp: 18, stats: { vigor: 5, instinct: 6 }, abilities: [foul-bite] }
  - id: wisp
    extends: novice
    name: Wisp
    tags: [undead, ranged]
    maxHp: 9
    stats: { vigor: 6, instinct: 6 }
    abilities: [marsh-fire]
  - id: mourner
    name: Mourner
    side: dead
    tags: [mourner, role:minion]
    maxHp: 13
    morale: 60
    stats: { vigor: 5, instinct: 5, will: 2 }
  - id: widow
    name: The Widow
    side: dead
    tags: [chanter, mourner, caster]
    maxHp: 24
    morale: 100
    stats: { vigor: 5, instinct: 5, will: 6 }
    abilities: [keen, anathema]
    triggers:
      - id: veil-falls
        when: fall
        effects:
          - { say: "The veil falls, and it was only a woman after all", to: self }
          - { add: { morale: -25 }, to: allies, reach: anywhere }
  - id: bearer
    extends: novice
    name: Bell-bearer
    tags: [undead, bodyguard, role:bodyguard]
    maxHp: 26
    stats: { vigor: 7, instinct: 5 }
    tactics: [{ do: move, toward: abbot }] # if he is dragged away, they follow
  - id: abbot
    name: The Abbot
    side: dead
    tags: [chanter, undead, caster]
    maxHp: 90
    morale: 100
    stats: { vigor: 7, instinct: 6, will: 10 }
    abilities: [anathema, call-the-drowned]
    statuses: [at-prayer]
    triggers:
      - id: second-form
        when: take-damage
        if: self.hpRatio <= 0.7
        limit: 1
        effects:
          - { say: "{self} stands up, and goes on standing up.", to: self }
          - { apply: risen, to: self }

parties:
  - { id: vigil, members: [warden, lampwife, fowler, eeler] }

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

  - id: dyke
    name: Lights on the dyke
    description: The wisps burn you from the reeds while the dead hold you on the dyke. Shoot them, or gaff them out.
    player: &party { controls: party, policy: skilled }
    zones:
      - { id: dyke, name: The dyke, neighbors: [reeds] }
      - { id: reeds, name: The reeds, tags: [ambush_entry] }
    combatants:
      - { party: vigil, zone: dyke }
      - { entity: novice, zone: dyke, count: 3 }
      - { entity: lurker, zone: dyke }
      - { entity: wisp, zone: reeds, count: 2, hold: true }

  - id: procession
    name: The procession
    description: These are the living, and they screen the Widow with their bodies. Reach her and the rest will scatter.
    player: *party
    zones:
      - { id: garth, name: Cloister garth, neighbors: [postern] }
      - { id: postern, name: The postern }
    combatants:
      - { party: vigil, zone: garth }
      - { entity: widow, zone: garth }
      - { entity: mourner, zone: garth, count: 6, states: [engaged] }

  - id: ossuary
    name: The ossuary stair
    description: There is no end to them. Hold out until the door gives, in six ticks.
    player: *party
    zones:
      - { id: landing, name: Abbey door, neighbors: [ossuary] }
      - { id: ossuary, name: The ossuary }
    combatants:
      - { party: vigil, zone: landing }
      - { entity: lurker, zone: landing, count: 2 }
      - { entity: novice, zone: ossuary, count: 3 }
      - { entity: lurker, zone: ossuary, arrives: 2 }
      - { entity: novice, zone: ossuary, count: 2, arrives: 3 }
    victory: { The door gives: tick > 6 }

  - id: nave
    name: The drowned bell
    description: The Abbot curses you from behind his bearers, and the porch floods in tick 4. When he takes the rope, break his grip or get clear of him.
    player: *party
    zones:
      - id: porch
        name: The porch
        neighbors: [nave]
        triggers:
          - { id: flood, when: turn-end, if: 'tick >= 4 and has(self, "vigil")', effects: [{ damage: 2 }] }
      - { id: nave, name: The nave, neighbors: [chancel] }
      - { id: chancel, name: The chancel }
    combatants:
      - { party: vigil, zone: porch }
      - { entity: abbot, zone: nave, hold: true }
      - { entity: bearer, zone: nave, count: 2, hold: true }
      - { entity: novice, zone: nave, count: 2 }
    victory: { Silence the Abbot: fallen("abbot") > 0 }

campaigns:
  - id: drowned-bell
    name: The Drowned Bell
    description: A bell under the fen is calling up the dead. Four go out to stop it, with one lamp and not enough oil.
    player: *party
    stages:
      - fight: dyke
      - fight: procession
      - fight: ossuary
      - rest: [{ revive: 1 }, { heal: target.maxHp / 2 }, { add: { oil: 2 } }]
      - fight: nave
    expect:
      victory: [62, 78]
      stalemate: [0, 1]
      reckless: { victory: [0, 35] }
      screening:party: [35, 65]
      screening:dead: [25, 50]
      flight:party: [30, 60]
      flight:mourner: [90, 100]
      combat.trigger.fired:second-form: [78, 96]
      combat.trigger.fired:grip-broken: [45, 75]
