// The real programs on loopback, and Chromium to click through them.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const source = fileURLToPath(new URL("../..", import.meta.url));
const build = process.env.MWIF_BUILD ?? path.join(source, "build");
export const program = (name) => path.join(build, "bin", name);
const patience = Number(process.env.MWIF_PATIENCE ?? 120_000);
const wide = { width: 1280, height: 900 };
/** No test may reach the screen or the keyring of whoever runs it. */
const noDesktop = { DISPLAY: "", WAYLAND_DISPLAY: "", DBUS_SESSION_BUS_ADDRESS: "disabled:" };

/** Resolves to the process and its first line. */
export async function start(name, words, env = {}) {
  const child = spawn(path.resolve(program(""), name), words, {
    env: { ...process.env, ...noDesktop, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  let errors = "";
  child.stderr.on("data", (text) => (errors = (errors + text).slice(-2000)));
  const lines = createInterface({ input: child.stdout });
  const [line] = await Promise.race([once(lines, "line"), once(lines, "close")]);
  assert.ok(line, `${name} did not start: ${errors}`);
  return { child, line };
}

export async function stop(child, signal) {
  if (child && child.exitCode === null && child.signalCode === null) {
    child.kill(signal);
    await once(child, "exit");
  }
}

export async function until(holds, what = String(holds)) {
  for (const deadline = Date.now() + patience; !(await holds());) {
    assert.ok(Date.now() < deadline, `it never came true: ${what}`);
    await new Promise((wake) => setTimeout(wake, 50));
  }
}

class Server {
  constructor(folder) {
    this.folder = folder;
  }

  async start() {
    const listen = this.url?.replace("http://", "") ?? "127.0.0.1:0";
    const { child, line } = await start("emwif", [
      "serve",
      "--data",
      this.folder,
      "--listen",
      listen,
    ]);
    this.child = child;
    this.url = line.replace("listening on ", "");
  }

  stop() {
    return stop(this.child, "SIGTERM");
  }
}

/** One tab. */
export class Tab {
  clicks = 0;

  constructor(world, page) {
    this.world = world;
    this.page = page;
    page.setDefaultTimeout(patience);
    page.on("pageerror", (error) => world.faults.push(String(error)));
    page.on("dialog", (dialog) => world.faults.push(`a dialog: ${dialog.message()}`));
    page.on("console", (message) => {
      if (message.type() === "error" && !message.text().startsWith("Failed to load resource"))
        world.faults.push(message.text());
    });
  }

  idle() {
    return this.page.locator('main[aria-busy="false"]:not(:has(.loading))').waitFor();
  }

  /** Anything that can be clicked, by the whole of its name or a pattern. */
  control(name, within = this.page) {
    const exact = typeof name === "string";
    const byRole = (role) => within.getByRole(role, { name, exact });
    return byRole("button")
      .or(byRole("link"))
      .or(within.locator("summary", { hasText: exact ? new RegExp(`^${name}$`) : name }));
  }

  async click(name, within) {
    this.clicks += 1;
    await this.control(name, within).first().click();
    await this.idle();
  }

  /** The same, where the click must not end in an error. */
  async does(...names) {
    for (const name of names) {
      await this.click(name);
      assert.deepEqual(
        await this.page.locator(".outcome .bad").allInnerTexts(),
        [],
        `after ${name}`,
      );
    }
  }

  field(label, within = this.page) {
    return within.getByLabel(label, { exact: typeof label === "string" }).first();
  }

  async type(fields, within) {
    for (const [label, text] of Object.entries(fields)) await this.field(label, within).fill(text);
  }

  choose(label, option, within) {
    return this.field(label, within).selectOption({ label: option });
  }

  async give(label, files) {
    await this.field(label).setInputFiles(files);
    await this.idle();
  }

  sees(text) {
    return this.page.getByText(text).filter({ visible: true }).first().waitFor();
  }

  text(selector = "body") {
    return this.page.locator(selector).first().innerText();
  }

  async download(name) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.does(name)]);
    return file.path();
  }

  /** Holds the screen to what every screen must be: wide and light, and then narrow and dark. */
  async inspect(name) {
    await this.idle();
    assert.doesNotMatch(
      await this.text(),
      /(^|\s)--[a-z]|`|mwif-pbem [a-z]+ --|run the command|finishes [A-Z]\d|undefined|\[object/i,
      name,
    );
    await this.page.evaluate(`if (!window.axe) { ${axe.source} }`);
    for (const [look, size, colorScheme] of [
      ["wide", wide, "light"],
      ["narrow", { width: 390, height: 844 }, "dark"],
    ]) {
      await this.page.setViewportSize(size);
      await this.page.emulateMedia({ colorScheme });
      if (process.env.MWIF_SCREENSHOTS) {
        await this.page.screenshot({
          path: path.join(process.env.MWIF_SCREENSHOTS, `${name}-${look}.png`),
          fullPage: true,
        });
      }
      const found = await this.page.evaluate(async () => {
        const { violations } = await window.axe.run({
          resultTypes: ["violations"],
          preload: false,
        });
        const faults = violations.map(
          ({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)} ${nodes[0].failureSummary}`,
        );
        return document.documentElement.scrollWidth > innerWidth
          ? [...faults, "it scrolls sideways"]
          : faults;
      });
      this.world.faults.push(...found.map((fault) => `${name}, ${look}: ${fault}`));
    }
    await this.page.setViewportSize(wide);
    await this.page.emulateMedia({ colorScheme: "light" });
  }
}

