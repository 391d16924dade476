# A game's own entry codes, for "codes = codes.yaml" in game.ini. docs/record-log.md lists the keys.
codes:
  # Written as: Rail, Germany, U199, H2010, H2008
  Rail:
    about: a unit moves by rail
    fields: [country Country, unit Unit, from Old location, to New location]
    says: "{who} rails {2} from {3} to {4}"
    steps: [9.7, 11.1]

  # Written as: Fort, France, H1805
  Fort:
    about: a fort is built
    fields: [country Country, place Hex]
    says: "{who} builds a fort in {2}"
    facts:
      "{2}": fortified by {1}

  # Written as: Sunk, CW, U410, North Sea, Force pool. Either side can write it.
  Sunk:
    about: a ship is sunk
    fields: [country Owner, unit Ship, from Sea area, to Pool]
    says: "{2} of {who} is sunk in {3}"
    any_side: yes
    state: destroyed
