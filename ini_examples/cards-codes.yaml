# The entry code of cards.ini.
codes:
  # Written as: Play, P1, Ambush, Rome
  Play:
    about: a card is played
    fields: [player Player, card Card, text Target]
    says: "{who} plays {2}[ on {3}]"
