# Six classes, and the four who go in. `shieldwall roster dungeon.yaml` ranks the other parties.
parties:
  - { id: heroes, members: [knight, cleric, rogue, archer] }

entities:
  - id: knight
    tags: [ally, hero, bodyguard, role:bodyguard] # steps in for the others
    maxHp: 40
    stats: { vigor: 6, instinct: 5, will: 6 }
    abilities: [shield-bash]
  - id: cleric
    tags: [ally, hero, caster] # a caster starts BACKLINE, where allies can screen it
    maxHp: 26
    stats: { vigor: 4, instinct: 4, will: 6 }
    resources: { faith: 4 } # carried from fight to fight, like wounds
    abilities: [mend, smite]
  - { id: rogue, tags: [ally, hero], maxHp: 28, stats: { vigor: 6, instinct: 8, will: 4 }, abilities: [envenom] }
  - { id: archer, tags: [ally, hero, ranged], maxHp: 26, stats: { vigor: 7, instinct: 7, will: 4 }, abilities: [shoot] }
  - { id: mage, tags: [ally, hero, caster], maxHp: 22, stats: { vigor: 4, instinct: 6, will: 5 }, abilities: [fireball] }
  - { id: barbarian, tags: [ally, hero, role:brute], maxHp: 36, stats: { vigor: 7, instinct: 4, will: 4 }, abilities: [cleave] }

abilities:
  - id: shield-bash
    target: enemy
    cooldown: 2
    effects: [{ attack: {}, then: [{ apply: stunned }] }]
  - { id: mend, target: [self, ally], cost: { faith: 1 }, effects: [{ heal: 1d6 + 7 }] }
  - { id: smite, target: enemy, effects: [{ damage: 1d4 + 1 }] }
  - id: envenom
    target: enemy
    cooldown: 1
    effects: [{ attack: { damage: base - 1 }, then: [{ apply: poisoned, stacks: 2 }] }]
  - { id: shoot, target: enemy, reach: adjacent, effects: [{ attack: {} }] }
  - { id: fireball, target: enemies, reach: adjacent, cooldown: 3, effects: [{ damage: 1d4 + 2 }] }
  - { id: cleave, target: enemies, cooldown: 1, effects: [{ attack: { damage: base - 2 } }] }

statuses:
  - { id: stunned, duration: 1, forbids: [all] }
  - id: poisoned
    duration: 3
    maxStacks: 4
    triggers: [{ when: turn-start, effects: [{ damage: stacks }] }]
