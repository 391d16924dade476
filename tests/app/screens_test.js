// All else that a player can do.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { assertSameLogs, endImpulse, program, source, story, toLandAction, until } from "./rig.js";

test("the page has a use for every method", () => {
  const page = path.join(source, "mwif_pbem/page");
  const text = ["core", "game", "parts", "screens"]
    .flatMap((folder) =>
      fs
        .readdirSync(path.join(page, folder))
        .map((name) => fs.readFileSync(path.join(page, folder, name), "utf8")),
    )
    .join();
  const { methods } = JSON.parse(execFileSync(program("mwif-pbem-app"), ["--describe"]));
  const unused = methods
    .map(({ name }) => name)
    .filter((name) => !new RegExp(`(act|read|Send|call)\\(\\s*("\\w+",\\s*)?"${name}"`).test(text));
  // The app itself watches and reads the profile, and `take` is the button of a notice.
  assert.deepEqual(unused, ["profile", "take", "watch"]);
});

story("an invitation's source is pasted from webmail", async (world) => {
  const [anna, boris] = [await world.player("Anna"), await world.player("Boris")];
  const ini = [
    "[game]\nname = Winter War\nscenario = Global War",
    `[emwif]\nurl = ${world.server.url}`,
    `[player Anna]\nemail = ${anna.email}\nside = Axis`,
    `[player Boris]\nemail = ${boris.email}\nside = Allies`,
  ];
  anna.gameFolder = path.join(anna.home, "war");
  anna.command("new", world.file("game.ini", ini.join("\n")), anna.folder);
  const outbox = path.join(anna.folder, "outbox");
  const name = fs.readdirSync(outbox).find((each) => each.endsWith(".eml"));
  // Microsoft's servers put many headers before the text, which has the code.
  const source = `${"Received: by mail.example.org\r\n".repeat(900)}${fs.readFileSync(path.join(outbox, name), "utf8")}`;
  await boris.does("Join a game");
  await boris.type({ "Paste its code": `Original Message\n\n${source}` });
  await boris.does("Show me the game");
  await boris.sees("Anna has set up a game");
});

story("standing orders are written, tested, lodged and asked", async (world) => {
  const [anna, boris] = await world.table("setup = none\noptions = 13, 38");
  await boris.does("Standing orders");
  await boris.inspect("orders-empty");

  // A file comes through the form unchanged.
  const rulesOf = ({ questions }) => questions.map(({ rules }) => rules);
  for (const example of ["orders-axis.yaml", "orders-allies.yaml"]) {
    const file = path.join(source, "ini_examples", example);
    await boris.give("Load orders from a file", file);
    const saved = await boris.download("Save them as a file");
    await boris.does("Lodge these orders");
    const meant = rulesOf(boris.json("orders", "show", "--file", file));
    assert.ok(meant.flat().length > 10);
    assert.deepEqual(rulesOf(boris.json("orders", "show")), meant);
    assert.deepEqual(rulesOf(boris.json("orders", "show", "--file", saved)), meant);
  }
  await boris.does(
    "Remove every rule",
    "Lodge these orders",
    /^Choosing tables/,
    "Add a rule",
    "Add a condition",
  );
  await boris.type({ Value: "at leest 4:1" });
  await boris.click("Lodge these orders");
  assert.match(await boris.text(".outcome"), /^Choosing tables, rule 1: /);
  await boris.type({ Value: "at least 4:1", "A name for this rule": "the big ones" });
  await boris.choose("Answer", "ask me");
  await boris.does("Close", "Test these rules");
  await boris.type({ Odds: "5:1" });
  await boris.does("Test");
  await boris.sees(/The answer is: ask me\. By your rule 1 "the big ones"/);
  await boris.inspect("orders");
  await boris.does("Lodge these orders", "Game");

  await toLandAction(anna);
  await anna.does("Combat");
  await anna.type({ "Hex or sea area": "Lodz", Odds: "5:1" });
  await anna.does("Add the attack", "Ask: Choosing tables");
  await anna.sees("It waits for the other player's answer.");
  await boris.waitFor("Anna asks you:");
  await boris.does(/^Messages/);
  await boris.inspect("live-question");
  await boris.does("Blitz");
  await anna.waitFor("table blitz");
  await anna.does("Roll: Land combat");
  await anna.type({ "Hex or sea area": "Typo" });
  await anna.does("Add the attack", "Remove Typo");
  assert.equal(await anna.page.locator(".attack").count(), 1);
});

