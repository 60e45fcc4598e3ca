# Set-up. Each of these is a new game.

- name: S1 one fate tile for each threat lies face down under its reapers
  players: 3
  expect:
    - holds: {omen of fate row: [Hunger, Wildlife, Storm, Fatigue, Sickness, Isolation, Winter]}
    - values: {reapers of every fate position: [2, 2, 2, 1, 1, 1, 1]}
    - {seat: 0, cannot see: fate row, not told: "*Fate of*"}
    - {seat: 1, cannot see: fate row, not told: "*Fate of*"}
    - {seat: 2, cannot see: fate row, not told: "*Fate of*"}

- name: S1 the fate tiles lie as they are drawn
  players: 3
  draws: {fate deck: [Fate of Winter, Fate of Hunger]}
  expect: [values: {omen of first of fate row 1: Winter, omen of first of fate row 2: Hunger}]

- name: S2 with three players Wildlife, Fatigue and Isolation are starred
  players: 3
  expect:
    - values: {every threat where star of it: [Wildlife, Fatigue, Isolation]}
    - values: {"reapers of [Wildlife, Fatigue, Isolation]": [2, 2, 2]}

- name: S2 S3 S4 S5 the table for two
  players: 2
  expect:
    - values:
        reapers of every threat: [1, 2, 2, 2, 2, 3, 4]
        count of valley: 3
        count of drop zone: 5
        count of resource discards: 1
        count of ridge: 3
        tier of basic row: [basic, basic]
        tier of expert row: [expert, expert]
        risk of Big Haul: 3
        count of bag: 46  # each player has taken 8 of their 31 discs
    - &on-show {sees: [drop zone, ridge, resource discards], cannot see: valley}
    - seat: 1
      expect: &kit
        - values: {fire: 1, meds: 1, reapers: 1, count of secret skill: 1}
        - holds: {wounds: [Red, Pink, Cream, Maroon], exposure: [Blue, Blue, Blue, Blue]}
        - holds: {exposure D: [Blue, Blue], exposure E: [Blue, Blue]}

- name: S2 S3 S4 S5 the table for three
  players: 3
  expect:
    - values:
        reapers of every threat: [1, 2, 2, 2, 2, 2, 4]
        count of valley: 3
        count of drop zone: 5
        count of resource discards: 1
        count of ridge: 4
        tier of basic row: [basic, basic, basic]
        tier of expert row: [expert, expert]
        risk of Big Haul: 4
        count of bag: 69  # each player has taken 8 of their 31 discs
    - *on-show
    - {seat: 2, expect: *kit}

- name: S2 S3 S4 S5 the table for four
  players: 4
  expect:
    - values:
        reapers of every threat: [1, 2, 2, 0, 2, 3, 4]
        count of valley: 3
        count of drop zone: 5
        count of resource discards: 1
        count of ridge: 5
        tier of basic row: [basic, basic, basic]
        tier of expert row: [expert, expert, expert]
        risk of Big Haul: 4
        count of bag: 92  # each player has taken 8 of their 31 discs
    - *on-show
    - {seat: 3, expect: *kit}

- name: S2 S3 S4 S5 the table for five
  players: 5
  expect:
    - values:
        reapers of every threat: [1, 2, 2, 0, 2, 3, 4]
        count of valley: 3
        count of drop zone: 5
        count of resource discards: 1
        count of ridge: 6
        tier of basic row: [basic, basic, basic, basic]
        tier of expert row: [expert, expert, expert]
        risk of Big Haul: 5
        count of bag: 115  # each player has taken 8 of their 31 discs
    - *on-show
    - {seat: 4, expect: *kit}

- name: S2 S3 S4 S5 the table for six
  players: 6
  expect:
    - values:
        reapers of every threat: [1, 2, 2, 0, 2, 3, 4]
        count of valley: 3
        count of drop zone: 5
        count of resource discards: 1
        count of ridge: 7
        tier of basic row: [basic, basic, basic, basic]
        tier of expert row: [expert, expert, expert]
        risk of Big Haul: 5
        count of bag: 138  # each player has taken 8 of their 31 discs
    - *on-show
    - {seat: 5, expect: *kit}

- name: S5 everyone has the same kit
  players: 3
  expect: [{seat: 0, expect: *kit}, {seat: 1, expect: *kit}, {seat: 2, expect: *kit}]

- name: S5 a skill card is drawn, and seen by its holder alone
  players: 3
  draws: {skill deck: [Angler, Mason, Scout]}
  expect:
    - holds: {pieces in secret skill of players: [Angler, Mason, Scout]}
    - {seat: 0, sees: secret skill, cannot see: pieces in secret skill of opponents}
    - {seat: 1, sees: secret skill, cannot see: pieces in secret skill of opponents}
    - {seat: 2, sees: secret skill, cannot see: pieces in secret skill of opponents}

- name: S6 whoever has the compass starts
  players: 3
  expect: [player: 2, compass is seat 2]

- name: the stand-ins are a full set
  players: 3
  expect:
    - values:
        count of different design of every resource: 5
        count of different design of every drop tile: 12
        count of different design of every skill: 8
        count of every item where its tier is basic: 14
        count of every item where its tier is expert: 12
    - count of different protection of (every item where its tier is basic) = count of every threat
    - count of different protection of (every item where its tier is expert) = count of every threat
