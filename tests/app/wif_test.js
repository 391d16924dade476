import assert from "node:assert/strict";
import fs from "node:fs";
import {
  assertSameLogs,
  auditIsClean,
  endImpulse,
  foundAndJoin,
  mover,
  story,
  toLandAction,
  until,
} from "./rig.js";

story("two newcomers play World in Flames to its end, by clicks alone", async (world) => {
  const anna = await world.newcomer("Anna");
  await anna.inspect("welcome");
  await anna.begin();
  await anna.inspect("my-games-empty");
  const boris = await world.player("Boris");
  const vassal = world.file(
    "VASSAL.sh",
    `#!/bin/sh\nprintf '%s\\n' "$@" >'${world.folder}/opened'\n`,
  );
  await anna.does("Settings");
  await anna.type({ "VASSAL's program": vassal });
  await anna.does("Save these paths", "My games");

  const agree = await foundAndJoin(world, anna, boris, "Winter War", async () => {
    await anna.does("More settings", "Optional rules");
    await anna.type({ "Turns to play": "1" });
    await anna.field(/^Option 13/).check();
    await anna.inspect("new-game");
  });
  await anna.inspect("invitations");
  await boris.sees("Optional rules: 13");
  await boris.sees("host must be neutral");
  await boris.inspect("terms");
  assert.equal(fs.existsSync(`${boris.home}/games`), false, "looking at the terms takes no seat");
  await agree();

  await anna.sees("You have added no move or file to this phase.");
  await anna.does("Type a move or a note");
  await anna.field(/^(Text|Note)/).fill("Italy is set up, all of it");
  await anna.does("Add to my moves", "Finish this phase");
  await boris.waitFor("Italy is set up, all of it");
  await boris.give("Attach a log or save", world.log(1));
  await boris.does("Finish this phase");
  await anna.waitFor("Now: Set-up");
  await anna.does("Finish this phase", "My games");
  await anna.inspect("my-games");

  // A quiet impulse, with a log that VASSAL saves on the way.
  anna.clicks = 0;
  await anna.does(/^Winter War/, "Open in VASSAL");
  await until(
    () =>
      fs.existsSync(`${world.folder}/opened`) &&
      fs.readFileSync(`${world.folder}/opened`, "utf8").endsWith("\n"),
  );
  assert.match(fs.readFileSync(`${world.folder}/opened`, "utf8"), /^-l\n.*1\.vlog\n$/);
  await anna.inspect("weather");
  await anna.does(/^Roll 1d10: Weather/, "Finish this phase");
  await anna.inspect("choice");
  await anna.does(/^Choose land/);
  fs.writeFileSync(
    `${anna.folder}/my-saves/half.vlog`,
    fs.readFileSync(world.log(2)).subarray(0, 500),
  );
  anna.save(2, "impulse-1.vlog");
  await anna.sees("You have saved impulse-1.vlog");
  assert.doesNotMatch(await anna.text(), /half\.vlog/, "a file is offered only once it is whole");
  await anna.inspect("land-action");
  await anna.does("Attach it");
  assert.match(await anna.text(".final"), /becomes final:\s+the file impulse-1\.vlog/);
  await endImpulse(anna);
  await anna.sees("Your email left");
  assert.ok(anna.clicks <= 8, `${anna.clicks} clicks`);
  await anna.inspect("waiting");

  // Boris's page changes by itself.
  await boris.sees("Since you last moved");
  await boris.sees("Lodz at 4:1, Poznan at 3:1");
  await until(async () => (await boris.page.title()) === "(1) mwif-pbem");
  await boris.inspect("since-you-last-moved");
  await toLandAction(boris);
  await boris.give("Attach a log or save", world.log("astray"));
  await boris.does("Combat");
  await boris.inspect("combat-empty");
  for (const [hex, odds] of [
    ["Lodz", "4:1"],
    ["Poznan", "3-1"],
  ]) {
    boris.clicks = 0;
    await boris.type({ "Hex or sea area": hex, Odds: odds });
    await boris.does("Add the attack", "Ask: Choosing tables");
    if (hex === "Lodz") await boris.type({ Dice: "2d10" });
    await boris.does("Roll: Land combat");
    assert.ok(boris.clicks <= 3, `${boris.clicks} clicks`);
  }
  const rolls = boris
    .json("log", "--recent")
    .lines.filter(({ source, code }) => source === "draft" && code === "Roll");
  assert.deepEqual(
    rolls.map(({ words }) => /odds=(\S+), table=assault: 2d10/.exec(words)?.[1]),
    ["4:1", "3:1"],
  );

  // A unit is typed once, and then only ticked.
  for (const hex of ["Lodz", "Poznan"]) {
    const row = boris.page.getByRole("listitem", { name: hex });
    await boris.click(/^Further questions/, row);
    await boris.click("List the defenders: none", row);
    if (hex === "Lodz") {
      await boris.type({ Name: "4th Army", Type: "INF", Cost: "3", Strength: "6" }, row);
      await boris.click("Add to the list", row);
    } else {
      await boris.field(/^4th Army/, row).click();
    }
    await boris.control("Ask: Choosing losses", row).waitFor();
    if (hex === "Poznan") await boris.inspect("combat");
    await boris.does("Ask: Choosing losses");
    assert.match(await row.innerText(), /Choosing losses .*: 4th Army/);
  }
  await boris.does("Back to the phase");
  await boris.sees("is from before your last roll");
  await endImpulse(boris, "10");

  // The rest of the turn, by whatever the main button offers.
  for (let player; (player = await mover([boris, anna]));) {
    if (player === anna && !anna.hasSeenFlags) {
      assert.match(await anna.text(".flags .flag"), /astray\.vlog/);
      await anna.inspect("flags");
      anna.hasSeenFlags = true;
    }
    await player.does(/^(Finish this phase|Choose draw)/);
  }
  await anna.inspect("over");
  assertSameLogs([anna, boris]);
  await auditIsClean(boris);
  await boris.inspect("audit");
});
