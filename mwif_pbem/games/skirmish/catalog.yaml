# Skirmish's entry codes. `mwif-pbem play` writes them.
format: 1

codes:
  Move:
    about: a piece moves
    says: "{who} moves {1} to {2}"
    fields: [unit Piece, text Square]
  Atck:
    about: a piece attacks
    says: "{who} attacks {2} with {1}"
    fields: [unit Piece, unit Target]
  Make:
    about: a piece is bought
    says: "{who} buys {1} in {2}"
    fields: [text Type, text Square]
