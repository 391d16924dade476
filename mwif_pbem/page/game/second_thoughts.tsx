// Taking a finished phase back, marking a roll as void, and leaving phases to teammates.

import { useGame } from "../core/game";
import { holding, useFields } from "../core/kept";
import { tell } from "../core/task";
import { Button, Check, Field, Form, More, Select, Sure } from "../parts/controls";

export function Reopen() {
  const game = useGame();
  if (!game.status.can_reopen) return null;
  return (
    <More title="I finished too soon">
      <Sure
        label="Reopen my last phase"
        question="Its rolls stand, and so do the moves before them. The others see that you have reopened it."
        task={() => game.act("reopen", {})}
      />
    </More>
  );
}

export function VoidRoll() {
  const game = useGame();
  const form = useFields(game.phaseKey("void"), { roll: "", message: "" });
  const rolls = game.draft.flatMap(({ code, thrown, rolls: [serial], flags }) =>
    code === "Roll" && thrown && !flags.some(({ kind }) => kind === "voided")
      ? [[String(serial), `${thrown.label}: ${thrown.result}`] as const]
      : [],
  );
  const roll = rolls.find(([serial]) => serial === form.values.roll) ?? rolls.at(-1);
  if (!roll) return null;
  const mark = async () => {
    await game.act("void_roll", { roll: Number(roll[0]), message: form.values.message });
    form.clear();
  };
  return (
    <More title="I have mistyped a roll">
      <Form task={mark}>
        <p>It stays on record with your reason, for all to see. It gets no new dice.</p>
        <Select
          label="Which roll"
          options={rolls}
          bind={{ ...form.bind("roll"), value: roll[0] }}
        />
        <Field label="What went wrong" size="wide" required bind={form.bind("message")} />
        <Button>Mark it as void</Button>
      </Form>
    </More>
  );
}

export function SitOut() {
  const game = useGame();
  const { can_sit_out: offered, sits_out: phases } = game.phase;
  const form = useFields(game.key(`sit-out/${phases.join()}`), { phases, always: false });
  if (game.status.status !== "playing" || game.teammates.length === 0 || offered.length === 0)
    return null;
  const save = async () => {
    await game.act("sit_out", form.values);
    form.clear();
    tell("That counts from each phase's next start.");
  };
  return (
    <More title="Phases in which I have nothing to do">
      <Form task={save}>
        <p>The game then does not wait for you, as long as a teammate plays the phase.</p>
        {offered.map((name) => (
          <Check key={name} label={name} bind={holding(form.bind("phases"), name)} />
        ))}
        <Check label="In every turn" hint="Otherwise only in this one" bind={form.bind("always")} />
        <Button>Leave these to my teammates</Button>
      </Form>
    </More>
  );
}
