// The phase's steps as a checklist, with a form for each roll, draw or question.

import type { Step } from "api";
import { useState } from "preact/hooks";
import { useGame } from "../core/game";
import { useFields } from "../core/kept";
import { Failure } from "../core/link";
import { tell, useLoad } from "../core/task";
import { capital, itemsOf, listOf, numberOrNone } from "../core/words";
import { Button, Check, Field, Form, More, Row, Select } from "../parts/controls";
import { FactFields, statedFor, toAsker } from "../parts/facts";
import type { Stated } from "../parts/facts";
import { BecomesFinal } from "../parts/final";
import { ThrowResult } from "../parts/lines";
import { OptionPicker } from "../parts/options";
import { secrecy } from "./draft";
import type { Secrecy } from "./draft";

type Kind = "roll" | "draw" | "ask";
const verbs = { roll: "Roll", draw: "Draw", ask: "Ask" };
const longestOpenList = 6;

function kindsOf(step: Step | undefined): Kind[] {
  if (!step) return ["roll", "draw", "ask"];
  const thrown: Kind[] =
    step.fixed || step.once ? ["roll"] : step.draws ? ["draw", "roll"] : ["roll", "draw"];
  return [...(step.ask ? (["ask"] as const) : []), ...(step.dice ? thrown : [])];
}

function DrawFields({ form }: { form: ReturnType<typeof useThrow> }) {
  const game = useGame();
  const known = useLoad(() => game.read("pools", {}), [game.card.revision]).value;
  const pools = known ? [...known.pools, ...known.force_pools] : [];
  return (
    <Row>
      {pools.length > 0 && (
        <Select
          label="Draw from"
          options={[
            ["", "A list that I type"],
            ...pools.map(({ name }) => [name, `The pool ${name}`] as const),
          ]}
          bind={form.bind("pool")}
        />
      )}
      <Field label="How many" type="number" min={1} size="short" bind={form.bind("count")} />
      {!form.values.pool && (
        <Field label="The list, one on each line" rows={3} required bind={form.bind("list")} />
      )}
    </Row>
  );
}

function useThrow(id: string, kind: Kind | undefined, pool = "") {
  return useFields(useGame().phaseKey(`throw/${id}${pool && `/${pool}`}`), {
    kind: kind ?? "roll",
    subject: "",
    round: "",
    dice: "",
    each: "",
    stated: {} as Stated,
    other: "",
    list: "",
    pool,
    count: "1",
    options: [] as string[],
    power: "",
    live: false,
    secret: "" as Secrecy,
  });
}

interface ThrowProps {
  /** With none it is for something that the sequence does not list. */
  step?: Step;
  /** It is then a draw from this one. */
  forcePool?: string;
  onDone?: () => void;
}

export function ThrowForm({ step, forcePool, onDone }: ThrowProps) {
  const game = useGame();
  const kinds: Kind[] = forcePool
    ? ["draw"]
    : kindsOf(step).filter((kind) => (step ?? game.phase.free_rolls) || kind === "ask");
  const form = useThrow(step?.step ?? "free", kinds[0], forcePool);
  const { kind, subject, ...typed } = form.values;
  const facts = (kind === "ask" ? step?.ask?.facts : step?.facts) ?? [];
  const { opponents } = game;
  const submit = async () => {
    const own = itemsOf(typed.other).map((pair) => [
      pair.split("=")[0]?.trim() ?? "",
      pair.split("=").slice(1).join("=").trim(),
    ]);
    const stated = { ...statedFor(facts, typed.stated), ...(Object.fromEntries(own) as Stated) };
    const common = {
      step: step?.step ?? "free",
      subject,
      round: numberOrNone(typed.round),
      stated,
      confirm: "unasked",
    };
    const secret = typed.secret || null;
    const source = typed.pool ? { pool: typed.pool } : { from: listOf(typed.list) };
    const options = step?.ask?.options ? typed.options : itemsOf(typed.list, /[,;]| or /);
    if (kind === "ask" && !step && options.length === 1) {
      throw Failure.of("bad-ask", "One answer leaves them no choice", "Offer several, or none.");
    }
    const thrown = await (kind === "ask"
      ? game.act("ask", { ...common, options, power: typed.power, live: typed.live || !step })
      : kind === "draw"
        ? game.act("draw", { ...common, ...source, secret, count: numberOrNone(typed.count) })
        : game.act("roll", {
            ...common,
            secret,
            each: itemsOf(typed.each),
            dice: typed.dice.replace(/\s/g, "") || (step ? "" : "1d10"),
          }));
    const result = thrown.dice?.join(" and ") ?? thrown.drawn?.join(", ") ?? thrown.answer;
    if (thrown.repeat)
      tell(
        `That was done before, and its result stands${result ? `: ${result}` : ""}. For another, write something else under “What it is for”, such as the side or a number.`,
      );
    else
      tell(
        result === undefined
          ? `${thrown.player ?? ""} will answer in person.`
          : `${step?.title ?? subject}: ${result}.`,
      );
    form.clear();
    onDone?.();
  };
  return (
    <Form task={submit} final>
      {kind === "ask" && step?.question && <p>{step.question}</p>}
      <Row>
        {kinds.length > 1 && (
          <Select
            label="What to do"
            options={kinds.map((each) => [each, verbs[each]] as const)}
            bind={form.bind("kind")}
          />
        )}
        {!step?.once && (
          <Field
            label={kind === "ask" && !step ? "Your question" : "What it is for"}
            hint={step && "Such as a hex, a unit or a country"}
            required={!step && !typed.pool}
            bind={form.bind("subject")}
          />
        )}
        {kind === "roll" && !step?.fixed && (
          <Field
            label="Dice"
            size="short"
            bind={{ ...form.bind("dice"), value: typed.dice || (step?.dice ?? "1d10") }}
          />
        )}
        {kind === "roll" && (step?.apart ?? true) && (
          <Field
            label="Those dice for each of"
            hint="Targets, with commas between"
            bind={form.bind("each")}
          />
        )}
        <FactFields facts={facts} bind={form.bind("stated")} />
        {kind === "ask" && opponents.length > 1 && (
          <Select
            label="Whose decision it is"
            options={[["", "Choose a power"], ...opponents.flatMap((player) => player.powers)]}
            bind={form.bind("power")}
          />
        )}
      </Row>
      {kind === "draw" && <DrawFields form={form} />}
      {kind === "ask" && step?.ask?.options && (
        <fieldset>
          <legend>{capital(toAsker(step.ask.options))}</legend>
          <OptionPicker attributes={step.ask.attributes} bind={form.bind("options")} />
        </fieldset>
      )}
      {kind === "ask" && (!step || step.ask?.kind === "choice") && (
        <Field
          label="The answers to offer"
          hint={
            step
              ? `Left empty, all of: ${step.ask?.choices.join(", ") ?? ""}`
              : "With commas between. Left empty, they answer in their own words."
          }
          bind={form.bind("list")}
        />
      )}
      {kind === "ask" && step && (
        <Check
          label="Ask the player in person"
          hint="Otherwise their standing orders answer at once"
          bind={form.bind("live")}
        />
      )}
      <More title="More about it">
        <Row>
          {!step?.once && (
            <Field
              label="Round"
              hint="For a further one on the same thing"
              type="number"
              min={1}
              bind={form.bind("round")}
            />
          )}
          <Field label="Anything else to state" hint="Such as needs=4" bind={form.bind("other")} />
          {kind !== "ask" && (
            <Select label="Who sees the result" options={secrecy} bind={form.bind("secret")} />
          )}
        </Row>
      </More>
      <BecomesFinal what={{ roll: "A roll", draw: "A draw", ask: "A question" }[kind]} />
      <Button look="main">{verbs[kind]}</Button>
    </Form>
  );
}

