# The sequence of play of World in Flames by email. docs/rulesets.md explains the fields.
#
# Step numbers, email labels and rule references (RAW 7) are those of the play-by-email design
# that was published for MWIF in July 2005. What this file adds is marked "ours".

format: 1

aliases:
  CW: Commonwealth
  UK: Commonwealth
  Britain: Commonwealth
  Great Britain: Commonwealth
  US: USA
  United States: USA
  America: USA
  Russia: USSR
  Soviet Union: USSR
  Allied: Allies

highest_option: 99
refused_options:
  21: hidden task forces need a referee who sees both sides' fleets
  22: bounce combat would cost an email in every round of air combat
  51: en-route aircraft interception would cost an email for every air mission
  57: limited aircraft interception would cost an email for every air mission

# The numbers are ours. Only Global War's set-up order and first side are known. The others
# borrow them unless game.ini says otherwise.
scenarios:
  - number: 1
    name: Global War
    start: Sep/Oct 1939
    turns: 36
    order: [[Italy], [China, Commonwealth, France, USA, USSR], [Japan, Germany]]
    first_side: Axis
  - {number: 2, name: Fascist Tide, start: Sep/Oct 1939, turns: 35}
  - {number: 3, name: Missed the Bus, start: Jul/Aug 1940, turns: 31}
  - {number: 4, name: Barbarossa, start: May/Jun 1941, turns: 5}
  - {number: 5, name: Lebensraum, start: May/Jun 1941, turns: 26}
  - {number: 6, name: Waking Giant, start: Nov/Dec 1941, turns: 23}
  - {number: 7, name: Day of Infamy, start: Nov/Dec 1941, turns: 23}
  - {number: 8, name: Guadalcanal, start: May/Jun 1942, turns: 5}
  - {number: 9, name: Brute Force, start: May/Jun 1942, turns: 20}
  - {number: 10, name: Darkness Before Dawn, start: Jul/Aug 1943, turns: 13}
  - {number: 11, name: Decline and Fall, start: May/Jun 1944, turns: 8}

name: World in Flames
sides:
  - {name: Axis, powers: [Germany, Italy, Japan]}
  - {name: Allies, powers: [China, Commonwealth, France, USA, USSR]}
calendar: [Jan/Feb, Mar/Apr, May/Jun, Jul/Aug, Sep/Oct, Nov/Dec]

