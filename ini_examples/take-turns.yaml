# Take turns and roll dice. docs/rulesets.md says how to make it your own game.
name: Take turns
steps:
  - {name: Dice, dice: 2d6}
phases:
  - name: Turn
    owed: each phasing
    steps: [dice]
    eliminates: yes
    then: [{advance: next-side}]
