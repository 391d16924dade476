# Standing orders for the Axis, for the years when the Allies strike back. Copy the file, make it
# yours, and run
#     mwif-pbem orders set orders-axis.yaml
# `mwif-pbem orders show` lists every question. One that is left out here gets its default.
# Under each question the rules are tried from the top, and the first that holds answers.

# ---- Land combat

Choosing tables:
  - name: Japan does not retreat
    if: {power: Japan}
    answer: assault
  - name: a strong stack in good ground
    if: {terrain: [city, forest, mountain], strength: at least 10}
    answer: assault
  - name: trade ground for time
    if: {odds: 3:1 or more, turn: from Jul/Aug 1942}
    answer: blitz
  - answer: assault

Choosing losses:
  - name: the Ruhr keeps its best defenders
    if: {hex: [Essen, Dusseldorf]}
    answer: weakest
  - name: after a blitz, what is left must run
    if: {table: blitz}
    answer: [GAR, MIL, cheapest]
    spare: [ARM, MECH, HQ]
  - answer: [DIV, cheapest]           # a division soaks up a loss
    spare: HQ

Ground support:
  - if: {odds: at most 3:1}
    answer: strongest 1
  - answer: none

Emergency HQ supply:
  - if: {odds: under 5:1}
    answer: [ARM, MECH, strongest]
    at most: 2

Defender HQ support:
  - if: {terrain: city}
    answer: strongest 1

Forced air rebase: farthest
Forced naval rebase: [Kiel, La Spezia, Truk, nearest]

# ---- In the air

Non-phasing side flies:
  - name: defend the factories
    if: {mission: strategic-bombardment}
    answer: FTR
  - if: {mission: [ground-strike, port-attack], enemy-bombers: at least 4}
    answer: [FTR]
    at most: 1

Result of the non-phasing attack:     # which of their planes suffers
  - if: {result: [AC, DC]}
    answer: weakest
  - answer: [strongest, dearest]

Result of the phasing attack:         # which of ours does
  - if: {result: [AC, DC]}
    answer: strongest
  - answer: cheapest
    spare: CVP                        # carrier pilots are hard to replace

Non-phasing side stays or aborts:
  - if: {round: at least 3}
    answer: abort
  - if: {air-odds: under -1}
    unless: {mission: strategic-bombardment}
    answer: abort
  - answer: stay

# ---- At sea

Surprise points:
  - if: {points: at least 4}
    answer: avoid-combat
  - answer: raise-anti-air

Naval interception:
  - if: {cargo: [troops, convoy]}
    answer: yes

Phasing side aborts:
  - if: {enemy-ships: over 8}
    answer: abort
  - if: {losses: at least 2}
    answer: abort
  - answer: stay

Naval combat by the non-phasing side:
  - if: {weather: fine}
    answer: lowest enemy-ships
    at most: 1

# ---- The turn

Calling a reroll: no

Who goes first:
  - name: wait out the winter, and hope for two impulses in a row
    if: {turn: [Jan/Feb 1940, Jan/Feb 1941]}
    answer: second
