// The log, a few pages at a time: it starts at the end, and fetches what the player scrolls to.

import type { Line, Problem } from "api";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useGame } from "../core/game";
import type { Params } from "../core/link";
import { route } from "../core/route";
import { useShared } from "../core/shared";
import { problemsOf, useLoad } from "../core/task";
import { numberOrNone } from "../core/words";
import { Button, Check, Field, Panel, Row, Select } from "../parts/controls";
import { kindsOfEntry } from "../parts/entry_form";
import { Chapters } from "../parts/lines";
import { Problems } from "../parts/prose";

const pageLines = 150;
const pagesHeld = 4;

interface Window {
  /** Oldest first. */
  pages: Line[][];
  /** The last entry of each later page that has been let go, the nearest last. */
  later: number[];
  atStart: boolean;
  problems?: Problem[];
}

function Pages({ filter }: { filter: Params<"log"> }) {
  const game = useGame();
  const box = useRef<HTMLDivElement>(null);
  /** The first line in sight, which stays where it is when pages come and go. */
  const anchor = useRef<{ entry: string; top: number }>();
  const loading = useRef(false);
  const [held, setHeld] = useState<Window>();
  const load = (to: number | undefined, place: (lines: Line[]) => Window) => {
    if (loading.current) return;
    loading.current = true;
    game
      .read("log", {
        ...filter,
        newest: pageLines,
        ...(to === undefined ? {} : { to: String(to) }),
      })
      .then(
        ({ lines }) => place(lines),
        (error: unknown) => ({ pages: [], later: [], atStart: true, problems: problemsOf(error) }),
      )
      .then(
        (next) => {
          const top = box.current?.getBoundingClientRect().top ?? 0;
          const line = [...(box.current?.querySelectorAll("[data-entry]") ?? [])].find(
            (each) => each.getBoundingClientRect().top >= top,
          );
          anchor.current = line && {
            entry: line.getAttribute("data-entry") ?? "",
            top: line.getBoundingClientRect().top,
          };
          setHeld(next);
        },
        () => undefined,
      );
  };
  const isFirst = (lines: Line[]) =>
    lines.length < pageLines ||
    (lines[0]?.entry ?? 0) <= Number(filter.from?.replace(/\D/g, "") || 1);
  const earlier = () => {
    if (!held || held.atStart) return;
    load((held.pages[0]?.[0]?.entry ?? 1) - 1, (lines) => ({
      pages: [lines, ...held.pages.slice(0, pagesHeld - 1)],
      later: [
        ...held.later,
        ...held.pages.slice(pagesHeld - 1).flatMap((page) => page.at(-1)?.entry ?? []),
      ],
      atStart: isFirst(lines),
    }));
  };
  const later = () => {
    if (!held?.later.length) return;
    load(held.later.at(-1), (lines) => ({
      pages: [...held.pages.slice(1), lines],
      later: held.later.slice(0, -1),
      atStart: false,
    }));
  };
  useEffect(
    () => load(undefined, (lines) => ({ pages: [lines], later: [], atStart: isFirst(lines) })),
    [],
  );
  useLayoutEffect(() => {
    loading.current = false;
    const { entry, top = 0 } = anchor.current ?? {};
    const line = box.current?.querySelector(`[data-entry="${entry ?? ""}"]`);
    box.current?.scrollBy(
      0,
      line ? line.getBoundingClientRect().top - top : box.current.scrollHeight,
    );
  }, [held]);
  if (!held) return <p class="dim loading">Loading…</p>;
  const lines = held.pages.flat();
  return (
    <div
      ref={box}
      class="scroll"
      role="group"
      aria-label="The log's entries"
      tabIndex={0}
      onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
        if (scrollTop < clientHeight) earlier();
        else if (scrollHeight - scrollTop < 2 * clientHeight) later();
      }}
    >
      <Problems problems={held.problems ?? []} />
      {!held.atStart && <Button onClick={earlier}>Earlier entries</Button>}
      {lines.length === 0 && !held.problems && <p>No entry fits that.</p>}
      <Chapters lines={lines} />
      {held.later.length > 0 && <Button onClick={later}>Later entries</Button>}
    </div>
  );
}

export function Log() {
  const game = useGame();
  const { query } = useShared(route);
  const given = {
    turn: "",
    impulse: "",
    player: "",
    unit: "",
    code: "",
    from: "",
    to: "",
    flagged: "",
    ...Object.fromEntries(query),
  };
  const [typed, setTyped] = useState(given);
  const [settled, settle] = useState(given);
  const codes = useLoad(() => game.read("codes", {}), [game.card.id]).value?.codes ?? [];
  const bind = (name: keyof typeof given, atOnce: boolean) => ({
    value: typed[name],
    set: (value: string) => {
      setTyped({ ...typed, [name]: value });
      if (atOnce) settle({ ...typed, [name]: value });
    },
  });
  const text = (name: keyof typeof given, label: string) => (
    <Field label={label} size="short" bind={bind(name, false)} onSettle={bind(name, true).set} />
  );
  const { turn, player, unit, code, from, to } = settled;
  const filter = {
    turn,
    player,
    unit,
    code,
    from,
    to,
    impulse: numberOrNone(settled.impulse),
    flagged: settled.flagged !== "",
  };
  const turns = Array.from({ length: game.status.turn }, (_, index) => String(index + 1));
  const flagged = bind("flagged", true);
  return (
    <Panel title="The log">
      <Row>
        <Select label="Turn" options={[["", "All"], ...turns]} bind={bind("turn", true)} />
        {text("impulse", "Impulse")}
        <Select
          label="Player"
          options={[["", "All"], ...game.status.players.map(({ name }) => name)]}
          bind={bind("player", true)}
        />
        <Select
          label="Kind"
          options={[["", "All"], ["Roll", "A roll"], ["File", "A file"], ...kindsOfEntry(codes)]}
          bind={bind("code", true)}
        />
        {text("unit", "Unit")}
        {text("from", "From no.")}
        {text("to", "To no.")}
      </Row>
      <Check
        label="Only what is flagged"
        bind={{ value: flagged.value !== "", set: (on) => flagged.set(on ? "true" : "") }}
      />
      <Pages key={JSON.stringify([filter, game.status.log_head])} filter={filter} />
    </Panel>
  );
}
