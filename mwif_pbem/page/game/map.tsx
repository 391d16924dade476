// A refereed game's map. All that it shows or offers comes from the referee.

import type { ComponentChildren } from "preact";
import { sideClass, useGame } from "../core/game";
import { capital } from "../core/words";

export interface Square {
  X: number;
  Y: number;
}

export interface Piece extends Square {
  unitId: number;
  type: string;
  name: string;
  player: string;
  square: string;
  health: number;
  skill: number;
  movement: number;
  sensor: number;
  range: number;
  moves: Square[];
  targets: number[];
  prospects: string[];
}

/** As docs/skirmish.md describes it. */
export interface Battlefield {
  map: { name: string; terrain: string[]; regions: string[] };
  regions: { letter: string; name: string; yield: number; player: string | null }[];
  resources: Record<string, number>;
  units: Piece[];
  key: {
    terrain: { name: string; symbol: string; colour: string; cost?: number; cover?: number }[];
    pieces: { name: string; symbol: string; price: number; health: number }[];
  };
}

export function fieldOf(board: unknown): Battlefield | undefined {
  return typeof board === "object" && board !== null && "map" in board
    ? (board as Battlefield)
    : undefined;
}

const size = 44;
const margin = 22;

function columnName(x: number): string {
  return String.fromCharCode(64 + x);
}

function Spot(props: {
  at: Square;
  class: string;
  label: string;
  onClick?: () => void;
  children: ComponentChildren;
}) {
  const { at, onClick } = props;
  return (
    <g
      transform={`translate(${margin + (at.X - 1) * size} ${margin + (at.Y - 1) * size})`}
      class={props.class}
      role={onClick ? "button" : "img"}
      aria-label={props.label}
      tabindex={onClick && 0}
      onClick={(event) => event.detail < 2 && onClick?.()}
      onKeyDown={(event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        onClick?.();
      }}
    >
      <title>{props.label}</title>
      {props.children}
    </g>
  );
}

function Ground({ field }: { field: Battlefield }) {
  const { status } = useGame();
  const { terrain, regions } = field.map;
  let borders = "";
  const squares = terrain.flatMap((row, y) =>
    [...row].map((symbol, x) => {
      const [left, top] = [margin + x * size, margin + y * size];
      const letter = regions[y]?.[x];
      if ((regions[y]?.[x + 1] ?? letter) !== letter) borders += `M${left + size} ${top}v${size}`;
      if ((regions[y + 1]?.[x] ?? letter) !== letter) borders += `M${left} ${top + size}h${size}`;
      const region = field.regions.find((each) => each.letter === letter);
      const ground = field.key.terrain.find((each) => each.symbol === symbol);
      return (
        <g key={`${x},${y}`} class={sideClass(status, region?.player)}>
          <title>
            {[`${columnName(x + 1)}${y + 1}`, ground?.name, region?.name]
              .filter(Boolean)
              .join(", ")}
          </title>
          <rect class="ground" x={left} y={top} width={size} height={size} fill={ground?.colour} />
          {region?.player && ground?.cost ? (
            <path class="owner" d={`M${left} ${top}h12l-12 12z`} />
          ) : null}
        </g>
      );
    }),
  );
  return (
    <g aria-hidden="true">
      {[...(terrain[0] ?? "")].map((_, x) => (
        <text key={x} class="axis" x={margin + (x + 0.5) * size} y={15}>
          {columnName(x + 1)}
        </text>
      ))}
      {terrain.map((_, y) => (
        <text key={y} class="axis" x={10} y={margin + (y + 0.6) * size}>
          {y + 1}
        </text>
      ))}
      {squares}
      <path class="borders" d={borders} />
    </g>
  );
}

export interface MapActions {
  chosen?: Piece;
  target?: Piece;
  /** Nothing for a piece that cannot be clicked. */
  onPiece: (piece: Piece) => (() => void) | undefined;
  onSquare: (square: Square) => void;
}

export function MapPicture({ field, actions }: { field: Battlefield; actions?: MapActions }) {
  const { status } = useGame();
  const { terrain } = field.map;
  const chosen = actions?.chosen;
  const used = field.key.terrain.filter(({ symbol }) => terrain.join("").includes(symbol));
  return (
    <figure class="map">
      <svg
        viewBox={`0 0 ${margin + (terrain[0]?.length ?? 0) * size + 2} ${margin + terrain.length * size + 2}`}
        role="group"
        aria-label={`The map ${field.map.name}`}
      >
        <Ground field={field} />
        {field.units.map((piece) => {
          const type = field.key.pieces.find(({ name }) => name === piece.type);
          const hit = chosen?.targets.includes(piece.unitId);
          const spent =
            actions &&
            piece.player === status.players.find(({ seat }) => seat === status.seat)?.name &&
            piece.moves.length + piece.targets.length === 0;
          const marks = [
            piece === chosen && "chosen",
            hit && "target",
            piece === actions?.target && "aimed",
            spent && "spent",
          ];
          return (
            <Spot
              key={piece.unitId}
              at={piece}
              class={["piece", sideClass(status, piece.player), ...marks].filter(Boolean).join(" ")}
              label={`${piece.unitId}${type?.symbol ?? ""}: ${hit ? "target, " : ""}${piece.player}'s ${piece.name} in ${piece.square}, health ${piece.health}`}
              onClick={actions?.onPiece(piece)}
            >
              <rect class="counter" x={4} y={5} width={36} height={34} rx={5} />
              <text x={22} y={25}>
                {piece.unitId}
                {type?.symbol}
              </text>
              <rect
                class="health"
                x={8}
                y={31}
                width={Math.max(1, (28 * piece.health) / (type?.health ?? piece.health))}
                height={4}
              />
            </Spot>
          );
        })}
        {chosen?.moves.map((square) => (
          <Spot
            key={`${square.X},${square.Y}`}
            at={square}
            class="reach"
            label={`Move to ${columnName(square.X)}${square.Y}`}
            onClick={() => actions?.onSquare(square)}
          >
            <rect width={size} height={size} />
            <circle cx={22} cy={22} r={7} />
          </Spot>
        ))}
      </svg>
      <figcaption>
        {status.players.map(({ name }) => (
          <span key={name} class={sideClass(status, name)}>
            <i class="swatch" /> {name}
          </span>
        ))}
        {used.map(({ name, colour, cost, cover }) => (
          <span key={name}>
            <i class="swatch" style={{ backgroundColor: colour }} /> {capital(name)} (
            {cost ? `costs ${cost}${cover ? `, cover ${cover}` : ""}` : "impassable"})
          </span>
        ))}
        <span>
          {field.key.pieces.map(({ symbol, name }) => `${symbol} = ${name}`).join(", ")}. A bar is
          health, and a corner marks a region's owner.
        </span>
      </figcaption>
    </figure>
  );
}
