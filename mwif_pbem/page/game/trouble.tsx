// From what has gone wrong, by plain questions, to its cure.

import type { ComponentChildren } from "preact";
import { placeOf, useGame } from "../core/game";
import { holding, useFields, useKept } from "../core/kept";
import type { Params } from "../core/link";
import { go, route } from "../core/route";
import { useShared } from "../core/shared";
import { act, tell, useLoad } from "../core/task";
import { linesOf } from "../core/words";
import {
  Button,
  Check,
  Field,
  Form,
  List,
  More,
  Panel,
  Row,
  Select,
  Sure,
} from "../parts/controls";
import { Checkup } from "../parts/checkup";
import { EntryForm } from "../parts/entry_form";
import { FileField } from "../parts/files";
import { Await } from "../parts/prose";
import { ServerFields } from "../screens/server_fields";

/** `request` has all but the reason. */
function Propose(props: {
  request: Params<"propose">;
  verb: string;
  after?: () => void;
  children?: ComponentChildren;
}) {
  const game = useGame();
  const form = useFields(game.key(`propose/${props.request.cure}`), {
    message: "",
    missing: [] as string[],
  });
  const propose = async () => {
    await game.act("propose", { ...props.request, ...form.values });
    form.clear();
    props.after?.();
    go(game.address());
  };
  return (
    <Form task={propose} final>
      {props.children}
      <Field
        label="Your reason"
        hint="The players and the dice server see it"
        rows={2}
        bind={form.bind("message")}
      />
      {game.others.length > 1 && (
        <More title="A player cannot be reached">
          {game.others.map(({ name }) => (
            <Check
              key={name}
              label={`A teammate's consent is to count for ${name}`}
              bind={holding(form.bind("missing"), name)}
            />
          ))}
        </More>
      )}
      <Button look="main">{props.verb}</Button>
    </Form>
  );
}

function DisputeForm() {
  const game = useGame();
  const form = useFields(game.key("dispute"), { message: "", evidence: [] as string[] });
  const pause = async () => {
    await game.act("dispute", { message: form.values.message, evidence: form.values.evidence[0] });
    form.clear();
    go(game.address());
  };
  return (
    <Form task={pause}>
      <p>
        This pauses the game at once, until you take it back or all agree on a cure. If you were
        sent a false email, its proof goes along.
      </p>
      <Field
        label="What is wrong"
        hint="The players and the dice server see it"
        rows={3}
        required
        bind={form.bind("message")}
      />
      <FileField label="Add a file as evidence" bind={form.bind("evidence")} />
      <Button look="main">Pause the game</Button>
    </Form>
  );
}

function Amend() {
  const form = useFields(useGame().key("amend"), { entries: "", attach: [] as string[] });
  const add = (entries: string[]) =>
    Promise.resolve(
      form.change({ entries: [...linesOf(form.values.entries), ...entries].join("\n") }),
    );
  return (
    <>
      <p>A correction is added to the log, and every die stands. The others must agree.</p>
      <More title="Type a correcting entry">
        <EntryForm name="amend-entry" verb="Add to the correction" task={add} />
      </More>
      <Propose
        request={{
          cure: "amend",
          entries: linesOf(form.values.entries),
          attach: form.values.attach,
        }}
        verb="Propose the correction"
        after={form.clear}
      >
        {form.values.entries && (
          <Field label="The correcting entries" rows={2} bind={form.bind("entries")} />
        )}
        <FileField label="Add the corrected save" several bind={form.bind("attach")} />
      </Propose>
    </>
  );
}

function Rewind() {
  const game = useGame();
  const event = useKept(game.key("rewind"), "");
  return (
    <Await loaded={useLoad(() => game.read("phases", {}), [game.card.revision])}>
      {({ phases = [] }) => {
        const options = [...phases]
          .reverse()
          .map((phase) => [String(phase.event), phase.title] as const);
        const value = options.some(([each]) => each === event.value)
          ? event.value
          : (options[0]?.[0] ?? "");
        return (
          <Propose
            request={{ cure: "rewind", event: Number(value) }}
            verb="Propose to go back"
            after={() => event.set("")}
          >
            <p>
              All after that point is taken out of the game, and played again with new dice. The
              others must agree.
            </p>
            <Select label="Back to the start of" options={options} bind={{ ...event, value }} />
          </Propose>
        );
      }}
    </Await>
  );
}