story("teams bid, talk, draw chits and keep secrets", async (world) => {
  const seats = { Anna: "powers = Germany", Boris: "side = Allies", Chen: "powers = Italy, Japan" };
  const players = await world.table("setup = none\nbidding = yes", seats);
  const [anna, boris, chen] = players;
  await anna.does("Secrets");
  await anna.inspect("bids");
  for (const [index, player] of players.entries()) {
    await player.page.getByRole("spinbutton").nth(index).fill("5");
    await player.does("Seal my bids");
  }
  await anna.does("Game");
  await anna.waitFor("A teammate could start on this too.");
  await anna.does("Take the move", /^Roll 1d10: Weather/, "Secrets", "Make a pool");
  await anna.type({ "The pool's name": "entry", "The chits' faces": "7 7 7" });
  await anna.does("Make the pool", "Draw from entry");
  await anna.type({ "What it is for": "tension", "How many": "2" });
  await anna.does("Draw");
  await anna.sees("You have drawn: 7, 7.");
  await anna.does("Show, discard, move or return mine");
  await anna.field(/^7 \(#\d+\.1\)/).check();
  await anna.choose("What to do with them", "Return them to the pool, unseen");
  await anna.does("Return");
  await anna.sees("has 2 chits left");
  await anna.inspect("secrets");
  await anna.does("Disclose it", "Game", "Teammates");
  await anna.choose("Hand this phase on to", "Chen");
  await anna.does("Hand on to Chen", "Messages");
  await anna.type({ "Your message": "You lead" });
  await anna.choose("To", "My side");
  await anna.give("Add a file", world.file("plan.txt", "east"));
  await anna.does("Send the message");

  await chen.waitFor("1 new");
  await chen.does(/^Messages/);
  await chen.sees("plan.txt");
  await chen.inspect("messages");
  await chen.page.getByText("1 new").waitFor({ state: "detached" });
  await chen.does("Game", "Finish this phase", "Several, or different ones for teammates");
  await chen.field(/^Land/).check();
  await chen.field("Pass", chen.page.getByRole("group", { name: /^For Anna/ })).check();
  await chen.does("Finish this phase");
  await anna.does("Game");
  await anna.waitFor("Now: Pass");
  await boris.waitFor("Waiting for Anna");
  assert.deepEqual(boris.json("messages").messages, []);
  assert.match(
    boris
      .json("log")
      .lines.map(({ words }) => words)
      .join(),
    /7; 7/,
  );
});

story("the history is read, replayed, planned on and exported", async (world) => {
  const [anna, boris] = await world.table();
  await boris.does("History", "Bookmarks");
  await boris.type({ "Its name": "table" });
  await boris.does("Set a bookmark here", "My plan");
  await boris.choose("Kind of entry", "Several, in the log's own notation");
  await boris.type({ "Entries, one on each line": "ULMv, P2, U9000, H1, H2" });
  await boris.does("Add to my plan", "The board as the plan leaves it");
  await boris.sees("H2");
  await boris.inspect("plan");

  await toLandAction(anna);
  const moves = Array.from(
    { length: 1000 },
    (_, index) => `ULMv, P1, U${index + 1}, H1, H${index + 2}`,
  );
  await anna.does("Type a move or a note", "Secrecy, and log files");
  await anna.give("Add the entries of a log file", world.file("game.log", moves.join("\r\n")));
  await anna.sees("Added 1,000 entries.");
  await endImpulse(anna);

  await boris.does("Game");
  await boris.waitFor("1,000 moves");
  await boris.does("History");
  await boris.inspect("log");
  const numbers = async () =>
    (await boris.page.locator(".scroll .number").allInnerTexts()).map(Number);
  const last = (await numbers()).at(-1);
  for (const [top, end] of [
    [0, (shown) => shown[0] === 1],
    [1e9, (shown) => shown.at(-1) === last],
  ]) {
    await until(async () => {
      await boris.page.locator(".scroll").evaluate((box, to) => box.scrollTo(0, to), top);
      const shown = await numbers();
      assert.ok(shown.length <= 600);
      assert.deepEqual(
        shown,
        shown.map((_, index) => shown[0] + index),
      );
      return end(shown);
    });
  }
  await boris.type({ Unit: "U77" });
  await boris.field("Unit").press("Enter");
  await until(async () => (await numbers()).length === 1);

  await boris.does("Board");
  await boris.sees("of 1,000 units");
  await boris.type({ Place: "H78" });
  await boris.field("Place").press("Enter");
  await until(async () => (await boris.page.locator("tbody tr").count()) === 1);
  await boris.inspect("board");
  await boris.does("Replay", "Forward →", "Forward →", "← Back");
  await boris.sees("Move 2 of");
  await boris.inspect("replay");
  await boris.does("Bookmarks", "Catch up");
  await boris.sees("0 entries behind");
  await boris.does("Players and rules");
  await boris.sees(anna.json("status").roster);
  await boris.does("Report and files");
  assert.match(
    fs.readFileSync(await boris.download("Save the after-action report"), "utf8"),
    /<h1>Winter War/,
  );
  await boris.give("Choose a log", world.log(2));
  await boris.sees("XIX Panzer moves");
  await boris.inspect("files");
  const evidence = await boris.download("Save the evidence for an umpire");

  await boris.does("Game");
  await toLandAction(boris);
  await boris.does("Review my plan", "Make it", "Game");
  assert.match(await boris.text(".final"), /U9000/);

  await anna.does("Check an email", "Check a whole game from its file of evidence");
  await anna.give("Choose the evidence", evidence);
  await anna.sees("The audit found no fault");
  const sent = path.join(anna.folder, "sent");
  const email = fs.readFileSync(
    path.join(
      sent,
      fs.readdirSync(sent).find((name) => name.endsWith(".eml") && !name.includes("invit")),
    ),
    "utf8",
  );
  await anna.type({ "Or paste its whole source": email });
  await anna.does("Check");
  await anna.sees("A genuine turn email, signed by Anna.");
  await anna.type({
    "Or paste its whole source": email.replace(/^Subject: /m, "Subject: I resign "),
  });
  await anna.does("Check");
  await anna.sees("Only the attachment is signed, by Anna.");
  await anna.type({
    "Or paste its whole source": ` \n\n${email.replace(/[ \t]/g, "\u00a0").replaceAll("\r", "\n")}`,
  });
  assert.doesNotMatch(await anna.field("Or paste its whole source").inputValue(), /\u00a0/);
  await anna.does("Check");
  await anna.sees("A genuine turn email, signed by Anna.");
  const packed = path.join(anna.folder, "..", "email.gz");
  fs.writeFileSync(packed, gzipSync(email.replace(/^Subject: /m, "Subject: I give up ")));
  await anna.give("Choose the email or its attachment", packed);
  await anna.sees("Subject: I give up");
  await anna.inspect("check");

  // For someone outside the game, a key that only the email claims proves nothing.
  const outsider = await world.newcomer("Otto");
  const dice = path.join(world.server.folder, "outbox");
  await outsider.does("Check an email");
  await outsider.give(
    "Choose the email or its attachment",
    path.join(
      dice,
      fs
        .readdirSync(dice)
        .find(
          (name) =>
            name.endsWith(".eml") &&
            fs.readFileSync(path.join(dice, name), "utf8").includes("Weather"),
        ),
    ),
  );
  await outsider.sees("It is from none of your games.");
  assert.doesNotMatch(await outsider.text(), /genuine/);
});

story(
  "trouble is cured: a dispute, a correction, a rewind, a move and a substitute",
  async (world) => {
    const [anna, boris] = await world.table();
    const wrong = (player, ...answers) => player.does("Something is wrong", ...answers);
    const agrees = async (player) => {
      await player.waitFor("proposes to");
      await player.does("Agree");
    };
    await toLandAction(anna);
    await endImpulse(anna);
    await boris.waitFor("Now: Weather");
    await wrong(boris);
    await boris.inspect("trouble");
    await boris.does(/^A move is wrong/, /^We must stop/);
    await boris.type({ "What is wrong": "Guderian had no oil" });
    await boris.does("Pause the game");
    await wrong(boris, /^A move is wrong/, /^It can be put right/, "Type a correcting entry");
    await boris.field(/^(Text|Note)/).fill("Guderian stays");
    await boris.does("Add to the correction");
    await boris.inspect("correction");
    await boris.does("Propose the correction");
    await anna.waitFor("Guderian stays");
    await anna.inspect("proposal");
    await anna.does("Decline");
    await boris.page.evaluate(() => dispatchEvent(new Event("focus")));
    await boris.control("Take it back").waitFor({ state: "detached" });

    await wrong(boris, /^A move is wrong/, /^We must go back/);
    await boris.field("Back to the start of").selectOption({ index: 2 });
    await boris.does("Propose to go back");
    await agrees(anna);
    await anna.sees("Now: Land action");
    await anna.does("History", "Taken back");
    await anna.sees("undone by event");

    const next = await world.newServer();
    await boris.waitFor("Waiting for Anna");
    await wrong(boris, "The dice server does not work", "I want to know why", "Test it now");
    await boris.sees("Works.");
    await wrong(boris, "The dice server does not work", /^It is gone for good/);
    await boris.type({ "The new dice server": next.url });
    await boris.does("Propose the move");
    await agrees(anna);
    await until(() => [anna, boris].every((player) => player.json("status").server === next.url));

    const dana = await world.player("Dana");
    await dana.does("Settings", "My public keys", "Copy my keys");
    await wrong(anna, /^A player has gone/, /^Someone takes over/);
    await anna.type({
      "The new holder's public keys": await dana.text("pre"),
      "Their name": "Dana",
      "Their email address": dana.email,
    });
    await anna.does("Propose the substitute");
    await agrees(boris);
    const briefing = () =>
      [anna, boris]
        .flatMap(({ folder }) =>
          ["outbox", "sent"].flatMap((box) =>
            (fs.existsSync(`${folder}/${box}`) ? fs.readdirSync(`${folder}/${box}`) : []).map(
              (name) => `${folder}/${box}/${name}`,
            ),
          ),
        )
        .find((file) => /briefing.*\.(eml|mwif)$/.test(file));
    await until(briefing);
    await dana.does("My games", "Join a game");
    await dana.give("Choose an invitation that came as a file", briefing());
    await dana.does("Agree and join");
    await wrong(dana, "I want to stop", "My side gives up", "Concede the game");
    await agrees(anna);
    await dana.waitFor("the Allies conceded");
    assertSameLogs([anna, dana]);
  },
);

story(
  "a lost computer comes back, settings are kept, and a stranger finds a table",
  async (world) => {
    const [anna, boris] = await world.table("public = yes");
    await anna.does("Finish this phase");
    await boris.waitFor("Now: Set-up");
    await boris.does("My games", "Make a backup now");
    await boris.type({ "A passphrase": "two tired tanks", "The same again": "two tired tanks" });
    const backup = await boris.download("Save the backup");
    assert.doesNotMatch(await boris.text("main"), /has no backup/);
    await boris.stopApp();

    const again = await world.newcomer("Boris");
    await again.does("I have played before, and have a backup");
    await again.give("Choose the backup", backup);
    await again.type({ "Its passphrase": "two tired tanks" });
    await again.does("Restore", /^Add a game/);
    await again.type({ "Dice server": world.server.url });
    await again.does("Show my games there", "Browse for The game's folder");
    await again.inspect("recover");
    await again.does("Get it back");
    await again.sees("Now: Set-up");

    await again.does("Settings", "Set it up");
    const password = ` "a;b" # c`.trim();
    await again.type({ Password: password });
    // Nothing listens there.
    await again.type(
      { Server: "127.0.0.1", Port: "1" },
      again.page.getByRole("group", { name: /^Sending/ }),
    );
    await again.does("Save and test");
    await again.sees("Fails.");
    await again.inspect("settings");
    const ini = fs.readFileSync(`${again.home}/player.ini`, "utf8");
    assert.ok(ini.includes(`password = '${password}'`) && ini.includes("# [emwif club]"));
    assert.doesNotMatch(await again.page.evaluate(() => JSON.stringify(localStorage)), /a;b|tired/);
    await again.type({ "Your name": "x".repeat(300) });
    await again.click("Save my name and address");
    await again.sees("Nothing was changed.");
    assert.equal(fs.readFileSync(`${again.home}/player.ini`, "utf8"), ini);

    await anna.does("My games", "Start a game");
    await anna.type({ "Name of the game": "Open Door" });
    await anna.field(/^Leave this seat open/).check();
    await anna.does("Make the game");
    const chen = await world.player("Chen");
    await chen.does("Join a game", "Look for an open table");
    await chen.type({ "Dice server": world.server.url });
    await chen.does("Show its tables");
    await chen.inspect("join");
    await chen.does(/^Play China/, "Agree and join");
    await chen.sees("Waiting for Anna");

    // A notification comes while the page is not looked at.
    await anna.page.evaluate(() => {
      document.hasFocus = () => false;
      window.raised = [];
      window.Notification = Object.assign(
        function (title, { body }) {
          window.raised.push(`${title}: ${body}`);
        },
        { permission: "granted", requestPermission: async () => "granted" },
      );
    });
    await anna.does("Settings");
    await anna.field(/^Tell me when/).click();
    await anna.idle();
    chen.json("say", "Hello");
    await until(() =>
      anna.page.evaluate(() => window.raised.some((text) => text.startsWith("Open Door: "))),
    );

    const files = await Promise.all(
      ["", "main.js", "main.css"].map(async (name) =>
        (await fetch(anna.link.split("#")[0] + name)).text(),
      ),
    );
    assert.ok(gzipSync(files.join("")).length < 150_000);
  },
);
