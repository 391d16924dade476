// Typing moves: a form for each kind of entry that the game has.

import type { Code } from "api";
import { useGame } from "../core/game";
import { member, useFields } from "../core/kept";
import { useLoad } from "../core/task";
import { capital, linesOf } from "../core/words";
import { Button, Field, Form, Row, Select } from "./controls";

const asLines = "*";

export function entryOf(fields: string[]): string {
  return fields
    .map((field) => (/[",;]/.test(field) ? `"${field.replaceAll('"', '""')}"` : field))
    .join(", ");
}

/** By their words. Two with the same words are told apart by their codes. */
export function kindsOfEntry(codes: Code[]): (readonly [string, string])[] {
  const twice = (about: string) => codes.filter((each) => each.about === about).length > 1;
  return codes
    .map(({ code, about }) => [code, capital(about) + (twice(about) ? ` (${code})` : "")] as const)
    .sort(([, a], [, b]) => a.localeCompare(b));
}

const hints: Partial<Record<Code["fields"][number]["type"], string>> = {
  unit: "A number that you give it, such as U199, or its name in the game's list of units",
  "optional-unit": "Such as U199, if there is one",
  force: "Such as TF1",
};

/** The form has shown what the message would spell out in the log's notation. */
function inFormWords(message: string): string {
  return message.replace(/^(Warning: )?".*?": (\w+, )?/, "$1").replace(/The form is: .*/, "");
}

export function EntryForm(props: {
  name: string;
  verb: string;
  task: (entries: string[]) => Promise<unknown>;
}) {
  const game = useGame();
  const form = useFields(game.key(props.name), {
    code: "Note",
    fields: {} as Record<string, string>,
    lines: "",
  });
  const codes = useLoad(() => game.read("codes", {}), [game.card.id]).value?.codes ?? [];
  const units = useLoad(() => game.read("board", {}), [game.card.revision]).value?.units ?? [];
  const code = codes.find((each) => each.code === form.values.code);
  const suggestionsFor = (type: Code["fields"][number]["type"]): string[] => {
    if (type === "player") return game.status.players.map((player) => player.name);
    if (type === "country" || type === "actor")
      return game.status.players.flatMap((player) => player.powers);
    if (type === "yes-no") return ["yes", "no"];
    if (["place", "from", "to"].includes(type))
      return [...new Set(units.flatMap((unit) => unit.place ?? []))];
    return ["unit", "optional-unit", "force"].includes(type)
      ? units.map((unit) => unit.name ?? unit.id)
      : [];
  };
  const bound = (code?.fields ?? []).map((field, index) => ({
    field,
    bind: member(
      form.bind("fields"),
      `${form.values.code}/${index}`,
      field.type === "player" ? (game.me?.name ?? "") : "",
    ),
  }));
  const submit = async () => {
    const one = entryOf([form.values.code, ...bound.map(({ bind }) => bind.value.trim())]);
    await props.task(code ? [one] : linesOf(form.values.lines));
    form.clear(code ? "fields" : "lines");
  };
  return (
    <Form task={submit} reword={code && inFormWords}>
      <Select
        label="Kind of entry"
        bind={form.bind("code")}
        options={[...kindsOfEntry(codes), [asLines, "Several, in the log's own notation"]]}
      />
      <Row>
        {bound.map(({ field, bind }, index) => (
          <Field
            key={`${form.values.code}/${index}`}
            label={capital(field.name)}
            hint={hints[field.type]}
            required={
              ["player", "country", "actor", "unit"].includes(field.type) || bound.length === 1
            }
            size={field.type === "text" ? "wide" : undefined}
            bind={bind}
            suggestions={suggestionsFor(field.type)}
          />
        ))}
        {form.values.code === asLines && (
          <Field label="Entries, one on each line" rows={4} required bind={form.bind("lines")} />
        )}
      </Row>
      <Button>{props.verb}</Button>
    </Form>
  );
}