function KeepDice() {
  const game = useGame();
  const phase = useKept(game.key("keep-dice"), "");
  return (
    <Propose
      request={{ cure: "rewind", keep_dice: true, phase: phase.value }}
      verb="Propose to reopen it"
      after={() => phase.set("")}
    >
      <p>
        Your phase is open again. Its rolls stand, and so do the moves before them. All after it is
        played again with new dice. The others must agree.
      </p>
      <Select
        label="Which phase"
        options={[["", "The last that I closed"], ...game.phase.sequence]}
        bind={phase}
      />
    </Propose>
  );
}

function SkipAhead() {
  const game = useGame();
  const form = useFields(game.key("skip"), {
    turn: "",
    impulse: "",
    first: "",
    initiative: "",
    attach: [] as string[],
  });
  const sides = game.status.sides;
  return (
    <Propose
      request={{ cure: "skip", ...form.values, impulse: Number(form.values.impulse) }}
      verb="Propose to skip ahead"
      after={form.clear}
    >
      <p>The game goes on from the start of that impulse, with your save. The others must agree.</p>
      <Row>
        <Field
          label="Turn"
          hint="Its date or number. Empty is this one."
          bind={form.bind("turn")}
        />
        <Field
          label="Impulse"
          hint="Empty is 1"
          type="number"
          min={1}
          bind={form.bind("impulse")}
        />
        <Select
          label="First in that turn"
          options={[["", "As in this one"], ...sides]}
          bind={form.bind("first")}
        />
        <Select
          label="The initiative"
          options={[["", "With that side"], ...sides]}
          bind={form.bind("initiative")}
        />
      </Row>
      <FileField label="Add the save" several bind={form.bind("attach")} />
    </Propose>
  );
}

function SeatChange({ cure }: { cure: "reseat" | "remove" }) {
  const game = useGame();
  const form = useFields(game.key(cure), {
    player: game.others[0]?.name ?? "",
    keys: "",
    name: "",
    email: "",
  });
  const { player } = form.values;
  return (
    <Propose
      request={cure === "reseat" ? { cure, ...form.values } : { cure, player }}
      verb={cure === "reseat" ? "Propose the substitute" : "Propose the removal"}
      after={form.clear}
    >
      <p>
        {cure === "reseat"
          ? "The new holder finds their keys in the app, under Settings. Once all agree, they get an email with the whole game, and join with that."
          : "The game goes on without that player. The others must agree."}
      </p>
      <Select
        label="Whose seat"
        options={game.status.players.map(({ name }) => name)}
        bind={form.bind("player")}
      />
      {cure === "reseat" && (
        <>
          <Field label="The new holder's public keys" rows={3} required bind={form.bind("keys")} />
          <Row>
            <Field
              label="Their name"
              hint="Empty if it is the same player"
              bind={form.bind("name")}
            />
            <Field label="Their email address" type="email" bind={form.bind("email")} />
          </Row>
        </>
      )}
    </Propose>
  );
}

function Move() {
  const form = useFields(useGame().key("move"), { server: "", server_key: "", allow_http: false });
  return (
    <Propose request={{ cure: "move", ...form.values }} verb="Propose the move" after={form.clear}>
      <p>
        The game goes on at another dice server, with all its history. The old one need not be
        running. The others must agree.
      </p>
      <ServerFields
        label="The new dice server"
        url={form.bind("server")}
        allowHttp={form.bind("allow_http")}
      />
      <Field label="Its key, if you know it" size="wide" bind={form.bind("server_key")} />
    </Propose>
  );
}

function OneLine(props: {
  name: string;
  label: string;
  verb: string;
  task: (text: string) => Promise<unknown>;
}) {
  const text = useKept(useGame().key(props.name), "");
  const submit = async () => {
    await props.task(text.value.trim());
    text.set("");
    tell("Done.");
  };
  return (
    <Form task={submit}>
      <Field label={props.label} size="wide" required bind={text} />
      <Button look="main">{props.verb}</Button>
    </Form>
  );
}

function Leave() {
  const game = useGame();
  const { card, status } = game;
  return (
    <>
      {status.role !== "active" && (
        <Sure
          label="Stop watching"
          question="You then get no more of this game's emails."
          task={() => game.act("leave", {})}
        />
      )}{" "}
      <Sure
        label={card.twin ? "Delete this practice game" : "Take it off my list"}
        question={
          card.twin
            ? "Both its sides are deleted."
            : "The app stops fetching it. Its folder stays, and you can add it again."
        }
        task={() => act("remove_game", { game: card.id }).then(() => go("#/"))}
      />
    </>
  );
}

