import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useGame } from "../core/game";
import { useKept } from "../core/kept";
import { Failure, plain } from "../core/link";
import { run, tell } from "../core/task";
import { capital, counted } from "../core/words";
import { Button, Field, More, Panel, Row, Table } from "../parts/controls";
import { BecomesFinal } from "../parts/final";
import { FoldedEntries } from "../parts/lines";
import { fieldOf, MapPicture } from "./map";
import type { Battlefield, MapActions, Piece } from "./map";

function usePlay() {
  const game = useGame();
  return async (params: { batch: unknown } | { typed: string }) => {
    const { errors, notifications } = await game.act("play", params);
    if (errors.length > 0)
      throw new Failure(
        errors.map(({ message, hint }) => ({ code: "", fault: 1, message: plain(message), hint })),
      );
    return notifications;
  };
}

function Buy({ field }: { field: Battlefield }) {
  const game = useGame();
  const play = usePlay();
  const square = useKept(game.key("buy-at"), "");
  const resources = field.resources[game.me?.name ?? ""] ?? 0;
  return (
    <More title={`Buy a piece: you have ${counted(resources, "resource")}`}>
      <Row>
        {field.key.pieces.map(({ name, price }) => (
          <Button
            key={name}
            disabled={price > resources}
            task={() =>
              play({ typed: `create ${name} ${square.value}` }).then(() => square.set(""))
            }
          >
            {capital(name)} for {price}
          </Button>
        ))}
      </Row>
      <Field label="On which square" hint="Left empty, near your oldest piece" bind={square} />
    </More>
  );
}

function Chosen({
  piece,
  target,
  attack,
}: {
  piece: Piece;
  target?: Piece;
  attack: () => Promise<void>;
}) {
  const options = [
    piece.moves.length > 0 && "a marked square to move it",
    piece.targets.length > 0 && "a ringed enemy to attack",
  ].filter(Boolean);
  return (
    <>
      <p>
        <b>{capital(piece.name)}</b> in {piece.square}: health {piece.health}, skill {piece.skill},
        movement {piece.movement}, sensor {piece.sensor}, range {piece.range}.
      </p>
      {target ? (
        <>
          <p>
            Against {target.player}'s {target.name}:{" "}
            {piece.prospects[piece.targets.indexOf(target.unitId)]}.
          </p>
          <BecomesFinal what="An attack" />
          <Button look="main" task={attack}>
            Attack, and roll
          </Button>
        </>
      ) : (
        <p>
          {options.length > 0 ? `Click ${options.join(", or ")}.` : "It can do no more this turn."}
        </p>
      )}
    </>
  );
}

export function Skirmish({ children }: { children: ComponentChildren }) {
  const game = useGame();
  const play = usePlay();
  const [ids, choose] = useState<{ piece?: number; target?: number }>({});
  const field = fieldOf(game.board);
  if (!field) return <>{children}</>;
  const playing = game.status.takes_moves && !game.status.paused;
  const chosen = field.units.find(({ unitId }) => unitId === ids.piece);
  const target = field.units.find(
    ({ unitId }) => unitId === ids.target && chosen?.targets.includes(unitId),
  );
  const command = (action: string, { X, Y }: { X: number; Y: number }) =>
    play({ batch: { commands: [{ action, unitId: chosen?.unitId, X, Y }] } });
  const actions: MapActions = {
    chosen,
    target,
    onPiece: (piece) => {
      if (piece.player === game.me?.name) return () => choose({ piece: piece.unitId });
      return chosen?.targets.includes(piece.unitId)
        ? () => choose({ ...ids, target: piece.unitId })
        : undefined;
    },
    onSquare: (square) => run(() => command("move", square)),
  };
  const attack = async () => {
    if (target)
      tell(...(await command("attack", target)).map((text) => text.replace(/^Roll #\d+: /, "")));
    choose({});
  };
  return (
    <div class="battle">
      <MapPicture field={field} actions={playing ? actions : undefined} />
      <div>
        {playing && (
          <Panel title="Your pieces">
            <div aria-live="polite">
              {chosen ? (
                <Chosen piece={chosen} target={target} attack={attack} />
              ) : (
                <p>Click one of your pieces, to see where it can go and what it can hit.</p>
              )}
            </div>
            <Buy field={field} />
            <FoldedEntries lines={game.draft} />
            {game.loose.length > 0 && (
              <Button task={() => game.act("undo", {})}>Undo the last</Button>
            )}
          </Panel>
        )}
        {children}
        <More title="Regions">
          <Table
            label="The regions"
            heads={["Region", "Yields", "Held by"]}
            rows={field.regions.map((region) => [
              region.name,
              region.yield,
              region.player ?? "Nobody",
            ])}
          />
        </More>
      </div>
    </div>
  );
}
