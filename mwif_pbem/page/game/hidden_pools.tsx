// Pools of hidden chits or cards, and what a player can do with those that they hold.

import type { Chit, Pool, Pools } from "api";
import { useGame } from "../core/game";
import { useFields } from "../core/kept";
import { tell } from "../core/task";
import type { Loaded } from "../core/task";
import { counted, itemsOf } from "../core/words";
import { Button, Check, Field, Form, More, Panel, Row, Select, Sure } from "../parts/controls";
import { BecomesFinal } from "../parts/final";
import { Await } from "../parts/prose";

const handlings = {
  show: ["Show them to everyone, and keep them", "Show"],
  discard: ["Lay them down, face up", "Discard"],
  move: ["Move them to another of my piles", "Move"],
  return: ["Return them to the pool, unseen", "Return"],
  remove: ["Put them out of play, face up", "Put out of play"],
} as const;

function pileName({ player, name }: Pool["piles"][number]): string {
  return name ? `${player}'s pile ${name}` : `${player}'s hand`;
}

function useOwnPiles(pool: Pool): string[] {
  const { me } = useGame();
  return pool.piles.flatMap(({ player, name }) => (player === me?.name && name ? [name] : []));
}

function AddChits({ pool }: { pool?: string }) {
  const game = useGame();
  const form = useFields(game.key(`chits/${pool ?? ""}`), { name: pool ?? "", chits: "" });
  const typed = form.values.chits;
  const chits = /^[\d\s]+$/.test(typed) ? itemsOf(typed, /\s/) : itemsOf(typed, /[,;\n]/);
  const change = async () => {
    await game.act("change_pool", {
      change: pool ? "add" : "make",
      pool: form.values.name,
      from: chits,
    });
    form.clear();
  };
  return (
    <Form task={change} final>
      {!pool && (
        <Field
          label="The pool's name"
          hint="One word, such as entry"
          required
          bind={form.bind("name")}
        />
      )}
      <Field
        label="The chits' faces"
        hint="With commas between, such as 0, 1, 1, 2, 3"
        rows={2}
        required
        bind={form.bind("chits")}
      />
      <BecomesFinal what="A change to a pool">
        {chits.length > 0 && <p>It gets {counted(chits.length, "chit")}.</p>}
      </BecomesFinal>
      <Button look="main">{pool ? "Put them in" : "Make the pool"}</Button>
    </Form>
  );
}

function DrawChit({ pool }: { pool: Pool }) {
  const game = useGame();
  const ownPiles = useOwnPiles(pool);
  const owed = game.status.chits_owed > 0;
  const steps = game.phase.steps
    .filter((step) => step.draws && !step.passed)
    .map(({ step, title }) => [step, title] as const);
  const options = [
    ...(owed ? [["owed", "The chits that I am owed"] as const] : []),
    ...steps,
    ["free", "Something else"] as const,
  ];
  const form = useFields(game.phaseKey(`draw/${pool.name}`), {
    step: options[0]?.[0] ?? "free",
    subject: "",
    count: "1",
    secret: "side" as "side" | "me",
    source: "",
    to: "",
  });
  const { step, subject, count, secret, to } = form.values;
  const source = pool.piles.find(
    (pile) => step !== "owed" && pileName(pile) === form.values.source,
  );
  const draw = async () => {
    const { drawn, repeat } = await game.act("draw", {
      step,
      subject,
      pool: pool.name,
      held_by: source?.player ?? "",
      held_in: source ? (source.name ?? "hand") : "",
      to,
      secret,
      count: step === "owed" ? null : Number(count),
      confirm: "unasked",
    });
    tell(
      `${repeat ? "That draw was made before. For another, say what it is for. It gave" : "You have drawn"}: ${drawn?.join(", ") ?? ""}.`,
    );
    form.clear();
  };
  return (
    <Form task={draw} final>
      <Row>
        <Select label="At which step" options={options} bind={form.bind("step")} />
        {step !== "owed" && (
          <Field label="What it is for" required={step === "free"} bind={form.bind("subject")} />
        )}
        {step !== "owed" && (
          <Field
            label="How many"
            type="number"
            min={1}
            size="short"
            required
            bind={form.bind("count")}
          />
        )}
        {step !== "owed" && pool.piles.length > 0 && (
          <Select
            label="Draw from"
            options={[["", "The pool"], ...pool.piles.map(pileName)]}
            bind={form.bind("source")}
          />
        )}
        <Field
          label="Into my pile"
          hint="Left empty, your hand"
          suggestions={ownPiles}
          bind={form.bind("to")}
        />
        <Select
          label="Who sees them"
          options={[
            ["side", "My side only"],
            ["me", "Only me"],
          ]}
          bind={form.bind("secret")}
        />
      </Row>
      <BecomesFinal what="A draw" />
      <Button look="main">Draw</Button>
    </Form>
  );
}

