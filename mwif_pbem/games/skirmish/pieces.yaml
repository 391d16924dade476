# Skirmish's pieces and terrain. docs/skirmish.md explains each value.
# To play with other values, copy this file, and name it in game.ini: pieces = my-pieces.yaml

resources: 4      # Each player's, at the start.
most_pieces: 10   # Each player's, on the map at once.

# Ground with no cost is impassable.
terrain:
  - {name: plain, symbol: ".", cost: 1, colour: "#e3e0c0"}
  - {name: forest, symbol: f, cost: 2, cover: 1, colour: "#a5c08c"}
  - {name: hills, symbol: "^", cost: 3, cover: 1, colour: "#cdb48a"}
  - {name: water, symbol: "~", colour: "#a3c8e4"}
  - {name: mountain, symbol: M, colour: "#96918a"}

pieces:
  - name: infantry
    symbol: i
    price: 8
    health: 100
    skill: 1
    movement: 3
    sensor: 3
    range: 1
    damage: {infantry: 50, armor: 35, air: 25, artillery: 70}
  - name: armor
    symbol: t
    price: 14
    health: 100
    skill: 2
    movement: 5
    sensor: 2
    range: 1
    damage: {infantry: 70, armor: 50, air: 20, artillery: 100}
  - name: air
    symbol: a
    price: 16
    health: 70
    skill: 2
    movement: 6
    sensor: 5
    range: 1
    flies: yes
    damage: {infantry: 35, armor: 70, air: 40, artillery: 50}
  - name: artillery
    symbol: g
    price: 12
    health: 70
    skill: 1
    movement: 2
    sensor: 3
    range: 3
    damage: {infantry: 50, armor: 35, air: 40, artillery: 40}
