# A shieldwall pack. Play it with `shieldwall play` and this file's name; the sandbox reloads it
# whenever you save.
#
# For completion in your editor, run `shieldwall schema --output shieldwall.schema.json` and
# remove the first "# " from the next line.
# # yaml-language-server: $schema=shieldwall.schema.json
name: My pack

# Who can take part. Unless set: vigor 5, instinct 5, will 3, maxHp 20, morale 70.
#   vigor     damage dealt
#   instinct  turn order, aim and evasion
#   will      steadies morale and guard
entities:
  - id: hero
    tags: [player] # the one you control; if it falls, the fight is lost
    maxHp: 26
    stats: { vigor: 8, instinct: 6, will: 5 }
  - id: squire
    # `bodyguard` makes its allies PROTECTED; `role:bodyguard` makes it step in more often
    tags: [ally, bodyguard, role:bodyguard]
    maxHp: 22
  - id: ogre
    tags: [role:brute] # neither `player` nor `ally`, so an enemy
    maxHp: 32
    stats: { vigor: 8, instinct: 4, will: 4 }
  - id: goblin
    tags: [ranged] # starts BACKLINE, where ENGAGED allies can screen it
    maxHp: 10
    morale: 45 # flees below 15
    stats: { vigor: 4 }

encounters:
  - id: bridge
    name: The toll bridge
    zones: # a link goes both ways; tags are `chokepoint` and `ambush_entry`
      - { id: road, neighbors: [bridge] }
      - { id: bridge, tags: [chokepoint], neighbors: [camp] }
      - { id: camp }
    combatants: # a line may also set hp, morale, stats, states and `hold: true`
      - { entity: hero, zone: road }
      - { entity: squire, zone: road }
      - { entity: ogre, zone: road }
      - { entity: goblin, zone: road, count: 2 }
    expect: # `shieldwall test` checks these: percent of fights, and their mean length
      victory: [30, 80]
      ticks: [4, 20]
