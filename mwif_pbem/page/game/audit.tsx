import type { DiceTally } from "api";
import { useGame } from "../core/game";
import type { Result } from "../core/link";
import { orItsResult, useLoad } from "../core/task";
import { capital, counted, dateOf } from "../core/words";
import { List, Panel, Table } from "../parts/controls";
import { Await, Banner } from "../parts/prose";

const mostFacesCharted = 20;

function Histogram({ tally, side }: { tally: DiceTally; side: number }) {
  const counts = Array.from(
    { length: tally.faces },
    (_, face) => tally.counts[String(face + 1)] ?? 0,
  );
  const fair = tally.dice / tally.faces;
  const height = (count: number) => (100 * count) / Math.max(fair, ...counts);
  const width = 300 / tally.faces;
  return (
    <figure class={`side${side}`}>
      <svg
        viewBox="0 0 300 140"
        role="img"
        aria-label={`How often each face came up: ${counts.join(", ")}`}
      >
        {counts.map((count, face) => (
          <g key={face} transform={`translate(${face * width} 0)`}>
            <rect x={2} width={width - 4} y={120 - height(count)} height={height(count)} />
            <text x={width / 2} y={116 - height(count)}>
              {count || ""}
            </text>
            <text x={width / 2} y={136}>
              {face + 1}
            </text>
          </g>
        ))}
        <path d={`M0 ${120 - height(fair)}h300`} />
      </svg>
      <figcaption>
        <b>{tally.side}</b>, {counted(tally.dice, `d${tally.faces}`, `d${tally.faces}`)}. The line
        is what fair dice give on average. {capital(tally.verdict)}
      </figcaption>
    </figure>
  );
}

export function AuditFindings({ audit, sides = [] }: { audit: Result<"audit">; sides?: string[] }) {
  const { events, rolls, draws, answers, packets, attachments, secrets } = audit.counts;
  const counts = {
    "Signed events": events,
    Rolls: rolls,
    Draws: draws,
    Answers: answers,
    Phases: packets,
    Files: attachments,
    Secrets: secrets,
  };
  return (
    <>
      <Banner tone={audit.faults.length > 0 ? "bad" : "good"}>
        <p>
          <b>
            {audit.faults.length > 0
              ? `The audit found ${counted(audit.faults.length, "fault")}.`
              : "The audit found no fault in what it could check."}
          </b>{" "}
          {audit.flagged > 0 && `${counted(audit.flagged, "entry is", "entries are")} flagged.`}
        </p>
        <List items={[...audit.faults, ...audit.doubts, ...audit.unchecked].map(capital)} />
      </Banner>
      <div class="charts">
        {audit.dice
          .filter(({ faces }) => faces <= mostFacesCharted)
          .map((tally) => (
            <Histogram
              key={`${tally.side}/${tally.faces}`}
              tally={tally}
              side={Math.max(sides.indexOf(tally.side), 0)}
            />
          ))}
      </div>
      <Table
        label="What was checked"
        heads={["What", "In the game", "Checked"]}
        rows={Object.entries(counts).map(([name, { all, checked }]) => [name, all, checked])}
      />
      <List items={audit.changes.map(({ time, text }) => `${dateOf(time)}: ${text.join(" ")}`)} />
    </>
  );
}

export function Audit() {
  const game = useGame();
  const audit = useLoad(() => orItsResult(game.read("audit", {})), [game.card.id]);
  return (
    <Panel title="Dice and audit">
      <p>The audit checks every signature, and works out every die again.</p>
      <Await loaded={audit}>
        {(value) => <AuditFindings audit={value} sides={game.status.sides} />}
      </Await>
    </Panel>
  );
}
