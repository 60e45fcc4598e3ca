# Stand-ins of our own, not the publisher's: the skill cards.

pieces:
  skill:
    - name: Angler
      text: |
        exchange: pay 2 Fish: gain 1 lucky break
        exchange: pay 1 Cord: gain 1 med
        exchange: pay 1 Wood: thaw 2
    - name: Woodcutter
      text: |
        exchange: pay 2 Wood: gain 1 lucky break
        exchange: pay 1 Stone: heal 1
        exchange: pay 1 Fish: thaw 2
    - name: Climber
      text: |
        exchange: pay 2 Cord: gain 1 lucky break
        exchange: pay 1 Stone: gain 1 med
        exchange: pay 1 Hide: thaw 3
    - name: Mason
      text: |
        exchange: pay 2 Stone: gain 1 lucky break
        exchange: pay 1 Wood: thaw 2
        exchange: pay 1 Fish: heal 2
    - name: Trapper
      text: |
        exchange: pay 1 Hide + 1 Cord: gain 1 lucky break
        exchange: pay 1 Fish: move 1 reaper
        exchange: pay 1 Wood: heal 2
    - name: Medic
      text: |
        exchange: pay 1 Fish + 1 Hide: gain 1 lucky break
        exchange: pay 1 Cord: heal 2
        exchange: pay 1 Wood: gain 1 med
    - name: Scout
      text: |
        exchange: pay 1 Wood + 1 Stone: gain 1 lucky break
        exchange: pay 1 Cord: move 1 reaper
        exchange: pay 1 Fish: heal 1
    - name: Scavenger
      text: |
        exchange: pay 3 resources: gain 1 lucky break
        exchange: pay 1 resource: heal 1
        exchange: pay 1 resource: thaw 1
