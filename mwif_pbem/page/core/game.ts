// One open game, as every screen of it sees it.

import type { Card, Line, Player, Status } from "api";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { read } from "./link";
import type { Method, Params, Result } from "./link";
import { gameAddress } from "./route";
import { actAndSend } from "./task";
import { capital } from "./words";

export const mostRecentLines = 2000;

export class Game {
  private constructor(
    readonly card: Card,
    readonly status: Status,
    readonly phase: Result<"steps">,
    /** From the other players' latest moves to the end of the draft. */
    readonly recent: Line[],
    /** A refereed game's. */
    readonly board: unknown,
  ) {}

  static async load(card: Card): Promise<Game> {
    const place = placeOf(card);
    const [status, phase, log, board] = await Promise.all([
      read("status", place),
      read("steps", place),
      read("log", { ...place, recent: true, newest: mostRecentLines }),
      card.status?.refereed ? read("board", place).catch(() => undefined) : undefined,
    ]);
    return new Game(card, status, phase, log.lines, board);
  }

  read<M extends Method>(method: M, params: Params<M>): Promise<Result<M>> {
    return read(method, { ...placeOf(this.card), ...params });
  }

  /** It is refused if the game is no longer as this page shows it. */
  act<M extends Method>(method: M, params: Params<M>): Promise<Result<M>> {
    return actAndSend(method, { ...placeOf(this.card), seen: this.status.point, ...params });
  }

  address(place = ""): string {
    return gameAddress(this.card.id, place);
  }

  /** For what is typed in this game. */
  key(name: string): string {
    return `${this.status.game}/${this.status.seat}/${name}`;
  }

  /** The same, for what belongs to the present phase. */
  phaseKey(name: string): string {
    return this.key(`${this.status.turn}.${this.status.impulse}.${this.status.phase}/${name}`);
  }

  get me(): Player | undefined {
    return meIn(this.status);
  }

  get others(): Player[] {
    return this.status.players.filter((player) => player !== this.me && player.joined);
  }

  get teammates(): Player[] {
    return this.others.filter((each) => each.role === "active" && each.side === this.me?.side);
  }

  get opponents() {
    return this.others.filter((each) => each.role === "active" && each.side !== this.me?.side);
  }

  get draft(): Line[] {
    return this.recent.filter((line) => line.source === "draft");
  }

  /** The part of the draft that can still be undone. */
  get loose(): Line[] {
    return this.status.loose_entries === 0 ? [] : this.draft.slice(-this.status.loose_entries);
  }
}

export function placeOf(card: Card): { folder: string; home?: string } {
  return { folder: card.folder, home: card.home ?? undefined };
}

export function meIn(status: Status): Player | undefined {
  return status.players.find((player) => player.seat === status.seat);
}

/** The class that gives that player's side its colour. */
export function sideClass(status: Status, name: string | null | undefined): string {
  const side = status.players.find((player) => player.name === name)?.side;
  return side ? `side${status.sides.indexOf(side)}` : "";
}

export function needsMe(card: Card): boolean {
  const status = card.status;
  if (!status) return false;
  const asked = status.questions.some((question) => question.for_me);
  const proposed = status.proposals.some(({ stance }) => stance === "unanswered");
  return asked || proposed || (status.my_move && !status.paused && status.questions.length === 0);
}

export function momentOf(status: Status): string {
  return (
    capital(status.date) +
    (status.impulse > 0 && !status.refereed ? `, impulse ${status.impulse}` : "")
  );
}

export const GameContext = createContext<Game | undefined>(undefined);

export function useGame(): Game {
  const game = useContext(GameContext);
  if (!game) throw new Error("no game is open");
  return game;
}
