// Games that the app does not list yet: in a folder, on a dice server, or in saved emails.

import type { Listing } from "api";
import { useState } from "preact/hooks";
import { useFields, useKept } from "../core/kept";
import { desk, read } from "../core/link";
import type { Params } from "../core/link";
import { act, evenIfFailed, offerNoSecondTry, tell } from "../core/task";
import { counted } from "../core/words";
import { Button, Field, Form, Panel } from "../parts/controls";
import { DropZone, PathField } from "../parts/files";
import { enter } from "./my_games";
import { knownServers, ServerFields } from "./server_fields";

async function rebuild(name: string, request: Omit<Params<"rebuild">, "into">): Promise<void> {
  const { folder } = await read("place_for", { name });
  // The game is back also where the dice server is dead, or one of the emails is bad.
  const rebuilt = await evenIfFailed(act("rebuild", { ...request, into: folder }));
  offerNoSecondTry(); // It would make a second folder.
  const absent = rebuilt.absent_attachments;
  tell("The game is back. Your plan, and moves that no roll had made final, were in no email.");
  if (absent.length > 0)
    tell(`It lacks ${counted(absent.length, "attached file")}. Their emails bring them back.`);
  await enter(folder);
}

function FromServer() {
  const form = useFields("recover", { server: knownServers()[0] ?? "", allow_http: false });
  const [games, setGames] = useState<Listing[]>();
  const look = async () => {
    const all: Listing[] = [];
    for (let page = 1, more = true; more && page <= 25; ++page) {
      const list = await read("games", { ...form.values, mine: true, page });
      all.push(...list.games);
      more = list.more;
    }
    setGames(all);
  };
  return (
    <Panel title="From the dice server">
      <Form task={look}>
        <ServerFields url={form.bind("server")} allowHttp={form.bind("allow_http")} />
        <Button>Show my games there</Button>
      </Form>
      {games?.length === 0 && <p>It has no game of this identity's.</p>}
      {games?.map((game) => (
        <div key={game.game} class="item row">
          <span>
            <b>{game.name}</b> <span class="dim">{game.moment}</span>
          </span>
          <Button task={() => rebuild(game.name, { ...form.values, game: game.game })}>
            Get it back
          </Button>
        </div>
      ))}
    </Panel>
  );
}

export function Recover() {
  const folder = useKept("add-folder", "");
  const game = useKept("recover-name", "");
  return (
    <div class="narrow">
      <h1>Add a game, or get one back</h1>
      <Panel title="From a folder on this computer">
        <Form task={() => enter(folder.value.trim()).then(() => folder.set(""))}>
          <PathField label="The game's folder" bind={folder} />
          <div>
            <Button>Add this game</Button>
          </div>
        </Form>
      </Panel>
      <FromServer />
      <Panel title="From your emails">
        <Field
          label="The game's name"
          hint="Needed only if the emails are from several games"
          bind={game}
        />
        <DropZone
          label="Choose the saved emails"
          several
          task={(files) => rebuild(game.value, { files, game: game.value })}
        />
        {desk.value?.player?.has_password && (
          <Button task={() => rebuild(game.value, { game: game.value })}>Read my mailbox</Button>
        )}
      </Panel>
    </div>
  );
}
