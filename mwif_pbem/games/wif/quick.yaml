# What "pace = quick" changes in wif.yaml. docs/sequence.md explains the keys. All of it is ours.

bundled: true

facts:
  - {name: points, about: the owner's surprise points, number: true, fresh: true}
  - {name: carriers, about: how many of the owner's carriers could take a hit, number: true, fresh: true}

steps:
  - {id: X.4, name: Bombardment, dice: 1d10, combat: true, each: target, facts: [enemy-bombers], asks: [X.1.1, X.1.3]}

  # The phasing player fights the whole combat, and the other side's standing orders answer.
  - {id: 10.4, name: Naval combat, rule: 11.5, rounds: true, guided: true}
  - id: 10.4.2
    name: Non-phasing side adds naval air
    rule: 11.5.3
    orders: none flies
    question:
      asks: Which planes fly into this sea area?
      kind: some
      options: "its planes that could reach it, each with its type, cost and strength"
      facts: [ships, enemy-ships, weather, count]
  - id: 10.4.3
    name: Non-phasing side commits subs
    rule: 11.5.4
    orders: they stay out of it
    question:
      asks: Do the submarines take part?
      kind: choice
      choices: [no, yes]
      facts: [ships, enemy-ships, cargo, weather]
  - id: 10.4.4
    name: Search
    rule: 11.5.5
    dice: 1d10
    targets: [the phasing side, the other side]
    goes_on: Has either side found the other?
  - id: 10.4.5
    name: Non-phasing side chooses sea boxes
    rule: 11.5.5
    orders: it takes on all that it has found
    question:
      asks: Which of the enemy's sea boxes are brought into the combat?
      kind: some
      options: "the sea boxes that it alone has found, each with its ships"
      facts: [ships, enemy-ships, count]
      defaults: [{by: [highest ships], rest: true}]
  - id: 10.4.6
    name: Non-phasing side spends surprise points
    rule: 11.5.6
    orders: it lowers its own damage
    question:
      asks: How are the surprise points spent at sea?
      kind: choice
      choices: [lower-own-damage, raise-enemy-damage, avoid-combat, choose-combat-type, choose-target, raise-air-to-air, raise-anti-air]
      facts: [points, ships, enemy-ships]
  - {id: 10.4.8, name: Phasing side spends surprise points, rule: 11.5.6, goes_on: "Is the combat fought, and not avoided?"}
  - {id: 10.4.10, name: Surface combat, rule: 11.5.8, dice: 1d10}
  - {id: 10.4.12, name: Submarine combat, rule: 11.5.10, dice: 1d10}
  - {id: 10.4.13, name: Phasing losses, dice: 1d10, each: ship}
  - id: 10.4.14
    name: Non-phasing losses
    dice: 1d10
    each: ship
    theirs: true
    orders: the cheapest ships take the results
    question:
      asks: Which ships take the results?
      kind: pick
      options: "its ships that could, each with its type, cost and strength"
      facts: [count, carriers]
      defaults: [{by: [lowest cost, lowest strength]}]
  - id: 10.4.16
    name: Non-phasing side aborts
    rule: 11.5.11
    orders: it stays
    question:
      asks: Does the fleet stay for another round?
      kind: choice
      choices: [stay, abort]
      facts: [ships, enemy-ships, losses]

without_phases: [N2, N3, N4, N5, area-over, areas-over, next-area, E3]

phases:
  - id: N1
    name: Naval action
    owed: each chose naval
    has_moves: true
    steps: [10.1, 10.2, 10.3, 10.4, 10.5]
    any_order: [10.3, 10.4, 10.5]
    except: &own_decision [10.4.15]  # Its question stays, so that orders for the published pace still fit.
    then: [{go: A1}]

  - id: E1
    name: End of turn and partisans
    kind: announcement
    owed: one last
    when: {option: 46}
    bare: true
    steps: [13.1]
    rolls: [13.1]
    choices:
      - {name: partisans, about: partisans have appeared}
      - {name: partisans-first, about: "partisans have appeared that must be placed before any ship returns"}
    announce: "{turn} has ended after impulse {impulse}."
    then:
      - {when: {chose: partisans-first}, advance: end-impulses, go: E2}
      - {advance: end-impulses, go: E4}

  - {id: E2, name: Partisans, owed: one trailing, steps: [13.1], then: [{go: E4}]}

  # `peace` is above 0 where a major power's fate is to be settled. `first` and `second` say which
  # side has something to do about it: the one with the initiative, or the other.
  - id: E4
    name: Return to base
    owed: each initiative
    steps: &returning [13.1, 13.2, 13.3, 13.4, 10.3.3, 10.4]
    any_order: &at_sea [13.4, 10.3.3, 10.4]
    except: *own_decision
    reminder: &first_those If you have partisans to place or entry markers to draw, do that first.
    choices: &peace
      - {name: peace, about: "a major power's conquest, peace, Vichy, liberation or surrender is due this turn"}
    then:
      - {when: {chose: peace}, set: {peace: 1, first: 1}, go: E5}
      - {go: E5}

  - id: E5
    name: Return to base
    owed: each trailing
    steps: *returning
    any_order: *at_sea
    except: *own_decision
    reminder: *first_those
    choices: *peace
    then:
      - {when: {chose: peace}, set: {second: 1, peace: 0}, go: E6-alone}
      - {when: {counter: peace}, set: {peace: 0}, go: E6-alone}
      - {go: E6}

  - id: E6
    name: Production and reinforcements
    kind: simultaneous
    owed: each all
    has_moves: true
    steps: [13.5, 14, 15.1, 2, 3]
    reminder: Build, then take the minors that you have conquered, and then place your reinforcements.
    choices: *peace
    then:
      - {when: {chose: peace}, set: {first: 1, second: 1}, go: E6P}
      - {go: 18}

  - {id: E6-alone, shown_as: E6, name: Production, kind: simultaneous, owed: each all, has_moves: true, steps: [13.5, 14], then: [{go: E6P}]}

  - id: E6P
    name: Conquest and peace
    owed: one initiative
    when: {counter: first}
    steps: [15, 16, 17]
    choices: &reply
      - {name: reply, about: "the other side must answer, as when it sets up Free France"}
    then:
      - {when: {chose: reply}, set: {first: 0, second: 1}, go: E6P-reply}
      - {set: {first: 0}, go: E6P-reply}

  - id: E6P-reply
    shown_as: E6P
    name: "Conquest and peace, the reply"
    owed: one trailing
    when: {counter: second}
    steps: [15, 16, 17]
    choices: *reply
    then:
      - {when: {chose: reply}, set: {first: 1, second: 0}, go: E6P}
      - {set: {second: 0}, go: E6R}

  - {id: E6R, name: Reinforcements, kind: simultaneous, owed: each all, steps: [2, 3], then: [{go: 18}]}
