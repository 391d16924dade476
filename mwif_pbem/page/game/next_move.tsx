// The one main button: the roll that is owed, or else the end of the phase.

import type { Figure, Move } from "api";
import { useGame } from "../core/game";
import { holding, member, useFields } from "../core/kept";
import type { Bound } from "../core/kept";
import type { Params } from "../core/link";
import { mention } from "../core/task";
import { capital, filled, inWords, labelOf } from "../core/words";
import { Button, Check, Field, Form, More, Row, Select } from "../parts/controls";
import type { Stated } from "../parts/facts";
import { BecomesFinal } from "../parts/final";
import { wordsOf } from "../parts/lines";
import { Prose } from "../parts/prose";
import { UnfinishedCombats } from "./combat";

function Figures(props: { figures: Figure[]; needed: string[]; bind: Bound<Stated> }) {
  const { bids } = useGame().status;
  return (
    <Row>
      {props.figures.map(({ name, about, min, max }) =>
        min === 0 && max === 1 ? (
          <Check
            key={name}
            label={capital(about.replace(/^1 if /, ""))}
            bind={{
              value: props.bind.value[name] === "1",
              set: (on) => member(props.bind, name, "").set(on ? "1" : "0"),
            }}
          />
        ) : (
          <Field
            key={name}
            label={capital(about)}
            hint={bids ? undefined : `From ${min} to ${max}`}
            type="number"
            min={min}
            max={max}
            required={props.needed.includes(name)}
            bind={member(props.bind, name, "")}
          />
        ),
      )}
    </Row>
  );
}

/** A modifier or a yes-or-no is usually 0. Any other number must be typed. */
function usualFigures(figures: Figure[]): Stated {
  return Object.fromEntries(
    figures.filter(({ min, max }) => min < 0 || max === 1).map(({ name }) => [name, "0"]),
  );
}

/** The moves that the game offers state every number that is needed, and no other. */
function neededIn(move: Move | undefined): string[] {
  return Object.keys((move?.params as { stated?: Stated } | undefined)?.stated ?? {});
}

function OwedRoll({ move }: { move: Move }) {
  const game = useGame();
  const { step, subject } = move.params as Params<"roll">;
  const form = useFields(game.phaseKey(`owed/${step}`), {
    stated: usualFigures(game.status.numbers),
  });
  const described = game.phase.steps.find((each) => each.step === step);
  const decided = game.phase.bare
    ? game.phase.steps.filter(({ ask }) => ask).map(({ title }) => title.toLowerCase())
    : [];
  const roll = async () => {
    // A referee makes all the rolls that it is owed.
    if (game.status.refereed) await game.act("play", {});
    else {
      const { dice = [] } = await game.act("roll", {
        step,
        subject,
        stated: filled(form.values.stated),
        confirm: "unasked",
      });
      mention(`${described?.title ?? "You rolled"}: ${inWords(dice.map(String))}.`);
    }
    form.clear();
  };
  return (
    <Form task={roll} final>
      <Figures figures={game.status.numbers} needed={neededIn(move)} bind={form.bind("stated")} />
      <BecomesFinal what="A roll">
        {decided.length > 0 && (
          <p class="dim">Standing orders then decide at once: {inWords(decided)}.</p>
        )}
      </BecomesFinal>
      <Button look="main">
        {game.status.refereed
          ? "Roll the dice"
          : `Roll ${described?.dice ?? ""}: ${described?.title ?? move.about}`}
      </Button>
    </Form>
  );
}

function WhoGetsWhat() {
  const { others, draft, status } = useGame();
  const files = draft.filter((line) => line.code === "File").map(wordsOf);
  const readers = inWords([...others.map((player) => player.name), ...status.spectators]);
  const when =
    status.kind === "simultaneous"
      ? "They can read it once all have finished."
      : "It is sent when the move passes to another player.";
  return (
    <p class="dim">
      All of this phase goes to {readers}
      {files.length > 0 && `, with ${inWords(files)}`}. {when}
    </p>
  );
}

