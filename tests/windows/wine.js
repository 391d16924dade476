// A Windows computer: an empty prefix of Wine, whose user is Zoë Müller.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { source, start } from "../app/rig.js";

export const built = path.join(source, "build/windows");
export const made = (ending) =>
  path.join(
    built,
    fs.readdirSync(built).find((name) => name.endsWith(ending)),
  );

/** A program to run, with its exit code and what it has printed once it is `done`. */
export function launch(file, words, { input = "", ...options } = {}) {
  const child = spawn(file, words, options);
  const [out, err] = [child.stdout, child.stderr].map((stream) => {
    const pieces = [];
    stream.on("data", (piece) => pieces.push(piece));
    return () => Buffer.concat(pieces).toString();
  });
  child.stdin.on("error", () => {}).end(input);
  const done = once(child, "close").then(([code]) => ({ code, out: out(), err: err() }));
  return { child, done };
}

export async function succeeds({ child, done }) {
  const { code, out, err } = await done;
  assert.equal(code, 0, `${child.spawnargs.join(" ")}\n${out}${err}`);
  return out;
}

export class Windows {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), "mwif-wine-"));
  drive = path.join(this.folder, "prefix/drive_c");
  home = path.join(this.drive, "users/Zoë Müller");
  programs = path.join(this.home, "AppData/Local/Programs/mwif-pbem");
  env = {
    PATH: process.env.PATH,
    HOME: this.folder,
    USER: "Zoë Müller",
    LANG: "C.UTF-8",
    WINEPREFIX: path.join(this.folder, "prefix"),
    WINEDEBUG: "-all",
    // Wine would offer to download the first two, and put the third's entries into Linux's menu.
    WINEDLLOVERRIDES: "mscoree,mshtml,winemenubuilder.exe=",
  };

  /** Wine's own processes would keep a test's pipes open, so they are started apart. */
  boot() {
    fs.mkdirSync(this.env.WINEPREFIX);
    for (const [file, ...words] of [
      ["wineserver", "--persistent"],
      ["wine", "wineboot"],
      ["wine", "winecfg", "/v", "win10"],
    ])
      assert.equal(spawnSync(file, words, { env: this.env, stdio: "ignore" }).status, 0);
  }

  shutDown() {
    for (const flag of ["--kill", "--wait"]) spawnSync("wineserver", [flag], { env: this.env });
    fs.rmSync(this.folder, { recursive: true, force: true });
  }

  /** A Linux path, as Windows programs name it. */
  name(file) {
    const named = file.startsWith(this.drive) ? `C:${file.slice(this.drive.length)}` : `Z:${file}`;
    return named.replaceAll("/", "\\");
  }

  exe(name) {
    return path.join(this.programs, `${name}.exe`);
  }

  launch(words, options = {}) {
    return launch("wine", words, {
      cwd: this.home,
      ...options,
      env: { ...this.env, ...options.env },
    });
  }

  does(...words) {
    return succeeds(this.launch(words));
  }

  /** A program that goes on running, and its first line. */
  start(...words) {
    return start("/usr/bin/wine", words, this.env);
  }

  install() {
    return this.does(made("-setup.exe"), "/S");
  }

  /** Its values, or nothing where there is no such key. */
  async registry(key) {
    const file = path.join(this.folder, "key.reg");
    const { code } = await this.launch(["reg", "export", key, this.name(file), "/y"]).done;
    return code === 0 ? fs.readFileSync(file, "utf16le").replace(/\\(.)/g, "$1") : undefined;
  }
}
