import type { Check as Finding, Settings } from "api";
import { read } from "../core/link";
import { orItsResult } from "../core/task";
import { Button, List, useBound } from "./controls";
import { Prose } from "./prose";

/** Tests the settings, and with a game's folder its dice server too. */
export function Checkup(props: {
  label: string;
  place?: Settings;
  before?: () => Promise<unknown>;
}) {
  const checks = useBound<Finding[]>([]);
  const marks = { ok: "Works", off: "Not in use", failed: "Fails" };
  const test = async () => {
    await props.before?.();
    const found = await orItsResult(read("doctor", props.place ?? {}));
    checks.set(
      found.checks.filter(({ part }) => props.place ?? ["smtp", "mailbox"].includes(part)),
    );
  };
  return (
    <>
      <Button task={test}>{props.label}</Button>
      <List
        items={checks.value.map(({ part, result, finding, remedy }) => (
          <span key={part} class={result === "failed" ? "flag" : ""}>
            <b>{marks[result]}.</b> <Prose text={finding} />{" "}
            {result === "failed" && <Prose text={remedy} />}
          </span>
        ))}
      />
    </>
  );
}
