import type { Fact } from "api";
import { member } from "../core/kept";
import type { Bound } from "../core/kept";
import { Failure } from "../core/link";
import { capital, labelOf } from "../core/words";
import { Field } from "./controls";

export type Stated = Record<string, string>;

/** The rules speak to the owner of the orders. This is the same, as said to the player who asks. */
export function toAsker(text: string): string {
  return text
    .replace(/the asker's/g, "your")
    .replace(/the asker has/g, "you have")
    .replace(/less your$/, "less yours")
    .replace(/less your,/, "less yours,")
    .replace(/the owner's/g, "their")
    .replace(/the owner has/g, "they have")
    .replace(/^(List )?its /, "$1their ");
}

/** The label and hint of a fact that the player states. Their own forces are no enemy to them. */
export function factLabels(name: string, about: string): { label: string; hint?: string } {
  const words = capital(toAsker(about));
  return name.startsWith("enemy-") ? { label: words } : { label: labelOf(name), hint: words };
}

/** Wargamers also write 3:1 as 3-1, or 3 to 1. */
export function tidyOdds(text: string): string {
  return text.trim().replace(/^(\d+)\s*(?:-|to)\s*(\d+)$/, "$1:$2");
}

/** What has been typed for these facts. It refuses words where a number is due. */
export function statedFor(facts: Fact[], typed: Stated): Stated {
  const stated: Stated = {};
  for (const { name, about, number } of facts) {
    const text = typed[name]?.trim() ?? "";
    if (number && text !== "" && name !== "turn" && !/\d/.test(text)) {
      throw Failure.of(
        "bad-text",
        `“${factLabels(name, about).label}” takes a number, and not “${text}”`,
      );
    }
    if (text !== "") stated[name] = number ? tidyOdds(text) : text;
  }
  return stated;
}

export function FactFields(props: { facts: Fact[]; bind: Bound<Stated>; asOwner?: boolean }) {
  return (
    <>
      {props.facts.map(({ name, about, usual }) => (
        <Field
          key={name}
          {...(props.asOwner
            ? { label: labelOf(name), hint: capital(about) }
            : factLabels(name, about))}
          suggestions={usual}
          bind={member(props.bind, name, "")}
        />
      ))}
    </>
  );
}
