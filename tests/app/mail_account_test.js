import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { source, start, stop, story } from "./rig.js";

// Nothing listens on port 1.
const server = (way, type) =>
  `<${way}Server type="${type}"><hostname>127.0.0.1</hostname><port>1</port>
   <socketType>SSL</socketType><username>&lt;b&gt;%EMAILLOCALPART%</username></${way}Server>`;

story("a mail account's servers are found, and the player signs in with a code", async (world) => {
  const script = path.join(source, "tests/support/provider_web.py");
  const { child, line } = await start("/usr/bin/python3", [script]);
  try {
    const { folder, port } = JSON.parse(line);
    const web = `http://127.0.0.1:${port}`;
    const steer = (name, text) => {
      fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
      fs.writeFileSync(path.join(folder, name), text);
    };
    const anna = await world.newcomer("Anna", undefined, {
      email: "anna@post.localhost",
      env: { https_proxy: web, no_proxy: "", NO_PROXY: "", SSL_CERT_FILE: `${folder}/ca.pem` },
    });
    await anna.begin();
    const ini = () => fs.readFileSync(`${anna.home}/player.ini`, "utf8");
    const services = `\n[mail]\noauth_url = ${web}\nautoconfig_directory = none\n`;
    fs.writeFileSync(`${anna.home}/player.ini`, ini().replace("\n[mail]\n", services));

    await anna.does("Settings", "Set it up");
    await anna.click("Find my servers");
    await anna.sees("No mail servers were found for anna@post.localhost");
    steer(
      "site/autoconfig.post.localhost/mail/config-v1.1.xml",
      `<clientConfig>${server("incoming", "pop3")}${server("outgoing", "smtp")}</clientConfig>`,
    );
    await anna.type({ Server: "typed.localhost" });
    await anna.does("Find my servers");
    await anna.sees("POP3: 127.0.0.1, port 1, as <b>anna");
    await anna.inspect("found-servers");
    assert.doesNotMatch(ini(), /host = "127/);
    await anna.does("Use these servers");
    await anna.sees("Receiving (POP3)");
    assert.equal(await anna.field("Server").inputValue(), "127.0.0.1");

    await anna.does("Sign in to Microsoft, in place of a password");
    await anna.type({ "Client id": "club-client" });
    steer("answer", "authorization_pending");
    await anna.does("Sign in");
    await anna.sees("B7K4-WIF");
    await anna.inspect("sign-in");
    steer("answer", "authorization_declined");
    await anna.sees("authorization_declined");
    steer("answer", "");
    await anna.does("Sign in");
    await anna.sees("You are signed in.");
    assert.match(ini(), /refresh_token = "refresh\*1!"/);

    // The app keeps its access token, and asks for no other.
    await anna.does("Save and test");
    await anna.sees("Cannot reach the POP3 server");
    assert.doesNotMatch(fs.readFileSync(`${folder}/requests`, "utf8"), /refresh_token/);
    await anna.does("Sign out");
    assert.doesNotMatch(ini(), /refresh\*/);
  } finally {
    await stop(child, "SIGTERM");
  }
});
