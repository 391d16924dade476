// The installer and its programs under Wine, against those of Linux. Each test builds on the last.

import assert from "node:assert/strict";
import { X509Certificate } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { after, before, test } from "node:test";
import {
  World,
  auditIsClean,
  endImpulse,
  foundAndJoin,
  mover,
  program,
  source,
  start,
  stop,
  story,
  toLandAction,
  until,
} from "../app/rig.js";
import { Windows, built, launch, made, succeeds } from "./wine.js";

const pc = new Windows();
const linux = new World();
const mailPassword = "tiger; # 1939";
const uninstallKey = "HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Uninstall\\mwif-pbem";
const shortcut = `${pc.home}/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/mwif-pbem.lnk`;
const identity = `${pc.home}/AppData/Local/mwif-pbem/identity.txt`;
const settings = `${pc.home}/AppData/Roaming/mwif-pbem/player.ini`;
const read = (file) => fs.readFileSync(file, "utf8");

/** One player's command line, on either system. With no `home` it uses the user's own folders. */
class Seat {
  constructor(onWindows, home, folder) {
    Object.assign(this, { onWindows, home, folder });
  }

  name(file) {
    return this.onWindows ? pc.name(file) : file;
  }

  launch(words, options) {
    const all = [...(this.home ? ["--home", this.name(this.home)] : []), "-C"];
    all.push(this.name(this.folder), ...words);
    return this.onWindows
      ? pc.launch([pc.exe("mwif-pbem"), ...all], options)
      : launch(program("mwif-pbem"), all, options);
  }

  does(...words) {
    return succeeds(this.launch(words));
  }

  async json(...words) {
    return JSON.parse(await this.does("--json", ...words));
  }
}

const zoeIn = (folder) => new Seat(true, undefined, path.join(pc.home, folder));

async function linuxPlayer(name) {
  const home = fs.mkdtempSync(path.join(linux.folder, name));
  const seat = new Seat(false, home, path.join(home, "war"));
  await seat.does("init", "--name", name, "--email", `${name.toLowerCase()}@example.org`);
  return seat;
}

function gameIni(url, more = "delivery = server") {
  const lines = ["[game]", "name = Störfall", "scenario = Global War", "setup = none", "turns = 1"];
  lines.push(more, "[emwif]", `url = ${url}`);
  lines.push("[player Zoë Müller]", "email = anna@example.org", "side = Axis");
  lines.push("[player Boris]", "email = boris@example.org", "side = Allies");
  // As Notepad saves it.
  return pc.name(linux.file("game.ini", `\ufeff${lines.join("\r\n")}\r\n`));
}

async function carriedGame(folder, url) {
  const [zoe, boris] = [zoeIn(folder), await linuxPlayer("Boris")];
  const { invitations } = await zoe.json("new", gameIni(url), ".");
  await boris.does("join", invitations[0].code, ".");
  await zoe.does("fetch");
  return [zoe, boris];
}

/** Everyone does what `status` offers. In phase 12 the last offer ends the turn. */
async function playToEnd(seats, deliver = (seat) => seat.does("fetch")) {
  for (let moved = true; moved;) {
    moved = false;
    for (const seat of seats) {
      await deliver(seat);
      for (let now; (now = await seat.json("status")).next.length > 0; moved = true)
        await seat.does(...now.next.at(now.phase === "12" ? -1 : 0));
    }
  }
  const log = await seats[0].does("log", "--csv");
  for (const seat of seats) {
    assert.equal((await seat.json("status")).status, "finished");
    assert.equal(await seat.does("log", "--csv"), log);
    const { faults, unchecked } = await seat.json("audit");
    assert.deepEqual({ faults, unchecked }, { faults: [], unchecked: [] });
  }
  return log;
}

const step = (name, work) =>
  new RegExp(`^the installer runs|${process.env.MWIF_STORY ?? ""}`).test(name) && test(name, work);

before(async () => {
  pc.boot();
  linux.server = await linux.newServer();
});

after(async () => {
  await linux.close();
  pc.shutDown();
});

