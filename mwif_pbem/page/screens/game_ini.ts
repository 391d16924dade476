// The form for a new game, and the game.ini that says the same.

import type { Side } from "api";
import { itemsOf } from "../core/words";

export interface Seat {
  name: string;
  email: string;
  key: string;
  open: boolean;
}

export function blankSeat(): Seat {
  return { name: "", email: "", key: "", open: false };
}

export const blankPlan = {
  rules: "wif",
  rulesFile: [] as string[],
  options: [] as string[],
  otherOptions: "",
  seats: [] as Seat[],
  /** By power, its seat's index, or "none". */
  holders: {} as Record<string, string>,
  url: "",
  key: "",
  allowHttp: false,
  /** The other settings of [game]. One that is empty keeps its default. */
  game: { delivery: "server" } as Record<string, string>,
  /** Those that name files. */
  files: {} as Record<string, string[]>,
  /** A second try goes into the same folder, and so finishes the first. */
  into: "",
};

export type Plan = typeof blankPlan;

/** Unless the player has said otherwise, each side goes to the seat of its own number. */
export function holderOf(plan: Plan, sides: Side[], power: string): string {
  const usual = sides.findIndex((side) => side.powers.includes(power));
  const holder = plan.holders[power] ?? String(usual);
  return Number(holder) < plan.seats.length ? holder : "none";
}

function section(title: string, values: Record<string, string | undefined>): string {
  const lines = Object.entries(values).flatMap(([key, value = ""]) => {
    const text = value.trim();
    return text === "" ? [] : [`${key} = ${text.includes('"') ? text : `"${text}"`}`];
  });
  return [`[${title}]`, ...lines, ""].join("\n");
}

export function gameIni(plan: Plan, sides: Side[]): string {
  const files = Object.entries(plan.files).filter(([, paths]) => paths.length > 0);
  const seats = plan.seats.map((seat, index) => {
    const powers = sides
      .flatMap((side) => side.powers)
      .filter((power) => holderOf(plan, sides, power) === String(index))
      .join(", ");
    return seat.open
      ? section(`open seat ${index + 1}`, { powers })
      : section(`player ${seat.name}`, { email: seat.email, key: seat.key, powers });
  });
  return [
    section("game", {
      ...(plan.rules === "wif" && { pace: "quick" }),
      ...Object.fromEntries(Object.entries(plan.game).filter(([, value]) => value !== "")),
      ...Object.fromEntries(files.map(([key, paths]) => [key, paths.join(", ")])),
      rules: plan.rules === "own" ? plan.rulesFile[0] : plan.rules,
      options: [...plan.options, ...itemsOf(plan.otherOptions, /[\s,;]/)].join(", "),
    }),
    section("emwif", { url: plan.url, key: plan.key, allow_http: plan.allowHttp ? "yes" : "" }),
    ...seats,
  ].join("\n");
}
