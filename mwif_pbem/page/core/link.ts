// Calls to the program that serves this page.

import type { Desk, Methods, News, Problem, Settings, Text } from "api";
import { keep, kept } from "./kept";
import { Shared } from "./shared";

export type Method = keyof Methods;
export type Params<M extends Method> = Methods[M]["params"] & Settings;
export type Result<M extends Method> = Methods[M]["result"];

export function plain(text: string): Text {
  return { text, parts: [{ text }], facts: {} };
}

export class Failure extends Error {
  constructor(
    readonly problems: Problem[],
    /** What the call gave in spite of them. */
    readonly result?: unknown,
  ) {
    super(problems[0]?.message.text);
  }

  static of(code: string, message: string, hint = "", fault = 1): Failure {
    return new Failure([{ code, fault, message: plain(message), hint: plain(hint) }]);
  }
}

/** The `fault` of a problem that may pass by itself. */
export const passing = 75;

/** "locked": the app runs, and does not know this page. */
export type LinkState = "open" | "stopped" | "locked";
export const linkState = new Shared<LinkState>("open");
export const desk = new Shared<Desk | undefined>(undefined);

function lost(): Failure {
  return Failure.of(
    "app-stopped",
    "The app did not answer",
    "Nothing is lost. Once it runs again, this page shows whether that went through.",
    passing,
  );
}

function request(path: string, init: RequestInit, secret: string): Promise<Response> {
  const headers = { Authorization: `Bearer ${secret}` };
  return fetch(path, { method: "POST", headers, ...init }).catch(() => {
    throw lost();
  });
}

/** Takes the app's present secret, if `secret` is that or the one before it. */
export async function openSession(secret: string): Promise<boolean> {
  const response = await request("/session", {}, secret);
  if (response.ok) keep("secret", ((await response.json()) as { secret: string }).secret);
  return response.ok;
}

async function send(path: string, init: RequestInit): Promise<Response> {
  let response = await request(path, init, kept("secret", ""));
  if (response.status === 401 && (await openSession(kept("secret", "")))) {
    response = await request(path, init, kept("secret", ""));
  }
  if (response.ok) return response;
  const { error } = (await response.json()) as {
    error: { code: string; message: string; hint?: string };
  };
  throw Failure.of(error.code, error.message, error.hint);
}

interface RpcMessage {
  params?: News;
  result?: unknown;
  error?: { data: { problems: Problem[]; result?: unknown } };
}

/** An "act" can change a game, so the app holds its own fetches back and then tells every tab. */
export async function call<M extends Method>(
  route: "read" | "act",
  method: M,
  params: Params<M>,
  hear?: (news: News) => void,
): Promise<Result<M>> {
  const all = { encoding: kept("encoding", ""), ...params };
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params: all });
  const response = await send(`/${route}`, { body });
  const messages = (await response.json().catch(() => {
    throw lost();
  })) as RpcMessage[];
  for (const message of messages) if (message.params) hear?.(message.params);
  const last = messages.at(-1);
  if (last?.error) throw new Failure(last.error.data.problems, last.error.data.result);
  return last?.result as Result<M>;
}

export function read<M extends Method>(method: M, params: Params<M>): Promise<Result<M>> {
  return call("read", method, params);
}

export function nameOf(path: string): string {
  return path.split(/[/\\]/).at(-1) ?? path;
}

function placeOf(folder: string, name: string): string {
  const hex = [...new TextEncoder().encode(name)].map((byte) => byte.toString(16).padStart(2, "0"));
  return `/files/${nameOf(folder)}/${hex.join("")}`;
}

const pieceBytes = 4 << 20;
const largestFile = 1 << 30;

/** Copies files into one folder where the app can read them, and returns their paths. */
export async function upload(files: File[]): Promise<string[]> {
  const { folder } = await read("new_transfer", {});
  for (const file of files) {
    if (file.size > largestFile) throw Failure.of("too-large", `${file.name} is larger than 1 GiB`);
    for (let at = 0; at === 0 || at < file.size; at += pieceBytes) {
      const body = await file
        .slice(at, at + pieceBytes)
        .arrayBuffer()
        .catch(() => {
          throw Failure.of("file", `${file.name} cannot be read`, "Is it a folder, or in use?");
        });
      await send(`${placeOf(folder, file.name)}?${at}`, { method: "PUT", body });
    }
  }
  return files.map((file) => `${folder}/${file.name}`);
}

export async function uploadText(name: string, text: string): Promise<string> {
  return (await upload([new File([text], name)])).join();
}

export function saveAs(name: string, content: Blob): void {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  anchor.download = name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

/** `write` has the app write a file at the path that it is given. */
export async function download(name: string, write: (path: string) => Promise<unknown>) {
  const { folder } = await read("new_transfer", {});
  await write(`${folder}/${name}`);
  saveAs(name, await (await send(placeOf(folder, name), {})).blob());
}

function takeDesk(next: Desk): void {
  const [run, count] = next.version.split("-");
  const [oldRun, oldCount] = desk.value?.version.split("-") ?? [];
  if (run !== oldRun || Number(count) > Number(oldCount)) desk.set(next);
}

export async function refreshDesk(version?: string): Promise<void> {
  try {
    takeDesk(await read("desk", { version }));
    linkState.set("open");
  } catch (error) {
    const locked = error instanceof Failure && error.problems[0]?.code === "wrong-secret";
    linkState.set(locked ? "locked" : "stopped");
  }
}

/** A browser allows few connections, so one tab waits for changes and tells the others. */
export function followDesk(onChange: (before: Desk | undefined) => void): void {
  const tabs = new BroadcastChannel("desk");
  tabs.onmessage = () => void refreshDesk();
  void navigator.locks.request("desk", async () => {
    for (;;) {
      const before = desk.value;
      await refreshDesk(linkState.value === "open" ? before?.version : undefined);
      tabs.postMessage(null);
      onChange(before);
      if (linkState.value !== "open") await new Promise((wake) => setTimeout(wake, 1000));
    }
  });
}
