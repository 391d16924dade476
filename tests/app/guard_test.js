// Only the app's own page can use it, and what an opponent writes stays text.

import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { endImpulse, story, toLandAction } from "./rig.js";

async function send(url, path, headers, body = "", method = "POST") {
  const request = http.request(url + path, { method, headers });
  request.end(body);
  const [response] = await once(request, "response");
  let text = "";
  for await (const piece of response) text += piece;
  return { status: response.statusCode, headers: response.headers, text };
}

const rpc = (method, params) => JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });

story("another page can neither read nor act", async (world) => {
  const [anna] = await world.table();
  const [url, secret] = anna.link.split("/#secret=");
  const roll = rpc("roll", { folder: anna.folder, step: "weather" });
  const serial = anna.json("status").serial;

  const other = http.createServer((_, response) =>
    response.setHeader("Content-Type", "text/html").end("<p>Another site"),
  );
  await once(other.listen(0, "127.0.0.1"), "listening");
  const page = await anna.page.context().newPage();
  try {
    await page.goto(`http://127.0.0.1:${other.address().port}/`);
    // It is even given the secret.
    const heard = await page.evaluate(
      async ([app, token, body]) => {
        const tries = [
          fetch(`${app}/act`, {
            method: "POST",
            body,
            headers: { Authorization: `Bearer ${token}` },
          }),
          fetch(`${app}/act`, { method: "POST", body, mode: "no-cors", credentials: "include" }),
          fetch(`${app}/`),
        ];
        const frame = document.body.appendChild(
          Object.assign(document.createElement("iframe"), { src: app }),
        );
        await new Promise((loaded) => (frame.onload = loaded));
        return Promise.all(
          tries.map((each) =>
            each.then(
              (response) => response.text(),
              () => "",
            ),
          ),
        );
      },
      [url, secret, roll],
    );
    assert.deepEqual(heard, ["", "", ""]);
    assert.equal(await page.frames()[1].locator("main").count(), 0, "it cannot be framed");
    await page.goto(anna.link.replace("127.0.0.1", "localhost"));
    assert.match(await page.locator("body").innerText(), /wrong-host/);
  } finally {
    other.closeAllConnections();
    other.close();
  }

  const own = { Origin: url, Authorization: `Bearer ${secret}` };
  for (const [status, headers] of [
    [403, { ...own, Host: `rebound.example:${new URL(url).port}` }],
    [403, { ...own, Origin: "http://127.0.0.1:1" }],
    [403, { ...own, Origin: "null" }],
    [403, { Authorization: own.Authorization }],
    [401, { Origin: url }],
    [401, { Origin: url, Authorization: "Bearer " }],
    [401, { Origin: url, Authorization: `Bearer ${"0".repeat(64)}` }],
  ]) {
    for (const path of ["/act", "/read", "/session", "/files/00/00"]) {
      assert.equal(
        (await send(url, path, headers, roll)).status,
        status,
        `${path} ${JSON.stringify(headers)}`,
      );
    }
  }
  assert.equal(anna.json("status").serial, serial);
  const front = await send(url, "/", {}, "", "GET");
  assert.match(front.headers["content-security-policy"], /default-src 'none'; script-src 'self';/);
  assert.ok(!front.text.includes(secret));

  // A file's name cannot lead out of its folder.
  const folder = JSON.parse((await send(url, "/read", own, rpc("new_transfer"))).text)[0]
    .result.folder.split("/")
    .at(-1);
  const hex = (name) => Buffer.from(name).toString("hex");
  for (const place of [
    `${folder}/${hex("../../app.json")}`,
    `${folder}/${hex("..")}`,
    `zz/${hex("app.json")}`,
    `/${hex("x")}`,
  ]) {
    for (const method of ["PUT", "POST"])
      assert.equal((await send(url, `/files/${place}`, own, "x", method)).status, 400, place);
  }

  // The same call from its own page goes through. After a restart that secret is only good for a new one.
  await send(url, "/act", own, roll);
  assert.ok(anna.json("status").serial > serial);
  await anna.stopApp();
  await anna.startApp();
  assert.equal((await send(url, "/read", own, rpc("desk"))).status, 401);
  await anna.stopApp();
  await anna.startApp();
  assert.equal((await send(url, "/session", own)).status, 401);
  assert.equal(fs.statSync(`${anna.home}/app/app.json`).mode & 0o077, 0);
});

story("an opponent's markup stays text, and their files are never run", async (world) => {
  const markup = "<img src=x onerror=alert(1)>";
  const [anna, boris] = await world.table();
  const vassal = world.file("VASSAL.sh", `#!/bin/sh\ntouch '${world.folder}/opened'\n`);
  await toLandAction(anna);
  anna.json("add", `Note, ${markup}`);
  anna.json(
    "attach",
    world.log(4),
    world.file("<b>page.html", "<script>alert(1)</script>"),
    world.file("trap.vlog", "#!/bin/sh\n"),
  );
  anna.json("roll", "free", "--for", markup, "--dice", "1d6");
  anna.json("say", markup, "--attach", `${world.folder}/trap.vlog`);
  await anna.page.reload();
  await anna.sees("trap.vlog");
  await endImpulse(anna);
  anna.json("dispute", "-m", markup);

  await boris.does("Settings");
  await boris.type({ "VASSAL's program": vassal });
  await boris.does("Save these paths");
  await boris.open("Winter War");
  await boris.waitFor("has paused the game");
  for (const [tab, times] of [
    ["Game", 4],
    ["History", 4],
    [/^Messages/, 2],
  ]) {
    await boris.does(tab);
    assert.ok((await boris.text("main")).split(markup).length > times, `${tab} shows it`);
    assert.equal(await boris.page.locator("main img, main script").count(), 0);
  }
  await boris.click("Open in VASSAL");
  await boris.sees("cannot be read as a VASSAL file");
  assert.equal(fs.existsSync(`${world.folder}/opened`), false);
});
