// Nothing is done twice, and nothing typed is lost.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { assertSameLogs, endImpulse, program, start, story, toLandAction, until } from "./rig.js";

const note = "A note for the other players";
const finished = (player) => player.json("log", "--code", "Done").lines.length;

/** The next call that changes something reaches the app, and its answer never reaches the page. */
async function loseAnswer(player, meanwhile) {
  let lost = false;
  await player.page.route("**/act", async (route) => {
    if (lost || route.request().postData().includes("mark_read")) return route.fallback();
    await route.fetch({ headers: await route.request().allHeaders() });
    await meanwhile();
    await route.abort().catch(() => undefined);
    lost = true;
  });
  return () => until(() => lost);
}

story("a double click, a second tab or a reload does nothing twice", async (world) => {
  const [anna] = await world.table();
  // The second click comes once the next step's button is in place.
  const roll = await anna.control(/^Roll 1d10: Weather/).boundingBox();
  await anna.page.mouse.dblclick(roll.x + 9, roll.y + 9);
  await anna.idle();
  const finish = anna.control("Finish this phase");
  await finish.dispatchEvent("click", { detail: 2 });
  await anna.idle();
  assert.equal(finished(anna), 0);

  // This tab hears of nothing, as one does that the browser has put to sleep.
  const other = await anna.otherTab();
  await other.page.route("**/read", (route) => (other.awake ? route.fallback() : undefined));
  await anna.does("Finish this phase", /^Choose land/);
  await other.control("Finish this phase").click();
  await other.sees("The game has moved on since you last saw it.");
  assert.equal(finished(anna), 2);
  await other.page.close();

  // One that is awake follows.
  const awake = await anna.otherTab();
  await anna.type({ [note]: "Lodz falls" });
  await until(async () => (await awake.field(note).inputValue()) === "Lodz falls");
  await anna.page.reload();
  assert.equal(await anna.field(note).inputValue(), "Lodz falls");
  await anna.does("Finish this phase");
  await awake.sees("Now: Last impulse test");

  await anna.does("Messages");
  await anna.type({ "Your message": "Once only" });
  const lost = await loseAnswer(anna, () => anna.page.reload());
  await anna.control("Send the message").click();
  await lost();
  await anna.page.locator(".talk").getByText("Once only").waitFor();
  await until(async () => (await anna.field("Your message").inputValue()) === "");
  assert.deepEqual(
    anna.json("messages").messages.map(({ text }) => text),
    ["Lodz falls", "Once only"],
  );
});

story("the page outlives a killed app and a dead dice server", async (world) => {
  const [anna, boris] = await world.table();
  await toLandAction(anna);
  await anna.does("Combat");
  await anna.type({ "Hex or sea area": "Lodz", Odds: "4:1" });
  await anna.does("Add the attack", "Ask: Choosing tables");
  await anna.type({ "Hex or sea area": "lodz" });
  await anna.click("Add the attack");
  await anna.sees("The attack on Lodz is not finished.");
  await anna.click("Close");
  await anna.type({ "Hex or sea area": "Pozn" });

  // A roll is made with what its fields show, or not at all.
  await anna.does(/^Questions before that/);
  const row = anna.page.getByRole("listitem", { name: "Lodz" });
  await anna.type({ Odds: "5;;x" }, row);
  await anna.click("Roll: Land combat");
  await anna.sees(/is not a number/);
  await anna.type({ Odds: "5:1" }, row);
  await anna.page.reload();

  const lost = await loseAnswer(anna, () => anna.stopApp("SIGKILL"));
  await anna.control("Roll: Land combat").click();
  await lost();
  await anna.sees("The app has stopped.");
  await anna.inspect("app-stopped");
  const before = anna.link;
  await anna.startApp();
  assert.notEqual(anna.link, before, "each run has a secret of its own");
  await anna.sees("✓ Rolled");
  await anna.sees("odds 5:1");
  assert.doesNotMatch(await anna.text(), /has stopped|did not answer/);
  assert.equal(await anna.field("Hex or sea area").inputValue(), "Pozn");
  assert.equal(
    anna.json("log", "--code", "Roll").lines.filter(({ words }) => words.includes("Land combat"))
      .length,
    1,
  );

  await anna.does("Back to the phase");
  await anna.type({ [note]: "Lodz falls" });
  await world.server.stop();
  await anna.click("Finish this phase");
  assert.match(
    await anna.text(".outcome"),
    /No answer from the dice server[^]*Nothing is lost[^]*Try again/,
  );
  await anna.sees("The app keeps trying by itself.");
  await anna.inspect("server-down");
  await world.server.start();
  await anna.page.locator(".banner.bad").first().waitFor({ state: "detached" });
  assert.equal(await anna.field(note).inputValue(), "Lodz falls");
  await anna.does("Finish this phase");

  // The command line works beside the app, which sees what it did.
  anna.json("roll", "12", "--set", "needs=0");
  await anna.waitFor("Waiting for Boris");
  await boris.waitFor("Lodz falls");

  // A command that could not print its result is still not done twice, though the app has fetched.
  const done = ["--home", boris.home, "-C", boris.folder, "done"];
  spawnSync(program("mwif-pbem"), done, {
    stdio: ["ignore", fs.openSync("/dev/full", "w"), "ignore"],
  });
  await boris.waitFor("Now: Choice of action");
  assert.equal(boris.json("done").repeat, true);
});

