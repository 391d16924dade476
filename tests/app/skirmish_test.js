import assert from "node:assert/strict";
import path from "node:path";
import { assertSameLogs, auditIsClean, foundAndJoin, mover, source, story, until } from "./rig.js";

const lane = "[terrain]\n.f..\n..^.\n\n[regions]\nAABB\nAABB\n\n[names]\nA, West, 4\nB, East, 4\n";

story("two newcomers play Skirmish to its end, by clicks alone", async (world) => {
  const [anna, boris] = [await world.player("Anna"), await world.player("Boris")];
  const agree = await foundAndJoin(world, anna, boris, "Border Clash", async () => {
    await anna.choose("Rules", "Skirmish");
    await anna.sees("lakes or passes");
    await anna.does("More settings");
    await anna.type({ "Turns to play": "4" });
    await anna.give("A map of your own", world.file("lane.map", lane));
    await anna.give(
      "Starting armies of your own",
      world.file("lane.armies", "1, armor, A1\n2, armor, D1\n"),
    );
  });
  await agree();
  await boris.does("Roll the dice");
  await anna.waitFor(/Now: Turn|Waiting for Boris/);

  const first = await mover([boris, anna]);
  const [own, step] = first === anna ? ["A1", "C1"] : ["D1", "B1"];
  await first.does(new RegExp(`: ${first.name}'s`), `Move to ${step}`, "Undo the last");
  await first.control(new RegExp(`: ${first.name}'s .* in ${own}`)).waitFor();
  // By keyboard too.
  await first.control(`Move to ${step}`).press("Enter");
  await first.does(/: target, /);
  await first.sees(/\d0% to do \d+ damage/);
  await first.inspect("skirmish");
  await first.does("Attack, and roll");
  assert.equal(await first.page.locator(".battle .die").count(), 2);
  await first.does("End the turn");

  let bought = false;
  for (let player; (player = await mover([anna, boris]));) {
    await player.does(/^Buy a piece/);
    if (!bought && (await player.control(/^Infantry for/).isEnabled())) {
      await player.does(/^Infantry for/);
      bought = true;
    }
    const armor = player.control(new RegExp(`t: ${player.name}'s`));
    if (await armor.isVisible()) await armor.click();
    if (
      await player
        .control(/: target, /)
        .first()
        .isVisible()
    )
      await player.does(/: target, /, "Attack, and roll");
    await player.does("End the turn");
  }
  assertSameLogs([anna, boris]);
  await anna.does("History", "Replay");
  await anna.does("Last");
  await anna.page.locator(".map").waitFor();
  await anna.inspect("skirmish-replay");
  await auditIsClean(boris);
});

story("two newcomers play a ruleset of their own to its end", async (world) => {
  const [anna, boris] = [await world.player("Anna"), await world.player("Boris")];
  const agree = await foundAndJoin(world, anna, boris, "Friday Game", async () => {
    await anna.choose("Rules", "A ruleset of my own");
    await anna.give(
      "Choose the rules file",
      world.file("broken.yaml", "name: Broken\nphases:\n  - nmae: Turn\n"),
    );
    await anna.sees(/broken\.yaml:3/);
    await anna.give("Choose the rules file", path.join(source, "ini_examples/take-turns.yaml"));
    await anna.page.locator(".banner.bad").waitFor({ state: "detached" });
  });
  await boris.sees("the founder's own rules");
  await agree();
  for (const player of [anna, boris]) {
    await player.waitFor("Now: Turn");
    await player.does("Roll: Dice");
    await player.type({ "What it is for": "the bridge" });
    await player.inspect("own-rules");
    await player.does("Roll");
    assert.equal(await player.page.locator(".now .die").count(), 2);
    if (player === boris) {
      await boris.does("Someone is out of the game");
      await boris.field("Anna is out").check();
    }
    await player.does("Finish this phase");
  }
  await anna.waitFor("Won by Boris");
  assertSameLogs([anna, boris]);
  await auditIsClean(anna);
});

story("one person practises both sides, with nothing but the app", async (world) => {
  await world.server.stop();
  const carl = await world.player("Carl");
  await carl.does("Skirmish");
  await carl.sees("Practice, as Anna.");
  await carl.does("Roll the dice");
  if (await carl.page.getByText("Waiting for Boris").isVisible())
    await carl.does("Switch to Boris");
  await carl.sees("Click one of your pieces, and then");
  await carl.inspect("practice-skirmish");
  await carl.does("End the turn", /^Switch to/);
  await carl.sees("Now: Turn");

  await carl.does("My games", "World in Flames");
  await carl.sees("Here you would set up");
  await carl.inspect("practice-wif");
  await carl.does("Finish this phase", "Switch to Boris");
  await carl.sees("Now: Set-up");

  // Its dice server ends with the app, even by a kill, and starts with it.
  const server = /http:\/\/127[^\s"]+/.exec(
    await carl.page.evaluate(async () => {
      const headers = { Authorization: `Bearer ${JSON.parse(localStorage.secret)}` };
      const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "desk" });
      return (await (await fetch("/read", { method: "POST", headers, body })).json())[0].result
        .cards[0].status.server;
    }),
  )[0];
  await carl.stopApp("SIGKILL");
  await carl.sees("The app has stopped.");
  await until(() =>
    fetch(server).then(
      () => false,
      () => true,
    ),
  );
  await carl.startApp();
  await carl.page.getByText("The app has stopped.").waitFor({ state: "detached" });
  await until(() =>
    fetch(server).then(
      () => true,
      () => false,
    ),
  );
  await carl.does(
    "Finish this phase",
    "Something is wrong",
    "I want to stop",
    "I only want it out of my list",
  );
  await carl.does("Delete this practice game…", "Delete this practice game");
  assert.deepEqual(await carl.page.locator(".game .name").allInnerTexts(), ["Skirmish practice"]);
});
