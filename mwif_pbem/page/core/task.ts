// One thing that the player has asked for runs at a time, and what comes of it is shown in one place.

import type { News, Problem, Text } from "api";
import { useEffect, useState } from "preact/hooks";
import { call, Failure, linkState, plain, refreshDesk } from "./link";
import type { Method, Params, Result } from "./link";
import { Shared, useShared } from "./shared";
import { inWords } from "./words";

export interface Outcome {
  notes: Text[];
  problems: Problem[];
  again?: () => void;
  /** Puts a form's own words in place of those of the file that it wrote. */
  reword?: (text: string) => string;
}

const nothing: Outcome = { notes: [], problems: [] };
export const outcome = new Shared(nothing);
export const busy = new Shared(false);

/** A task has ended once these have, so its buttons never act on what it has made old. */
export const afterTask = new Set<() => Promise<void>>();

export function offerNoSecondTry(): void {
  if (outcome.value.again) outcome.set({ ...outcome.value, again: undefined });
}

// The task would go again with what its form held before.
addEventListener("input", offerNoSecondTry);

export function clearOutcome(): void {
  outcome.set(nothing);
}

export function tell(...notes: (Text | string)[]): void {
  const texts = notes.map((note) => (typeof note === "string" ? plain(note) : note));
  outcome.set({ ...outcome.value, notes: [...outcome.value.notes, ...texts] });
}

/** The same for a word that goes away by itself. */
export function mention(note: string): void {
  const text = plain(note);
  tell(text);
  setTimeout(
    () =>
      outcome.set({ ...outcome.value, notes: outcome.value.notes.filter((each) => each !== text) }),
    8000,
  );
}

export function problemsOf(error: unknown): Problem[] {
  return (error instanceof Failure ? error : Failure.of("internal", String(error))).problems;
}

export function complain(problems: Problem[]): void {
  outcome.set({ ...outcome.value, problems: [...outcome.value.problems, ...problems] });
}

export function hear(news: News): void {
  // The page has said this before the roll.
  const notices = news.notices.filter(({ code }) => code !== "nothing-made-final");
  tell(
    ...notices.map((notice) => notice.message),
    ...news.changes,
    ...news.chapters.flatMap((chapter) =>
      chapter.announcements.map((text) => text.replace(/^\w+\d\w*: /, "")),
    ),
  );
  complain(news.unsent);
}

export function act<M extends Method>(method: M, params: Params<M>): Promise<Result<M>> {
  return call("act", method, params, hear);
}

/** The same for a call that sends a turn or a message, which is worth a word. */
export function actAndSend<M extends Method>(method: M, params: Params<M>): Promise<Result<M>> {
  return call("act", method, params, (news) => {
    hear(news);
    if (news.sent.length > 0) mention("Sent.");
    const waiting = news.emails.filter((email) => !email.sent && !email.by_server);
    if (waiting.length > 0 && news.sent.length === 0) {
      const to = [...new Set(waiting.flatMap((email) => email.to))];
      tell(`An email for ${inWords(to)} has not left yet. You find it under Emails.`);
    }
  });
}

export function run(work: () => Promise<unknown>, reword?: (text: string) => string): void {
  if (busy.value) return;
  busy.set(true);
  outcome.set({ ...nothing, reword, again: () => run(work, reword) });
  void (async () => {
    await work().catch((error: unknown) => complain(problemsOf(error)));
    await refreshDesk();
    await Promise.all([...afterTask].map((job) => job()));
    busy.set(false);
  })();
}

/** For a call that can fail and still have a result, such as an audit that finds a fault. */
export async function orItsResult<T>(
  work: Promise<T>,
  heard?: (problems: Problem[]) => void,
): Promise<T> {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof Failure) || error.result === undefined) throw error;
    heard?.(error.problems);
    return error.result as T;
  }
}

/** The same, and its problems are shown. */
export function evenIfFailed<T>(work: Promise<T>): Promise<T> {
  return orItsResult(work, complain);
}

export interface Loaded<T> {
  value?: T;
  problems?: Problem[];
}

/** Loads again whenever `inputs` change, or the app comes back. The old value stays meanwhile. */
export function useLoad<T>(load: () => Promise<T>, inputs: unknown[]): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  const link = useShared(linkState);
  useEffect(() => {
    let wanted = true;
    if (link === "open") {
      load().then(
        (value) => wanted && setLoaded({ value }),
        (error: unknown) => wanted && setLoaded({ problems: problemsOf(error) }),
      );
    }
    return () => {
      wanted = false;
    };
  }, [JSON.stringify(inputs), link]);
  return loaded;
}
