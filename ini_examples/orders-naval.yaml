# Standing orders for naval combat, in a game with "pace = quick". A player has one file of orders,
# so add these to yours. With them the other side fights a whole combat in one email.

Non-phasing side adds naval air:
  - if: {weather: [storm, blizzard]}
    answer: none
  - answer: strongest 2

Non-phasing side commits subs:
  - if: {cargo: [troops, convoys]}
    answer: yes
  - answer: no

Non-phasing side chooses sea boxes: all

Non-phasing side spends surprise points:
  - if: {points: at least 4}
    answer: avoid-combat
  - answer: lower-own-damage

Non-phasing losses:
  - name: a carrier is worth an email
    if: {carriers: at least 1}
    answer: ask me
  - answer: cheapest

Non-phasing side aborts:
  - if: {losses: at least 3}
    answer: abort
  - answer: stay
