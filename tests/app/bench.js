// Times the app in Chromium. tests/bench gives it the folders of an early game and a late one.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { program, until, World } from "./rig.js";

const [early, late] = process.argv.slice(2);
const shrunk = (size) => Math.ceil(size / Number(process.env.MWIF_BENCH_SHRINK ?? 1));
const runs = shrunk(15);
const median = (samples) => samples.sort((a, b) => a - b)[Math.floor(samples.length / 2)];
const pause = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

function print(what, figure, limit, unit) {
  const verdict = limit
    ? `  target at most ${limit} ${unit}${figure > limit ? ": MISSED" : ""}`
    : "";
  console.log(`  ${what.padEnd(66)} ${figure.toFixed(2)} ${unit}${verdict}`);
}

/** By the page's own clock, from `begin` to the first frame that has so many of `selector`. */
function timeUntil(player, begin, selector, count = 1) {
  return player.page.evaluate(`new Promise((done) => {
    const start = performance.now();
    ${begin};
    const look = () => document.querySelectorAll(${JSON.stringify(selector)}).length >= ${count}
      ? setTimeout(() => done(performance.now() - start)) : requestAnimationFrame(look);
    requestAnimationFrame(look);
  })`);
}

async function myGames(world) {
  const anna = await world.player("Anna");
  const count = shrunk(20);
  for (let number = 1; number <= count; ++number) {
    const seats =
      "[player Anna]\nemail = anna@example.org\nside = Axis\n[player Boris]\nemail = boris@example.org\nside = Allies";
    const ini = `[game]\nname = War ${number}\nscenario = 1\ndelivery = server\n[emwif]\nurl = ${world.server.url}\n${seats}`;
    anna.command(
      "new",
      world.file("game.ini", ini),
      path.join(anna.home, "games", `war-${number}`),
    );
  }
  await anna.stopApp();
  await anna.startApp();
  await anna.page.addInitScript((wanted) => {
    const look = () =>
      document.querySelectorAll(".game").length >= wanted
        ? setTimeout(() => (window.shown = performance.now()))
        : requestAnimationFrame(look);
    requestAnimationFrame(look);
  }, count);
  const [loads, statuses] = [[], []];
  while (loads.length < runs) {
    await anna.page.reload();
    loads.push(await (await anna.page.waitForFunction(() => window.shown)).jsonValue());
    await pause(200);
    const start = performance.now();
    execFileSync(program("mwif-pbem"), ["--home", anna.home, "-C", anna.folder, "status"]);
    statuses.push(performance.now() - start);
  }
  print(
    `My games, ${count} games, from a reload: ${median(loads).toFixed(0)} ms against ${median(statuses).toFixed(0)} ms`,
    median(loads) / median(statuses),
    3,
    "x",
  );

  const files = await Promise.all(
    ["", "main.js", "main.css", "icon.svg"].map(async (name) =>
      (await fetch(anna.link.split("#")[0] + name)).text(),
    ),
  );
  print("the bundle, compressed", gzipSync(files.join("")).length / 1000, 150, "KB");

  // The time that each thread has run, in nanoseconds. A fetch shows in the dice server's.
  const worked = ({ pid }) =>
    fs
      .readdirSync(`/proc/${pid}/task`)
      .reduce(
        (sum, task) =>
          sum +
          Number(fs.readFileSync(`/proc/${pid}/task/${task}/schedstat`, "utf8").split(" ")[0]),
        0,
      );
  await pause(shrunk(20_000));
  const seconds = [];
  while (seconds.length < shrunk(10)) {
    const before = worked(anna.app);
    await pause(1000);
    seconds.push(Math.max(worked(anna.app) - before, 0) / 1e6);
  }
  print("processor time in an idle second, the median of ten", median(seconds), 0, "ms");
  const memory = /VmRSS:\s+(\d+)/.exec(fs.readFileSync(`/proc/${anna.app.pid}/status`, "utf8"));
  print("the idle app's resident memory", Number(memory[1]) / 1024, 40, "MiB");
  await anna.page.close();
  await anna.stopApp();
}

async function longGame(world) {
  const players = [];
  for (const folder of [early, late]) {
    const player = await world.newcomer("Anna", path.dirname(folder));
    await player.does(/^Add a game/);
    await player.type({ "The game's folder": folder });
    await player.does("Add this game");
    players.push(Object.assign(player, { gameFolder: folder, times: [] }));
  }
  while (players[0].times.length < runs) {
    for (const player of players) {
      await player.does("My games");
      await pause(200);
      player.times.push(
        await timeUntil(player, 'document.querySelector(".game").click()', ".recap"),
      );
    }
  }
  const [first, last] = players.map(({ times }) => median(times));
  const anna = players[1];
  print(
    `opening turn ${anna.json("status").turn}: ${last.toFixed(0)} ms against ${first.toFixed(0)} ms at turn 1`,
    last / first,
    1.3,
    "x",
  );

  const numbers = async () =>
    (await anna.page.locator(".scroll .number").allInnerTexts()).map(Number);
  const opened = await timeUntil(
    anna,
    `document.querySelector('a[href$="/history"]').click()`,
    ".scroll .number",
  );
  print(`the log's last page, of ${(await numbers()).at(-1)} entries`, opened, 0, "ms");
  const pages = [];
  for (let top = (await numbers())[0]; pages.length < runs && top > 1; top = (await numbers())[0]) {
    pages.push(
      await timeUntil(
        anna,
        'document.querySelector(".scroll").scrollTo(0, 0)',
        `[data-entry="${top - 1}"]`,
      ),
    );
    assert.ok((await numbers()).length <= 600);
  }
  if (pages.length > 0) print("an earlier page", median(pages), 0, "ms");
  for (const [label, option] of [
    ["Turn", "1"],
    ["Turn", "All"],
    ["Kind", "A roll"],
  ]) {
    const before = (await numbers()).join();
    const start = performance.now();
    await anna.choose(label, option);
    await until(async () => shrunk(2) === 1 || ![before, ""].includes((await numbers()).join()));
    print(`filtering: ${label}, ${option}`, performance.now() - start, 0, "ms");
  }
}

const world = new World();
try {
  await world.open();
  await myGames(world);
  await longGame(world);
  assert.deepEqual(world.faults, []);
} finally {
  await world.close();
}
