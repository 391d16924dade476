# The entry codes that every game has. docs/record-log.md explains the keys.
#
# Those that are not marked "ours" follow the record log format that was published for MWIF in
# October 2005.

format: 1

codes:
  # The charter yields these.
  Mode:
    about: mode of play
    says: "{4} starts a {1} game on {2} at {3} UTC"
    derived: true
    lone: true
    fields: [text Mode, text Date, text Time, text Founder]
    facts: {Mode of play: "{1}"}
  Scen:
    about: scenario
    says: The scenario is number {1}
    derived: true
    lone: true
    fields: [number Scenario]
    facts: {Scenario: "{1}"}
  OptR:
    about: optional rule
    says: "{3} sets option {1} to {2}"
    derived: true
    fields: [number Option, text On or off, text Player name]
    facts: {"Option {1}": "{2}"}
  AddP:
    about: player
    says: "{2} takes a seat"
    derived: true
    fields: [text Player name, player Player, text Alias, text Add or remove]
  Adde:
    about: dice server
    says: "{1} rolls on the server {2}"
    derived: true
    fields: [player Player, text Server name]
  ARDi:
    about: power assigned
    says: "{1} plays {2}"
    derived: true
    fields: [player Player, text Role, text Add or remove]
    facts: {"{2}": "played by {1}"}
  Bid:
    about: bid
    says: "{2} bids {3} for lot {1}"
    derived: true
    lone: true
    fields: [number Bid, player Player, number Amount]
  ARBi:
    about: power won by bidding
    says: "{2} wins {4} with a bid of {3}"
    derived: true
    lone: true
    fields: [text Final bid, player Player, number Amount, text Role]
    facts: {"{4}": "played by {2}"}

  # Ours: the journal and the packet yield these.
  Roll:
    about: a roll
    derived: true
    fields: [player Player, number Serial, text Step, text Subject, number Round, text Stated, text Dice, text Result]
  Draw:
    about: a draw
    derived: true
    fields: [player Player, number Serial, text Step, text Subject, number Round, text Stated, text List, text Drawn]
  Ask:
    about: a question to standing orders
    derived: true
    fields: [player Player, number Serial, text Step, text Subject, number Round, text Stated, text Options, text Answer, text Power]
  Pool:
    about: a change to a hidden pool
    derived: true
    fields: [player Player, number Serial, text Change, text Pool, text Chits]
  Hide:
    about: a secret
    says: "{1} keeps an {2} secret"
    derived: true
    fields: [player Player, text What, text Cover]
  Show:
    about: a secret roll or draw is disclosed
    says: "{who} discloses #{2} ({3}): it gave {4}"
    derived: true
    fields: [player Player, number Serial, text For, text Result]
  File:
    about: an attachment
    says: "{1} attaches {2} ({3} bytes)"
    derived: true
    fields: [player Player, text Name, number Bytes, text SHA-256]
  Done:
    about: a finished phase
    says: "{1} finishes {2}[: {3}][, stating {4}]"
    derived: true
    fields: [player Player, text Phase, text Choices, text Stated]
    ends_counts: true

  # Ours.
  Note:
    about: a remark
    says: "{who} notes: {1}"
    fields: [text Text]
  Void:
    about: a mistyped roll is not to count
    says: "{who} marks a roll as void: {2}"
    fields: [number Roll, text Reason]
    voids: true
  UDef:
    about: a unit joins the set-up
    says: "The unit {1}[ of {2}] is listed[ in {3}][, with {7}]"
    fields: [unit Unit, text Owner, text Place, text Name, text State, text Side, text Traits]
    keeps: unit
  HDef:
    about: a hex gets a name
    says: "The hex {1} gets its name"
    fields: [place Hex, text Name]
    keeps: hex
  FPIn:
    about: a force pool is filled
    says: "{who} puts into the force pool {1}: {2}"
    fields: [text Pool, text Items]
    keeps: pool-in
  FPOu:
    about: items leave a force pool undrawn
    says: "{who} takes out of the force pool {1}: {2}"
    fields: [text Pool, text Items]
    keeps: pool-out
  Plac:
    about: a unit is placed
    says: "{who} places {2} in {3}"
    fields: [country Country, unit Unit, to Location]
    state: ready
  Move:
    about: a unit moves by any means
    says: "{who} moves {2} from {3} to {4}"
    fields: [country Country, unit Unit, from Old location, to New location]
  Ownr:
    about: a unit changes hands
    says: "{1} takes over {2}"
    fields: [country New owner, unit Unit]
    any_side: true
    hands_over: true
