// The player's moves in this phase: files from VASSAL, and typed entries.

import type { NewSave } from "api";
import { useEffect, useState } from "preact/hooks";
import { useGame } from "../core/game";
import { useFields } from "../core/kept";
import { nameOf, read } from "../core/link";
import type { Result } from "../core/link";
import { act, tell } from "../core/task";
import { counted, dateOf } from "../core/words";
import { Button, Check, More, Row, Select } from "../parts/controls";
import { EntryForm } from "../parts/entry_form";
import { Chooser, DropZone, ShowFolder } from "../parts/files";
import { unattached } from "../parts/final";
import { FoldedEntries } from "../parts/lines";
import { Banner } from "../parts/prose";
import { VoidRoll } from "./second_thoughts";

export const secrecy = [
  ["", "Everyone"],
  ["side", "My side only"],
  ["me", "Only me"],
] as const;
export type Secrecy = (typeof secrecy)[number][0];

function useNewSaves(): Result<"new_saves"> | undefined {
  const { card } = useGame();
  const [saves, setSaves] = useState<Result<"new_saves">>();
  useEffect(() => {
    let wanted = true;
    const look = () => {
      if (document.hidden) return;
      read("new_saves", { game: card.id }).then(
        (found) => wanted && setSaves(found),
        () => undefined,
      );
    };
    look();
    const timer = setInterval(look, 1500);
    return () => {
      wanted = false;
      clearInterval(timer);
    };
  }, [card.id, card.revision]);
  return saves;
}

function useDrafting() {
  const game = useGame();
  const how = useFields(game.phaseKey("how"), {
    secret: "" as Secrecy,
    as_is: false,
    together: false,
    all: false,
  });
  const secret = how.values.secret || null;
  return {
    how,
    secret,
    attach: (files: string[]) => game.act("attach", { files, secret, as_is: how.values.as_is }),
  };
}

/** Offers what the player has saved in VASSAL, and takes what they drop. */
export function Attach() {
  const saves = useNewSaves();
  const [passed, setPassed] = useState<NewSave[]>([]);
  const { attach, secret } = useDrafting();
  const pass = async (save: NewSave) => {
    await act("pass_save", { path: save.file, changed: save.changed });
    setPassed((before) => [...before, save]);
  };
  const offered =
    saves?.files.filter(
      (save) => !passed.some(({ file, changed }) => file === save.file && changed === save.changed),
    ) ?? [];
  const attachDropped = async (paths: string[]) => {
    await attach(paths);
    for (const save of offered) if (paths.map(nameOf).includes(nameOf(save.file))) await pass(save);
  };
  const names = offered.map(({ file }) => nameOf(file));
  useEffect(() => {
    unattached.set(names);
    return () => unattached.set([]);
  }, [names.join()]);
  return (
    <>
      {offered.map((save) => (
        <Banner key={save.file} tone="good">
          <p>
            You have saved <b>{nameOf(save.file)}</b>{" "}
            <span class="dim">({dateOf(save.changed)})</span>.
          </p>
          <Row>
            <Button look="main" task={() => attach([save.file]).then(() => pass(save))}>
              Attach it
            </Button>
            <Button task={() => pass(save)}>Not this one</Button>
          </Row>
        </Banner>
      ))}
      {secret && <p class="flag">What you add now is kept secret.</p>}
      <DropZone label="Attach a log or save" several task={attachDropped}>
        {saves && (
          <>
            , or save it in <ShowFolder path={saves.folder} label="your saves folder" />
          </>
        )}
      </DropZone>
    </>
  );
}

export function Draft() {
  const game = useGame();
  const { how, secret } = useDrafting();
  const { together, all } = how.values;
  const importLog = async ([file]: string[]) => {
    const { entries, skipped } = await game.act("add", { file, together, all, secret });
    tell(
      `Added ${counted(entries.length, "entry", "entries")}.${skipped ? ` The log had ${skipped} more already.` : ""}`,
    );
  };
  const { draft, loose } = game;
  if (draft.length === 0 && !game.status.takes_moves) return null;
  return (
    <>
      <h3>Your moves</h3>
      <FoldedEntries lines={draft} />
      {loose.length > 0 && <Button task={() => game.act("undo", {})}>Undo the last</Button>}
      <Attach />
      <More title="Type a move or a note">
        <EntryForm
          name="entry"
          verb="Add to my moves"
          task={(entries) => game.act("add", { entries, together, secret })}
        />
        <More title="Secrecy, and log files">
          <Select label="Who can read what I add" options={secrecy} bind={how.bind("secret")} />
          <Check label="Several entries count as one move" bind={how.bind("together")} />
          <Check label="Send large VASSAL files as they are, not packed" bind={how.bind("as_is")} />
          <Check
            label="From a log file, also add what the game's log has already"
            bind={how.bind("all")}
          />
          <Chooser label="Add the entries of a log file" task={importLog} />
        </More>
      </More>
      <VoidRoll />
    </>
  );
}
