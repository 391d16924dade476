import type { Pool } from "api";
import { useGame } from "../core/game";
import { useFields } from "../core/kept";
import { tell, useLoad } from "../core/task";
import { counted, itemsOf } from "../core/words";
import { Button, Field, Form, More, Panel, Row, Select, Sure, Table } from "../parts/controls";
import { GameFile } from "../parts/files";
import { BecomesFinal } from "../parts/final";
import { Await } from "../parts/prose";
import { NextMove } from "./next_move";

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

function DrawChit({ pool }: { pool: string }) {
  const game = useGame();
  const owed = game.status.chits_owed > 0;
  const steps = game.phase.steps
    .filter((step) => step.draws && !step.passed)
    .map(({ step, title }) => [step, title] as const);
  const options = [
    ...(owed ? [["owed", "The chits that I am owed"] as const] : []),
    ...steps,
    ["free", "Something else"] as const,
  ];
  const form = useFields(game.phaseKey(`draw/${pool}`), {
    step: options[0]?.[0] ?? "free",
    subject: "",
    count: "1",
    secret: "side" as "side" | "me",
  });
  const { step, subject, count, secret } = form.values;
  const draw = async () => {
    const { drawn, repeat } = await game.act("draw", {
      step,
      subject,
      pool,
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

function PoolItem({ pool }: { pool: Pool }) {
  const game = useGame();
  const may = game.status.takes_moves;
  const finalToo = game.loose.length > 0 ? " Your moves so far become final with it." : "";
  return (
    <div class="item">
      <h3>
        {pool.name} <span class="dim">has {counted(pool.size, "chit")} left</span>
      </h3>
      {pool.held.length > 0 && (
        <Table
          label={`The chits drawn from ${pool.name}`}
          heads={["Chit", "Held by", "Return"]}
          rows={pool.held.map(({ number, chit, player }) => [
            <span key={number} class="chit">
              {chit ?? "?"}
            </span>,
            player,
            may && player === game.me?.name && (
              <Sure
                label="Return it"
                question={`This cannot be taken back.${finalToo}`}
                task={() =>
                  game.act("change_pool", {
                    change: "return",
                    pool: pool.name,
                    from: [`#${number}`],
                  })
                }
              />
            ),
          ])}
        />
      )}
      {may && (
        <>
          <More title={`Draw from ${pool.name}`} open={game.status.chits_owed > 0}>
            <DrawChit pool={pool.name} />
          </More>
          <More title="Add chits">
            <AddChits pool={pool.name} />
          </More>
        </>
      )}
    </div>
  );
}

export function Secrets() {
  const game = useGame();
  const { status } = game;
  const pools = useLoad(() => game.read("pools", {}), [game.card.revision]);
  const secrets = useLoad(() => game.read("secrets", {}), [game.card.revision]);
  const disclose = (id: string) => async () => {
    await game.act("disclose", { ids: [id] });
    tell("The proof is among your moves. Everyone sees it once you finish the phase.");
  };
  return (
    <div class="columns">
      {status.bids && (
        <Panel title="Your bids">
          <p>{status.reminder}</p>
          <NextMove />
        </Panel>
      )}
      <Panel title="Pools of hidden chits">
        <Await loaded={pools}>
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
      <Panel title="Secrets that you can read">
        <Await loaded={secrets}>
          {({ secrets: all }) =>
            all.length === 0 ? (
              <p>
                There are none yet. Any roll, draw, entry or file can be kept secret, and proved
                later.
              </p>
            ) : (
              all.map(({ id, kind, entry, player, secret, disclosed, file }) => (
                <div key={id} class="item">
                  <p>
                    <b>
                      {player}'s {kind} in entry {entry}:
                    </b>{" "}
                    {secret} {disclosed && <span class="dim">(disclosed)</span>}
                  </p>
                  {file && <GameFile path={file} />}
                  {!disclosed && status.takes_moves && (
                    <Button task={disclose(id)}>Disclose it</Button>
                  )}
                </div>
              ))
            )
          }
        </Await>
      </Panel>
    </div>
  );
}