step("the installer runs silently into an empty prefix", async () => {
  const megabytes = fs.statSync(made("-setup.exe")).size / 1e6;
  console.log(`The installer has ${megabytes.toFixed(1)} MB.`);
  assert.ok(megabytes < 25);
  await pc.install();
  assert.ok(fs.existsSync(shortcut));
  assert.match(await pc.registry("HKCU\\Software\\Classes\\.mwif"), /mwif-pbem\.email/);
  const opening = await pc.registry("HKCU\\Software\\Classes\\mwif-pbem.email");
  assert.ok(opening.includes(`"${pc.name(pc.exe("mwif-pbem-app"))}" -- "%1"`), opening);
  assert.match(await pc.registry(uninstallKey), /DisplayVersion/);
  assert.match(read(`${pc.programs}/licences/README.txt`), /Lesser General[^]*gmime 3/);
  // A program's header says whether Windows gives it a console: 3 if so, and 2 if not.
  for (const [name, subsystem] of Object.entries({ "mwif-pbem": 3, "mwif-pbem-app": 2 })) {
    const exe = fs.readFileSync(pc.exe(name));
    assert.equal(exe.readUInt16LE(exe.readUInt32LE(0x3c) + 92), subsystem);
  }
  const said = await zoeIn(".").does("init", "--name", "Zoë Müller", "--email", "anna@example.org");
  assert.ok(said.includes(`Your identity: ${pc.name(identity)}\n`), said);
  assert.match(read(settings), /name = "Zoë Müller"\n/);
});

step("the unit tests pass", async () => {
  const env = { WINEPATH: "", TMP: pc.name(linux.folder) };
  const unit = path.join(built, "tests/windows/test_unit.exe");
  // Wine takes TMP from its registry, so cmd.exe sets it.
  const words = ["cmd", "/c", `set TMP=${env.TMP}&& ${pc.name(unit)} --no-colors`];
  console.log((await succeeds(pc.launch(words))).trim());
});

step("a game against Linux ends with equal logs, carried by the server", async () => {
  const [zoe, boris] = await carriedGame("Wargames/Störfall", linux.server.url);
  await zoe.does("roll", "weather");
  await zoe.does("done");
  await zoe.does("done", "--choose", "land");
  await zoe.does("add", 'Note, "Łódź & 東京" 100%');
  fs.copyFileSync(linux.log(1), `${pc.home}/Zug für Zug.vlog`);
  await zoe.does("attach", "Zug für Zug.vlog");
  await zoe.does("done");
  await zoe.does("roll", "12", "--set", "needs=0");
  await boris.does("fetch");
  await boris.does("done");
  await boris.does("done", "--choose", "land");
  const awkward = ["CON", "a.", "A.vlog", "a.vlog"];
  await boris.does("attach", ...awkward.map((name) => linux.file(name, `\r\n\x1a${name}`)));
  assert.match(await playToEnd([boris, zoe]), /Łódź & 東京/);

  const saved = fs.readdirSync(`${zoe.folder}/attachments`);
  const his = saved.filter((name) => !/Zug|:/.test(name));
  assert.deepEqual(
    his.map((name) => [name.replace(/^\d+/, ""), read(`${zoe.folder}/attachments/${name}`)]),
    ["-1-CON", "-2-a._", "-3-A.vlog", "-4-a.vlog"].map((name, at) => [
      name,
      `\r\n\x1a${awkward[at]}`,
    ]),
  );
  // Wine keeps a file's other streams as files of their own.
  for (const name of his)
    assert.match(read(`${zoe.folder}/attachments/${name}:Zone.Identifier`), /ZoneId=3/);

  // Each folder and identity opens on the other system too.
  const log = await boris.does("log", "--csv");
  for (const seat of [
    new Seat(true, boris.home, boris.folder),
    new Seat(false, path.dirname(identity), zoe.folder),
  ]) {
    assert.equal(await seat.does("log", "--csv"), log);
    assert.deepEqual((await seat.json("audit")).faults, []);
  }
});