# What an asker can state, for standing orders to test. All are ours.
facts:
  - {name: odds, about: "the attacker's odds, such as 3:1", number: true, fresh: true}
  - {name: terrain, about: "the hex's terrain, such as city or forest", usual: [clear, city, desert, forest, jungle, mountain, river, swamp]}
  - {name: weather, about: "the weather there, such as fine or rain", usual: [fine, rain, storm, snow, blizzard]}
  - {name: strength, about: the defenders' strength, number: true}
  - {name: modifier, about: the attacker's die roll modifier, number: true}
  - {name: table, about: "the combat table, assault or blitz", usual: [assault, blitz]}
  - {name: unit, about: the unit that is concerned, fresh: true}
  - {name: attacker, about: the power that attacks}
  - {name: enemy-fighters, about: the asker's air-to-air strength, number: true}
  - {name: enemy-bombers, about: the asker's bombing factors, number: true}
  - {name: air-odds, about: "the owner's air-to-air strength less the asker's, such as -2", number: true, fresh: true}
  - {name: result, about: "the air combat result, such as DX or AA", fresh: true}
  - {name: losses, about: how many units the owner has lost in this combat, number: true, fresh: true}
  - {name: ships, about: how many ships the owner has there, number: true}
  - {name: enemy-ships, about: how many ships the asker has there, number: true}
  - {name: cargo, about: "what the task force carries, such as troops or none"}
  - {name: points, about: the owner's surprise points, number: true}
  - {name: count, about: how many are to be picked, number: true, fresh: true}
  - {name: most, about: the most that is possible, number: true, fresh: true}

steps:
  - {id: 1, name: Setup, rule: 24.1, dice: 1d10, draws: true}
  - {id: 2, name: Reinforcements, rule: 4.0}
  - {id: 2.1, name: Force pool changes, rule: 4.1}
  - {id: 2.1.1, name: Remove air units, rule: 4.1.3}
  - {id: 2.1.2, name: Replacement naval units, rule: 4.1.4, when: {option: 67}}
  - {id: 2.2, name: Placing reinforcements, rule: 4.2}
  - {id: 3, name: Lending resources, rule: 5.0}
  - {id: 3.1, name: Trade agreements, rule: 5.1}
  - id: 4
    name: Initiative
    rule: 6.0
    dice: 2d10
    once: true
    contest: true
    numbers:
      - &axis {name: axis, about: the modifier to the Axis die, min: -5, max: 5, samples: [0]}
      - &allies {name: allies, about: the modifier to the Allied die, min: -5, max: 5, samples: [0]}
      - {name: reroll, about: 1 if the initiative track lets the loser call a reroll, max: 1, samples: [0, 1], optional: true}
    reroll: 4.1
    deferral: 4.2
  # The numbers of these three are ours. The server puts both questions by itself.
  - id: 4.1
    name: Calling a reroll
    orders: the loser calls none
    question: {asks: "Does the loser of the initiative call a reroll?", kind: choice, choices: [no, yes]}
  - id: 4.2
    name: Who goes first
    orders: the winner does
    question: {asks: "Does the winner of the initiative go first?", kind: choice, choices: [first, second]}
  - {id: 4a, name: Initiative reroll, rule: 6.0, dice: 2d10, once: true, contest: true, numbers: [*axis, *allies], deferral: 4.2}

  - {id: 5, name: Action stage, rule: 7.0}
  - {id: 6, name: Weather, rule: 8.0, dice: 1d10, once: true, when: {first_side: true}}
  - {id: 7.1, name: Declare war, rule: 9.0}
  - {id: 7.1.1, name: US entry check, rule: 9.4, dice: 1d10, earns: USA, anytime: true}
  - {id: 7.1.2, name: Neutrality pacts, rule: 9.5}
  - {id: 7.1.3, name: Calling out the reserves, rule: 9.6}
  - {id: 7.1.3.1, name: Setting up a minor, rule: 19.4, dice: 1d10, draws: true}  # ours
  # Ours. An answer saves the email of W2.
  - id: 7.1.3a
    name: Set up a minor
    rule: 19.4
    dice: 1d10
    draws: true
    orders: "none: choose reserves, and its side sets it up"
    question:
      asks: "How is the attacked minor, which --for names, set up?"
      kind: list
      facts: [attacker]
  - id: 7.1.4
    name: Control new minor countries
    rule: 9.7
    orders: the nearest eligible power takes control
    question:
      asks: "Which power takes control of the minor that --for names?"
      kind: pick
      options: "the powers that could, each with its capital's distance"
      facts: [attacker]
      defaults: [{by: [lowest distance]}]
  - {id: 7.1.5, name: Aligning minor countries, rule: 9.8, dice: 1d10}
  - {id: 7.1.6, name: Japanese occupation of Indo-China, rule: 9.10}
  - {id: 7.2, name: Nazi-Soviet pact, rule: 19.5}
  - {id: 7.3, name: Soviet border rectification, rule: 19.6, dice: 1d10}
  - {id: 7.3.1, name: Claim to the Finnish borderlands, rule: 19.6.1}
  - {id: 7.3.2, name: Claim to Bessarabia, rule: 19.6.2}
  - {id: 7.4, name: The Ukraine, rule: 19.12, when: {option: 62}}
  - {id: 7.5, name: Choose action, rule: 10.0}

  - {id: 8.1, name: Passing, rule: 11.1}

  - {id: 9.1, name: Combat air patrol, rule: 14.2.1}
  # The dice of 9.2 are ours: its search, which a naval action rolls at 10.1.1.
  - {id: 9.2, name: Port attack, rule: 11.2, includes: X, dice: 1d10}
  - {id: 9.3, name: Naval air mission, rule: 11.3, includes: X}
  - {id: 9.4, name: Strategic bombardment, rule: 11.7, includes: X}
  - {id: 9.5, name: Carpet bombing, rule: 11.8, includes: X}
  - {id: 9.6, name: Ground strike, rule: 11.9, includes: X}
  - {id: 9.7, name: Rail movement, rule: 11.10}
  - {id: 9.8, name: Air transport, rule: 11.12, includes: X}
  - {id: 9.9, name: Paradrop, rule: 11.15, includes: X}
  - {id: 9.10, name: Shore bombardment, rule: 11.16.2}
  - {id: 9.11, name: Ground support, rule: 11.16.4, includes: X}
  - {id: 9.12, name: Aircraft rebase, rule: 11.17}
  - {id: 9.13, name: Air resupply, rule: 11.18.1, includes: X}
  - {id: 9.14, name: HQ reorganization, rule: 11.18.2}
  - {id: 9.15, name: TRS resupply, rule: 11.18.3}

  - {id: X, name: Air combat}
  - {id: X.1, name: Commit air units}
  - id: X.1.1
    name: Non-phasing CAP
    rule: 14.2.1
    orders: no CAP flies
    question:
      asks: Which fighters fly CAP to this hex?
      kind: some
      options: "its planes that could reach it, each with its type, cost and strength"
      facts: [terrain, count]
  - {id: X.1.2, name: Phasing side flies, rule: 14.1}
  - id: X.1.3
    name: Non-phasing side flies
    rule: 14.1
    orders: nothing flies
    question:
      asks: Which planes fly against this mission?
      kind: some
      options: "its planes that could fly, each with its type, cost and strength"
      facts: [enemy-fighters, enemy-bombers, count]
  - {id: X.1.4, name: Phasing interceptors, rule: 14.2.1}
  - {id: X.2, name: Air-to-air combat, rule: 14.3, rounds: true}
  - {id: X.2.1, name: Phasing line-up, rule: 14.3.1}
  - id: X.2.2
    name: Non-phasing line-up
    rule: 14.3.1
    orders: the best air-to-air rating is in front
    question:
      asks: "In what order do the planes line up, front first?"
      kind: order
      options: "its planes in the combat, each with its type, cost and strength"
      facts: [enemy-fighters]
      defaults: [{by: [highest strength, lowest cost]}]
  - {id: X.2.3, name: Non-phasing attack, rule: 14.3.2, dice: 2d10, combat: true, theirs: true, asks: [X.2.2]}
  - id: X.2.4
    name: Result of the non-phasing attack
    rule: 14.3.3
    orders: "the enemy's dearest plane suffers, or its weakest is cleared through"
    question:
      asks: Which of the enemy's planes takes the result?
      kind: pick
      options: "the phasing side's planes that could, each with its type, cost and strength"
      facts: [result]
      defaults: [{when: [{fact: result, is: [AC, DC]}], by: [lowest strength, lowest cost]}, {by: [highest cost, highest strength]}]
  - {id: X.2.5, name: Phasing attack, rule: 14.3.2, dice: 2d10, combat: true}
  - id: X.2.6
    name: Result of the phasing attack
    rule: 14.3.3
    orders: "the cheapest plane suffers, or the strongest is cleared through"
    question:
      asks: Which of the owner's planes takes the result?
      kind: pick
      options: "its planes that could take it, each with its type, cost and strength"
      facts: [result]
      defaults: [{when: [{fact: result, is: [AC, DC]}], by: [highest strength, highest cost]}, {by: [lowest cost, lowest strength]}]
  - {id: X.2.7, name: Phasing side stays or aborts, rule: 14.3.3}
  - id: X.2.8
    name: Non-phasing side stays or aborts
    rule: 14.3.3
    orders: it stays
    question:
      asks: Do the planes stay for another round?
      kind: choice
      choices: [stay, abort]
      facts: [air-odds, losses]
  - {id: X.3, name: Anti-air, rule: "11.2, 11.5.9, 22.4.2"}
  - {id: X.3.1, name: Anti-air at the attacker, dice: 1d10, combat: true, theirs: true}
  - {id: X.3.2, name: Anti-air at the defender, dice: 1d10, combat: true}
  - {id: X.4, name: Bombardment, dice: 1d10, combat: true, facts: [enemy-bombers], asks: [X.1.1, X.1.3]}
  - {id: X.5, name: Return to base}
  - {id: X.5.1, name: Phasing planes return, rule: 14.3.2}
  - id: X.5.2
    name: Non-phasing planes return
    rule: 14.3.2
    orders: each returns whence it came
    question:
      asks: Where does the plane land?
      kind: pick
      options: "its possible bases, each with its distance, and home=yes for the one that it left"
      facts: [unit]
      defaults: [{answer: [home=yes], by: [lowest distance]}]

  - {id: 10.1, name: Port attack, rule: 11.2, includes: X}
  - {id: 10.1.1, name: Port search, dice: 1d10}
  - id: 10.1.2
    name: Surprise points
    orders: "avoid combat with 4 points or more, or else lower the bombing"
    question:
      asks: How are the surprise points spent?
      kind: choice
      choices: [avoid-combat, lower-bombing, raise-air-to-air, raise-anti-air, choose-target]
      facts: [points]
      defaults: [{when: [{fact: points, at_least: 4}], answer: [avoid-combat]}, {answer: [lower-bombing]}]
  - {id: 10.2, name: Naval air mission, rule: 11.3, includes: X}
  - {id: 10.3, name: Naval movement, rule: 11.4}
  - {id: 10.3.1, name: Task forces, rule: 11.4.3}
  - {id: 10.3.2, name: Naval transport, rule: 11.4.5}
  - id: 10.3.3
    name: Naval interception
    rule: 11.4.6
    dice: 1d10
    theirs: true
    orders: no interception
    question:
      asks: Is the task force intercepted?
      kind: choice
      choices: [no, yes]
      facts: [ships, enemy-ships, cargo, weather]
  - {id: 10.4, name: Naval combat, rule: 11.5, rounds: true}
  - {id: 10.4.1, name: Phasing side adds naval air, rule: 11.5.3}
  - {id: 10.4.2, name: Non-phasing side adds naval air, rule: 11.5.3}
  - {id: 10.4.3, name: Non-phasing side commits subs, rule: 11.5.4}
  - {id: 10.4.4, name: Search, rule: 11.5.5, dice: 1d10}
  - {id: 10.4.5, name: Non-phasing side chooses sea boxes, rule: 11.5.5}
  - {id: 10.4.6, name: Non-phasing side spends surprise points, rule: 11.5.6}
  - {id: 10.4.7, name: Phasing side chooses sea boxes, rule: 11.5.5}
  - {id: 10.4.8, name: Phasing side spends surprise points, rule: 11.5.6}
  - id: 10.4.9
    name: Choose combat type
    rule: 11.5.7
    orders: the other side makes no choice
    question:
      asks: Which type of combat is fought?
      kind: choice
      choices: [no-choice, air, surface, submarine]
      facts: [ships, enemy-ships, weather]
  - {id: 10.4.10, name: Surface combat, rule: 11.5.8, dice: 1d10, combat: true}
  - {id: 10.4.11, name: Naval air combat, rule: 11.5.9, includes: X}
  - {id: 10.4.12, name: Submarine combat, rule: 11.5.10, dice: 1d10, combat: true}
  - {id: 10.4.13, name: Phasing losses, dice: 1d10}
  - {id: 10.4.14, name: Non-phasing losses, dice: 1d10}
  - id: 10.4.15
    name: Phasing side aborts
    rule: 11.5.11
    orders: it stays
    question:
      asks: Does the phasing side's fleet stay for another round?
      kind: choice
      choices: [stay, abort]
      facts: [ships, enemy-ships, losses]
  - {id: 10.4.16, name: Non-phasing side aborts, rule: 11.5.11}
  - id: 10.5
    name: Naval combat by the non-phasing side
    rule: 11.6
    orders: it starts none
    question:
      asks: In which sea areas is a combat started?
      kind: some
      options: "the sea areas where it could be, each with its ships and enemy-ships"
      facts: [weather]

  - {id: 11.1, name: Rail movement, rule: 11.10}
  - {id: 11.2, name: Land movement, rule: 11.11}
  - {id: 11.2.1, name: Overrun, rule: 11.11.6}
  - id: 11.2.2
    name: Forced air rebase
    orders: to the nearest legal hex
    question:
      asks: Where does the overrun plane rebase?
      kind: pick
      options: "the legal hexes, each with its distance"
      facts: [unit]
      defaults: [{by: [lowest distance]}]
  - id: 11.2.3
    name: Forced naval rebase
    orders: to the nearest legal port
    question:
      asks: Where does the overrun ship rebase?
      kind: pick
      options: "the legal ports, each with its distance"
      facts: [unit]
      defaults: [{by: [lowest distance]}]
  - id: 11.2.4
    name: Overstacked losses
    orders: the cheapest units go
    question:
      asks: Which overstacked units are lost?
      kind: pick
      options: "the units in the hex, each with its type, cost and strength"
      facts: [count]
      defaults: [{by: [lowest cost, lowest strength]}]
  - {id: 11.3, name: Air transport, rule: 11.12}
  - {id: 11.4, name: Unload land units from ships, rule: 11.13}
  - {id: 11.5, name: Invasion, rule: 11.14, includes: X}
  - {id: 11.6, name: Paradrop, rule: 11.15, includes: X}
  - {id: 11.7, name: Land attacks, rule: 11.16, guided: true}
  - {id: 11.7.1, name: Declare attacks, rule: 11.16.1}
  - id: 11.7.2
    name: Defender's shore bombardment
    rule: 11.16.2
    when: {option: 38}
    orders: none
    question:
      asks: How many factors of shore bombardment defend the hex?
      kind: amount
      facts: [odds, terrain, most]
  - {id: 11.7.3, name: Attacker's shore bombardment, rule: 11.16.2}
  - id: 11.7.4
    name: Emergency HQ supply
    rule: 2.4.2
    when: {option: 6}
    orders: none
    question:
      asks: Which defenders get emergency supply from an HQ?
      kind: some
      options: "the defenders that are out of supply, each with its type, cost and strength"
      facts: [odds, terrain, count]
  - id: 11.7.5
    name: Defender HQ support
    rule: 11.16.3
    when: {option: 13}
    dice: 1d10
    theirs: true
    orders: none
    question:
      asks: Which HQ supports the defence?
      kind: some
      options: "the HQs that could, each with its strength"
      facts: [odds, terrain, count]
  - {id: 11.7.6, name: Attacker HQ support, rule: 11.16.3, when: {option: 13}, dice: 1d10}
  - id: 11.7.7
    name: Ground support
    rule: 11.16.4
    includes: X
    orders: the defender flies none
    question:
      asks: Which planes fly ground support for the defence?
      kind: some
      options: "its planes that could fly, each with its type, cost and strength"
      facts: [odds, terrain, strength, count]
  - id: 11.7.8
    name: Ignore notional unit
    orders: the notional unit fights
    question:
      asks: Does the notional unit fight?
      kind: choice
      choices: [fight, ignore]
      facts: [odds, terrain]
  - {id: 11.7.9, name: Combat resolution, rule: 11.16.5}
  - id: 11.7.9.1
    name: Choosing tables
    orders: the defender takes the assault table
    question:
      asks: Which table does the defender take?
      kind: choice
      choices: [assault, blitz]
      facts: [odds, terrain, strength, modifier]
      gives: table
  - {id: 11.7.9.1a, name: Fractional odds, dice: 1d1000}  # ours
  - {id: 11.7.9.2, name: Land combat, dice: 1d10, combat: true, facts: [odds, table, modifier], asks: [11.7.2, 11.7.4, 11.7.5, 11.7.7, 11.7.8, 11.7.9.1, 11.7.9.3]}
  - id: 11.7.9.3
    name: Choosing losses
    orders: the cheapest units go
    question:
      asks: Which defenders are lost?
      kind: pick
      options: "the defenders, each with its type, cost and strength"
      facts: [table, count]
      defaults: [{by: [lowest cost, lowest strength]}]
  - {id: 11.7.9.4, name: Path of retreat}
  - {id: 11.7.9.5, name: Advance after combat}
  - id: 11.7.9.6
    name: Forced air rebase
    orders: to the nearest legal hex
    question:
      asks: Where does the overrun plane rebase?
      kind: pick
      options: "the legal hexes, each with its distance"
      facts: [unit]
      defaults: [{by: [lowest distance]}]
  - id: 11.7.9.7
    name: Forced naval rebase
    orders: to the nearest legal port
    question:
      asks: Where does the overrun ship rebase?
      kind: pick
      options: "the legal ports, each with its distance"
      facts: [unit]
      defaults: [{by: [lowest distance]}]
  - id: 11.7.9.8
    name: Overstacked losses
    orders: the cheapest units go
    question:
      asks: Which overstacked units are lost?
      kind: pick
      options: "the units in the hex, each with its type, cost and strength"
      facts: [count]
      defaults: [{by: [lowest cost, lowest strength]}]
  - {id: 11.8, name: Air rebase, rule: 11.17, includes: X}
  - {id: 11.9, name: Air supply, rule: 11.18.1, includes: X}
  - {id: 11.10, name: Reorganization, rule: 11.18}
  - {id: 11.10.1, name: HQ reorganization, rule: 11.18.2}
  - {id: 11.10.2, name: TRS supply, rule: 11.18.3}

  - id: 12
    name: Last impulse test
    rule: 12
    dice: 1d10
    once: true
    numbers:
      - {name: needs, about: the highest roll that ends the turn, min: 0, max: 10, samples: [3, 0, 10]}

  - {id: 13.1, name: Partisans, rule: 13.1, when: {option: 46}, dice: 1d10}
  - {id: 13.2, name: Entry markers, rule: 13.2, dice: 1d10, draws: true}
  - {id: 13.3, name: US entry, rule: 13.3}
  - {id: 13.3.1, name: US entry markers, rule: 13.3.1, dice: 1d10, draws: true}
  - {id: 13.3.2, name: US entry options, rule: 13.3.2, dice: 1d10}
  - {id: 13.3.3, name: US entry actions, rule: 13.3.3, dice: 1d10}
  - {id: 13.4, name: Return to base or stay at sea, rule: 13.4}
  - {id: 13.5, name: Final reorganization, rule: 13.5}
  - {id: 13.5.1, name: Use oil, rule: 13.5.1, when: {option: 48}}
  - {id: 14, name: Production, rule: 13.6}
  - {id: 14.1, name: Breaking down units, rule: 22.4.1, when: {option: 2}}
  - {id: 14.2, name: Building units, rule: 13.6.5, dice: 1d10, draws: true}
  - {id: 14.3, name: Intelligence, rule: 22.1, when: {option: 63}, dice: 1d10}
  - {id: 14.4, name: Factory destruction, rule: 22.2, when: {option: 30}}
  - {id: 14.5, name: Reforming units, rule: 22.4.1, when: {option: 2}}
  - {id: 15, name: Peace, rule: 13.7}
  - {id: 15.1, name: Conquest, rule: 13.7.1}
  - {id: 15.2, name: Allied support, rule: 13.7.2}
  - {id: 15.3, name: Mutual peace, rule: 13.7.3}
  - {id: 15.4, name: Vichy declaration, rule: 13.7.4}
  - {id: 15.4.1, name: Vichy creation, rule: 17.1}
  - {id: 15.4.2, name: Vichy control, rule: 17.2, dice: 1d10}
  - {id: 15.4.3, name: Vichy set-up, rule: 17.3}
  - {id: 16, name: Liberation, rule: 13.7.5}
  - {id: 17, name: Surrender, rule: 13.7.6}
  - {id: 18, name: Victory check, rule: 13.8}
  - {id: 19, name: End of game}

phases:
  - id: B1
    name: Bidding
    kind: simultaneous
    owed: each all
    when: {bidding: true}
    auction: true
    reminder: A bid that you leave out is 0. The highest bid of all wins its powers first.
    then: [{go: S1}]

  - {id: S1, name: Set-up, owed: each setup 1, has_moves: true, steps: [1, 2, 3], then: [{go: S2}]}
  - {id: S2, name: Set-up, owed: each setup 2, has_moves: true, steps: [1, 2, 3], then: [{go: S3}]}
  - {id: S3, name: Set-up, owed: each setup 3, has_moves: true, steps: [1, 2, 3], then: [{advance: first-impulse, go: W1}]}

  - id: W1
    name: Weather and declarations of war
    owed: one phasing
    steps: [5, 6, 7.1, 7.2, 7.3, 7.4]
    except: [7.1.3]
    rolls: [6]
    choices:
      - {name: reserves, about: "the other side must set up reserves or a minor, or answer a claim"}
    then:
      - {when: {chose: reserves}, go: W2}
      - {go: W3}

  - {id: W2, name: Reserves and border claims, owed: one other, steps: [7.1.3, 7.3], then: [{go: W3}]}

  - id: W3
    name: Choice of action
    owed: one phasing
    steps: [7.5]
    choose: by-player
    choices:
      - {name: land, about: a land action with its air missions}
      - {name: air, about: an air action}
      - {name: naval, about: "a naval action; choose air too for its other air missions"}
      - {name: combined, about: "naval, air and land", means: [naval, air, land]}
      - {name: pass, about: no action}
    then: [{go: P1}]

  - {id: P1, name: Pass, owed: each chose pass, steps: [8.1], then: [{go: N1}]}

  # `areas` counts the sea areas whose combat is yet to end. `through` is 1 while a task force
  # fights through an interception, which does not count among them.
  - id: N1
    name: Naval action
    owed: each chose naval
    has_moves: true
    steps: [10.1, 10.2, 10.3, 10.4.1, 10.5]
    choices:
      - {name: fight-through, about: "fight through an interception, then go on moving", interrupts: true}
    numbers:
      - {name: areas, about: how many sea areas see combat, min: 0, max: 99, samples: [0, 1, 2]}
    then:
      - {when: {chose: fight-through}, set: {through: 1}, go: N2}
      - {when: {counter: areas}, go: N2}
      - {go: A1}

  - id: N2
    name: Naval search
    owed: one other
    steps: [10.4.2, 10.4.3, 10.4.4, 10.4.5, 10.4.6]
    reminder: Roll both sides' searches, each with its own --for. You may search in every area now.
    choices:
      - {name: no-contact, about: the searches in this area failed}
      - {name: all-quiet, about: the searches failed in every area that is left}
    then:
      - {when: {chose: no-contact}, go: area-over}
      - {when: {chose: all-quiet}, go: areas-over}
      - {go: N3}

  - id: N3
    name: Naval combat
    owed: one phasing
    steps: [10.4.7, 10.4.8, 10.4.9, 10.4.10, 10.4.11, 10.4.12, 10.4.13]
    then: [{go: N4}]

  - id: N4
    name: Naval losses and aborts
    owed: one other
    steps: [10.4.14, 10.4.15, 10.4.16]
    reminder: With no choice, the combat in this sea area is over.
    choices:
      - {name: another-round, about: both sides stay for another round}
      - {name: new-combat, about: "this combat is over, and you start one that N1 did not count (10.5)"}
      - {name: all-quiet, about: "this combat is over, and no other area has one"}
    then:
      - {when: {chose: another-round}, go: N5}
      - {when: {chose: new-combat}, go: N5}
      - {when: {chose: all-quiet}, go: areas-over}
      - {go: area-over}

  - {id: N5, name: Next naval round, owed: one phasing, steps: [10.4.1], then: [{go: N2}]}

  - id: area-over
    name: The combat in one sea area has ended
    then:
      - {when: {counter: through}, set: {through: 0}, go: N1}
      - {add: {areas: -1}, go: next-area}

  - id: areas-over
    name: The combat in every sea area has ended
    then:
      - {when: {counter: through}, set: {through: 0}, go: N1}
      - {set: {areas: 0}, go: A1}

  - id: next-area
    name: Is another sea area left?
    then:
      - {when: {counter: areas}, go: N5}
      - {go: A1}

  - id: A1
    name: Air action
    owed: each chose air
    has_moves: true
    steps: [9.1, 9.2, 9.3, 9.4, 9.5, 9.6, 9.7, 9.8, 9.9, 9.10, 9.11, 9.12, 9.13, 9.14, 9.15]
    then: [{go: L1}]

  - id: L1
    name: Land action
    owed: each chose land
    has_moves: true
    steps: [9.1, 9.2, 9.3, 9.4, 9.5, 9.6, 11.1, 11.2, 11.3, 11.4, 11.5, 11.6, 11.7, 11.8, 11.9, 11.10]
    then: [{go: 12}]

  - id: 12
    name: Last impulse test
    owed: one last
    bare: true
    steps: [12]
    rolls: [12]
    reminder: Read the number off the impulse track. State 0 if the turn cannot end yet.
    then:
      - {when: {at_most: needs}, go: E1}
      - {advance: next-impulse, go: W1}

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
    announce: "{turn} has ended after impulse {impulse}."
    then:
      - {when: {chose: partisans}, advance: end-impulses, go: E2}
      - {advance: end-impulses, go: E3}

  - {id: E2, name: Partisans, kind: simultaneous, owed: each all, steps: [13.1], then: [{go: E3}]}
  - {id: E3, name: Entry markers and US entry, kind: simultaneous, owed: each all, steps: [13.2, 13.3], then: [{go: E4}]}
  # Ours: ships that return can be intercepted, and fight through.
  - {id: E4, name: Return to base, owed: each initiative, steps: &returning [13.4, 10.3.3, 10.4.4, 10.4.13, 10.4.14], any_order: *returning, then: [{go: E5}]}
  - {id: E5, name: Return to base, owed: each trailing, steps: *returning, any_order: *returning, then: [{go: E6}]}

  - id: E6
    name: Production and reinforcements
    kind: simultaneous
    owed: each all
    has_moves: true
    steps: [13.5, 14, 2, 3]
    reminder: Is a conquest, peace, Vichy, liberation or surrender due? Then choose peace.
    choices:
      - {name: peace, about: "conquest, peace, Vichy, liberation or surrender must be settled"}
    then:
      - {when: {chose: peace}, go: E6P}
      - {go: 18}

  - {id: E6P, name: Conquest and peace, owed: one initiative, steps: [15, 16, 17], then: [{go: E6P-reply}]}
  - {id: E6P-reply, shown_as: E6P, name: "Conquest and peace, the reply", owed: one trailing, steps: [15, 16, 17], then: [{go: 18}]}

  - id: 18
    name: Victory check
    owed: one last
    when: {last_turn: true}
    bare: true
    steps: [18]
    choose: required
    choices:
      - {name: axis, about: the Axis has won}
      - {name: allies, about: the Allies have won}
      - {name: draw, about: the game is drawn}
    then:
      - {when: {last_turn: true}, go: E8}
      - {advance: next-turn, go: 4}

  - id: 4
    name: Initiative
    owed: one last
    bare: true
    steps: [4]
    rolls: [4]
    then:
      - {when: {reroll: true}, go: 4a}
      - {go: E7}

  - {id: 4a, shown_as: 4, name: Initiative reroll, owed: one last, bare: true, steps: [4a], rolls: [4a], then: [{go: E7}]}

  - id: E7
    name: Initiative
    kind: announcement
    announce: "{turn} begins. Initiative: {initiative}. First to move: {first}."
    then: [{advance: first-impulse, go: W1}]

  - id: E8
    name: End of game
    kind: announcement
    steps: [19]
    announce: "The game has ended after {turn}."
    then: [{advance: end}]
