// What stands around every screen of one game.

import type { Card, Problem } from "api";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Game, GameContext, momentOf, sideClass, useGame } from "../core/game";
import { desk, nameOf, passing, read } from "../core/link";
import { route } from "../core/route";
import { useShared } from "../core/shared";
import { act, afterTask, busy, clearOutcome, outcome, problemsOf } from "../core/task";
import { inWords } from "../core/words";
import { Button, Count, Sure, Tabs } from "../parts/controls";
import { Problems } from "../parts/prose";
import { Banners } from "./banners";
import { Combat } from "./combat";
import { Emails } from "./emails";
import { History } from "./history";
import { Messages } from "./messages";
import { Orders } from "./orders";
import { PracticeHint } from "./practice";
import { Secrets } from "./secrets";
import { TableScreen } from "./table";
import { Trouble } from "./trouble";

/** Reads the game whenever its card says that it has changed. */
function useLoadedGame(card: Card): Game | Problem[] | undefined {
  const [game, setGame] = useState<Game | Problem[]>();
  const reload = useMemo(() => {
    let latest = { revision: "", loading: Promise.resolve() };
    return function again() {
      const now = desk.value?.cards.find(({ id }) => id === card.id);
      const revision = `${desk.value?.version.split("-")[0] ?? ""}/${now?.revision ?? ""}`;
      if (now && revision !== latest.revision) {
        const loading = Game.load(now)
          .catch(problemsOf)
          .then((loaded) => {
            if (latest.revision !== revision) return;
            const mayPass = Array.isArray(loaded) && loaded[0]?.fault === passing;
            setGame((old) => (mayPass && old instanceof Game ? old : loaded));
            if (mayPass) {
              setTimeout(() => {
                latest.revision = "";
                if (afterTask.has(again)) void again();
              }, 2000);
            }
          });
        latest = { revision, loading };
      }
      return latest.loading;
    };
  }, [card.id]);
  void reload();
  useEffect(() => {
    const hurry = () => void read("hurry", { game: card.id }).catch(() => undefined);
    hurry();
    addEventListener("focus", hurry);
    afterTask.add(reload);
    return () => {
      removeEventListener("focus", hurry);
      afterTask.delete(reload);
    };
  }, [reload]);
  return game;
}

function Strip() {
  const { status, phase } = useGame();
  const here = phase.sequence.indexOf(status.phase_name);
  if (status.status !== "playing" || phase.sequence.length < 3 || here < 0) return null;
  const phasing = status.players.find((player) => player.side === status.phasing);
  return (
    <ol class={`strip ${sideClass(status, phasing?.name)}`} aria-label="The sequence of play">
      {phase.sequence.map((name, index) => (
        <li
          key={name}
          title={name}
          class={index < here ? "past" : ""}
          aria-current={index === here ? "step" : undefined}
        >
          <span class={index === here ? "" : "unseen"}>{name}</span>
        </li>
      ))}
    </ol>
  );
}

const screens: Record<string, () => ComponentChildren> = {
  combat: () => <Combat />,
  messages: () => <Messages />,
  emails: () => <Emails />,
  orders: () => <Orders />,
  secrets: () => <Secrets />,
  history: () => <History />,
  trouble: () => <Trouble />,
};

function OpenGame({ card }: { card: Card }) {
  const game = useGame();
  const { status, me } = game;
  const tab = useShared(route).parts[2] ?? "";
  const fights = status.takes_moves && game.phase.steps.some((step) => step.holds_combat);
  const tabs: [string, ComponentChildren, boolean][] = [
    ["", "Game", true],
    ["combat", "Combat", fights || tab === "combat"],
    [
      "messages",
      <>
        Messages <Count count={card.unread} what="new" />
      </>,
      true,
    ],
    [
      "emails",
      <>
        Emails{" "}
        <Count count={status.status === "awaiting" ? 0 : status.unsent.length} what="unsent" />
      </>,
      true,
    ],
    ["orders", "Standing orders", !status.refereed && status.role === "active"],
    ["secrets", "Secrets", !status.refereed],
    ["history", "History", true],
    ["trouble", "Something is wrong", true],
  ];
  return (
    <>
      <div class={`title ${sideClass(status, me?.name)}`}>
        <h1>{status.name}</h1>
        <p>
          <b>{momentOf(status)}</b> ·{" "}
          <span class="mine">
            {me && status.role === "active"
              ? `${me.name}: ${inWords(me.powers) || "bidding"}`
              : "You are watching"}
          </span>
        </p>
      </div>
      <Strip />
      <Tabs
        label="This game"
        current={game.address(tab)}
        tabs={tabs
          .filter(([, , shown]) => shown)
          .map(([place, title]) => [game.address(place), title])}
      />
      <Banners card={card} />
      {card.twin && <PracticeHint twin={card.twin} tab={tab} />}
      {Object.hasOwn(screens, tab) ? screens[tab]?.() : <TableScreen />}
    </>
  );
}

export function GameFrame({ card }: { card: Card }) {
  const game = useLoadedGame(card);
  // A problem that was only to be waited out is over once a fetch has got through.
  useEffect(() => {
    const { problems } = outcome.value;
    if (
      !card.trouble &&
      !busy.value &&
      problems.length > 0 &&
      problems.every(({ fault }) => fault === passing)
    )
      clearOutcome();
  }, [card.trouble?.code]);
  if (game instanceof Game) {
    return (
      <GameContext.Provider value={game}>
        <OpenGame card={card} />
      </GameContext.Provider>
    );
  }
  return (
    <>
      <h1>{card.status?.name ?? nameOf(card.folder)}</h1>
      {game ? (
        <>
          <Problems problems={game} />
          {game.some(({ code }) => code === "storage") && (
            <Button look="main" task={() => act("rebuild", { into: card.folder })}>
              Mend it from its own emails
            </Button>
          )}
          <p>
            <a href="#/recover">Get this game back from the dice server or from your emails</a>
          </p>
          <Sure
            label="Take it off my list"
            question="Its folder stays as it is."
            task={() => act("remove_game", { game: card.id })}
          />
        </>
      ) : (
        <p class="dim loading">Loading…</p>
      )}
    </>
  );
}
