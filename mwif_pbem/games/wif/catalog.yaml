# World in Flames' entry codes, besides those of ../catalog.yaml. docs/record-log.md explains the keys.
#
# Codes and field orders are those of the record log format that was published for MWIF in
# October 2005. The codes marked "ours" cover what the published ones leave out.

format: 1

codes:
  # Ours.
  Buil:
    about: a unit is built
    says: "{who} builds {2}, from {3} to {4}"
    fields: &move [country Country, unit Unit, from Old location, to New location]
    steps: [14.2]
    state: ready
  Reor:
    about: units are reorganized
    says: "{who} reorganizes[ {2}]"
    fields: [country Country, optional-unit Unit]
    state: ready
  Ordr:
    about: a unit moves by standing order
    says: "{2} moves from {3} to {4}, by the standing orders of {who}"
    fields: *move
    any_side: true
  DWar:
    about: war is declared
    says: "{1} declares war on {2}"
    fields: [country Country, country Target]
    steps: [7.1]
    facts: {"{1} and {2}": at war}

  ULMv:
    about: a land unit moves
    says: &moves "{who} moves {2} from {3} to {4}"
    fields: [player Player, unit Unit, from Old location, to New location]
    steps: [11.2]
    state: ready

  # Port attack
  CAPP:
    about: CAP against a port attack
    says: "{who} flies {2} from {3} to {4}, as CAP against port attacks"
    lone: true
    fields: *move
    steps: &port_attack [9.2, 10.1]
    any_side: true
  WSPA:
    about: way station of a port attack
    says: "{who} flies {2} from {3} to {4}, on the way to a port attack"
    fields: [country Country, unit Unit, from Old location, to New location, before Movement points, after Movement points]
    steps: *port_attack
  UAPA:
    about: port attack mission
    says: "{who} flies {2} from {3} to attack the port {4}"
    fields: [country Country, unit Unit, from Old location, to New location, before Movement points, after Movement points, used-before Air missions, used-after Air missions]
    steps: *port_attack
  UAIP:
    about: interception or escort at a port attack
    says: "{who} flies {2} from {3} to {4}, to intercept or escort a port attack"
    lone: true
    fields: *move
    steps: *port_attack
    any_side: true
  PASR:
    about: port search
    says: "Port search: the Axis rolls {4}[ with modifier {3}] against {2}, and the Allies roll {7}[ with modifier {6}] against {5}"
    fields: [actor Actor, number Axis search number, number Axis modifier, roll Axis roll, number Allied search number, number Allied modifier, roll Allied roll]
    rolls: [{steps: [10.1.1, 9.2]}, {steps: [10.1.1, 9.2]}]
  PASP:
    about: surprise points
    says: "Surprise points: Axis {2}, Allies {3}"
    fields: [actor Actor, number Axis points, number Allied points]
  PASE:
    about: surprise points spent
    says: "Surprise points of the {2} go to: {3}[, with target {4}]"
    fields: [actor Actor, text Side, text Expenditure, optional-unit Target]
    any_side: true

  # Air-to-air combat
  ACRd:
    about: an air combat round starts
    says: Round {1} of the air combat starts
    fields: [number Round]
  ACIU:
    about: a unit joins an air combat
    says: "{1} joins the air combat as {2}"
    fields: [unit Unit, text Fighter or bomber]
    any_side: true
  ACFP:
    about: a fighter's place
    says: "{who} lines up the fighter {2} in position {3}"
    fields: &position [country Country, unit Unit, number Position]
    any_side: true
  ACBP:
    about: a bomber's place
    says: "{who} lines up the bomber {2} in position {3}"
    fields: *position
    any_side: true
  ACAu:
    about: a bomber is unopposed
    says: "{2} meets no fighters, and is cleared through"
    fields: &fate [actor Actor, unit Unit]
    any_side: true
  ACOd:
    about: air combat odds
    says: "Air combat: Axis strength {2} at odds of {4}, Allied strength {3} at odds of {5}"
    fields: [actor Actor, number Axis strength, number Allied strength, text Axis odds, text Allied odds]
  ACRx:
    about: the Axis attack in the air
    says: "In the air the Axis rolls {2}: result {3}, as modified {4}"
    fields: [actor Actor, roll Axis roll, text Result, text Modified result]
    rolls: [{side: Axis, steps: [X.2.5], otherwise: [X.2.3]}]
  ACRl:
    about: the Allied attack in the air
    says: "In the air the Allies roll {2}: result {3}, as modified {4}"
    fields: [actor Actor, roll Allied roll, text Result, text Modified result]
    rolls: [{side: Allies, steps: [X.2.5], otherwise: [X.2.3]}]
  ACAC:
    about: cleared through by AC
    says: "{2} of {who} is cleared through by an AC result, from {3} to {4}"
    fields: *move
    any_side: true
  ACDC:
    about: cleared through by DC
    says: "{2} of {who} is cleared through by a DC result, from {3} to {4}"
    fields: *move
    any_side: true
  ACAX:
    about: destroyed by AX
    says: "{2} of {who} is shot down by an AX result in {3}, and goes to {4}"
    fields: *move
    any_side: true
    state: destroyed
  ACDX:
    about: destroyed by DX
    says: "{2} of {who} is shot down by a DX result in {3}, and goes to {4}"
    fields: *move
    any_side: true
    state: destroyed
  ACAA:
    about: aborted by AA
    says: "{2} of {who} is aborted by an AA result, from {3} to {4}"
    fields: *move
    any_side: true
    state: disrupted
  ACDA:
    about: aborted by DA
    says: "{2} of {who} is aborted by a DA result, from {3} to {4}"
    fields: *move
    any_side: true
    state: disrupted
  ACBo:
    about: bounce combat
    says: "{who} has {2} bounce {3}"
    option: 22
    fields: [country Country, unit Bouncing unit, unit Bounced unit]
    any_side: true
  PLiv:
    about: a pilot survives
    says: The pilot of {2} survives
    fields: *fate
    any_side: true
  CLiv:
    about: a carrier pilot survives
    says: The carrier pilot of {2} survives
    fields: *fate
    any_side: true
  PDie:
    about: a pilot is lost
    says: The pilot of {2} is lost
    fields: *fate
    any_side: true
  CDie:
    about: a carrier pilot is lost
    says: The carrier pilot of {2} is lost
    fields: *fate
    any_side: true

  # Anti-air and air-to-sea combat in a port
  PAAT:
    about: anti-air column
    says: &anti_air_says "Anti-air fire: factors {2}, bombers {3}"
    fields: &anti_air [actor Actor, number Anti-air factors, number Bombers]
  PAAR:
    about: anti-air roll
    says: The anti-air roll in the port is {2}
    fields: [actor Actor, roll Anti-air roll]
    rolls: [{steps: [9.2/X.3.1, 10.1/X.3.1]}]
  PATL:
    about: air-to-sea column
    says: "Air-to-sea attack: factors {2}, ships {3}"
    fields: [actor Actor, number Air-to-sea factors, number Ships]
  PANR:
    about: air-to-sea roll
    says: The air-to-sea roll is {2}
    fields: [actor Actor, roll Air-to-sea roll]
    rolls: [{steps: [9.2/X.4, 10.1/X.4]}]
  PAAA:
    about: a ship in port is disrupted
    says: "{2} of {who} is disrupted in port"
    fields: &unit [country Country, unit Unit]
    any_side: true
    state: disrupted
  PARB:
    about: return to base
    says: "{2} of {who} returns to base, from {3} to {4}"
    fields: *move
    any_side: true
    state: disrupted

  # Naval air missions and naval movement
  WSNv:
    about: way station of a naval air mission
    says: "{who} flies {2} from {3} to {4}, on the way to a naval air mission"
    lone: true
    fields: *move
    steps: &naval_air [9.3, 10.2, 10.4]
  UANv:
    about: naval air mission
    says: "{who} flies {2} from {3} to {4}, on a naval air mission"
    lone: true
    fields: [country Country, unit Unit, from Old location, to New location, used-before Air missions, used-after Air missions]
    steps: *naval_air
  KaNv:
    about: kamikaze attack
    says: "{1} makes a kamikaze attack"
    fields: [unit Unit]
    any_side: true
  UJTF:
    about: a unit joins a task force
    says: "{2} joins {1}"
    fields: [force Task force, unit Unit]
    force: join
  ULTF:
    about: a unit leaves a task force
    says: "{2} leaves {1}"
    fields: [force Task force, unit Unit]
    force: leave
  TFMv:
    about: a task force moves
    says: "{who} sails {1} from {2} to {3}"
    fields: [force Task force, from Old location, to New location, before Movement points, after Movement points, before Range, after Range, used-before Naval moves, used-after Naval moves]
    steps: [10.3, 13.4]
  TFM2:
    about: the enemy slows a task force
    says: "The enemy slows {2} of {who}, from {3} movement points to {4}"
    fields: [country Country, force Task force, before Movement points, after Movement points]
    any_side: true
  UNDM:
    about: a ship is disrupted after moving
    says: "{2} of {who} is disrupted at the end of its move"
    fields: *unit
    any_side: true
    state: disrupted

  # Land combat
  LAtA:
    about: an attack is declared
    says: "{who} declares an attack on {2}"
    fields: [country Country, place Hex, used-before Attacks, used-after Attacks]
    steps: [11.7.1]
  LAtU:
    about: a unit joins an attack
    says: "{who} attacks with {2}"
    fields: *unit
    steps: [11.7.1]
  LANo:
    about: notional unit
    says: "{who} decides whether the notional unit fights: {2}"
    fields: [country Country, yes-no Notional unit]
    any_side: true
  CAPu:
    about: CAP against ground support
    says: "{who} flies {2} from {3} to {4}, as CAP against ground support"
    lone: true
    fields: *move
    steps: &ground_support [9.11, 11.7.7]
    any_side: true
  WSup:
    about: way station of ground support
    says: "{who} flies {2} from {3} to {4}[ by night{6}], on the way to support {5}"
    fields: [country Country, unit Unit, from Old location, to New location, place Target, yes-no Night mission, before Movement points, after Movement points]
    steps: *ground_support
    any_side: true
  UAup:
    about: ground support mission
    says: "{who} flies {2} from {3}[ by night{5}] to give ground support in {4}"
    fields: [country Country, unit Unit, from Old location, to New location, yes-no Night mission, before Movement points, after Movement points]
    steps: *ground_support
    any_side: true
  UAIu:
    about: interception or escort at ground support
    says: "{who} flies {2} from {3} to {4}, to intercept or escort ground support"
    lone: true
    fields: *move
    steps: *ground_support
    any_side: true
  upAT:
    about: anti-air column
    says: *anti_air_says
    fields: *anti_air
  upAR:
    about: anti-air roll
    says: The anti-air roll against ground support is {2}
    fields: [actor Actor, roll Anti-air roll]
    rolls: [{steps: [9.11/X.3.1, 11.7.7/X.3.1]}]
  LAup:
    about: ground support
    says: "{2} gives ground support of {3}"
    fields: [actor Actor, unit Unit, number Factors]
    any_side: true
  LAAB:
    about: artillery bombardment
    says: "{who} bombards with {2}"
    fields: *unit
    steps: [11.7.7]
    any_side: true
  LAHQ:
    about: HQ support
    says: "{who} gives HQ support with {2}"
    fields: *unit
    steps: [11.7.7]
    any_side: true
  LASB:
    about: shore bombardment
    says: "{who} bombards the shore with {2}"
    fields: *unit
    steps: [9.10, 11.7.3]
    any_side: true
  LCDS:
    about: a defender's strength
    says: "{2} defends with strength {4}, from a printed {3}"
    fields: &strength [actor Actor, unit Unit, number Unmodified strength, number Modified strength]
    any_side: true
  LCAS:
    about: an attacker's strength
    says: "{2} attacks with strength {4}, from a printed {3}"
    fields: *strength
  LCTD:
    about: total defence
    says: The defence totals {2}
    fields: [actor Actor, number Strength]
  LCTA:
    about: total attack
    says: The attack totals {2}
    fields: [actor Actor, number Strength]
  LCHR:
    about: HQ support roll
    says: "The HQ support roll is {2}: {3}"
    fields: [actor Actor, roll Roll, text Succeeds or fails]
    rolls: [{steps: [11.7.5, 11.7.6]}]
  LCOd:
    about: land combat odds
    says: The odds are {2}
    fields: [actor Actor, text Odds]
  LCTB:
    about: combat table
    says: "{1} chooses the {2} table"
    fields: [country Country, text Assault or blitzkrieg]
    any_side: true
  LCRo:
    about: land combat rolls
    says: "The attack at {5} on the {2} table rolls {6}[ with modifier {7}][, after {4} for fractional odds of {3}]"
    fields: [actor Actor, text Table, text Fractional odds chance, roll Fractional odds roll, text Final odds, roll Attack roll, number Modifier]
    rolls: [{steps: [11.7.9.1a], optional: true}, {steps: [11.7.9.2]}]
  LCDd:
    about: combat result
    says: "On the {2} table the attacker loses {3} (result code {4}), and the defender loses {5} (result code {6})"
    fields: [actor Actor, text Table, number Attackers lost, number Attacker code, number Defenders lost, number Defender code]
  LCUX:
    about: destroyed in combat
    says: "{2} of {who} is destroyed in {3}, and goes to {4}"
    fields: *move
    any_side: true
    state: destroyed
  LCDi:
    about: disrupted in combat
    says: "{2} of {who} is disrupted"
    fields: *unit
    any_side: true
    state: disrupted
  LCSh:
    about: shattered
    says: "{2} of {who} is shattered in {3}, and goes to {4}"
    fields: *move
    any_side: true
    state: shattered
  LCRe:
    about: retreat
    says: "{2} of {who} retreats from {3} to {4}"
    fields: *move
    any_side: true
    state: disrupted
  LCAd:
    about: advance after combat
    says: "{who} advances {3} from {5} to {6}[, and it is disrupted{4}]"
    fields: [country Country, text Group, unit Unit, yes-no Disrupted, from Old location, to New location]
    state: disrupted
  NonC:
    about: destroyed for non-cooperation
    says: "{2} is destroyed in {3} for non-cooperation, and goes to {4}"
    fields: [actor Actor, unit Unit, from Old location, to New location]
    any_side: true
    state: destroyed
