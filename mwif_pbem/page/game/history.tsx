import type { ComponentChildren } from "preact";
import { useGame } from "../core/game";
import { useKept } from "../core/kept";
import { download, read } from "../core/link";
import type { Result } from "../core/link";
import { route } from "../core/route";
import { useShared } from "../core/shared";
import { tell, useLoad } from "../core/task";
import { counted, dateOf, inWords } from "../core/words";
import { Button, Field, Form, List, Panel, Row, Table, Tabs, useBound } from "../parts/controls";
import { DropZone, ShowFolder } from "../parts/files";
import { Chat } from "../parts/lines";
import { Await } from "../parts/prose";
import { Audit } from "./audit";
import { BoardScreen, Replay } from "./board";
import { Log } from "./log";
import { Plan } from "./plan";

function NamedSaves() {
  const game = useGame();
  const name = useKept(game.key("save-name"), "");
  const changes = useBound<string[] | undefined>(undefined);
  const catchUp = async (save: string) =>
    changes.set(
      (await game.act("catch_up", { name: save })).steps?.flatMap((step) => step.changes) ?? [],
    );
  return (
    <Panel title="Bookmarks">
      <p>
        When you pack up your table, set a bookmark. Later it lists every change that brings the
        table up to date.
      </p>
      <Await loaded={useLoad(() => game.read("saves", {}), [game.card.revision])}>
        {({ saves }) =>
          saves.map((save) => (
            <div key={save.name} class="item row">
              <span>
                <b>{save.name}</b>{" "}
                <span class="dim">
                  {dateOf(save.made)}, {counted(save.behind ?? 0, "entry", "entries")} behind
                </span>
              </span>
              <Button task={() => catchUp(save.name)}>Catch up</Button>
              <Button look="quiet" task={() => game.act("forget_save", { name: save.name })}>
                Forget it
              </Button>
            </div>
          ))
        }
      </Await>
      {changes.value &&
        (changes.value.length > 0 ? (
          <List items={changes.value} />
        ) : (
          <p>No piece has changed since.</p>
        ))}
      <Form task={() => game.act("save", { name: name.value }).then(() => name.set(""))}>
        <Field label="Its name" required bind={name} />
        <Button>Set a bookmark here</Button>
      </Form>
    </Panel>
  );
}

function Undone() {
  const game = useGame();
  const lists = useLoad(
    () => Promise.all([game.read("rewound", {}), game.read("set_aside", {})]),
    [game.card.revision],
  );
  const titles = ["Moves that a rewind took back", "Drafts of yours that were overtaken"];
  return (
    <Await loaded={lists}>
      {(both) =>
        both.map(({ entries }, index) => (
          <Panel key={index} title={titles[index] ?? ""}>
            {entries.length > 0 ? <pre>{entries.join("\n")}</pre> : <p>There are none.</p>}
          </Panel>
        ))
      }
    </Await>
  );
}

function Files() {
  const game = useGame();
  const viewed = useBound<Result<"view"> | undefined>(undefined);
  const save = (name: string, param: "html" | "csv" | "evidence_file") => () =>
    download(name, (path) => game.read("export_game", { [param]: path }));
  const compact = async () => {
    const { freed } = await game.read("compact", {});
    tell(`That has freed ${(freed / 1e6).toFixed(1)} MB.`);
  };
  const bringBack = async () => {
    const { files } = await game.read("bring_back", {});
    tell(`The game's folder now has ${counted(files.length, "attached file")}.`);
  };
  return (
    <>
      <Panel title="Take the game with you">
        <Row>
          <Button look="main" task={save("report.html", "html")}>
            Save the after-action report
          </Button>
          <Button task={save("log.csv", "csv")}>Save the log as a spreadsheet</Button>
          <Button task={save("evidence.mwif", "evidence_file")}>
            Save the evidence for an umpire
          </Button>
        </Row>
        <ShowFolder path={game.card.folder} label="Show the game's folder" />
      </Panel>
      <Panel title="Disk space">
        <p>
          The game's folder has copies of old saves and emails. You lose nothing without them: an
          old save comes back when you open it.
        </p>
        <Row>
          <Button task={compact}>Free up space</Button>
          <Button look="quiet" task={bringBack}>
            Write all old files out again
          </Button>
        </Row>
      </Panel>
      <Panel title="Read a VASSAL log">
        <DropZone
          label="Choose a log"
          task={async ([file = ""]) => viewed.set(await read("view", { file }))}
        />
        {viewed.value && (
          <>
            <p>
              {viewed.value.module} {viewed.value.module_version}:{" "}
              {counted(viewed.value.steps.length, "step")}
            </p>
            <Chat steps={viewed.value.steps} />
          </>
        )}
      </Panel>
    </>
  );
}

function Rules() {
  const game = useGame();
  const { status } = game;
  return (
    <>
      <Panel title="The players">
        <Table
          label="The players"
          heads={["Player", "Plays", "Address"]}
          rows={status.players.map(({ name, powers, email, role, joined }) => [
            `${name}${joined ? (role === "active" ? "" : ` (${role})`) : " (not joined)"}`,
            inWords(powers),
            email,
          ])}
        />
        {status.spectators.length > 0 && <p>Watching: {inWords(status.spectators)}.</p>}
        <p>
          Compare this fingerprint once, by phone or chat: <b>{status.roster}</b>. If all of you
          have the same, every seat is held by the right person.
        </p>
        {/^https?:\/\//.test(status.page) && (
          <a href={status.page} target="_blank" rel="noreferrer">
            The game's page on its dice server
          </a>
        )}
      </Panel>
      <Panel title="The sequence of play">
        <Await loaded={useLoad(() => game.read("show_rules", {}), [game.card.id])}>
          {({ summary, outline }) => <pre>{[summary, ...outline].join("\n")}</pre>}
        </Await>
      </Panel>
    </>
  );
}

const views: [place: string, title: string, view: () => ComponentChildren][] = [
  ["", "Log", () => <Log />],
  ["board", "Board", () => <BoardScreen />],
  ["replay", "Replay", () => <Replay />],
  ["plan", "My plan", () => <Plan />],
  ["audit", "Dice and audit", () => <Audit />],
  ["files", "Report and files", () => <Files />],
  ["saves", "Bookmarks", () => <NamedSaves />],
  ["undone", "Taken back", () => <Undone />],
  ["rules", "Players and rules", () => <Rules />],
];

export function History() {
  const game = useGame();
  const wanted = useShared(route).parts[3] ?? "";
  const address = (place: string) => game.address(`history${place && "/"}${place}`);
  return (
    <div class="with-menu">
      <Tabs
        label="History"
        current={address(wanted)}
        tabs={views.map(([place, title]) => [address(place), title])}
      />
      <div>{views.find(([place]) => place === wanted)?.[2]()}</div>
    </div>
  );
}