step("a game against Linux ends with equal logs, by Dovecot over TLS", async (context) => {
  const rig = await start("/usr/bin/python3", [path.join(source, "tests/support/mail_rig.py")]);
  const withoutMail = read(settings);
  context.after(() => {
    fs.writeFileSync(settings, withoutMail);
    return stop(rig.child, "SIGTERM");
  });
  const { folder, ports } = JSON.parse(rig.line);
  const [zoe, boris] = [zoeIn("by mail"), await linuxPlayer("Boris")];
  const profile = (name, user, login) =>
    `[player]\nname = ${name}\nemail = ${user}@example.org\n[mail]\n${login}\n` +
    `[smtp]\nhost = localhost\nport = ${ports.smtp}\nsecurity = starttls\n` +
    `[imap]\nhost = localhost\nport = ${ports.imaps}\nsecurity = tls\n`;
  fs.writeFileSync(
    `${boris.home}/player.ini`,
    profile("Boris", "boris", `password = "${mailPassword}"\nca_file = ${folder}/ca.pem`),
  );
  const zoeLogsIn = async (login) => {
    fs.writeFileSync(settings, profile("Zoë Müller", "anna", login));
    const { code, out, err } = await zoe.launch(["doctor"]).done;
    return code === 0 ? "well" : out + err;
  };

  const command = `password_command = type "${pc.name(linux.file("pass word", mailPassword))}"`;
  assert.match(await zoeLogsIn(command), /certificate that cannot be trusted/);
  assert.equal(await zoeLogsIn(`${command}\nca_file = ${pc.name(folder)}\\ca.pem`), "well");

  // The authority goes into Windows' own store, as a record of the kind 32 with its length.
  const authority = new X509Certificate(read(`${folder}/ca.pem`));
  const record = Buffer.from(Uint32Array.of(32, 1, authority.raw.length).buffer);
  const key = `HKLM\\Software\\Microsoft\\SystemCertificates\\Root\\Certificates\\${authority.fingerprint.replaceAll(":", "")}`;
  const blob = Buffer.concat([record, authority.raw]).toString("hex");
  await pc.does("reg", "add", key, "/v", "Blob", "/t", "REG_BINARY", "/d", blob, "/f");
  assert.equal(await zoeLogsIn(`password = "${mailPassword}"`), "well");

  const kept = await succeeds(zoe.launch(["password"], { input: `${mailPassword}\r\n` }));
  assert.match(kept, /kept in Windows' Credential Manager/);
  assert.doesNotMatch(read(settings), /tiger/);

  await zoe.does("new", gameIni(linux.server.url, ""), ".");
  await boris.does("join", ".");
  await zoe.does("fetch");
  await zoe.does(
    "attach",
    pc.name(linux.file("large.sav", crypto.getRandomValues(new Uint8Array(65_536)))),
  );
  await playToEnd([zoe, boris]);
  assert.ok(fs.readdirSync(`${zoe.folder}/sent`).length > 5);
  await zoe.does("password", "--forget");
});

step("a kill in mid-roll loses nothing, in a folder with a long path", async (context) => {
  // Between Zoë and the server. `kill` hears of each request for a roll, and of its answer.
  let kill = () => false;
  const between = net.createServer((near) => {
    const far = net.connect(new URL(linux.server.url).port, "127.0.0.1");
    let isRoll = false;
    near.on("data", (bytes) => {
      isRoll = bytes.includes('"kind":"roll"');
      if (!isRoll || !kill("request")) far.write(bytes);
    });
    far.on("data", (bytes) => (isRoll && kill("answer")) || near.write(bytes));
    for (const [one, other] of [
      [near, far],
      [far, near],
    ])
      one.on("error", () => {}).on("close", () => other.destroy());
  });
  await once(between.listen(0, "127.0.0.1"), "listening");
  context.after(() => between.close());
  const deep = Array(8).fill("a folder with quite a long name").join("/");
  const [zoe, boris] = await carriedGame(deep, `http://127.0.0.1:${between.address().port}`);

  const moments = [["request"], ["answer"], ...[0, 2, 5, 10].map((delay) => ["answer", delay])];
  for (const [index, [moment, delay]] of moments.entries()) {
    const words = ["roll", "free", "--for", `spy ${index}`, "--dice", "3d100"];
    const { child, done } = zoe.launch(["--json", ...words]);
    kill = (now) => {
      if (now !== moment) return false;
      if (delay === undefined) return child.kill("SIGKILL");
      setTimeout(() => child.kill("SIGKILL"), delay);
      return false;
    };
    const { code, out } = await done;
    kill = () => false;
    assert.ok(delay !== undefined || (code === null && out === ""), "it was killed");
    if (out === "") await zoe.does(...words);
  }
  const log = await playToEnd([zoe, boris]);
  for (const index of moments.keys()) assert.equal(log.split(`spy ${index}`).length, 2, log);
});

step("every release's fixtures open and play to their end, on emwif.exe", async () => {
  const fixtures = path.join(source, "tests/compat/fixtures");
  for (const fixture of fs.readdirSync(fixtures)) {
    const root = fs.mkdtempSync(path.join(pc.home, "fixture"));
    await succeeds(
      launch("tar", ["-xf", path.join(fixtures, fixture), "--no-same-owner", "-C", root]),
    );
    const seatOf = (who) => new Seat(true, `${root}/${who}`, `${root}/${who}/war`);
    const views = JSON.parse(read(`${root}/frozen.json`)).filter(
      ({ command }) => command[0] === "log",
    );
    assert.ok(views.length >= 3);
    for (const { who, command, output } of views)
      assert.equal(await seatOf(who).does(...command), output);

    const data = ["--data", pc.name(`${root}/server`)];
    const emwif = (...words) => pc.does(pc.exe("emwif"), ...words, ...data);
    assert.equal(await emwif("check", pc.name(`${root}/dice.backup`)), await emwif("check"));
    const serve = [pc.exe("emwif"), "serve", "--listen", "127.39.9.1:19390"];
    const { child } = await pc.start(...serve, ...data);
    try {
      const second = await pc.launch([...serve, "--data", "second"]).done;
      assert.match(second.err, /cannot listen on/);
      const names = ["anna", "boris", "dana"];
      await playToEnd(names.map(seatOf), async (seat) => {
        const who = path.basename(seat.home);
        const emails = names
          .filter((other) => other !== who)
          .flatMap((other) => ["outbox", "sent"].map((box) => `${root}/${other}/war/${box}`))
          .filter(fs.existsSync)
          .flatMap((box) => fs.readdirSync(box).map((name) => `${box}/${name}`))
          .filter((file) => /\/0[^/]*\.eml$/.test(file))
          .filter((file) => read(file).split("Content-Type:")[0].includes(`<${who}@`));
        await seat.does("fetch");
        if (emails.length > 0) await seat.does("receive", ...emails.map((file) => pc.name(file)));
      });
      await emwif("backup", pc.name(`${root}/dice.backup`));
    } finally {
      await stop(child, "SIGINT");
    }
    assert.equal(child.exitCode, 0, "Ctrl-C stops it cleanly");
  }
});

step("a join that fails leaves no folder, and a game in OneDrive gets a warning", async () => {
  const [zoe] = await carriedGame("OneDrive/war", linux.server.url);
  assert.match(await zoe.does("status"), /Warning: this game's folder is in OneDrive/);

  const [first, second] = [await linuxPlayer("Boris"), zoeIn("too late")];
  const other = zoeIn("other");
  await other.does("new", gameIni(linux.server.url, ""), ".");
  const invitation = fs
    .readdirSync(`${other.folder}/outbox`)
    .find((name) => name.endsWith(".mwif"));
  await first.does("join", `${other.folder}/outbox/${invitation}`, ".");
  const joining = second.launch(["join", pc.name(`${other.folder}/outbox/${invitation}`), "."]);
  assert.notEqual((await joining.done).code, 0);
  assert.equal(fs.existsSync(second.folder), false);
});

async function startApp() {
  const { child, line } = await pc.start(pc.exe("mwif-pbem-app"), "--no-browser");
  Object.assign(this, { app: child, link: line.replace("The app is at ", "") });
}

story("the app plays against Linux in Chromium, and finds VASSAL", async (world) => {
  const vassalIn = (version) => {
    const folder = `${pc.drive}/Program Files/VASSAL-${version}`;
    fs.mkdirSync(folder);
    fs.copyFileSync(path.join(built, "tests/windows/witness.exe"), `${folder}/VASSAL.exe`);
    return folder;
  };
  const [older, newest] = ["3.7.9", "3.7.12"].map(vassalIn);
  const zoe = await world.newcomer("Zoë Müller", undefined, {
    startApp,
    email: "anna@example.org",
  });
  const boris = await world.player("Boris");
  await zoe.does("Settings");
  await zoe.sees(`Left empty, it is ${pc.name(newest)}\\VASSAL.exe`);
  await zoe.inspect("windows-settings");
  // As VASSAL's installer writes them.
  const classes = "HKLM\\Software\\Classes";
  await pc.does("reg", "add", `${classes}\\.vlog`, "/ve", "/d", "VASSALGameLog", "/f");
  const command = `${pc.name(older)}\\VASSAL.exe --load "%1"`;
  await pc.does(
    "reg",
    "add",
    `${classes}\\VASSALGameLog\\shell\\open\\command`,
    "/ve",
    "/d",
    command,
    "/f",
  );

  await zoe.does("My games");
  const agree = await foundAndJoin(world, boris, zoe, "Con", async () => {
    await boris.does("More settings");
    await boris.type({ "Turns to play": "1" });
  });
  await agree();
  await boris.give("Attach a log or save", world.log(1));
  await boris.does("Finish this phase");
  await zoe.waitFor("Open in VASSAL");
  await zoe.does("Open in VASSAL");
  await until(() => fs.existsSync(`${older}/arguments.txt`));
  assert.match(
    read(`${older}/arguments.txt`),
    /^-l\nC:\\users\\Zoë Müller\\Wargames\\_con\\.*1\.vlog\n$/,
  );
  await zoe.give("Attach a log or save", world.log(2));
  await zoe.inspect("windows-game");
  for (let player; (player = await mover([zoe, boris]));) {
    if (await player.control(/^Roll 1d10: Weather/).isVisible()) {
      await toLandAction(player);
      await endImpulse(player, "10");
    } else {
      await player.does(/^(Finish this phase|Choose draw)/);
    }
  }
  await auditIsClean(zoe);
  assert.equal(
    (await zoeIn("Wargames/_con").json("status")).log_head,
    boris.json("status").log_head,
  );

  // Practice starts emwif.exe, which ends with the app.
  await zoe.does("My games", "Skirmish");
  await zoe.sees("Skirmish practice");
  await zoe.does("Settings");
  await zoe.control("Quit the app").click();
  await until(() => zoe.app.exitCode === 0);
  assert.doesNotMatch(await pc.does("wmic", "process", "get", "caption"), /e\0?m\0?w\0?i\0?f/);
});

step("an upgrade closes the app, and removal leaves the games and the identity", async () => {
  const running = {};
  await startApp.call(running);
  fs.writeFileSync(pc.exe("emwif"), "an older version");
  const keys = read(identity);
  await pc.install();
  await until(() => running.app.exitCode === 0);
  assert.match(await pc.does(pc.exe("emwif"), "--version"), /^emwif \d/);

  const [zoe] = await carriedGame("Wargames/kept", linux.server.url);
  fs.writeFileSync(`${pc.programs}/docs/my notes.txt`, "mine");
  await pc.does(pc.exe("uninstall"), "/S");
  await until(async () => (await pc.registry(uninstallKey)) === undefined);
  assert.deepEqual(fs.readdirSync(pc.programs), ["docs"]);
  assert.deepEqual(fs.readdirSync(`${pc.programs}/docs`), ["my notes.txt"]);
  assert.equal(fs.existsSync(shortcut), false);
  assert.equal(await pc.registry("HKCU\\Software\\Classes\\.mwif"), undefined);
  assert.equal(read(identity), keys);

  // The portable zip goes on with the same game.
  await succeeds(launch("unzip", ["-qj", made("-portable.zip"), "*.exe", "-d", pc.programs]));
  await zoe.does("roll", "weather");
});
