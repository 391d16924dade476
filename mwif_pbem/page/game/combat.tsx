// All of a phase's attacks. Each is a sheet on which every question has its usual answer, until the
// player changes that. One click makes the next ask or roll.

import type { CombatLine, Fact, Problem, Prompt } from "api";
import { useEffect, useRef, useState } from "preact/hooks";
import { placeOf, sideClass, useGame } from "../core/game";
import { keep, kept, useFields, useKept } from "../core/kept";
import { call, Failure } from "../core/link";
import type { Params, Result } from "../core/link";
import { route } from "../core/route";
import { useShared } from "../core/shared";
import { actAndSend, hear, problemsOf, useLoad } from "../core/task";
import { capital, inWords, itemsOf, labelOf, statedInWords } from "../core/words";
import { Button, Check, Field, Form, More, Panel, Row, Select } from "../parts/controls";
import { factLabels, FactFields, statedFor, tidyOdds, toAsker } from "../parts/facts";
import type { Stated } from "../parts/facts";
import { BecomesFinal } from "../parts/final";
import { ThrowResult } from "../parts/lines";
import { OptionPicker, optionName } from "../parts/options";
import { Problems } from "../parts/prose";
import { Attach } from "./draft";
import { LiveQuestions } from "./questions";

type Sheet = Result<"combat">;
/** A field's text, until the sheet has taken it. */
type Typed = { text: string } | undefined;
type Asked = CombatLine & { prompt: Prompt; answer: string };

function openQuestions(sheet: Sheet | undefined): Asked[] {
  return sheet?.lines.filter((line): line is Asked => !line.final && line.prompt !== null) ?? [];
}

/** The steps that the open questions belong to, which the guide names before their own words. */
function topicsOf(sheet: Sheet | undefined): string {
  const headings =
    sheet?.lines.filter((line) => !line.final && !line.prompt && !isThrow(line)) ?? [];
  return [...new Set(headings.map(({ text }) => text.split(/[.,] /)[0]))].join(", ");
}

function isThrow(line: CombatLine): boolean {
  return /^(Roll|Ask|Draw) #/.test(line.text);
}

/** A usual answer stays empty, so that it follows the answers before it. */
function ownAnswer(line: Asked): string {
  return line.answer === line.prompt.usual ? "" : line.answer;
}

/** The answers with one changed. Where that can change what is asked next, those after it go. */
function answersWith(sheet: Sheet | undefined, place: number, answer: string): string[] {
  const asked = openQuestions(sheet);
  const answers = asked.map(ownAnswer);
  const old = asked[place];
  const skips = (text: string) => text === "" || text === "no";
  const sameCourse =
    old?.prompt.kind === "text" ||
    (old?.prompt.kind !== "choice" && skips(old?.answer ?? "") === skips(answer));
  return [...answers.slice(0, place), answer, ...(sameCourse ? answers.slice(place + 1) : [])];
}

function TextAnswer(props: { line: Asked; name: string; set: (answer: string) => void }) {
  const typed = useKept<Typed>(props.name, undefined);
  const [, fact, about] = /^(\S+) \((.*)\)\?$/.exec(props.line.text) ?? [];
  return (
    <Field
      {...(fact && about ? factLabels(fact, about) : { label: props.line.text })}
      suggestions={props.line.prompt.choices}
      bind={{ value: typed.value?.text ?? props.line.answer, set: (text) => typed.set({ text }) }}
      onSettle={(text) => {
        typed.set({ text: tidyOdds(text) });
        props.set(tidyOdds(text));
      }}
    />
  );
}

function QuestionLine(props: { line: Asked; name: string; set: (answer: string) => void }) {
  const { line, set } = props;
  const { kind, choices, attributes } = line.prompt;
  if (kind === "text") return <TextAnswer {...props} />;
  if (kind === "choice")
    return (
      <Select
        label={line.text}
        options={choices.map((each) => [each, labelOf(each)] as const)}
        bind={{ value: line.answer, set }}
      />
    );
  if (kind === "list") {
    const listed = itemsOf(line.answer);
    return (
      <More
        title={`${toAsker(line.text).replace(/, each with.*|:$/, "")}: ${listed.map(optionName).join(", ") || "none"}`}
      >
        <OptionPicker
          attributes={attributes}
          bind={{ value: listed, set: (options) => set(options.join(", ")) }}
        />
      </More>
    );
  }
  return (
    <Check
      label={line.text
        .replace(/ Yes, no.*/, "")
        .replace("Is that theirs to decide here?", "Ask the other side this")}
      bind={{ value: line.answer !== "no", set: (on) => set(on ? "yes" : "no") }}
    />
  );
}

