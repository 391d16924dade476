// Takes the pictures of docs/pictures/, from a game that is played for them.

import path from "node:path";
import { endImpulse, foundAndJoin, source, toLandAction, World } from "./rig.js";

async function picture(player, name, height) {
  await player.page.setViewportSize({ width: 1280, height });
  const close = player.page.locator(".outcome").getByRole("button", { name: "Close" });
  if (await close.isVisible()) await close.click();
  await player.page.mouse.move(0, 0);
  await player.page.evaluate(() => scrollTo(0, 0));
  await player.page.screenshot({ path: path.join(source, "docs/pictures", `${name}.png`) });
}

const world = new World();
try {
  await world.open();
  const [anna, boris] = [await world.player("Anna"), await world.player("Boris")];
  const agree = await foundAndJoin(world, anna, boris, "Winter War", async () => {
    await anna.does("More settings");
    await anna.type({ "Order of set-up": "Axis > Allies" });
  });
  await picture(boris, "join", 660);
  await agree();
  await anna.does("Finish this phase");
  await boris.waitFor("Now: Set-up");
  await boris.give("Attach a log or save", world.log(1));
  await boris.does("Finish this phase");
  await anna.waitFor("Now: Weather");
  await toLandAction(anna);
  anna.save(2, "before-combat.vlog");
  await anna.does("Attach it", "Combat");
  for (const [hex, odds] of [
    ["Lodz", "4:1"],
    ["Poznan", "3:1"],
  ]) {
    await anna.type({ "Hex or sea area": hex, Odds: odds });
    await anna.does("Add the attack", "Ask: Choosing tables");
    if (hex === "Poznan") await picture(anna, "combat", 1080);
    await anna.type({ Dice: "2d10" });
    await anna.does("Roll: Land combat");
  }
  anna.save(3, "after-combat.vlog");
  await anna.does("Attach it", "Back to the phase");
  await anna.type({ "A note for the other players": "Warsaw is next." });
  await endImpulse(anna);

  await boris.waitFor("Since you last moved");
  await picture(boris, "game", 1200);
  await boris.does("My games", "Skirmish", "Roll the dice");
  if (await boris.page.getByText("Waiting for Boris").isVisible())
    await boris.does("Switch to Boris");
  await boris.does(/^\d+t: /);
  await picture(boris, "skirmish", 1000);
  await boris.does("My games");
  await picture(boris, "my-games", 660);
} finally {
  await world.close();
}