/** A player with an app and a browser of their own. */
class Player extends Tab {
  async startApp(words = []) {
    const { child, line } = await start(
      "mwif-pbem",
      ["--home", this.home, "app", ...words],
      this.env,
    );
    this.app = child;
    this.link = line.replace("The app is at ", "");
  }

  stopApp(signal = "SIGTERM") {
    return stop(this.app, signal);
  }

  async otherTab() {
    const tab = new Tab(this.world, await this.page.context().newPage());
    await tab.page.goto(this.page.url());
    await tab.idle();
    return tab;
  }

  get folder() {
    return (
      this.gameFolder ??
      path.join(this.home, "games", fs.readdirSync(path.join(this.home, "games"))[0])
    );
  }

  /** The command line, beside the app. */
  command(...words) {
    return JSON.parse(
      execFileSync(program("mwif-pbem"), ["--home", this.home, "--json", ...words], {
        encoding: "utf8",
        stdio: "pipe",
        maxBuffer: 1 << 28,
      }),
    );
  }

  json(...words) {
    return this.command("-C", this.folder, ...words);
  }

  async begin() {
    await this.type({ "Your name": this.name, "Your email address": this.email });
    await this.does("Begin");
  }

  /** As VASSAL would save it. */
  save(log, name) {
    fs.mkdirSync(path.join(this.folder, "my-saves"), { recursive: true });
    fs.copyFileSync(this.world.log(log), path.join(this.folder, "my-saves", name));
  }

  /** The emails that brief a seat, as many as a game of years would take. */
  briefing(seat) {
    const writer = path.join(build, "tests/app/write_briefing");
    return execFileSync(writer, [this.home, this.folder, seat], { encoding: "utf8" })
      .trim()
      .split("\n");
  }

  async open(game) {
    await this.does("My games", new RegExp(`^${game}`));
  }

  /** Coming back to the page makes the app look for news at once. */
  async waitFor(text) {
    await this.page.evaluate(() => dispatchEvent(new Event("focus")));
    await this.sees(text);
    await this.idle();
  }
}

export class World {
  faults = [];
  players = [];
  servers = [];
  folder = fs.mkdtempSync(path.join(os.tmpdir(), "mwif-app-"));

  async open() {
    this.browser = await chromium.launch({
      executablePath: process.env.MWIF_CHROMIUM ?? "/usr/bin/chromium",
    });
    this.server = await this.newServer();
  }

  async close() {
    await this.browser?.close();
    await Promise.all([
      ...this.players.map((player) => player.stopApp()),
      ...this.servers.map((server) => server.stop()),
    ]);
    fs.rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }

  async newServer() {
    const server = new Server(path.join(this.folder, `server-${this.servers.length}`));
    this.servers.push(server);
    await server.start();
    return server;
  }

  file(name, content) {
    fs.writeFileSync(path.join(this.folder, name), content, { mode: 0o755 });
    return path.join(this.folder, name);
  }

  log(name) {
    if (!fs.existsSync(path.join(this.folder, "1.vlog")))
      execFileSync(path.join(build, "tests/app/write_logs"), [this.folder]);
    return path.join(this.folder, `${name}.vlog`);
  }

