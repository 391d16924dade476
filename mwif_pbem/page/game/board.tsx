// The units as they are or were, and a replay of how they came there.

import type { Board } from "api";
import { useState } from "preact/hooks";
import { useGame } from "../core/game";
import { route } from "../core/route";
import { useShared } from "../core/shared";
import { tell, useLoad } from "../core/task";
import { capital, counted, numberOrNone } from "../core/words";
import { Button, Field, List, Panel, Row, Table } from "../parts/controls";
import { Chooser } from "../parts/files";
import { unitTraits } from "../parts/options";
import { Chapters } from "../parts/lines";
import { Await } from "../parts/prose";
import { fieldOf, MapPicture } from "./map";

const mostUnitsListed = 300;

export function BoardView({ board }: { board: Board }) {
  const field = fieldOf(board);
  if (field) return <MapPicture field={field} />;
  const units = board.units ?? [];
  const traits = unitTraits.filter((trait) => units.some((unit) => unit[trait]));
  const facts = Object.entries(board.facts ?? {}).map(
    ([name, value]) => `${capital(name)}: ${value}`,
  );
  if (units.length + facts.length === 0)
    return (
      <p>
        No unit fits that. The app knows only those of typed entries, and not the pieces in VASSAL.
      </p>
    );
  return (
    <>
      <List items={facts} />
      <Table
        label="The units"
        heads={["Unit", "Owner", "Place", "State", ...traits.map(capital)]}
        rows={units
          .slice(0, mostUnitsListed)
          .map((unit) => [
            unit.name ?? unit.id,
            unit.owner ?? unit.side,
            unit.place ?? unit.force,
            unit.state,
            ...traits.map((trait) => unit[trait]),
          ])}
      />
      {units.length > mostUnitsListed && (
        <p>
          These are the first {mostUnitsListed} of {counted(units.length, "unit")}. Narrow them down
          above.
        </p>
      )}
    </>
  );
}

/** Text fields whose values count once the player leaves them. */
function useFilter<K extends string>(names: K[]) {
  const { query } = useShared(route);
  const given = Object.fromEntries(names.map((name) => [name, query.get(name) ?? ""])) as Record<
    K,
    string
  >;
  const [typed, setTyped] = useState(given);
  const [values, settle] = useState(given);
  const field = (name: K, label: string) => (
    <Field
      label={label}
      bind={{ value: typed[name], set: (value) => setTyped({ ...typed, [name]: value }) }}
      onSettle={(value) => settle({ ...typed, [name]: value })}
    />
  );
  return { values, field };
}

export function BoardScreen() {
  const game = useGame();
  const { values, field } = useFilter(["owner", "place", "unit", "at"]);
  const board = useLoad(() => game.read("board", values), [values, game.card.revision]);
  const addUnits = async ([file = ""]: string[]) => {
    const { entries } = await game.act("add_units", { file });
    tell(
      entries.length === 0
        ? "The file adds nothing to what the game has."
        : `Your moves now add ${counted(entries.length, "row")} of it.`,
    );
  };
  return (
    <Panel title="The board">
      <Row>
        {!game.status.refereed && [
          field("owner", "Owner"),
          field("place", "Place"),
          field("unit", "Unit"),
        ]}
        {field("at", "As it was after entry no.")}
      </Row>
      <Await loaded={board}>{(value) => <BoardView board={value} />}</Await>
      {game.status.takes_moves && !game.status.refereed && (
        <Chooser label="Add units from a file" task={addUnits} />
      )}
    </Panel>
  );
}

function MapAt({ entry }: { entry: number }) {
  const game = useGame();
  const board = useLoad(() => game.read("board", { at: String(entry) }), [entry]).value;
  return board && fieldOf(board) ? <BoardView board={board} /> : null;
}

export function Replay() {
  const game = useGame();
  const { values, field } = useFilter(["turn", "impulse", "from", "to"]);
  const [reached, reach] = useState({ values, place: 0 });
  const replay = useLoad(
    () => game.read("replay", { ...values, impulse: numberOrNone(values.impulse) }),
    [values],
  );
  return (
    <Panel title="Replay">
      <Row>
        {field("turn", "Turn")}
        {field("impulse", "Impulse")}
      </Row>
      <Await loaded={replay}>
        {({ steps }) => {
          const place = Math.min(reached.values === values ? reached.place : 0, steps.length - 1);
          const step = steps[place];
          const button = (label: string, to: number) => (
            <Button
              disabled={to === place || to < 0 || to >= steps.length}
              onClick={() => reach({ values, place: to })}
            >
              {label}
            </Button>
          );
          return (
            <>
              <Row>
                {button("First", 0)}
                {button("← Back", place - 1)}
                {button("Forward →", place + 1)}
                {button("Last", steps.length - 1)}
                <span>
                  Move {place + 1} of {steps.length}
                </span>
              </Row>
              <div aria-live="polite">
                <Chapters lines={step?.lines ?? []} />
                <List items={step?.changes ?? []} />
              </div>
              {game.status.refereed && <MapAt entry={step?.lines.at(-1)?.entry ?? 0} />}
            </>
          );
        }}
      </Await>
    </Panel>
  );
}
