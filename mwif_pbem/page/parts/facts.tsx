import type { Fact } from "api";
import { member } from "../core/kept";
import type { Bound } from "../core/kept";
import { capital, labelOf } from "../core/words";
import { Field } from "./controls";

export type Stated = Record<string, string>;

export function FactFields(props: { facts: Fact[]; bind: Bound<Stated> }) {
  return (
    <>
      {props.facts.map((fact) => (
        <Field
          key={fact.name}
          label={labelOf(fact.name)}
          hint={capital(fact.about)}
          suggestions={fact.usual}
          bind={member(props.bind, fact.name, "")}
        />
      ))}
    </>
  );
}