  /** At the first start of their app. `ways` take the place of a Player's own. */
  async newcomer(name, home = path.join(this.folder, `home-${this.players.length}`), ways = {}) {
    const context = await this.browser.newContext({
      viewport: wide,
      locale: "en-GB",
      permissions: ["clipboard-read", "clipboard-write", "notifications"],
    });
    const player = new Player(this, await context.newPage());
    Object.assign(player, {
      name,
      home,
      email: `${name.toLowerCase().replace(/\W/g, "")}@example.org`,
      ...ways,
    });
    this.players.push(player);
    await player.startApp();
    await player.page.goto(player.link);
    await player.idle();
    return player;
  }

  async player(name) {
    const player = await this.newcomer(name);
    await player.begin();
    return player;
  }

  /** A game that is made on the command line, and open in each player's app. */
  async table(settings = "setup = none", seats = { Anna: "side = Axis", Boris: "side = Allies" }) {
    const players = [];
    for (const name of Object.keys(seats)) players.push(await this.player(name));
    const sections = players.map(
      ({ name, email }) => `[player ${name}]\nemail = ${email}\n${seats[name]}`,
    );
    const delivery = settings.includes("delivery") ? "" : "delivery = server";
    const ini = [
      "[game]",
      "name = Winter War",
      settings.includes("rules =") ? "" : "scenario = Global War",
      delivery,
      settings,
      "[emwif]",
      `url = ${this.server.url}`,
      ...sections,
    ];
    for (const player of players) player.gameFolder = path.join(player.home, "war");
    const { invitations } = players[0].command(
      "new",
      this.file("game.ini", ini.join("\n")),
      players[0].folder,
    );
    invitations.forEach(({ code }, index) =>
      players[index + 1].command("join", code, players[index + 1].folder),
    );
    for (const player of players) {
      player.json("fetch");
      await player.does(/^Add a game/);
      await player.type({ "The game's folder": player.folder });
      await player.does("Add this game");
    }
    return players;
  }
}

/** A test that fails on any error in a page, and on all that `inspect` finds. */
export function story(name, play) {
  if (!new RegExp(process.env.MWIF_STORY ?? "").test(name)) return;
  test(name, async () => {
    const world = new World();
    try {
      await world.open();
      await play(world);
      assert.deepEqual(world.faults, []);
    } catch (error) {
      for (const player of world.players) {
        const text = await player.text().catch(() => "");
        console.error(`--- ${player.name} sees:\n${text.split("Something is wrong").at(-1)}`);
      }
      console.error(world.faults.join("\n"));
      throw error;
    } finally {
      await world.close();
    }
  });
}

/** From "Start a game" to both in the game. `fill` completes the form. */
export async function foundAndJoin(world, founder, guest, name, fill) {
  await founder.does("Start a game");
  await founder.type({ "Name of the game": name, "Dice server": world.server.url });
  await founder.type(
    { Name: guest.name, "Email address": guest.email },
    founder.page.getByRole("group", { name: "Player 2" }),
  );
  await fill();
  await founder.does("Make the game", `Copy ${guest.name}'s invitation`);
  const invitation = await founder.page.evaluate(() => navigator.clipboard.readText());
  await guest.does("Join a game");
  await guest.type({ "Paste its code": invitation });
  await guest.does("Show me the game");
  return async () => {
    await guest.does("Agree and join");
    await founder.page.evaluate(() => dispatchEvent(new Event("focus")));
    await founder.page.getByText(/to join/).waitFor({ state: "detached" });
  };
}

/** Whoever of them comes to have the move, or nobody once the game is over for all. */
export async function mover(players) {
  let found;
  await until(async () => {
    const titles = [];
    for (const player of players) {
      await player.page.evaluate(() => dispatchEvent(new Event("focus")));
      titles.push(await player.text(".now h2"));
    }
    found = players[titles.findIndex((title) => title.startsWith("Now:"))];
    return found ?? titles.every((title) => /^(Over|Won)/.test(title));
  }, "someone has the move");
  return found;
}

export async function auditIsClean(player) {
  await player.does("Audit the game");
  await player.sees("The audit found no fault");
}

export function assertSameLogs(players) {
  assert.equal(new Set(players.map((player) => player.json("status").log_head)).size, 1);
}

/** Plays an impulse of World in Flames up to its land action. */
export async function toLandAction(player) {
  if (await player.control(/^Roll 1d10: Weather/).isVisible())
    await player.does(/^Roll 1d10: Weather/);
  await player.does("Finish this phase", /^Choose land/);
}

export async function endImpulse(player, needs = "0") {
  await player.does("Finish this phase");
  await player.type({ "The highest roll that ends the turn": needs });
  await player.does(/^Roll 1d10: Last impulse test/);
}
