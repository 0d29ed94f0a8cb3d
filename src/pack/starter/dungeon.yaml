# A dungeon of four fights and one rest. The heroes are in party.yaml, and the monsters are in
# bestiary.csv, which any spreadsheet opens. The sandbox reloads whenever you save one of the three.
name: My dungeon
include: [party.yaml, bestiary.csv]

# You play the whole party. When you are not at the keyboard, it is played as a sensible person would.
player: { controls: party, policy: skilled }

campaigns:
  - id: barrow
    name: The Barrow
    stages: # wounds and resources carry from each stage to the next
      - fight: ambush
      - fight: den
      - fight: bridge
      - rest: [{ revive: 1 }, { heal: target.maxHp / 2 }, { add: { faith: 2 } }]
      - fight: crypt
    expect: # `shieldwall test` checks these: percent of runs
      victory: [78, 92]
      reckless: { victory: [0, 35] }

encounters:
  - id: ambush
    zones: # whoever walks in on enemies in an `ambush_entry` arrives EXPOSED
      - { id: road, neighbors: [thicket] }
      - { id: thicket, tags: [ambush_entry] }
    combatants:
      - { party: heroes, zone: road }
      - { entity: goblin, zone: road, count: 3 }
      - { entity: slinger, zone: thicket, count: 3, hold: true } # they stay where they are

  - id: den
    zones: [{ id: den }]
    combatants:
      - { party: heroes, zone: den }
      - { entity: wolf, zone: den, count: 3 }
      - { entity: alpha, zone: den }

  - id: bridge
    zones:
      - { id: span, tags: [chokepoint], neighbors: [far-bank] }
      - { id: far-bank }
    combatants:
      - { party: heroes, zone: span }
      - { entity: hobgoblin, zone: span, count: 2 }
      - { entity: hobgoblin, zone: far-bank, count: 2, arrives: 3 } # they come in tick 3

  - id: crypt
    zones: [{ id: crypt }]
    combatants:
      - { party: heroes, zone: crypt }
      - { entity: necromancer, zone: crypt }
      - { entity: skeleton, zone: crypt, count: 3, states: [engaged] } # only the ENGAGED can screen
    victory: { Destroy the necromancer: fallen("necromancer") > 0 }

# What the monsters can do. The bestiary names these in its `abilities` and `statuses` columns.
abilities:
  - { id: howl, target: enemies, uses: 1, effects: [{ damage: 2 }, { add: { morale: -12 } }] }
  - { id: wither, target: enemy, effects: [{ damage: 1d4 + 3 }] }
  - { id: raise-dead, target: self, cooldown: 2, effects: [{ summon: skeleton, limit: 4 }] }
  - { id: grave-wind, target: enemies, cooldown: 2, effects: [{ damage: 1d4 + 2 }] }

statuses:
  - id: deathless
    triggers:
      - id: second-form
        when: take-damage
        if: self.hpRatio <= 0.5
        limit: 1
        effects: [{ say: "{self} sheds the last of his flesh", to: self }, { apply: lich, to: self }]
  - { id: lich, resist: { stunned: 100 }, abilities: [grave-wind] }