function StepItem({ step }: { step: Step }) {
  const game = useGame();
  const [open, setOpen] = useState(false);
  const within = [
    step.step,
    ...game.phase.steps.filter((each) => each.combat === step.step).map((each) => each.step),
  ];
  const throws = game.draft.flatMap(({ thrown }) =>
    thrown && within.includes(thrown.step) ? [thrown] : [],
  );
  const owed = game.status.moves.some(
    (move) => (move.params as { step?: string }).step === step.step,
  );
  const available = game.status.takes_moves && !step.passed && !(step.once && throws.length > 0);
  const kind = kindsOf(step)[0];
  const state = throws.length > 0 ? "done" : step.passed ? "passed" : owed ? "owed" : "";
  return (
    <li class={`${state} ${open ? "open" : ""}`}>
      {state && <span class="unseen">{state}: </span>}
      <span title={step.rule && `Rule ${step.rule}`}>{step.title}</span>{" "}
      {step.once && throws[0] && <ThrowResult thrown={throws[0]} />}
      {available && step.holds_combat && (
        <a href={game.address(`combat?kind=${step.step}`)} aria-label={`Combat: ${step.title}`}>
          Combat…
        </a>
      )}{" "}
      {available && !step.holds_combat && kind && (
        <Button
          look="quiet"
          label={`${open ? "Close" : verbs[kind]}: ${step.title}`}
          onClick={() => setOpen(!open)}
        >
          {open ? "Close" : `${verbs[kind]}…`}
        </Button>
      )}
      {open && available && <ThrowForm step={step} onDone={() => setOpen(false)} />}
    </li>
  );
}

function AnyThrow() {
  const { phase } = useGame();
  const [id, setId] = useState("");
  const steps = phase.steps.filter((step) => !step.passed && kindsOf(step).length > 0);
  return (
    <>
      <Select
        label="Step"
        options={[
          ["", "Something that the sequence does not list"],
          ...steps.map(({ step, title }) => [step, title] as const),
        ]}
        bind={{ value: id, set: setId }}
      />
      <ThrowForm key={id} step={steps.find(({ step }) => step === id)} />
    </>
  );
}

export function Checklist() {
  const { phase, status } = useGame();
  const steps = phase.steps.filter((step) => !step.combat && !step.unlisted);
  const listed =
    steps.length > 1 || (status.takes_moves && kindsOf(steps[0]).length > 0 && steps.length > 0);
  return (
    <>
      {listed && (
        <>
          <h3>
            Steps, where they apply <small>Those without a link you play on your map.</small>
          </h3>
          <ul class={steps.length > longestOpenList ? "steps many" : "steps"}>
            {steps.map((step) => (
              <StepItem key={step.step} step={step} />
            ))}
          </ul>
        </>
      )}
      {status.takes_moves && (
        <More title={listed ? "Another roll, draw or question" : "A roll, draw or question"}>
          <AnyThrow />
        </More>
      )}
    </>
  );
}
