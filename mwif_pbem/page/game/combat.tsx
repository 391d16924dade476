// All of a phase's attacks. Each is a sheet on which every question has its usual answer, until the
// player changes that. One click makes the next ask or roll.

import type { CombatLine, Fact, Problem, Prompt } from "api";
import { useEffect, useRef, useState } from "preact/hooks";
import { placeOf, sideClass, useGame } from "../core/game";
import { keep, kept, useFields, useKept } from "../core/kept";
import { read } from "../core/link";
import type { Params, Result } from "../core/link";
import { route } from "../core/route";
import { useShared } from "../core/shared";
import { actAndSend, problemsOf } from "../core/task";
import { capital, filled, itemsOf, labelOf, statedInWords } from "../core/words";
import { Button, Check, Field, Form, More, Panel, Row, Select } from "../parts/controls";
import { FactFields } from "../parts/facts";
import type { Stated } from "../parts/facts";
import { BecomesFinal } from "../parts/final";
import { ThrowResult } from "../parts/lines";
import { OptionPicker, optionName } from "../parts/options";
import { Problems } from "../parts/prose";
import { Attach } from "./draft";
import { LiveQuestions } from "./questions";

type Sheet = Result<"combat">;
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

/** The answers with one changed. Where that can change what is asked next, those after it go. */
function answersWith(sheet: Sheet | undefined, place: number, answer: string): string[] {
  const asked = openQuestions(sheet);
  const answers = asked.map((line) => (line.answer === line.prompt.usual ? "" : line.answer));
  const old = asked[place];
  const skips = (text: string) => text === "" || text === "no";
  const sameCourse =
    old?.prompt.kind === "text" ||
    (old?.prompt.kind !== "choice" && skips(old?.answer ?? "") === skips(answer));
  return [...answers.slice(0, place), answer, ...(sameCourse ? answers.slice(place + 1) : [])];
}

function TextAnswer(props: { line: Asked; name: string; set: (answer: string) => void }) {
  const typed = useKept<{ text: string } | undefined>(props.name, undefined);
  const [, fact, about] = /^(\S+) \((.*)\)\?$/.exec(props.line.text) ?? [];
  return (
    <Field
      label={fact ? labelOf(fact) : props.line.text}
      hint={about && capital(about)}
      suggestions={props.line.prompt.choices}
      bind={{ value: typed.value?.text ?? props.line.answer, set: (text) => typed.set({ text }) }}
      onSettle={props.set}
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
        title={`${line.text.replace(/, each with.*|:$/, "")}: ${listed.map(optionName).join(", ") || "none"}`}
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
      label={line.text.replace(/ Yes, no.*/, "")}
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
      latest.sheet = await (all.go ? actAndSend("combat", all) : read("combat", all));
      setShown({ sheet: latest.sheet, problems: [] });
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
  const go = () =>
    step((now) => {
      const place = openQuestions(now).findLastIndex((line) => line.prompt.kind === "dice");
      const other = next?.dice && dice.value.text !== now?.next?.dice;
      return {
        go: true,
        seen: game.status.point,
        answers: other ? answersWith(now, place, dice.value.text) : undefined,
      };
    });
  const asked = openQuestions(sheet);
  const over = problems[0]?.code === "bad-step" || problems[0]?.code === "no-combat";
  return (
    <li class="attack" aria-label={subject}>
      <h3>{subject}</h3>
      <div>
        {throws.map((thrown, index) => (
          <p key={index} class="throw">
            {thrown.label.replace(`, ${subject}`, "").replace(/.* \/ /, "")}
            {thrown.dice.length > 0 && Object.keys(thrown.stated).length > 0 && (
              <span class="dim"> ({statedInWords(thrown.stated)})</span>
            )}
            : <ThrowResult thrown={thrown} />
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
          <p>{throws.length > 0 ? "✓ Done" : "Nothing is left to ask or roll."}</p>
        )}
      </div>
      <div class="whole">
        {!over && <Problems problems={[...problems, sheet?.refusal]} />}
        {asked.length > 0 && (
          <More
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
                const name = game.phaseKey(`sheet/${subject}/${index}/${line.text}`);
                const set = (answer: string) =>
                  void quietly((now) => ({ answers: answersWith(now, place, answer) })).then(() => {
                    if (kept<{ text: string } | undefined>(name, undefined)?.text === answer)
                      keep(name, undefined);
                  });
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
  if (!kind) return <p>No air or land combat is left in this phase.</p>;
  const facts: Fact[] = kind.facts.filter((fact) => fact.number);
  const add = async () => {
    const stated = Object.entries(filled(form.values.stated)).filter(([name]) =>
      facts.some((fact) => fact.name === name),
    );
    await game.act("combat", {
      subject: form.values.subject,
      kind: kind.step,
      stated: Object.fromEntries(stated),
      sheet: true,
    });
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
