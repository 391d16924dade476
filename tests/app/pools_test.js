import assert from "node:assert/strict";
import path from "node:path";
import { assertSameLogs, source, story, toLandAction } from "./rig.js";

const example = (name) => path.join(source, "ini_examples", name);

story("cards are dealt, shown, moved, taken, laid down and shuffled back", async (world) => {
  const [anna, boris] = await world.table(`rules = ${example("cards.yaml")}`, {
    Anna: "",
    Boris: "",
  });
  await anna.does("Secrets", "Make a pool");
  await anna.type({ "The pool's name": "deck", "The chits' faces": "4 4 4 4" });
  await anna.does("Make the pool", "Draw from deck");
  await anna.type({ "How many": "3", "Into my pile": "entry" });
  await anna.does("Draw", "Show, discard, move or return mine");
  await anna.sees("Total: 12");
  await anna.field(/#4\.1/).check();
  await anna.choose("What to do with them", "Move them to another of my piles");
  await anna.type({ "To the pile": "tension" });
  await anna.does("Move");
  await anna.field(/#4\.2/).check();
  await anna.does("Discard");
  await anna.field(/#4\.3/).check();
  await anna.choose("What to do with them", "Show them to everyone, and keep them");
  await anna.does("Show");
  await anna.inspect("piles");
  await anna.does("Game", "Finish this phase");

  await boris.waitFor("shows 1 chit (4.3: 4)");
  await boris.does("Secrets");
  await boris.sees("Anna's pile tension: ?");
  await boris.sees("Anna's pile entry: 4 (shown)");
  await boris.does("Shuffle them back in…", "Shuffle them back in", "Draw from deck");
  await boris.sees("has 2 chits left");
  await boris.choose("Draw from", "Anna's pile tension");
  await boris.does("Draw");
  await boris.sees("Boris's hand: 4");
  await boris.does("Game", "Finish this phase");
  await anna.waitFor("taking 4.1");
  assertSameLogs([anna, boris]);
});

story("units are added, asked about and drawn from a force pool", async (world) => {
  const [anna] = await world.table(`setup = none\nunits = ${example("units.csv")}`);
  await toLandAction(anna);
  await anna.does("History", "Board");
  const more = "Unit,Owner,Side,Place,Name,Type,Cost,Strength\nU303,Poland,Allies,Lodz,Rydz,HQ,5,2";
  await anna.give("Add units from a file", world.file("more.csv", more));
  await anna.sees("Rydz");
  await anna.inspect("board-traits");

  await anna.does("Game", "Combat");
  await anna.type({ "Hex or sea area": "Warsaw", Odds: "4:1" });
  await anna.does("Add the attack", "Ask: Choosing tables", "Roll: Land combat");
  await anna.does(/^Further questions/, "List the defenders: none");
  await anna.field(/^Modlin Army/).click();
  await anna.control("Ask: Choosing losses").waitFor();
  await anna.does("Ask: Choosing losses");
  await anna.sees("Modlin Army (U302)");

  await anna.does("Game", "Another roll, draw or question");
  await anna.choose("Step", "Choosing losses");
  await anna.type({ "What it is for": "Lodz", Name: "H2012" });
  await anna.field(/^Rydz/).check();
  await anna.field(/^Lodz Army/).check();
  await anna.inspect("ask-units");
  await anna.does("Ask");
  assert.match(JSON.stringify(anna.json("log", "--csv")), /U303 type=HQ cost=5 strength=2/);

  await anna.does("Secrets", "Make a force pool");
  await anna.type({
    "The force pool's name": "air",
    "Its units, one on each line": "Ju 87\nHe 111",
  });
  await anna.does("Make the force pool", "air: 2 units", "Take it out", "Draw");
  await anna.sees("He 111.");
  await anna.sees("air: 0 units");
  await anna.inspect("force-pools");
});
