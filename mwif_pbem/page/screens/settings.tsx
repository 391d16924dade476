import type { Preferences, Profile } from "api";
import { useFields, useKept } from "../core/kept";
import { download, Failure, read } from "../core/link";
import { act, mention, run, tell, useLoad } from "../core/task";
import { Button, Check, Copy, Field, Form, More, Panel, Row, useBound } from "../parts/controls";
import { PathField } from "../parts/files";
import { Await } from "../parts/prose";
import { MailAccount } from "./mail_account";

export function Backup() {
  const [first, second] = [useBound(""), useBound("")];
  const save = async () => {
    if (first.value !== second.value) throw Failure.of("differ", "The two passphrases differ");
    await download("mwif-pbem-identity.age", (file) =>
      read("back_up", { file, passphrase: first.value }),
    );
    await act("set_preferences", { backed_up: true });
    tell("The backup is among your downloads. Keep a copy away from this computer.");
  };
  return (
    <Form task={save}>
      <Row>
        <Field
          label="A passphrase"
          hint="A few words. Nobody can reset it."
          type="password"
          required
          bind={first}
        />
        <Field label="The same again" type="password" required bind={second} />
      </Row>
      <Button>Save the backup</Button>
    </Form>
  );
}

function Keys() {
  return (
    <Await loaded={useLoad(() => read("keys", {}), [])}>
      {(keys) => (
        <>
          <p>
            To take over a seat in a running game, send these to one of its players. They are no
            secret. Their fingerprint is {keys.fingerprint}.
          </p>
          <pre>{`${keys.signing_key}\n${keys.encryption_key}`}</pre>
          <Copy label="Copy my keys" text={`${keys.signing_key}\n${keys.encryption_key}`} />
        </>
      )}
    </Await>
  );
}

export function SettingsScreen({
  player,
  preferences,
}: {
  player: Profile;
  preferences: Preferences;
}) {
  const me = useFields("me", { name: player.name, email: player.email });
  const vassal = useFields("vassal", { vassal: preferences.vassal, saves: preferences.saves });
  const encoding = useKept("encoding", "");
  const saved = (form: { clear: () => void }) => () => {
    form.clear();
    mention("Saved.");
  };
  const setNotify = (notify: boolean) =>
    run(async () => {
      if (notify && (await Notification.requestPermission()) !== "granted") {
        throw Failure.of(
          "blocked",
          "Your browser blocks notifications from this page",
          "Allow them in its settings for this site.",
        );
      }
      await act("set_preferences", { notify });
    });
  return (
    <div class="narrow">
      <h1>Settings</h1>
      <Panel title="VASSAL">
        <Form task={() => act("set_preferences", vassal.values).then(saved(vassal))}>
          <PathField
            label="VASSAL's program"
            hint={
              preferences.vassal_found
                ? `Left empty, it is ${preferences.vassal_found}`
                : "The file that starts it, such as VASSAL.exe or VASSAL.sh"
            }
            file
            bind={vassal.bind("vassal")}
          />
          <PathField
            label="Your saves folder"
            hint="The app offers each new log that you save there. Left empty, each game has a folder of its own."
            bind={vassal.bind("saves")}
          />
          <div>
            <Button>Save these paths</Button>
          </div>
        </Form>
      </Panel>
      <Panel title="Notifications">
        <Check
          label="Tell me when it is my move, or a message comes"
          hint="While this page is open in a tab"
          bind={{ value: preferences.notify, set: setNotify }}
        />
      </Panel>
      <Panel title="Backup">
        <p>
          Your identity signs your moves in all your games. With a backup of it, every game can be
          got back on another computer.
        </p>
        <Backup />
      </Panel>
      <Panel title="You">
        <Form task={() => act("set_profile", { values: { player: me.values } }).then(saved(me))}>
          <Row>
            <Field label="Your name" required bind={me.bind("name")} />
            <Field label="Your email address" type="email" required bind={me.bind("email")} />
          </Row>
          <p class="dim">
            These count for new games. In a running game, change your address under “Something is
            wrong”.
          </p>
          <Button>Save my name and address</Button>
        </Form>
        <More title="My public keys">
          <Keys />
        </More>
      </Panel>
      <Panel title="Your own mail account">
        <p>You need this only for a game whose dice server does not carry the emails.</p>
        <More title="Set it up">
          <MailAccount player={player} />
        </More>
      </Panel>
      <More title="Text files in other alphabets">
        <Field
          label="Their encoding"
          hint="For files that are not Unicode, such as Windows-1251. Empty is Western European."
          bind={encoding}
        />
      </More>
      <p>
        <Button task={() => read("quit", {})}>Quit the app</Button>{" "}
        <span class="dim">It then fetches nothing until you start it again.</span>
      </p>
    </div>
  );
}
