// A game's first screen: what has happened, and what to do now.

import { mostRecentLines, useGame } from "../core/game";
import { nameOf } from "../core/link";
import { inWords, timeSince } from "../core/words";
import { Button, Copy, List, More, Panel, Sure } from "../parts/controls";
import { GameFile } from "../parts/files";
import { Chapters, FlagText, wordsOf } from "../parts/lines";
import { Prose } from "../parts/prose";
import { whoIsDue } from "../screens/my_games";
import { Draft } from "./draft";
import { Delivery } from "./emails";
import { NextMove } from "./next_move";
import { LiveQuestions } from "./questions";
import { Reopen, SitOut } from "./second_thoughts";
import { Skirmish } from "./skirmish";
import { Checklist } from "./steps";

const mostFlagsListed = 10;
/** These have a place of their own on the screen. */
const shownElsewhere = ["seats-open", "can-start", "audit-open"];

function Recap() {
  const game = useGame();
  const lines = game.recent.filter((line) => line.source === "log" || line.source === "sealed");
  const theirs = lines.filter((line) => line.player !== game.me?.name);
  const flags = theirs.flatMap((line) => line.flags.map((flag) => ({ line, flag })));
  flags.sort((a, b) => Number(b.flag.grave) - Number(a.flag.grave));
  const history = <a href={game.address("history")}>History</a>;
  return (
    <Panel
      title={game.status.my_move && theirs.length > 0 ? "Since you last moved" : "The latest moves"}
      class="recap"
    >
      {flags.length > 0 && (
        <div class="flags">
          <h3>Worth a look</h3>
          {flags.slice(0, mostFlagsListed).map(({ line, flag }, index) => (
            <FlagText
              key={index}
              flag={{
                ...flag,
                message: `“${line.thrown?.label ?? wordsOf(line)}”: ${flag.message}`,
              }}
            />
          ))}
          {flags.length > mostFlagsListed && (
            <a href={game.address("history?flagged=true")}>All {flags.length} flags</a>
          )}
        </div>
      )}
      {game.recent.length === mostRecentLines && <p>Earlier moves are under {history}.</p>}
      {lines.length === 0 && <p class="dim">Nobody has moved yet.</p>}
      <Chapters lines={lines} brief />
    </Panel>
  );
}

function Invitations() {
  const game = useGame();
  const { status } = game;
  return (
    <>
      {status.invitations.length > 0 && (
        <p>
          Send each player their own invitation, by email or chat. Whoever has one can take that
          seat.
        </p>
      )}
      {status.invitations.map(({ seat, name, code }) => (
        <div key={seat} class="item">
          <h3>For {name}</h3>
          <pre>{code}</pre>
          <Copy
            label={`Copy ${name}'s invitation`}
            text={`Come and play ${status.name}. ${status.server} says where to get the app. In it, choose "Join a game" and paste this:\n\n${code}\n`}
          />
        </div>
      ))}
      {status.open_seats.length > 0 && (
        <p>
          Anyone can take an open seat: in the app they look for an open table at {status.server}.
        </p>
      )}
      {status.notices.some(({ code }) => code === "can-start") && (
        <Sure
          label="Start without them"
          question="The open seats then close for good."
          task={() => game.act("start", {})}
        />
      )}
    </>
  );
}

function Waiting() {
  const game = useGame();
  const { status } = game;
  if (status.status === "awaiting") return <Invitations />;
  if (status.status === "finished") {
    return (
      <>
        <p>
          <Prose text={status.summary} />
        </p>
        <a class="button main" href={game.address("history/audit")}>
          Audit the game
        </a>
      </>
    );
  }
  return (
    <>
      <p>
        The phase is {status.phase_name}. The last thing happened {timeSince(status.since)} ago.
        This page changes by itself when a move comes.
      </p>
      <Delivery />
      <Button task={() => game.act("fetch", { seen: undefined })}>Look for moves now</Button>
    </>
  );
}

function NewestSaves() {
  const { status, draft } = useGame();
  const { saves, forked } = status;
  if (saves.length === 0 || draft.some((line) => line.code === "File")) return null;
  return (
    <>
      <h3>{saves.length > 1 ? "The newest files" : "The newest file"}</h3>
      {forked && (
        <p class="flag">
          Several players saved at once: {inWords(saves.map(nameOf))}. One of you must merge them in
          VASSAL.
        </p>
      )}
      {saves.map((path) => (
        <GameFile key={path} path={path} />
      ))}
    </>
  );
}

function Now() {
  const game = useGame();
  const { status } = game;
  const playing = status.my_move && !status.paused;
  const onlyChoice =
    game.phase.choosing !== "optional" &&
    game.draft.length === 0 &&
    game.phase.steps.filter((step) => !step.unlisted).length < 2;
  const work = (
    <>
      <Checklist />
      {!game.phase.bare && !status.bids && <Draft />}
    </>
  );
  const flagged = game.recent.some(
    (line) =>
      line.source === "log" &&
      line.player !== game.me?.name &&
      line.flags.some(({ grave }) => grave),
  );
  const notices = status.notices.filter(
    ({ code }) => !shownElsewhere.includes(code) && !(code === "contested" && status.refereed),
  );
  return (
    <Panel
      title={playing ? `Now: ${status.phase_name}` : whoIsDue({ ...game.card, status }, status)}
      class="now"
    >
      <List
        items={notices.map(({ code, message }) => (
          <Prose key={code} text={message} />
        ))}
      />
      {status.missing.length > 0 && <p>You lack {inWords(status.missing)}.</p>}
      {playing && flagged && (
        <p class="flag grave">
          Look at what is flagged under “Since you last moved” before you play on.
        </p>
      )}
      <LiveQuestions />
      {playing && status.reminder && <p>{status.reminder}</p>}
      {playing && !status.refereed && <NewestSaves />}
      {playing &&
        !status.refereed &&
        (onlyChoice
          ? !game.phase.bare && <More title="First add a move, a file or a roll">{work}</More>
          : work)}
      {playing || status.moves[0]?.method === "fetch" ? <NextMove /> : <Waiting />}
      <Reopen />
      <SitOut />
    </Panel>
  );
}

export function TableScreen() {
  const game = useGame();
  if (game.status.refereed && game.status.status !== "awaiting") {
    return (
      <>
        <Skirmish>
          <Now />
        </Skirmish>
        <Recap />
      </>
    );
  }
  return (
    <div class="columns">
      <Now />
      {game.status.status !== "awaiting" && <Recap />}
    </div>
  );
}
