import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { placeOf } from "../core/game";
import type { Bound } from "../core/kept";
import { desk, nameOf, read, upload } from "../core/link";
import { mention, run, useLoad } from "../core/task";
import { Button, Field, Row } from "./controls";
import { Await } from "./prose";

interface ChooserProps {
  label: string;
  /** It is given the paths of the app's copies. */
  task: (paths: string[]) => Promise<unknown>;
  several?: boolean;
}

function take(props: ChooserProps, list: FileList | null | undefined): void {
  const files = [...(list ?? [])].slice(0, props.several ? undefined : 1);
  if (files.length > 0) run(async () => props.task(await upload(files)));
}

export function Chooser(props: ChooserProps) {
  return (
    <label class="button">
      {props.label}
      <input
        type="file"
        class="unseen"
        multiple={props.several}
        onChange={({ currentTarget }) => {
          take(props, currentTarget.files);
          currentTarget.value = "";
        }}
      />
    </label>
  );
}

/** Also takes what is dropped anywhere on the page, so a screen has at most one. */
export function DropZone(props: ChooserProps & { children?: ComponentChildren }) {
  useEffect(() => {
    const drop = (event: DragEvent) => take(props, event.dataTransfer?.files);
    addEventListener("drop", drop);
    return () => removeEventListener("drop", drop);
  });
  return (
    <div class="drop">
      <Chooser {...props} /> <span class="dim">or drop it on this page{props.children}</span>
    </div>
  );
}

/** Files that a form will use later. */
export function FileField(props: { label: string; bind: Bound<string[]>; several?: boolean }) {
  const { value, set } = props.bind;
  const add = (paths: string[]) =>
    Promise.resolve(set(props.several ? [...value, ...paths] : paths));
  return (
    <Row>
      <Chooser label={props.label} several={props.several} task={add} />
      {value.map((path) => (
        <Button
          key={path}
          look="quiet"
          label={`Remove ${nameOf(path)}`}
          onClick={() => set(value.filter((each) => each !== path))}
        >
          {nameOf(path)} ✕
        </Button>
      ))}
    </Row>
  );
}

/** A path on this computer, which a browser's own dialog would not tell. */
export function PathField(props: {
  label: string;
  hint?: string;
  bind: Bound<string>;
  file?: boolean;
}) {
  const [place, setPlace] = useState<string>();
  const choose = (path: string) => {
    props.bind.set(path);
    setPlace(undefined);
  };
  return (
    <>
      <Row>
        <Field {...props} size="wide" verbatim />
      </Row>
      {place === undefined ? (
        <Button look="quiet" label={`Browse for ${props.label}`} onClick={() => setPlace("")}>
          Browse…
        </Button>
      ) : (
        <Browser place={place} open={setPlace} choose={choose} file={props.file} />
      )}
    </>
  );
}

function Browser(props: {
  place: string;
  open: (path: string | undefined) => void;
  choose: (path: string) => void;
  file?: boolean;
}) {
  const listing = useLoad(() => read("browse", { path: props.place }), [props.place]);
  return (
    <div class="browser">
      <Await loaded={listing}>
        {({ folder, parent, folders, files, is_game }) => {
          const inside = (name: string) =>
            `${folder.replace(/[/\\]$/, "")}${folder.startsWith("/") ? "/" : "\\"}${name}`;
          return (
            <>
              <p>
                <b>{folder}</b> {is_game && "holds a game."}
              </p>
              <div class="names">
                <Button look="quiet" onClick={() => props.open(parent)}>
                  ↑ Up
                </Button>
                {folders.map((name) => (
                  <Button key={name} look="quiet" onClick={() => props.open(inside(name))}>
                    {name}/
                  </Button>
                ))}
                {(props.file ? files : []).map((name) => (
                  <Button key={name} look="quiet" onClick={() => props.choose(inside(name))}>
                    {name}
                  </Button>
                ))}
              </div>
              {!props.file && <Button onClick={() => props.choose(folder)}>Use this folder</Button>}
            </>
          );
        }}
      </Await>{" "}
      <Button onClick={() => props.open(undefined)}>Cancel</Button>
    </div>
  );
}

/** An old attachment may have been deleted to free the disk. */
async function inPlace(path: string): Promise<{ path: string }> {
  const folder = /^(.*)[/\\]attachments[/\\][^/\\]+$/.exec(path)?.[1];
  const card = desk.value?.cards.find((each) => each.folder === folder);
  if (card) await read("bring_back", { ...placeOf(card), name: nameOf(path) });
  return { path };
}

export function ShowFolder(props: { path: string; label?: string }) {
  return (
    <Button look="quiet" task={async () => read("show_folder", await inPlace(props.path))}>
      {props.label ?? "Show in its folder"}
    </Button>
  );
}

/** A file that has come with a turn or a message. Only VASSAL's are ever opened. */
export function GameFile(props: { path: string }) {
  const open = async () => {
    await read("open_in_vassal", await inPlace(props.path));
    mention("VASSAL is starting.");
  };
  return (
    <div class="row file">
      <span>{nameOf(props.path).replace(/^\d{5,}-\d+-/, "")}</span>
      {/\.(vlog|vsav)$/i.test(props.path) && <Button task={open}>Open in VASSAL</Button>}
      <ShowFolder path={props.path} />
    </div>
  );
}