/** One attack's sheet. Its calls run one after another, each from the sheet that the last one left. */
function useSheet(subject: string) {
  const game = useGame();
  const [shown, setShown] = useState<{ sheet?: Sheet; problems: Problem[] }>({ problems: [] });
  const latest = useRef<{ sheet?: Sheet; queue: Promise<unknown> }>({
    queue: Promise.resolve(),
  }).current;
  const step = (params: (sheet: Sheet | undefined) => Partial<Params<"combat">>) => {
    const next = latest.queue.then(async () => {
      const all = {
        ...placeOf(game.card),
        subject,
        sheet: true,
        at: latest.sheet?.at,
        ...params(latest.sheet),
      };
      latest.sheet = await (all.go ? actAndSend("combat", all) : call("read", "combat", all, hear));
      setShown({ sheet: latest.sheet, problems: [] });
      return latest.sheet;
    });
    latest.queue = next.catch(() => undefined);
    return next;
  };
  const quietly = (params: Parameters<typeof step>[0]) =>
    step(params).catch((error: unknown) =>
      setShown({ sheet: latest.sheet, problems: problemsOf(error) }),
    );
  useEffect(() => void quietly(() => ({})), [game.card.revision]);
  return { ...shown, step, quietly };
}

function Attack({ subject }: { subject: string }) {
  const game = useGame();
  const { sheet, problems, step, quietly } = useSheet(subject);
  const next = sheet?.next;
  const diceKey = game.key(`dice/${next?.title ?? ""}`);
  const dice = useKept<{ text: string }>(diceKey, { text: next?.dice ?? "" });
  const throws = game.draft.flatMap(({ thrown }) => (thrown?.subject === subject ? [thrown] : []));
  const namesUnits = throws.some(({ result }) => /\bU\d/.test(result));
  const units = useLoad(
    async () => (namesUnits ? (await game.read("board", {})).units : []),
    [namesUnits],
  ).value;
  const withNames = (result: string) =>
    result.replace(/\bU\d+\b/g, (id) => {
      const name = units?.find((unit) => unit.id === id)?.name;
      return name ? `${name} (${id})` : id;
    });
  const openKey = game.phaseKey(`open/${subject}`);
  const opened = useKept(openKey, false).value;
  const nameOf = (line: CombatLine, of: Sheet | undefined) =>
    game.phaseKey(`sheet/${subject}/${of?.lines.indexOf(line) ?? ""}/${line.text}`);
  /** The throw is made with all that the fields show, or not at all. */
  const go = async () => {
    const used: string[] = [];
    const diceTyped = dice.value.text.replace(/\s/g, "");
    const made = await step((now) => {
      if (now?.next?.title !== next?.title)
        throw Failure.of(
          "changed",
          "Your last answer has changed what comes next",
          "Nothing was rolled or asked. Look at the attack again.",
        );
      if (next?.dice && !/^\d*d\d+$/i.test(diceTyped))
        throw Failure.of("bad-dice", "Write the dice as in 2d10");
      const open = openQuestions(now);
      const rolled = next?.dice ? open.findLast((line) => line.prompt.kind === "dice") : undefined;
      const answers = open.map((line) => {
        const typed = kept<Typed>(nameOf(line, now), undefined)?.text;
        if (typed === "" && line.answer !== "" && line.prompt.usual !== "")
          throw Failure.of("empty", `This needs an answer: ${line.text}`);
        used.push(nameOf(line, now));
        return line === rolled ? diceTyped : (typed ?? ownAnswer(line));
      });
      return { go: true, seen: game.status.point, answers };
    });
    if (made.refusal) {
      keep(openKey, true);
      throw new Failure([made.refusal]);
    }
    for (const name of used) keep(name, undefined);
  };
  const asked = openQuestions(sheet);
  const over = problems[0]?.code === "bad-step" || problems[0]?.code === "no-combat";
  return (
    <li class="attack" aria-label={subject}>
      <h3>{subject}</h3>
      <div>
        {throws.map((thrown, index) => (
          <p key={index} class="throw">
            {thrown.label.replace(`, ${subject}`, "").replace(/ \/ (.* \/ )?/, ", ")}
            {Object.keys(thrown.stated).length > 0 && (
              <span class="dim"> ({statedInWords(thrown.stated)})</span>
            )}
            : <ThrowResult thrown={{ ...thrown, result: withNames(thrown.result) }} />
          </p>
        ))}
        {throws.length === 0 && <p class="dim">Nothing is final yet.</p>}
      </div>
      <div class="next">
        {next && (
          <>
            <Row>
              {next.dice && (
                <Field
                  label="Dice"
                  size="short"
                  bind={{ value: dice.value.text, set: (text) => dice.set({ text }) }}
                />
              )}
              <Button look="main" task={go}>
                {next.dice ? "Roll" : "Ask"}: {next.title}
              </Button>
            </Row>
            <p class="dim">
              {capital(
                [statedInWords(next.stated), next.options.map(optionName).join(", ")]
                  .filter(Boolean)
                  .join("; "),
              )}
            </p>
          </>
        )}
        {sheet?.waiting && <p>It waits for the other player's answer.</p>}
        {sheet && !next && !sheet.waiting && (
          <p>
            {throws.length === 0
              ? "Nothing is left to ask or roll."
              : asked.length > 0
                ? "✓ Rolled. Read the result off your chart. What follows from it is under Further questions."
                : "✓ Done"}
          </p>
        )}
      </div>
      <div class="whole">
        {!over && <Problems problems={[...problems, sheet?.refusal]} />}
        {asked.length > 0 && (
          <More
            key={opened}
            open={opened}
            title={
              <>
                {next ? "Questions before that" : "Further questions"}{" "}
                <span class="dim">{topicsOf(sheet)}</span>
              </>
            }
          >
            <div class="sheet">
              {sheet?.lines.map((line, index) => {
                if (line.final || isThrow(line)) return null;
                const place = asked.indexOf(line as Asked);
                const question = asked[place];
                if (!question) return <h4 key={index}>{line.text}</h4>;
                const name = nameOf(line, sheet);
                const set = (answer: string) =>
                  void quietly((now) => ({ answers: answersWith(now, place, answer) })).then(
                    (after) => {
                      if (after && !after.refusal && kept<Typed>(name, undefined)?.text === answer)
                        keep(name, undefined);
                    },
                  );
                return (
                  <QuestionLine
                    key={`${index}/${line.text}`}
                    line={question}
                    name={name}
                    set={set}
                  />
                );
              })}
            </div>
          </More>
        )}
        {throws.length === 0 && (
          <Button
            look="quiet"
            label={`Remove ${subject}`}
            task={() => game.act("combat", { subject, sheet: true, drop: true })}
          >
            Remove
          </Button>
        )}
      </div>
    </li>
  );
}

function NewAttack() {
  const game = useGame();
  const kinds = game.phase.steps.filter((step) => step.holds_combat && !step.passed);
  const wanted = useShared(route).query.get("kind");
  const [chosen, choose] = useState(wanted);
  const kind =
    kinds.find(({ step }) => step === chosen) ?? kinds.find(({ guided }) => guided) ?? kinds[0];
  const form = useFields(game.phaseKey("attack"), { subject: "", stated: {} as Stated });
  if (!kind) return <p>No combat is left in this phase.</p>;
  const facts: Fact[] = kind.facts.filter((fact) => fact.number);
  const add = async () => {
    const same = game.phase.combats.find(
      (each) => each.toLowerCase() === form.values.subject.trim().toLowerCase(),
    );
    const before =
      same && (await game.read("combat", { subject: same, sheet: true }).catch(() => undefined));
    if (before && (before.next ?? before.waiting)) {
      throw Failure.of(
        "exists",
        `The attack on ${same} is not finished`,
        "Finish it first. To leave a roll out, untick it under “Questions before that”.",
      );
    }
    await game.act("combat", {
      subject: form.values.subject,
      kind: kind.step,
      stated: statedFor(facts, form.values.stated),
      sheet: true,
    });
    // A hex that is typed by its name is listed by its number.
    const { combats } = await game.read("steps", {});
    const subject = same ?? combats.find((each) => !game.phase.combats.includes(each)) ?? "";
    // A mission or a round begins with what the other side brings, which is easily missed. So is
    // the question which of several opponents defends.
    keep(
      game.phaseKey(`open/${subject}`),
      !kind.guided || kind.rounds || game.opponents.length > 1,
    );
    form.clear();
  };
  return (
    <Form task={add}>
      <Row>
        <Select
          label="Kind"
          options={kinds.map(({ step, title }) => [step, title] as const)}
          bind={{ value: kind.step, set: choose }}
        />
        <Field label="Hex or sea area" required bind={form.bind("subject")} />
        <FactFields facts={facts} bind={form.bind("stated")} />
      </Row>
      <Button>Add the attack</Button>
    </Form>
  );
}

export function Combat() {
  const game = useGame();
  const back = (
    <a class="button" href={game.address()}>
      Back to the phase
    </a>
  );
  if (!game.status.takes_moves) {
    return (
      <Panel title="Combat">
        <p>You have no combat to fight now.</p>
        {back}
      </Panel>
    );
  }
  return (
    <>
      <LiveQuestions />
      <Panel title="This phase's attacks">
        <Attach />
        <BecomesFinal what="A question or a roll">
          {game.draft.length === 0 && (
            <p class="flag">
              Nothing shows your moves yet. Attach your VASSAL log before you roll.
            </p>
          )}
        </BecomesFinal>
        <ul class={`attacks ${sideClass(game.status, game.me?.name)}`}>
          {game.phase.combats.map((subject) => (
            <Attack key={subject} subject={subject} />
          ))}
        </ul>
        <h3>A new attack</h3>
        <NewAttack />
      </Panel>
      {back}
    </>
  );
}

/** For the end of the phase. */
export function UnfinishedCombats() {
  const game = useGame();
  const { combats } = game.phase;
  const left = useLoad(async () => {
    const sheets = await Promise.all(
      combats.map((subject) =>
        game.read("combat", { subject, sheet: true }).catch(() => undefined),
      ),
    );
    return combats.filter((_, index) => sheets[index]?.next);
  }, [combats, game.status.point]).value;
  return left?.length ? (
    <p class="flag">You have not finished the combat at {inWords(left)}.</p>
  ) : null;
}