story("a second start finds the first, and hands it an email", async (world) => {
  const [anna, boris] = await world.table("delivery = players");
  await anna.does("Finish this phase");
  await anna.sees("has not left yet");
  await anna.does(/^Emails/);
  await anna.inspect("emails-by-hand");
  const outbox = `${anna.folder}/outbox`;
  const file = `${outbox}/${fs.readdirSync(outbox).find((name) => name.endsWith(".mwif") && !name.includes("invitation"))}`;

  const second = await start("mwif-pbem", ["--home", boris.home, "app", file]);
  await until(() => second.child.exitCode === 0);
  const link = second.line.replace("The app is at ", "");
  assert.ok(link.startsWith(boris.link));

  // Without the secret a link opens no file, so the email is still new to the link that has it.
  await boris.page.goto(link.replace(/secret=\w+/, "secret=00"));
  await boris.sees("Waiting for Anna");
  await boris.page.goto(link);
  await boris.sees("The email from Anna is now in the game.");
  await boris.sees("Now: Set-up");
  await anna.does("I have sent it myself");
  await anna.sees("Nothing of yours waits to be sent.");

  await boris.does("Settings");
  await boris.control("Quit the app").click();
  await until(() => boris.app.exitCode === 0);
});

story(
  "the disk is freed, an old save comes back, and a damaged folder is mended",
  async (world) => {
    const [anna, boris] = await world.table();
    const saves = () => fs.readdirSync(`${anna.folder}/attachments`);
    await toLandAction(anna);
    for (const log of [1, 2]) await anna.give("Attach a log or save", world.log(log));
    await endImpulse(anna);
    await boris.waitFor("Now: Weather");
    await toLandAction(boris);
    await boris.give("Attach a log or save", world.file("notes.txt", "east"));
    await endImpulse(boris);
    await anna.waitFor("Now: Weather");
    const before = saves();
    await anna.does("History", "Report and files", "Free up space");
    await anna.sees("That has freed");
    await anna.inspect("disk-space");
    assert.equal(saves().length, 1);
    await anna.does("Log");
    await anna.click("Show in its folder");
    assert.equal(saves().length, 2);
    await anna.does("Report and files", "Write all old files out again");
    assert.deepEqual(saves(), before);

    await anna.does("My games");
    fs.truncateSync(`${anna.folder}/game.db`, 8192);
    await anna.does(/^(Winter War|war)/);
    await anna.sees("game.db is damaged");
    await anna.inspect("damaged");
    await anna.does("Mend it from its own emails");
    await anna.sees("Now: Weather");
  },
);

story("with the dice server dead, a long game comes from its emails", async (world) => {
  const [anna, boris] = await world.table();
  await toLandAction(anna);
  for (let roll = 0; roll < 30; ++roll) anna.json("roll", "free", "--for", `roll ${roll}`);
  await anna.waitFor("roll 29");
  await endImpulse(anna);
  await boris.waitFor("Now: Weather");
  const dana = await world.player("Dana");
  await dana.does("Settings", "My public keys");
  const keys = world.file("dana.txt", await dana.text("pre"));
  boris.json("propose", "reseat", "Boris", "--keys", keys, "--name", "Dana", "--email", dana.email);
  anna.json("fetch");
  anna.json("consent");
  await Promise.all([anna.stopApp(), boris.stopApp(), world.server.stop()]);

  const forDana = anna.briefing("P2");
  assert.ok(forDana.length > 3);
  await dana.does("My games", "Join a game");
  await dana.give("Choose an invitation that came as a file", forDana[0]);
  await dana.click("Agree and join");
  await dana.sees("The briefing's other emails hold the game too");
  await dana.inspect("briefing-in-part");
  await dana.does("Not now");
  await dana.give("Choose an invitation that came as a file", forDana);
  await dana.click("Agree and join");
  await dana.sees("You have the game, and can read it");
  await dana.inspect("joined-with-no-server");
  assertSameLogs([anna, dana]);
  await dana.does("History");
  await dana.sees("roll 29");

  await world.server.start();
  dana.json("fetch");
  await world.server.stop();
  fs.rmSync(anna.folder, { recursive: true });
  anna.gameFolder = undefined;
  await anna.startApp();
  await anna.page.goto(anna.link);
  await anna.does(/^Add a game/);
  await anna.give("Choose the saved emails", dana.briefing("P1"));
  await anna.sees("The game is back");
  await anna.sees("No answer from the dice server");
  assert.equal(await anna.control("Try again").count(), 0);
  await anna.inspect("rebuilt-with-no-server");
  await anna.does("History");
  await anna.sees("roll 29");
  assertSameLogs([anna, dana]);
});
