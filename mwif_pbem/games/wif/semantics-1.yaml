# What takes wif.yaml back to how release 0.1.0 had it, for games on a dice server of that release.

without_steps: [7.1.3.1]

steps:
  - {id: 7.1.1, name: US entry check, rule: 9.4, dice: 1d10, earns: USA}
  - id: 7.1.3a
    name: Set up a minor
    rule: 19.4
    orders: "none: choose reserves, and its side sets it up"
    question:
      asks: "How is the attacked minor, which --for names, set up?"
      kind: list
      facts: [attacker]

phases:
  - {id: E4, name: Return to base, owed: each initiative, steps: [13.4], then: [{go: E5}]}
  - {id: E5, name: Return to base, owed: each trailing, steps: [13.4], then: [{go: E6}]}