/** An answer to "what is wrong?". It leads to further ones, to a form, or to another screen. */
interface Case {
  says: string;
  leads?: string[];
  view?: () => ComponentChildren;
  address?: string;
}

function useCases(): Record<string, Case> {
  const game = useGame();
  const plainProposal = (cure: Params<"propose">["cure"], verb: string, text: string) => () => (
    <Propose request={{ cure }} verb={verb}>
      <p>{text}</p>
    </Propose>
  );
  return {
    "": {
      says: "What is wrong?",
      leads: [
        ...(game.status.paused ? ["resume"] : []),
        "mistake",
        "skip",
        "player",
        "server",
        "email",
        "folder",
        "address",
        "stop",
      ],
    },
    resume: {
      says: "Nothing any more: we can play on",
      view: plainProposal(
        "resume",
        "Propose to play on",
        "This ends the pause, and changes nothing else.",
      ),
    },
    mistake: {
      says: "A move is wrong, or someone has cheated",
      leads: ["amend", "reopen", "rewind", "dispute"],
    },
    amend: { says: "It can be put right, and the dice can stand", view: () => <Amend /> },
    reopen: { says: "I finished a phase too soon, and play has gone on", view: () => <KeepDice /> },
    skip: { says: "We have played on elsewhere, and are further now", view: () => <SkipAhead /> },
    rewind: { says: "We must go back, and play it again", view: () => <Rewind /> },
    dispute: { says: "We must stop and talk it over", view: () => <DisputeForm /> },
    player: { says: "A player has gone, or has lost their computer", leads: ["reseat", "remove"] },
    reseat: {
      says: "Someone takes over the seat, or the player has a new identity",
      view: () => <SeatChange cure="reseat" />,
    },
    remove: { says: "We play on without them", view: () => <SeatChange cure="remove" /> },
    server: { says: "The dice server does not work", leads: ["test", "move", "moved"] },
    test: {
      says: "I want to know why",
      view: () => <Checkup label="Test it now" place={placeOf(game.card)} />,
    },
    move: { says: "It is gone for good, or cannot be trusted", view: () => <Move /> },
    moved: {
      says: "The others have moved the game already",
      view: () => (
        <OneLine
          name="moved"
          label="The new dice server"
          verb="Ask it for the game"
          task={(server) => game.act("fetch", { server })}
        />
      ),
    },
    email: { says: "An email has not arrived", address: game.address("emails") },
    folder: { says: "My copy of the game is damaged", address: "#/recover" },
    address: {
      says: "My email address has changed",
      view: () => (
        <OneLine
          name="address"
          label="Your new address"
          verb="Change it"
          task={(email) => game.act("address", { email })}
        />
      ),
    },
    stop: { says: "I want to stop", leads: ["concede", "end", "leave"] },
    concede: {
      says: "My side gives up",
      view: plainProposal(
        "concede",
        "Concede the game",
        "Once all agree, the game is over for good, and every secret is uncovered.",
      ),
    },
    end: {
      says: "We all want to end the game here",
      view: plainProposal("end", "Propose to end it", "Once all agree, the game is over for good."),
    },
    leave: { says: "I only want it out of my list", view: () => <Leave /> },
  };
}

export function Trouble() {
  const game = useGame();
  const cases = useCases();
  const wanted = useShared(route).parts[3] ?? "";
  const name = Object.hasOwn(cases, wanted) ? wanted : "";
  const present = cases[name];
  const parent = Object.keys(cases).find((each) => cases[each]?.leads?.includes(name));
  return (
    <div class="narrow">
      <Panel key={name} title={present?.says ?? ""}>
        <List
          class="answers"
          items={(present?.leads ?? []).map((lead) => (
            <a
              key={lead}
              class="button"
              href={cases[lead]?.address ?? game.address(`trouble/${lead}`)}
            >
              {cases[lead]?.says}
            </a>
          ))}
        />
        {present?.view?.()}
      </Panel>
      {name && <a href={game.address(`trouble/${parent ?? ""}`)}>← That is not it</a>}
    </div>
  );
}