function Finish() {
  const game = useGame();
  const { status, phase, teammates } = game;
  const form = useFields(game.phaseKey("finish"), {
    chosen: [] as string[],
    stated: usualFigures(status.numbers),
    message: "",
    forSide: false,
    passTo: "",
    out: [] as string[],
  });
  const { chosen, message, passTo } = form.values;
  const oneClick = phase.choosing !== "optional" && chosen.length === 0 && !passTo;
  const interrupted = phase.choices.some(
    (choice) => choice.interrupts && chosen.includes(choice.name),
  );
  const figures = interrupted || passTo ? [] : status.numbers;
  const finish = async (pressed: string) => {
    const decision = {
      choose: pressed ? [pressed] : chosen,
      stated: interrupted ? {} : filled(form.values.stated),
      for_side: form.values.forSide,
      eliminate: form.values.out,
    };
    await game.act("done", {
      ...(passTo ? { pass_to: passTo } : decision),
      message,
      confirm: "unasked",
    });
    form.clear();
  };
  const boxes = (prefix: string) =>
    phase.choices.map(({ name, about }) => (
      <Check
        key={name}
        label={labelOf(name)}
        hint={prefix ? undefined : capital(about)}
        bind={holding(form.bind("chosen"), prefix + name)}
      />
    ));
  const verb = status.refereed
    ? "End the turn"
    : status.bids
      ? "Seal my bids"
      : "Finish this phase";
  return (
    <Form task={finish} final>
      {phase.choosing === "optional" && boxes("")}
      <Figures figures={figures} needed={neededIn(status.moves[0])} bind={form.bind("stated")} />
      {status.may_eliminate && (
        <More title="Someone is out of the game">
          {status.players
            .filter((player) => player.role === "active")
            .map(({ name }) => (
              <Check key={name} label={`${name} is out`} bind={holding(form.bind("out"), name)} />
            ))}
        </More>
      )}
      {phase.choosing === "by-player" && (
        <More
          title={
            teammates.length > 0
              ? "Several, or different ones for teammates"
              : "Several at once, as when your powers differ"
          }
          open={chosen.length > 0}
        >
          {boxes("")}
          {teammates.map(({ name }) => (
            <fieldset key={name}>
              <legend>For {name}, in place of those</legend>
              <Row>{boxes(`${name}=`)}</Row>
            </fieldset>
          ))}
        </More>
      )}
      {teammates.length > 0 && !status.bids && !phase.bare && (
        <More title="Teammates" open={form.values.forSide || passTo !== ""}>
          {phase.each_owes ? (
            <Check
              label="Finish it for my teammates too"
              hint="They have nothing to do"
              bind={form.bind("forSide")}
            />
          ) : (
            <Select
              label="Hand this phase on to"
              options={[["", "Nobody"], ...teammates.map(({ name }) => name)]}
              bind={form.bind("passTo")}
            />
          )}
        </More>
      )}
      <Field label="A note for the other players" rows={1} bind={form.bind("message")} />
      <BecomesFinal what={status.refereed ? "Ending the turn" : "Once play has gone on, finishing"}>
        {phase.doubts.map(({ code, message: doubt }) => (
          <p key={code} class="flag">
            {code === "draft-empty" ? (
              status.refereed ? (
                "You have not moved yet."
              ) : (
                "You have added no move or file to this phase."
              )
            ) : (
              <Prose text={doubt} />
            )}
          </p>
        ))}
        <UnfinishedCombats />
        <WhoGetsWhat />
      </BecomesFinal>
      {oneClick ? (
        <div class="choices">
          {phase.choices.map(({ name, about }) => (
            <Button key={name} look="main" value={name}>
              Choose {name.replaceAll("-", " ")} <small>{capital(about)}</small>
            </Button>
          ))}
        </div>
      ) : (
        <Button look="main">{passTo ? `Hand on to ${passTo}` : verb}</Button>
      )}
    </Form>
  );
}

export function NextMove() {
  const game = useGame();
  const move = game.status.moves[0];
  if (move?.method === "roll") return <OwedRoll move={move} />;
  if (move?.method === "done") return <Finish />;
  if (move?.method !== "fetch") return null;
  return (
    <>
      <p>
        {game.status.questions.length > 0
          ? "You can finish once the answer has come."
          : "The app must hear from the dice server before you can go on. It keeps trying."}
      </p>
      <Button task={() => game.act("fetch", { seen: undefined })}>Try now</Button>
    </>
  );
}
