# An election in which three parties campaign, debate and face the count.
name: Hustings
sides: [Whigs, Tories, Radicals]
calendar: [Spring, Fall]
start: Fall 1831
turns: 2
steps:
  - {name: Ballot order, contest: yes, dice: 1d6}
  - {name: Heckle, dice: 2d6}
  - name: Count
    dice: 1d6
    numbers: [{name: margin, about: how close the vote is, min: 1, max: 5, samples: [2, 4]}]
phases:
  - {name: Nomination, owed: one all, bare: yes, steps: [ballot-order], rolls: [ballot-order]}
  - name: Writ
    announce: "The writ for {turn} is out. {first} speak first ({first-players})."
  - name: Manifesto
    kind: simultaneous
    owed: each all
    then: [{set: {debates: 2}}]
  - name: Debate
    owed: one phasing
    steps: [heckle]
    then: [{add: {debates: -1}}]
  - name: Another debate
    then:
      - {when: {counter: debates}, go: debate}
      - {go: count}
  - name: Count
    owed: one other
    bare: yes
    steps: [count]
    rolls: [count]
    then:
      - {when: {at_most: margin}, go: recount}
      - {go: declaration}
  - name: Recount
    owed: one phasing
    eliminates: yes
    reminder: Put out a party that has lost its deposit.
  - name: Declaration
    announce: "The result of {turn} is declared."
    then:
      - {when: {last_turn: yes}, advance: end}
      - {advance: next-turn, go: nomination}
