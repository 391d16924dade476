# Each player takes a hand. Then in turn they play cards, fight, spy and draw, in any order.
name: Cloak and Dagger
turns: 6
steps:
  - {name: Deal, dice: 1d6, draws: yes}
  - {name: Battle, dice: 2d6, fixed: yes}
  - {name: Spy, dice: 1d6, draws: yes}
  - {name: Refill, dice: 1d6, draws: yes}
phases:
  - name: Deal
    owed: each phasing
    steps: [deal]
    reminder: Draw three cards from the pool deck. The first player makes it, from cards-deck.txt.
    then:
      - {when: {last_side: yes}, advance: next-side, go: action}
      - {advance: next-side, go: deal}
  - name: Action
    owed: each phasing
    steps: [battle, spy, refill]
    any_order: [battle, spy, refill]
    eliminates: yes
    reminder: Discard a card, and record how you play it. A Spy takes a card from another's hand.
    then: [{advance: next-side, go: action}]
