# Loyal bodyguard — high interception, protects at all costs
entities:
  - id: iron-shield
    tags: [ally, role:bodyguard]
    stats: { vigor: 6, instinct: 7, will: 5 }
    # Interception: ~60% (bodyguard + high instinct + high will)

# Scholar companion — avoids frontline, rarely intercepts
  - id: sage
    tags: [ally, companion:scholar]
    stats: { vigor: 3, instinct: 4, will: 6 }
    # Interception: ~14% (scholar penalty + low instinct)

# Wounded veteran — intercepts heroically at low HP
  - id: old-knight
    tags: [ally, role:sentinel]
    stats: { vigor: 5, instinct: 5, will: 7 }
    # At full HP: ~45%. At critical HP: heroic narration fires.
