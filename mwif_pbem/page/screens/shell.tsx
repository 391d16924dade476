// What stands around every screen.

import type { Desk } from "api";
import { useEffect, useRef } from "preact/hooks";
import { needsMe } from "../core/game";
import { desk, linkState } from "../core/link";
import { gameAddress, go, route } from "../core/route";
import { useShared } from "../core/shared";
import { busy, clearOutcome, outcome } from "../core/task";
import { GameFrame } from "../game/frame";
import { Tabs } from "../parts/controls";
import { Banner, OutcomeBar, Problems } from "../parts/prose";
import { CheckEmail } from "./check";
import { Join } from "./join";
import { MyGames } from "./my_games";
import { NewGame } from "./new_game";
import { Recover } from "./recover";
import { SettingsScreen } from "./settings";
import { Welcome } from "./welcome";

function realGames(now: Desk | undefined) {
  return now?.cards.filter((card) => !card.twin) ?? [];
}

export function notify(before: Desk | undefined): void {
  if (
    !desk.value?.preferences.notify ||
    Notification.permission !== "granted" ||
    document.hasFocus()
  )
    return;
  for (const card of realGames(desk.value)) {
    const old = before?.cards.find(({ id }) => id === card.id);
    const due = old && needsMe(card) && !needsMe(old);
    if (due || (old && card.unread > old.unread)) {
      const body = due ? "It is your move." : "There is a new message.";
      new Notification(card.status?.name ?? "", { body, tag: card.id, icon: "/icon.svg" }).onclick =
        () => {
          focus();
          go(gameAddress(card.id, due ? "" : "messages"));
        };
    }
  }
}

function Screen({ now }: { now: Desk }) {
  const [name = "", id] = useShared(route).parts;
  if (name === "check") return <CheckEmail />;
  if (now.problem) {
    return (
      <>
        <h1>Your settings cannot be read</h1>
        <Problems problems={[now.problem]} />
      </>
    );
  }
  const player = now.player;
  if (!player) return <Welcome />;
  const card = now.cards.find((each) => each.id === id);
  if (name === "game" && card) return <GameFrame key={card.id} card={card} />;
  if (name === "new") return <NewGame player={player} />;
  if (name === "join") return <Join />;
  if (name === "recover") return <Recover />;
  if (name === "settings") return <SettingsScreen player={player} preferences={now.preferences} />;
  return <MyGames now={now} />;
}

export function Shell() {
  const now = useShared(desk);
  const link = useShared(linkState);
  const working = useShared(busy);
  const { parts } = useShared(route);
  const main = useRef<HTMLElement>(null);
  const due = realGames(now).filter((card) => needsMe(card) || card.unread > 0).length;
  useEffect(() => {
    document.title = `${due > 0 ? `(${due}) ` : ""}mwif-pbem`;
  }, [due]);
  useEffect(() => {
    if (!busy.value) clearOutcome();
    scrollTo(0, 0);
    if (document.activeElement === document.body) main.current?.focus({ preventScroll: true });
  }, [parts.join()]);
  useEffect(() => {
    if (link === "open" && outcome.value.problems[0]?.code === "app-stopped") clearOutcome();
  }, [link]);
  return (
    <>
      <header>
        <a class="brand" href="#/">
          <img src="/icon.svg" alt="" /> mwif-pbem
        </a>
        <Tabs
          label="The app"
          current={`#/${parts.join("/")}`}
          tabs={[
            ["#/", "My games"],
            ["#/check", "Check an email"],
            ["#/settings", "Settings"],
          ]}
        />
      </header>
      <main ref={main} tabIndex={-1} aria-busy={working}>
        {!now && <h1>mwif-pbem</h1>}
        <div role="alert" class="link">
          {link !== "open" && (
            <Banner tone="bad">
              <p>
                <b>
                  {link === "stopped"
                    ? "The app has stopped."
                    : "This page is from an earlier start of the app."}
                </b>{" "}
                Start mwif-pbem again, as you did before. This page then goes on by itself, and
                nothing that you have typed is lost.
              </p>
            </Banner>
          )}
        </div>
        {now && <Screen now={now} />}
      </main>
      <OutcomeBar />
    </>
  );
}
