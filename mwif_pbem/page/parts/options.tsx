// The units or places that a question offers. One of the set-up, or that has been described once, is only ticked.

import type { Unit } from "api";
import { useGame } from "../core/game";
import { member, useFields, useKept } from "../core/kept";
import type { Bound } from "../core/kept";
import { useLoad } from "../core/task";
import { filled, labelOf } from "../core/words";
import { Button, Check, Field, Row } from "./controls";

const mostRemembered = 300;
const mostOffered = 12;
export const unitTraits = ["type", "cost", "strength"] as const;

function traitOf(unit: Unit | undefined, name: string): string | undefined {
  const trait = unitTraits.find((each) => each === name);
  return (trait && unit?.[trait]) ?? undefined;
}

/** "Lodz type=INF cost=3" gives "Lodz". */
export function optionName(option: string): string {
  return option.replace(/\s+\S+=.*/, "");
}

function detailsOf(option: string): string {
  return option
    .slice(optionName(option).length)
    .replace(/ \S+=none/g, "")
    .replaceAll("=", " ")
    .trim();
}

export function OptionPicker(props: { attributes: string[]; bind: Bound<string[]> }) {
  const game = useGame();
  const chosen = props.bind.value;
  const known = useKept<string[]>(game.key("options"), []);
  const fresh = useFields(game.key(`option/${props.attributes.join()}`), {
    name: "",
    attributes: {} as Record<string, string>,
  });
  const units = useLoad(() => game.read("board", {}), [game.card.revision]).value?.units ?? [];
  const typed = fresh.values.name.trim().toLowerCase();
  const fits = (option: string) =>
    props.attributes.every((name) => option.includes(` ${name}=`)) &&
    optionName(option).toLowerCase().includes(typed);
  const isChosen = (option: string) =>
    chosen.some((each) => optionName(each) === optionName(option));
  const without = (list: string[], option: string) =>
    list.filter((each) => optionName(each) !== optionName(option));
  const names = units.map((unit) => unit.name);
  const nameOf = ({ id, name }: Unit) =>
    name && !/[,;=]/.test(name) && names.indexOf(name) === names.lastIndexOf(name) ? name : id;
  const listed = units
    .filter(
      (unit) =>
        unit.side !== game.me?.side &&
        unit.state !== "destroyed" &&
        !/^force ?pool$/i.test(unit.place ?? ""),
    )
    .filter(
      (unit) =>
        props.attributes.length > 0 && props.attributes.every((name) => traitOf(unit, name)),
    )
    .filter((unit) =>
      [unit.id, unit.name, unit.place].some((text) => text?.toLowerCase().includes(typed)),
    )
    .slice(0, mostOffered)
    .map((unit) =>
      [
        nameOf(unit),
        ...props.attributes.map((name) => `${name}=${traitOf(unit, name) ?? ""}`),
      ].join(" "),
    );
  const offered = [...listed, ...listed.reduce(without, known.value.filter(fits))].filter(
    (option) => !isChosen(option),
  );
  const add = () => {
    const values = filled(fresh.values.attributes);
    const unit = units.find(({ id, name }) =>
      [id, name].some((text) => text?.toLowerCase() === typed),
    );
    const parts = props.attributes.map(
      (name) => `${name}=${(values[name] ?? traitOf(unit, name) ?? "none").replace(/\s/g, "")}`,
    );
    const option = [fresh.values.name.trim(), ...parts].join(" ").replace(/[,;]/g, " ");
    known.set([option, ...without(known.value, option)].slice(0, mostRemembered));
    props.bind.set([...without(chosen, option), option]);
    fresh.clear();
  };
  return (
    <div class="picker">
      {[...chosen, ...offered.slice(0, mostOffered)].sort().map((option) => (
        <Check
          key={option}
          label={optionName(option)}
          hint={detailsOf(option)}
          bind={{
            value: isChosen(option),
            set: (on) => props.bind.set([...without(chosen, option), ...(on ? [option] : [])]),
          }}
        />
      ))}
      <Row>
        <Field
          label="Name"
          bind={fresh.bind("name")}
          suggestions={units.map((unit) => unit.name ?? unit.id)}
        />
        {props.attributes.map((name) => (
          <Field
            key={name}
            size="short"
            label={labelOf(name)}
            bind={member(fresh.bind("attributes"), name, "")}
          />
        ))}
        <Button onClick={add} disabled={typed === ""}>
          Add to the list
        </Button>
      </Row>
    </div>
  );
}
