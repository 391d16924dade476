// Force pools: open lists that the game remembers.

import type { ForcePool, Pools } from "api";
import { useGame } from "../core/game";
import { useFields } from "../core/kept";
import type { Loaded } from "../core/task";
import { counted, listOf } from "../core/words";
import { Button, Field, Form, More, Panel, Row, Select } from "../parts/controls";
import { Await } from "../parts/prose";
import { ThrowForm } from "./steps";

function AddItems({ pool }: { pool?: string }) {
  const game = useGame();
  const form = useFields(game.key(`force/${pool ?? ""}`), { name: pool ?? "", items: "" });
  const { name, items } = form.values;
  const add = async () => {
    const from = listOf(items);
    await game.act("change_pool", { change: pool ? "add" : "make", open: !pool, pool: name, from });
    form.clear();
  };
  return (
    <Form task={add}>
      {!pool && (
        <Field
          label="The force pool's name"
          hint="Such as germany-inf"
          required
          bind={form.bind("name")}
        />
      )}
      <Field label="Its units, one on each line" rows={3} required bind={form.bind("items")} />
      <Button look="main">{pool ? "Put them in" : "Make the force pool"}</Button>
    </Form>
  );
}

function Scrap({ pool }: { pool: ForcePool }) {
  const game = useGame();
  const form = useFields(game.key(`scrap/${pool.name}`), { item: "" });
  const item = pool.items.includes(form.values.item) ? form.values.item : (pool.items[0] ?? "");
  return (
    <Form task={() => game.act("change_pool", { change: "remove", pool: pool.name, from: [item] })}>
      <Row>
        <Select
          label="Scrap a unit"
          options={[...new Set(pool.items)]}
          bind={{ ...form.bind("item"), value: item }}
        />
        <Button>Take it out</Button>
      </Row>
    </Form>
  );
}

function ForcePoolItem({ pool }: { pool: ForcePool }) {
  const { status, phase } = useGame();
  const steps = phase.steps.filter((step) => step.draws && !step.passed);
  const form = useFields(useGame().phaseKey("force-step"), { step: "" });
  const step = steps.find((each) => each.step === form.values.step) ?? steps.at(-1);
  return (
    <More title={`${pool.name}: ${counted(pool.items.length, "unit")}`}>
      <p>{pool.items.join("; ")}</p>
      {status.takes_moves && pool.items.length > 0 && (
        <>
          {steps.length > 1 && (
            <Select
              label="Draw at the step"
              options={steps.map(({ step: id, title }) => [id, title] as const)}
              bind={{ ...form.bind("step"), value: step?.step ?? "" }}
            />
          )}
          <ThrowForm key={step?.step} step={step} forcePool={pool.name} />
          <Scrap pool={pool} />
        </>
      )}
      {status.takes_moves && <AddItems pool={pool.name} />}
    </More>
  );
}

export function ForcePools({ loaded }: { loaded: Loaded<Pools> }) {
  const { status } = useGame();
  if (status.refereed) return null;
  return (
    <Panel title="Force pools">
      <Await loaded={loaded}>
        {({ force_pools: all }) =>
          all.length === 0 ? (
            <p>
              There is none yet. A force pool lies open, and remembers what has been drawn from it.
            </p>
          ) : (
            all.map((pool) => <ForcePoolItem key={pool.name} pool={pool} />)
          )
        }
      </Await>
      {status.takes_moves && (
        <More title="Make a force pool">
          <AddItems />
        </More>
      )}
    </Panel>
  );
}