function Piles({ pool }: { pool: Pool }) {
  return pool.piles.map((pile) => (
    <p key={pileName(pile)}>
      {pileName(pile)}:{" "}
      {pool.held
        .filter((chit) => chit.player === pile.player && chit.pile === pile.name)
        .map(({ number, chit, shown }) => (
          <span key={number}>
            <span class="chit" title={`#${number}`}>
              {chit ?? "?"}
            </span>
            {shown && <span class="dim"> (shown)</span>}{" "}
          </span>
        ))}
      {pile.total !== undefined && <b>Total: {pile.total}</b>}
    </p>
  ));
}

function HandleChits({ pool, own }: { pool: Pool; own: Chit[] }) {
  const game = useGame();
  const ownPiles = useOwnPiles(pool);
  const form = useFields(game.phaseKey(`hand/${pool.name}`), {
    numbers: [] as string[],
    change: "discard" as keyof typeof handlings,
    to: "",
  });
  const { change, to } = form.values;
  const numbers = form.values.numbers.filter((each) => own.some(({ number }) => number === each));
  const handle = async () => {
    await game.act("change_pool", {
      change,
      pool: pool.name,
      from: numbers.map((number) => `#${number}`),
      to: change === "move" ? to || "hand" : "",
    });
    form.clear();
  };
  return (
    <Form task={handle} final>
      <div class="picker">
        {own.map(({ number, chit, pile }) => (
          <Check
            key={number}
            label={`${chit ?? "?"} (#${number})`}
            hint={pile ?? undefined}
            bind={{
              value: numbers.includes(number),
              set: (on) =>
                form
                  .bind("numbers")
                  .set(on ? [...numbers, number] : numbers.filter((each) => each !== number)),
            }}
          />
        ))}
      </div>
      <Row>
        <Select
          label="What to do with them"
          options={Object.entries(handlings).map(
            ([key, [words]]) => [key as keyof typeof handlings, words] as const,
          )}
          bind={form.bind("change")}
        />
        {change === "move" && (
          <Field
            label="To the pile"
            hint="Such as tension. Left empty, your hand"
            suggestions={ownPiles}
            bind={form.bind("to")}
          />
        )}
      </Row>
      <BecomesFinal what="A change to a pool" />
      <Button look="main" disabled={numbers.length === 0}>
        {handlings[change][1]}
      </Button>
    </Form>
  );
}

function PoolItem({ pool }: { pool: Pool }) {
  const game = useGame();
  const may = game.status.takes_moves;
  const own = pool.held.filter(({ player }) => player === game.me?.name);
  return (
    <div class="item">
      <h3>
        {pool.name} <span class="dim">has {counted(pool.size, "chit")} left</span>
      </h3>
      <Piles pool={pool} />
      {pool.discards.length > 0 && (
        <p>
          Discards: {pool.discards.join(", ")}{" "}
          {may && (
            <Sure
              label="Shuffle them back in"
              question="This cannot be taken back, and your moves so far become final with it."
              task={() => game.act("change_pool", { change: "shuffle", pool: pool.name })}
            />
          )}
        </p>
      )}
      {pool.removed.length > 0 && <p>Out of play: {pool.removed.join(", ")}</p>}
      {may && (
        <>
          <More title={`Draw from ${pool.name}`} open={game.status.chits_owed > 0}>
            <DrawChit pool={pool} />
          </More>
          {own.length > 0 && (
            <More title="Show, discard, move or return mine">
              <HandleChits pool={pool} own={own} />
            </More>
          )}
          <More title="Add chits">
            <AddChits pool={pool.name} />
          </More>
        </>
      )}
    </div>
  );
}

export function HiddenPools({ loaded }: { loaded: Loaded<Pools> }) {
  const game = useGame();
  const { status } = game;
  return (
    <Panel title="Pools of hidden chits">
      <Await loaded={loaded}>
        {({ pools: all }) =>
          all.length === 0 ? (
            <p>
              There is none yet. The dice server holds a pool, and shows a drawn chit only to
              whoever draws it.
            </p>
          ) : (
            all.map((pool) => <PoolItem key={pool.name} pool={pool} />)
          )
        }
      </Await>
      {status.takes_moves && status.chits_lost > 0 && (
        <Sure
          label={`Give up ${counted(status.chits_lost, "lost chit")}`}
          question="The dice pick among those that you hold. Your moves so far become final."
          task={() => game.act("draw", { step: "forfeit", confirm: "unasked" })}
        />
      )}
      {status.takes_moves ? (
        <More title="Make a pool">
          <AddChits />
        </More>
      ) : (
        <p class="dim">You can make a pool, draw and return chits on your own move.</p>
      )}
    </Panel>
  );
}
