import assert from "node:assert/strict";
import { assertSameLogs, endImpulse, mover, story, toLandAction } from "./rig.js";

story("a naval combat of two rounds is fought on one sheet", async (world) => {
  const [anna, boris] = await world.table("setup = none\npace = quick\nturns = 1");
  await anna.does(/^Roll 1d10: Weather/, "Finish this phase", /^Choose naval/, "Combat");
  await anna.type({ "Hex or sea area": "North Sea" });
  await anna.does("Add the attack");
  const round = ["Ask: Non-phasing side commits subs", "Roll: Search"];
  round.push("Ask: Non-phasing side spends surprise points", "Ask: Choose combat type");
  await anna.does(...round, "Ask: Non-phasing side aborts", ...round.slice(0, 2));
  await anna.inspect("naval-combat");
  await anna.field("Has either side found the other?").click();
  await anna.sees("✓ Rolled");
  await anna.does("Back to the phase");
  await endImpulse(anna, "10");
  await anna.does("Finish this phase");
  await boris.waitFor("Search, North Sea, round 2");
  assert.deepEqual(boris.json("log", "--flagged").lines, []);
  assert.equal(anna.json("resend", "--list").past.length, 1);
  for (let player; (player = await mover([boris, anna]));)
    await player.does(/^(Finish this phase|Choose draw)/);
  assertSameLogs([anna, boris]);
});

story("slips are put right, a teammate sits out, and all skip ahead", async (world) => {
  const seats = { Anna: "powers = Germany", Boris: "side = Allies", Chen: "powers = Japan" };
  const [anna, boris, chen] = await world.table("setup = none\npace = quick", seats);
  await chen.does("Phases in which I have nothing to do");
  await chen.field("Land action").check();
  await chen.does("Leave these to my teammates");
  await chen.sees("You leave these to your teammates in this turn: Land action");

  await toLandAction(anna);
  await anna.does("Another roll, draw or question");
  await anna.choose("Step", "Ground strike / Bombardment");
  await anna.type({ "What it is for": "Lodz", "Those dice for each of": "Poznan INF, Rydz" });
  await anna.does("Roll", "I have mistyped a roll");
  await anna.type({ "What went wrong": "I meant Warsaw" });
  await anna.inspect("void");
  await anna.does("Mark it as void", "Finish this phase");
  await anna.sees("Now: Last impulse test");
  await anna.does("I finished too soon", "Reopen my last phase…", "Reopen my last phase");
  await anna.sees("Now: Land action");
  await endImpulse(anna);
  await boris.waitFor("marked it as void: I meant Warsaw");
  await boris.inspect("targets");

  await boris.does("Something is wrong", /^We have played on elsewhere/);
  await boris.type({ Turn: "Mar/Apr 1940", Impulse: "2" });
  await boris.give("Add the save", world.log(1));
  await boris.inspect("skip");
  await boris.does("Propose to skip ahead");
  for (const player of [anna, chen]) {
    await player.waitFor("skip to Mar/Apr 1940 impulse 2");
    await player.does("Agree");
  }
  await boris.waitFor("Mar/Apr 1940, impulse 2");
  await boris.sees("Now: Weather");
});
