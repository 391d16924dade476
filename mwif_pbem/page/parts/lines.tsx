// Entries of the log, in words.

import type { ChatStep, Flag, Line, LineThrow, VassalNote } from "api";
import { sideClass, useGame } from "../core/game";
import { capital, counted, statedInWords } from "../core/words";
import { List, More } from "./controls";
import { GameFile } from "./files";

const longestRun = 8;

export function Dice(props: LineThrow) {
  const total = props.dice.reduce((sum, die) => sum + die, 0);
  return (
    <span class="dice">
      {props.dice.map((die, index) => (
        <span
          key={index}
          class={`die d${props.faces}`}
          role="img"
          aria-label={`a die showing ${die}`}
        >
          {die}
        </span>
      ))}
      {props.result.includes(` = ${total}`) && <span class="dim">= {total}</span>}
    </span>
  );
}

export function ThrowResult({ thrown }: { thrown: LineThrow }) {
  const { dice, targets } = thrown;
  if (dice.length === 0) return <b>{thrown.result}</b>;
  if (targets.length === 0) return <Dice {...thrown} />;
  const each = dice.length / targets.length;
  return (
    <>
      {targets.map((target, index) => (
        <span key={index} class="share">
          <Dice {...thrown} dice={dice.slice(index * each, (index + 1) * each)} /> {target}{" "}
        </span>
      ))}
    </>
  );
}

export function FlagText({ flag }: { flag: Flag }) {
  return (
    <p class={flag.grave ? "flag grave" : "flag"}>
      <span aria-hidden="true">⚑ </span>
      {capital(flag.message)}
    </p>
  );
}

export function Chat({ steps }: { steps: ChatStep[] }) {
  return <List class="chat" items={steps.flatMap((step) => step.lines)} />;
}

function VassalReport({ note }: { note: VassalNote }) {
  const said = note.steps.flatMap((step) => step.lines).length;
  const remarks = [
    note.problem && `It was not read: ${note.problem}.`,
    note.follows && `It follows on from ${note.follows}.`,
    note.not_checked && `Not checked: ${note.not_checked}.`,
  ];
  return (
    <>
      {remarks.some(Boolean) && <p class="dim">{remarks.filter(Boolean).join(" ")}</p>}
      {said > 0 && (
        <More title={`VASSAL's report: ${counted(said, "line")}`} open={said <= 2 * longestRun}>
          <Chat steps={note.steps} />
        </More>
      )}
    </>
  );
}

/** A phase's code alone tells a player nothing. */
export function wordsOf(line: Line): string {
  if (line.code === "File") return line.fields[1] ?? line.words;
  if (line.code === "Note") return line.fields.join(", ");
  const finishes = `finishes ${line.phase ?? ""}`;
  return line.code === "Done"
    ? line.words.replace(finishes, `finishes ${line.phase_name}`).replace(/=(?=\S)/g, ": ")
    : line.words;
}

function LineBody({ line }: { line: Line }) {
  const { thrown } = line;
  const refereed = useGame().status.refereed;
  if (thrown?.result) {
    const source = line.code === "Draw" ? line.fields[6] : undefined;
    const stated = [statedInWords(thrown.stated), source?.includes(" the pool ") && source]
      .filter(Boolean)
      .join("; ");
    // What a referee has made of a roll follows the roll's own sentence.
    const told = refereed ? line.words.split(". ").slice(1).join(". ") : "";
    return (
      <p class="throw">
        {thrown.label}
        {stated && <span class="dim"> ({stated})</span>}: <ThrowResult thrown={thrown} />
        {told && ` ${told}.`}
        {thrown.dice.length > 0 &&
          thrown.targets.length === 0 &&
          /[a-z]/i.test(thrown.result) &&
          ` ${thrown.result}`}
      </p>
    );
  }
  if (line.vassal?.file) return <GameFile path={line.vassal.file} />;
  if (line.code === "Note") return <p class="note">{wordsOf(line)}</p>;
  return <p>{line.code === "File" ? `Attached: ${wordsOf(line)}` : capital(wordsOf(line))}</p>;
}

export function LineItem({ line }: { line: Line }) {
  return (
    <li data-entry={line.entry}>
      <span class="number" title="The entry's number">
        {line.entry}
      </span>
      <div>
        <LineBody line={line} />
        {line.secret && <p class="dim">Secret: {line.secret}</p>}
        {line.vassal && <VassalReport note={line.vassal} />}
        {line.flags.map((flag, index) => (
          <FlagText key={index} flag={flag} />
        ))}
        <List class="dim" items={line.asides} />
      </div>
    </li>
  );
}

function grouped<T>(items: T[], belongs: (item: T, before: T) => boolean): T[][] {
  const groups: T[][] = [];
  for (const item of items) {
    const group = groups.at(-1);
    const before = group?.at(-1);
    if (group && before && belongs(item, before)) group.push(item);
    else groups.push([item]);
  }
  return groups;
}

function isPlain(line: Line): boolean {
  return !line.thrown && line.flags.length === 0 && !["File", "Note", "Done"].includes(line.code);
}

export function Entries({ lines }: { lines: Line[] }) {
  return (
    <ol class="lines">
      {lines.map((line) => (
        <LineItem key={line.entry} line={line} />
      ))}
    </ol>
  );
}

/** A long run of ordinary moves is folded up. */
export function FoldedEntries({ lines }: { lines: Line[] }) {
  return (
    <>
      {grouped(lines, (line, before) => isPlain(line) === isPlain(before)).map((run) =>
        run.length > longestRun && run.every(isPlain) ? (
          <More key={run[0]?.entry} title={counted(run.length, "move")}>
            <Entries lines={run} />
          </More>
        ) : (
          <Entries key={run[0]?.entry} lines={run} />
        ),
      )}
    </>
  );
}

/** "Sep/Oct 1939 impulse 1". */
function momentIn(line: Line | undefined): string {
  return line?.source === "log" ? (line.title.split(", ")[0] ?? "") : "";
}

function titleOf(line: Line): string {
  if (line.source === "charter") return "The game is set up";
  if (line.source !== "log")
    return line.source === "draft" ? "Your moves so far" : "Your sealed moves";
  return `${line.player ?? ""}: ${line.phase_name}${line.title.includes(", amended by ") ? ", a correction" : ""}`;
}

/** In brief, long runs are folded, and the bare end of a phase is left out. */
export function Chapters(props: { lines: Line[]; brief?: boolean }) {
  const { status } = useGame();
  const chapters = grouped(props.lines, (line, before) => line.title === before.title);
  const tells = (line: Line) =>
    line.code !== "Done" ||
    line.flags.length > 0 ||
    line.words !== `${line.player ?? ""} finishes ${line.phase ?? ""}`;
  return (
    <>
      {chapters.map((lines, index) => {
        const last = lines.at(-1);
        const moment = momentIn(last);
        return (
          last && (
            <section key={last.entry}>
              {moment && moment !== momentIn(chapters[index - 1]?.[0]) && (
                <p class="moment">{capital(moment)}</p>
              )}
              <div class={`chapter ${sideClass(status, last.player)}`}>
                <h3>{titleOf(last)}</h3>
                {props.brief ? (
                  <FoldedEntries lines={lines.filter(tells)} />
                ) : (
                  <Entries lines={lines} />
                )}
              </div>
            </section>
          )
        );
      })}
    </>
  );
}
