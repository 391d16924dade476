# The record log's entry codes. docs/record-log.md explains the fields.
#
# Codes and field orders are those of the record log format that was published for MWIF in
# October 2005. The codes marked "ours" cover what the published ones leave out.

format: 1

codes:
  # The charter yields these.
  Mode: {about: mode of play, derived: true, lone: true, fields: [text Mode, text Date, text Time, text Founder]}
  Scen: {about: scenario, derived: true, lone: true, fields: [number Scenario]}
  OptR: {about: optional rule, derived: true, fields: [number Option, text On or off, text Player name]}
  AddP: {about: player, derived: true, fields: [text Player name, player Player, text Alias, text Add or remove]}
  Adde: {about: dice server, derived: true, fields: [player Player, text Server name]}
  ARDi: {about: power assigned, derived: true, fields: [player Player, text Role, text Add or remove]}
  Bid: {about: bid, derived: true, lone: true, fields: [number Bid, player Player, number Amount]}
  ARBi: {about: power won by bidding, derived: true, lone: true, fields: [text Final bid, player Player, number Amount, text Role]}

  # Ours: the journal and the packet yield these.
  Roll: {about: a roll, derived: true, fields: [player Player, number Serial, text Step, text Subject, number Round, text Stated, text Dice, text Result]}
  Draw: {about: a draw, derived: true, fields: [player Player, number Serial, text Step, text Subject, number Round, text Stated, text List, text Drawn]}
  File: {about: an attachment, derived: true, fields: [player Player, text Name, number Bytes, text SHA-256]}
  Done: {about: a finished phase, derived: true, fields: [player Player, text Phase, text Choices, text Stated]}

  # Ours.
  Note: {about: a remark, fields: [text Text]}
  Plac: {about: a unit is placed, fields: [country Country, unit Unit, place Location]}
  Move: {about: a unit moves by any means, fields: &move [country Country, unit Unit, place Old location, place New location]}
  Buil: {about: a unit is built, fields: *move}
  DWar: {about: war is declared, fields: [country Country, text Target]}

  ULMv: {about: a land unit moves, fields: [player Player, unit Unit, place Old location, place New location]}

  # Port attack
  CAPP: {about: CAP against a port attack, lone: true, fields: *move}
  WSPA: {about: way station of a port attack, fields: [country Country, unit Unit, place Old location, place New location, number Movement points before, number Movement points after]}
  UAPA: {about: port attack mission, fields: [country Country, unit Unit, place Old location, place New location, number Movement points before, number Movement points after, number Air missions before, number Air missions after]}
  UAIP: {about: interception or escort at a port attack, lone: true, fields: *move}
  PASR:
    about: port search
    fields: [actor Actor, number Axis search number, number Axis modifier, roll Axis roll, number Allied search number, number Allied modifier, roll Allied roll]
    rolls: [{steps: [10.1.1, 9.2]}, {steps: [10.1.1, 9.2]}]
  PASP: {about: surprise points, fields: [actor Actor, number Axis points, number Allied points]}
  PASE: {about: surprise points spent, fields: [actor Actor, text Side, text Expenditure, optional-unit Target]}

  # Air-to-air combat
  ACRd: {about: a round starts, fields: [number Round]}
  ACIU: {about: a unit joins, fields: [unit Unit, text Fighter or bomber]}
  ACFP: {about: a fighter's place, fields: &position [country Country, unit Unit, number Position]}
  ACBP: {about: a bomber's place, fields: *position}
  ACAu: {about: a bomber is unopposed, fields: &fate [actor Actor, unit Unit]}
  ACOd: {about: air combat odds, fields: [actor Actor, number Axis strength, number Allied strength, text Axis odds, text Allied odds]}
  ACRx:
    about: the Axis attack
    fields: [actor Actor, roll Axis roll, text Result, text Modified result]
    rolls: [{side: Axis, steps: [X.2.5], otherwise: [X.2.3]}]
  ACRl:
    about: the Allied attack
    fields: [actor Actor, roll Allied roll, text Result, text Modified result]
    rolls: [{side: Allies, steps: [X.2.5], otherwise: [X.2.3]}]
  ACAC: {about: cleared through by AC, fields: *move}
  ACDC: {about: cleared through by DC, fields: *move}
  ACAX: {about: destroyed by AX, fields: *move}
  ACDX: {about: destroyed by DX, fields: *move}
  ACAA: {about: aborted by AA, fields: *move}
  ACDA: {about: aborted by DA, fields: *move}
  ACBo: {about: bounce combat, option: 22, fields: [country Country, unit Bouncing unit, unit Bounced unit]}
  PLiv: {about: a pilot survives, fields: *fate}
  CLiv: {about: a carrier pilot survives, fields: *fate}
  PDie: {about: a pilot is lost, fields: *fate}
  CDie: {about: a carrier pilot is lost, fields: *fate}

  # Anti-air and air-to-sea combat in a port
  PAAT: {about: anti-air column, fields: &anti_air [actor Actor, number Anti-air factors, number Bombers]}
  PAAR: {about: anti-air roll, fields: [actor Actor, roll Anti-air roll], rolls: [{steps: [9.2/X.3.1, 10.1/X.3.1]}]}
  PATL: {about: air-to-sea column, fields: [actor Actor, number Air-to-sea factors, number Ships]}
  PANR: {about: air-to-sea roll, fields: [actor Actor, roll Air-to-sea roll], rolls: [{steps: [9.2/X.4, 10.1/X.4]}]}
  PAAA: {about: a ship in port is disrupted, fields: &unit [country Country, unit Unit]}
  PARB: {about: return to base, fields: *move}

  # Naval air missions and naval movement
  WSNv: {about: way station of a naval air mission, lone: true, fields: *move}
  UANv: {about: naval air mission, lone: true, fields: [country Country, unit Unit, place Old location, place New location, number Air missions before, number Air missions after]}
  KaNv: {about: kamikaze attack, fields: [unit Unit]}
  UJTF: {about: a unit joins a task force, fields: [text Task force, unit Unit]}
  ULTF: {about: a unit leaves a task force, fields: [text Task force, unit Unit]}
  TFMv: {about: a task force moves, fields: [text Task force, place Old location, place New location, number Movement points before, number Movement points after, number Range before, number Range after, number Naval moves before, number Naval moves after]}
  TFM2: {about: the enemy slows a task force, fields: [country Country, text Task force, number Movement points before, number Movement points after]}
  UNDM: {about: a ship is disrupted after moving, fields: *unit}

  # Land combat
  LAtA: {about: an attack is declared, fields: [country Country, place Hex, number Attacks before, number Attacks after]}
  LAtU: {about: a unit joins the attack, fields: *unit}
  LANo: {about: notional unit, fields: [country Country, text Yes or no]}
  CAPu: {about: CAP against ground support, lone: true, fields: *move}
  WSup: {about: way station of ground support, fields: [country Country, unit Unit, place Old location, place New location, place Target, text Night mission, number Movement points before, number Movement points after]}
  UAup: {about: ground support mission, fields: [country Country, unit Unit, place Old location, place New location, text Night mission, number Movement points before, number Movement points after]}
  UAIu: {about: interception or escort at ground support, lone: true, fields: *move}
  upAT: {about: anti-air column, fields: *anti_air}
  upAR: {about: anti-air roll, fields: [actor Actor, roll Anti-air roll], rolls: [{steps: [9.11/X.3.1, 11.7.7/X.3.1]}]}
  LAup: {about: ground support, fields: [actor Actor, unit Unit, number Factors]}
  LAAB: {about: artillery bombardment, fields: *unit}
  LAHQ: {about: HQ support, fields: *unit}
  LASB: {about: shore bombardment, fields: *unit}
  LCDS: {about: a defender's strength, fields: &strength [actor Actor, unit Unit, number Unmodified strength, number Modified strength]}
  LCAS: {about: an attacker's strength, fields: *strength}
  LCTD: {about: total defence, fields: [actor Actor, number Strength]}
  LCTA: {about: total attack, fields: [actor Actor, number Strength]}
  LCHR: {about: HQ support roll, fields: [actor Actor, roll Roll, text Succeeds or fails], rolls: [{steps: [11.7.5, 11.7.6]}]}
  LCOd: {about: land combat odds, fields: [actor Actor, text Odds]}
  LCTB: {about: combat table, fields: [country Country, text Assault or blitzkrieg]}
  LCRo:
    about: land combat rolls
    fields: [actor Actor, text Table, text Fractional odds chance, roll Fractional odds roll, text Final odds, roll Attack roll, number Modifier]
    rolls: [{steps: [11.7.9.1a], optional: true}, {steps: [11.7.9.2]}]
  LCDd: {about: combat result, fields: [actor Actor, text Table, number Attackers lost, number Attacker code, number Defenders lost, number Defender code]}
  LCUX: {about: destroyed in combat, fields: *move}
  LCDi: {about: disrupted in combat, fields: *unit}
  LCSh: {about: shattered, fields: *move}
  LCRe: {about: retreat, fields: *move}
  LCAd: {about: advance after combat, fields: [country Country, text Group, unit Unit, text Disrupted, place Old location, place New location]}
  NonC: {about: destroyed for non-cooperation, fields: [actor Actor, unit Unit, place Old location, place New location]}
