# Standing orders for the Allies, early in a Global War game. Copy the file, make it yours, and run
#     mwif-pbem orders set orders-allies.yaml
# `mwif-pbem orders show` lists every question. One that is left out here gets its default.
# Under each question the rules are tried from the top, and the first that holds answers.

# ---- Land combat

Choosing tables:
  - name: make them bleed for the cities
    if: {terrain: [city, mountain, swamp]}
    answer: assault
  - name: save the army
    if: {odds: at least 4:1}
    answer: blitz                     # retreat or shatter, and live to fight again
  - answer: assault

Choosing losses:
  - name: Paris is held to the last
    if: {hex: Paris}
    answer: weakest
  - answer: [MIL, GAR, TERR, cheapest, weakest]   # these types first, then the cheapest
    spare: [HQ, ARM]                              # these only when nothing else is left

Overstacked losses: [MIL, cheapest]

Ground support:
  - name: a close fight is worth a bomber
    if: {odds: 2:1 to 4:1}
    unless: {terrain: forest}
    answer: strongest 2
    spare: [FTR]
  - answer: none

Defender HQ support:
  - if: {odds: under 4:1, turn: Mar/Apr 1940 or later}
    answer: strongest 1
  - answer: none

Defender's shore bombardment:
  - if: {odds: at most 5:1}
    answer: all
  - answer: none

Ignore notional unit: fight

Forced air rebase:
  - if: {power: CW}
    answer: [London, Malta, Gibraltar, nearest]
  - answer: farthest                  # as far from the front as the plane can go

# ---- In the air

Non-phasing CAP:
  - if: {hex: [London, Paris], mission: strategic-bombardment}
    answer: strongest 1

Non-phasing side flies:
  - name: do not feed the Messerschmitts
    if: {enemy-fighters: over 6}
    answer: none
  - if: {enemy-bombers: at least 3}
    answer: FTR
    at most: 2

Non-phasing line-up: [FTR, strongest]

Result of the non-phasing attack:     # which of their planes suffers
  - if: {result: [AC, DC]}            # one is cleared through: let it be the feeblest
    answer: weakest
  - answer: [LND, NAV, dearest]       # bombers first

Result of the phasing attack:         # which of ours does
  - if: {result: [AC, DC]}
    answer: strongest
  - answer: [cheapest, weakest]

Non-phasing side stays or aborts:
  - if: {air-odds: -2 or less}
    answer: abort
  - if: {losses: at least 2}
    answer: abort
  - answer: stay

# ---- At sea

Naval interception:
  - if: {cargo: troops}
    answer: yes
  - if: {ships: at least 4, enemy-ships: at most 3}
    answer: yes
  - answer: no

Choose combat type:
  - if: {weather: [storm, blizzard]}
    answer: surface
  - answer: [air, surface]            # the first that is on offer

# ---- Politics and the turn

# With an answer here, a declaration of war on that minor needs no email from you.
Set up a minor:
  - if: {hex: Denmark}
    answer: [all land units in Copenhagen, all ships in Frederikshavn]
  - if: {hex: Netherlands}
    answer: [INF in Amsterdam, the fleet in Batavia]

Control new minor countries: [Commonwealth, France, nearest]

Calling a reroll:
  - if: {turn: Mar/Apr 1940 to Sep/Oct 1940}
    answer: yes

Who goes first: first
