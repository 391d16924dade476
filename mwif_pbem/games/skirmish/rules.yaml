# Skirmish's sequence of play. Its referee checks what happens in a turn.
name: Skirmish
turns: 200

steps:
  # Where there is only one map, this step is left out. Its die has a face for each.
  - {id: map, name: Map, dice: 1d2, once: true, fixed: true}
  - {id: first, name: Who starts, lottery: true}
  - {id: combat, name: Combat, dice: 2d10, fixed: true}

phases:
  - name: Set-up
    owed: one all
    bare: true
    steps: [map, first]
    rolls: [map, first]
    reminder: "`mwif-pbem play` makes these rolls for you."
  - name: Start
    announce: The armies are in place, and {first-players} moves first.
  - name: Turn
    owed: each phasing
    has_moves: true
    eliminates: true
    steps: [combat]
    then: [{advance: next-side, go: turn}]
