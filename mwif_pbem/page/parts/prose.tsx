// The program's messages. Each cure that one names becomes a button or a link.

import type { Part, Problem, Text } from "api";
import type { ComponentChildren } from "preact";
import { placeOf } from "../core/game";
import { desk, passing } from "../core/link";
import type { Method } from "../core/link";
import { gameAddress, route } from "../core/route";
import { useShared } from "../core/shared";
import { actAndSend, clearOutcome, outcome } from "../core/task";
import type { Loaded } from "../core/task";
import { capital } from "../core/words";
import { Button } from "./controls";

/** The methods that need no form, and no look before the leap. */
const atOnce: string[] = ["fetch", "send", "mark_sent", "take", "start"] satisfies Method[];

/** Where the others are done. A place with no "#" is in the open game, which is also the default. */
const places: Partial<Record<Method, string>> = {
  init: "#/",
  restore: "#/",
  keys: "#/settings",
  back_up: "#/settings",
  doctor: "#/settings",
  set_password: "#/settings",
  find_servers: "#/settings",
  begin_sign_in: "#/settings",
  new_game: "#/new",
  check_rules: "#/new",
  join: "#/join",
  games: "#/join",
  rebuild: "#/recover",
  verify: "#/check",
  show_rules: "history/rules",
  receive: "emails",
  resend: "emails",
  past_emails: "emails",
  say: "messages",
  log: "history",
  set_aside: "history/undone",
  replay: "history/replay",
  board: "history/board",
  saves: "history/saves",
  view: "history/files",
  audit: "history/audit",
  export_game: "history/files",
  plan: "history/plan",
  next_planned: "history/plan",
  drop_planned: "history/plan",
  orders: "orders",
  clear_orders: "orders",
  secrets: "secrets",
  pools: "secrets",
  change_pool: "secrets",
  draw: "secrets",
  leave: "trouble/leave",
  dispute: "trouble/dispute",
  propose: "trouble",
};

/** An error of the app's own has its cure here. */
const cures: Record<string, [address: string, label: string]> = {
  "no-vassal": ["#/settings", "Open Settings"],
  "no-identity": ["#/", "Set up"],
};

function Cure({ part }: { part: Part }) {
  const { parts } = useShared(route);
  const card = desk.value?.cards.find(({ id }) => parts[0] === "game" && id === parts[1]);
  const method = part.method as Method;
  const params = (part.params ?? {}) as Record<string, string>;
  const place = places[method] ?? "";
  if (place.startsWith("#")) return <a href={place}>{part.text}</a>;
  if (!card) return <>“{part.text}”</>;
  if (atOnce.includes(method)) {
    const task = () => actAndSend(method, { ...params, ...placeOf(card) });
    return <Button task={task}>{part.text}</Button>;
  }
  const cure = params.keep_dice ? "reopen" : params.cure;
  const rest = cure ? `/${cure}` : `?${new URLSearchParams(params).toString()}`;
  return <a href={gameAddress(card.id, place + rest)}>{part.text}</a>;
}

/** The player knows a dropped file by its name, and not by the path of the app's copy. */
function withoutCopies(text: string): string {
  const folder = /(?:[A-Z]:)?[/\\](?:[^/\\"]+[/\\])*?app[/\\]transfers[/\\][0-9a-f]{12}[/\\]/g;
  return text.replace(folder, "");
}

export function Prose(props: { text: Text; reword?: (text: string) => string }) {
  return (
    <>
      {props.text.parts.map((part, index) => {
        if (part.method) return <Cure key={index} part={part} />;
        const text = withoutCopies(part.text);
        const shown = props.reword?.(text) ?? text;
        return index === 0 && !/^\S*\.\w/.test(shown) ? capital(shown) : shown;
      })}
    </>
  );
}

export function ProblemText(props: { problem: Problem; reword?: (text: string) => string }) {
  const { code, message, hint } = props.problem;
  const cure = cures[code];
  return (
    <>
      <p>
        <b>
          <Prose text={message} reword={props.reword} />
          {!/[.?!]$/.test(message.text) && "."}
        </b>
      </p>
      {hint.text && (
        <p>
          <Prose text={hint} reword={props.reword} /> {cure && <a href={cure[0]}>{cure[1]}</a>}
        </p>
      )}
    </>
  );
}

export function Banner(props: { tone?: "bad" | "good"; children: ComponentChildren }) {
  return <div class={`banner ${props.tone ?? ""}`}>{props.children}</div>;
}

export function Problems(props: { problems: (Problem | null | undefined)[] }) {
  return (
    <>
      {props.problems.map(
        (problem, index) =>
          problem && (
            <Banner key={index} tone="bad">
              <ProblemText problem={problem} />
            </Banner>
          ),
      )}
    </>
  );
}

export function Await<T>(props: { loaded: Loaded<T>; children: (value: T) => ComponentChildren }) {
  const { value, problems } = props.loaded;
  if (problems) return <Problems problems={problems} />;
  return value === undefined ? <p class="dim loading">Loading…</p> : <>{props.children(value)}</>;
}

/** What has come of the last thing that the player did. */
export function OutcomeBar() {
  const { notes, problems, again, reword } = useShared(outcome);
  const safe = problems.some(({ hint }) => /nothing (is lost|was)/i.test(hint.text));
  const mayPass = problems.some(({ fault, code }) => fault === passing && code !== "app-stopped");
  return (
    <aside class="outcome" aria-label="What has happened" aria-live="polite">
      {notes.length + problems.length > 0 && (
        <Banner tone={problems.length > 0 ? "bad" : "good"}>
          <div class="said" tabIndex={0}>
            {problems.map((problem, index) => (
              <ProblemText key={index} problem={problem} reword={reword} />
            ))}
            {problems.length > 0 && !safe && <p class="dim">Nothing is lost.</p>}
            {notes.map((note, index) => (
              <p key={index}>
                <Prose text={note} reword={reword} />
              </p>
            ))}
          </div>
          {mayPass && again && <Button onClick={again}>Try again</Button>}
          <Button look="quiet" onClick={clearOutcome}>
            Close
          </Button>
        </Banner>
      )}
    </aside>
  );
}
