import type { Card, Desk, Status } from "api";
import { meIn, momentOf, needsMe, sideClass } from "../core/game";
import { nameOf, refreshDesk } from "../core/link";
import { gameAddress, go } from "../core/route";
import { act } from "../core/task";
import { inWords, timeSince } from "../core/words";
import { Button, Count, More, Panel, Row } from "../parts/controls";
import { Banner } from "../parts/prose";
import { Backup } from "./settings";

/** Opens the game that a call has just put into `folder`. */
export async function enter(folder: string): Promise<void> {
  const { game } = await act("add_game", { path: folder });
  await refreshDesk();
  go(gameAddress(game));
}

export function whoIsDue(card: Card, status: Status): string {
  if (status.status === "finished")
    return status.winners ? `Won by ${inWords(status.winners) || "nobody"}` : "Over";
  if (status.questions.some((question) => question.for_me)) return "A question for you";
  if (status.paused) return needsMe(card) ? "Paused, for your answer" : "Paused";
  if (needsMe(card)) return "Your move";
  const who = inWords(status.waiting_for) || "players";
  return status.status === "awaiting" ? `Waiting for ${who} to join` : `Waiting for ${who}`;
}

function GameCard({ card }: { card: Card }) {
  const { status } = card;
  const me = status && meIn(status);
  const others =
    status?.players.filter((each) => each !== me && each.joined).map((each) => each.name) ?? [];
  return (
    <li>
      <a
        href={gameAddress(card.id)}
        class={`game ${needsMe(card) ? "due" : ""} ${status ? sideClass(status, me?.name) : ""}`}
      >
        <span>
          <b class="name">{status?.name ?? nameOf(card.folder)}</b>
          {status && (
            <span class="dim">
              {momentOf(status)}
              {status.status === "playing" && ` · ${status.phase_name}`}
              {!card.twin && others.length > 0 && ` · with ${inWords(others)}`}
            </span>
          )}
        </span>
        <span class="standing">
          <b>{status ? whoIsDue(card, status) : "It cannot be opened"}</b>
          {status && status.status !== "finished" && (
            <span class="dim">
              {`for ${timeSince(status.since)}`.replace("for a moment", "since just now")}
            </span>
          )}
          <Count count={card.unread} what="unread" />
          {(card.trouble ?? card.alerts.some((alert) => alert.grave)) && (
            <span class="flag">Needs a look</span>
          )}
        </span>
      </a>
    </li>
  );
}

/** The player's own moves first. A practice game stands once, as the side that is due. */
export function listed(cards: Card[]): Card[] {
  const rank = (card: Card) => {
    if (card.status?.status === "finished") return 4;
    return (card.twin ? 2 : 0) + (needsMe(card) ? 0 : 1);
  };
  const since = (card: Card) => card.status?.since ?? "";
  const sorted = [...cards].sort((a, b) => rank(a) - rank(b) || since(a).localeCompare(since(b)));
  return sorted.filter((card, index) => !sorted.slice(0, index).some(({ id }) => id === card.twin));
}

export function MyGames({ now }: { now: Desk }) {
  const cards = listed(now.cards);
  const practise = (rules: string) => async () => {
    const { game } = await act("practise", { rules });
    await refreshDesk();
    go(gameAddress(game));
  };
  return (
    <>
      <h1>My games</h1>
      {cards.length === 0 ? (
        <p class="lead">
          Welcome, {now.player?.name}. You have no games yet. Here are three ways to begin.
        </p>
      ) : (
        <ul class="games">
          {cards.map((card) => (
            <GameCard key={card.id} card={card} />
          ))}
        </ul>
      )}
      <div class="ways">
        <Panel title="Join">
          <p>Someone has sent you an invitation, or you are looking for an open table.</p>
          <a class={cards.length === 0 ? "button main" : "button"} href="#/join">
            Join a game
          </a>
        </Panel>
        <Panel title="Start">
          <p>You choose the rules and the dice server, and invite the others.</p>
          <a class="button" href="#/new">
            Start a game
          </a>
        </Panel>
        <Panel title="Practise">
          <p>Play both sides on this computer, with a hint at each step.</p>
          <Row>
            <Button task={practise("skirmish")}>Skirmish</Button>
            <Button task={practise("wif")}>World in Flames</Button>
          </Row>
        </Panel>
      </div>
      {!now.preferences.backed_up && (
        <Banner>
          <p>
            <b>Your identity has no backup yet.</b> It signs your moves. If this computer is lost, a
            backup lets you play on.
          </p>
          <More title="Make a backup now">
            <Backup />
          </More>
        </Banner>
      )}
      <p>
        <a href="#/recover">Add a game from a folder, or get a lost one back</a>
      </p>
    </>
  );
}
