import type { Listing, Notice } from "api";
import { useState } from "preact/hooks";
import { keep, useFields, useKept } from "../core/kept";
import { call, desk, read, uploadText } from "../core/link";
import type { Params, Result } from "../core/link";
import { clearOutcome, evenIfFailed } from "../core/task";
import { counted, inWords } from "../core/words";
import { Button, Field, Form, List, More, Panel, Row, Table } from "../parts/controls";
import { DropZone } from "../parts/files";
import { Prose } from "../parts/prose";
import { enter } from "./my_games";
import { knownServers, ServerFields } from "./server_fields";

interface Offer {
  request: Params<"terms">;
  terms: Result<"terms">;
  notices: Notice[];
  /** A second try goes into the same folder, and so finishes the first. */
  into: string;
}

export async function lookAtTerms(request: Params<"terms">): Promise<void> {
  const notices: Notice[] = [];
  const terms = await call("read", "terms", request, (news) => notices.push(...news.notices));
  const had = desk.value?.cards.find((card) => card.status?.game === terms.game);
  const into = had?.folder ?? (await read("place_for", { name: terms.name })).folder;
  keep("offer", { request, terms, notices, into } satisfies Offer);
}

/** An email's source is read as a file, since its text can be encoded. */
async function lookAtPasted(text: string): Promise<void> {
  const isSource = /^[ \t>]*content-type:\s*multipart\//im.test(text);
  await lookAtTerms({ from: isSource ? await uploadText("The pasted email", text) : text });
}

/** One file, or the folder that holds the app's copies of several. */
function allOf([first = "", ...others]: string[]): string {
  return others.length === 0 ? first : first.slice(0, first.lastIndexOf("/"));
}

function turnDown(): void {
  keep("offer", undefined);
  clearOutcome();
}

function Terms({ offer }: { offer: Offer }) {
  const { terms, request } = offer;
  const name = useKept("join-name", "");
  const atTable = request.game !== undefined;
  const agree = async () => {
    const more = {
      into: offer.into,
      confirm: "unasked",
      game: terms.game,
      name: atTable ? name.value : "",
    };
    // Its notices are the terms that the player has just read.
    const seated = await evenIfFailed(call("act", "join", { ...request, ...more }));
    for (const key of ["offer", "join"]) keep(key, undefined);
    await enter(seated.folder);
  };
  return (
    <Panel title={terms.name}>
      <p>
        {terms.founder} has set up a game of <b>{terms.rules}</b>
        {terms.scenario && terms.scenario !== terms.rules && `, ${terms.scenario}`}. It starts in{" "}
        {terms.start}, and lasts at most {counted(terms.turns, "turn")}.
        {terms.options.length > 0 && ` Optional rules: ${terms.options.join(", ")}.`}
      </p>
      <Table
        label="The players"
        heads={["Player", "Plays"]}
        rows={terms.seats.map((seat) => [
          seat.yours ? <b>You{seat.name && `, as ${seat.name}`}</b> : (seat.name ?? "An open seat"),
          inWords(seat.powers) || "what the bids decide",
        ])}
      />
      <List
        items={[
          `The dice server is ${terms.server}. ${terms.delivery === "server" ? "It carries your turns too." : "The players send their own emails."}`,
          `If a change is proposed and you stay silent for ${counted(terms.notice_days, "day")}, that counts as your consent.`,
          ...offer.notices
            .filter(({ code }) => code !== "upgrade-needed")
            .map((notice) => <Prose key={notice.code} text={notice.message} />),
        ]}
      />
      <Form task={agree}>
        {atTable && (
          <Field
            label="Your name in this game"
            hint="Only if it is not your usual one"
            bind={name}
          />
        )}
        <Row>
          <Button look="main">{request.watch ? "Agree and watch" : "Agree and join"}</Button>
          <Button onClick={turnDown}>Not now</Button>
        </Row>
      </Form>
    </Panel>
  );
}

function OpenTables() {
  const form = useFields("tables", { server: knownServers()[0] ?? "", allow_http: false });
  const [list, setList] = useState<Result<"games"> & { page: number }>();
  const look = async (page: number) =>
    setList({ ...(await read("games", { ...form.values, page })), page });
  const offers = (game: Listing) => {
    const at = { from: form.values.server, allow_http: form.values.allow_http, game: game.game };
    return (
      <Row>
        {game.open.map(({ seat, powers }) => (
          <Button key={seat} task={() => lookAtTerms({ ...at, seat })}>
            Play {powers ? inWords(powers) : "a seat"}
          </Button>
        ))}
        {game.room_to_watch > 0 && (
          <Button task={() => lookAtTerms({ ...at, watch: true })}>Watch</Button>
        )}
      </Row>
    );
  };
  return (
    <>
      <Form task={() => look(1)}>
        <ServerFields url={form.bind("server")} allowHttp={form.bind("allow_http")} />
        <Button>Show its tables</Button>
      </Form>
      {list?.games.length === 0 && <p>That server lists no public games.</p>}
      {list?.games.map((game) => (
        <div key={game.game} class="item">
          <b>{game.name}</b>
          <p class="dim">
            {game.rules} · {game.moment} · {inWords(game.players.map((player) => player.name))}
          </p>
          {offers(game)}
        </div>
      ))}
      <Row>
        {list && list.page > 1 && <Button task={() => look(list.page - 1)}>Earlier page</Button>}
        {list?.more && <Button task={() => look(list.page + 1)}>More tables</Button>}
      </Row>
    </>
  );
}

export function Join() {
  const code = useKept("join", "");
  const offer = useKept<Offer | undefined>("offer", undefined).value;
  return (
    <div class="narrow">
      <h1>Join a game</h1>
      {offer ? (
        <Terms offer={offer} />
      ) : (
        <>
          <Panel title="With an invitation">
            <Form task={() => lookAtPasted(code.value)}>
              <Field
                label="Paste its code"
                hint="It starts with mwif1. Other words around it do no harm. The email's whole source works too."
                rows={3}
                required
                bind={code}
              />
              <Button look="main">Show me the game</Button>
            </Form>
            <DropZone
              label="Choose an invitation that came as a file"
              several
              task={(files) => lookAtTerms({ from: allOf(files) })}
            >
              . If you take over a game that came in several emails, choose them all.
            </DropZone>
            {desk.value?.player?.has_password && (
              <Button task={() => lookAtTerms({})}>Look for one in my mailbox</Button>
            )}
          </Panel>
          <More title="Look for an open table">
            <OpenTables />
          </More>
        </>
      )}
    </div>
  );
}
