// What is to be sent, whether it has left, and who has it.

import type { Email } from "api";
import { useGame } from "../core/game";
import { useFields } from "../core/kept";
import { desk } from "../core/link";
import type { Params } from "../core/link";
import { tell, useLoad } from "../core/task";
import { counted, dateOf, inWords } from "../core/words";
import { Button, List, More, Panel, Row, Select, Table } from "../parts/controls";
import { DropZone, ShowFolder } from "../parts/files";
import { wordsOf } from "../parts/lines";
import { Await } from "../parts/prose";
import { receive } from "../screens/check";

/** In short, for the game's first screen. */
export function Delivery() {
  const game = useGame();
  const { unsent, carried } = game.status;
  const newest = carried.at(-1);
  if (unsent.length > 0) {
    return (
      <p class="flag">
        {counted(unsent.length, "email of yours has", "emails of yours have")} not left yet.{" "}
        <a href={game.address("emails")}>See why</a>
      </p>
    );
  }
  if (!newest) return null;
  return (
    <p>
      ✓ Your email left on {dateOf(newest.time)}.{" "}
      {newest.collected.length > 0 && `It has reached ${inWords(newest.collected)}. `}
      {newest.awaited.length > 0 && `It waits for ${inWords(newest.awaited)} to collect it.`}
    </p>
  );
}

function Unsent({ email }: { email: Email }) {
  return (
    <div class="item">
      <b>{email.subject}</b>
      <p>To {inWords(email.to)}</p>
      {email.problem && <p class="flag">It has not left: {email.problem}</p>}
      <ShowFolder path={email.attachment} label="Show its file" />
    </div>
  );
}

function SendAgain() {
  const game = useGame();
  const form = useFields(game.key("resend"), { to: game.others[0]?.name ?? "" });
  const past = useLoad(() => game.read("past_emails", {}), [game.card.revision]);
  const resend = (params: Params<"resend">) => () =>
    game.act("resend", { to: [form.values.to], ...params });
  return (
    <>
      <Select
        label="To"
        options={[...game.others.map(({ name }) => name), ...game.status.spectators]}
        bind={form.bind("to")}
      />
      <Row>
        <Button task={resend({})}>Send all that they may lack</Button>
        <Button task={resend({ all: true })}>Send every email</Button>
        <Button task={resend({ briefing: true })}>Send the whole game as one</Button>
      </Row>
      <Await loaded={past}>
        {({ past: emails }) => (
          <Table
            label="Past emails"
            heads={["Email", "From", "May lack it", "Send"]}
            rows={emails
              .slice(-30)
              .reverse()
              .map(({ number, title, from, may_lack }) => [
                title,
                from,
                inWords(may_lack),
                <Button key={number} look="quiet" task={resend({ numbers: [number] })}>
                  Send again
                </Button>,
              ])}
          />
        )}
      </Await>
    </>
  );
}

export function Emails() {
  const game = useGame();
  const { status, draft } = game;
  const files = draft.filter((line) => line.code === "File");
  const fetch = (rescan: boolean) => async () => {
    const { received } = await game.act("fetch", { rescan, seen: undefined });
    tell(
      received.length === 0
        ? "Nothing new has come."
        : `${counted(received.length, "email")} came.`,
    );
  };
  return (
    <div class="columns">
      <Panel title="Going out">
        {status.my_move && (
          <>
            <h3>Your next email</h3>
            <p>
              It goes to {inWords([...game.others.map(({ name }) => name), ...status.spectators])}{" "}
              once you have finished and another player is to move. From this phase it has{" "}
              {counted(draft.length - files.length, "entry", "entries")} and{" "}
              {counted(files.length, "file")} so far.
            </p>
            <List items={files.map(wordsOf)} />
          </>
        )}
        {status.unsent.length > 0 && (
          <>
            <h3>Not left yet</h3>
            {status.unsent.map((email) => (
              <Unsent key={email.file} email={email} />
            ))}
            <p class="dim">You can also attach its file to any email of your own.</p>
            <Row>
              <Button look="main" task={() => game.act("send", {})}>
                Send now
              </Button>
              <Button task={() => game.act("mark_sent", {})}>I have sent it myself</Button>
            </Row>
          </>
        )}
        {status.carried.length > 0 && <h3>On the dice server</h3>}
        {status.carried.map((email, index) => (
          <div key={index} class="item">
            <b>{email.subject}</b>
            <p>
              Left {dateOf(email.time)}.{" "}
              {email.collected.length > 0 && `${inWords(email.collected)} collected it. `}
              {email.awaited.length > 0 && (
                <span class="dim">Not yet: {inWords(email.awaited)}.</span>
              )}
            </p>
          </div>
        ))}
        {!status.my_move && status.unsent.length + status.carried.length === 0 && (
          <p>Nothing of yours waits to be sent.</p>
        )}
        <More title="Someone lacks an email">
          <SendAgain />
        </More>
      </Panel>
      <Panel title="Coming in">
        <p>
          {status.delivery === "server"
            ? "The dice server carries this game's emails, and the app collects them by itself."
            : "In this game the players send their own emails. The app reads your mailbox, if you have set that up."}
        </p>
        {status.missing.length > 0 && <p class="flag">You lack {inWords(status.missing)}.</p>}
        <Row>
          <Button task={fetch(false)}>Look now</Button>
          <Button look="quiet" task={fetch(true)}>
            Look through all old mail again
          </Button>
          {status.delivery !== "server" && !desk.value?.player?.has_password && (
            <a href="#/settings">Set up my mail account</a>
          )}
        </Row>
        <DropZone
          label="Take in a saved email"
          several
          task={(paths) => receive(game.card, paths)}
        />
      </Panel>
    </div>
  );
}
