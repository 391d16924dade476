// The player's own mail account: its servers, and the password or sign-in.

import type { FoundServers, MailServer, Profile, SignInCode } from "api";
import { useEffect } from "preact/hooks";
import { useFields } from "../core/kept";
import type { Fields } from "../core/kept";
import { Failure, read, refreshDesk } from "../core/link";
import { act, complain, mention, problemsOf } from "../core/task";
import { Button, Check, Field, List, More, Row, Select, useBound } from "../parts/controls";
import { Checkup } from "../parts/checkup";

function serverValues(server: MailServer | null, port: number) {
  return {
    host: server?.host ?? "",
    port: String(server?.port ?? port),
    security: server?.security ?? "tls",
  };
}

function MailServerFields(props: { title: string; form: Fields<ReturnType<typeof serverValues>> }) {
  return (
    <fieldset>
      <legend>{props.title}</legend>
      <Row>
        <Field label="Server" bind={props.form.bind("host")} />
        <Field label="Port" type="number" size="short" bind={props.form.bind("port")} />
        <Select
          label="Security"
          bind={props.form.bind("security")}
          options={[
            ["tls", "SSL/TLS"],
            ["starttls", "STARTTLS"],
            ["none", "None"],
          ]}
        />
      </Row>
    </fieldset>
  );
}

/** The player sees the servers before their password can go there. */
function ServerSearch(props: { address: string; onUsed: () => void }) {
  const found = useBound<FoundServers | undefined>(undefined);
  const servers = found.value;
  const find = async () => {
    found.set(undefined);
    found.set(await read("find_servers", {}));
  };
  const use = async ({ values }: FoundServers) => {
    await act("set_profile", { values });
    found.set(undefined);
    props.onUsed();
  };
  return (
    <>
      <p>
        <Button task={find}>Find my servers</Button>{" "}
        <span class="dim">
          It asks the domain of {props.address}, and then Thunderbird’s list of providers.
        </span>
      </p>
      {servers && (
        <div role="status">
          <p>{servers.source ? `${servers.source} names:` : "Your provider’s servers are:"}</p>
          <List
            items={[servers.smtp, servers.mailbox].map(
              ({ protocol, host, port, user }) =>
                `${protocol.toUpperCase()}: ${host}, port ${port}, as ${user}`,
            )}
          />
          <p>
            {servers.advice} <Button task={() => use(servers)}>Use these servers</Button>
          </p>
        </div>
      )}
    </>
  );
}

/** Asks until the player has signed in with `code`, or `isWanted` says no. Returns whether they have. */
async function awaitSignIn(code: SignInCode, isWanted: () => boolean): Promise<boolean> {
  const end = Date.now() + code.lifetime * 1000;
  for (let { pause } = code; Date.now() < end;) {
    await new Promise((wake) => setTimeout(wake, pause * 1000));
    if (!isWanted()) return false;
    const progress = await act("finish_sign_in", { ticket: code.ticket, pause });
    if (progress.player) return true;
    pause = progress.pause;
  }
  throw Failure.of("sign-in", "The code has run out", "Nothing was changed. Get a new one.");
}

function SignIn(props: { player: Profile; before: () => Promise<unknown> }) {
  const form = useFields("mail-client", { client_id: props.player.client_id });
  const given = useBound<SignInCode | undefined>(undefined);
  const code = given.value;
  const begin = async () => {
    await props.before();
    given.set(await act("begin_sign_in", form.values));
    form.clear();
  };
  useEffect(() => {
    let wanted = true;
    const follow = async (code: SignInCode) => {
      try {
        if (await awaitSignIn(code, () => wanted)) {
          await refreshDesk();
          mention("You are signed in.");
        }
      } catch (error) {
        if (wanted) complain(problemsOf(error));
      }
      if (wanted) given.set(undefined);
    };
    if (code) void follow(code);
    return () => {
      wanted = false;
    };
  }, [code]);
  if (code) {
    return (
      <p role="status">
        Open{" "}
        <a href={code.url} target="_blank" rel="noreferrer">
          {code.url}
        </a>{" "}
        and type the code <b>{code.code}</b>. Keep this page open meanwhile.{" "}
        <Button onClick={() => given.set(undefined)}>Cancel</Button>
      </p>
    );
  }
  return (
    <>
      <Field
        label="Client id"
        hint="That of a program registered at entra.microsoft.com. One serves a whole club."
        bind={form.bind("client_id")}
      />
      <p>
        <Button task={begin}>{props.player.signed_in ? "Sign in again" : "Sign in"}</Button>
      </p>
    </>
  );
}

function passwordHint(player: Profile): string {
  const place = player.password_store ?? "your settings file";
  if (player.signed_in) return `Left empty, your sign-in in ${place} stays`;
  return player.has_password
    ? `Left empty, the one in ${place} stays`
    : "It goes into your system's password store, or else a file that only you can read";
}

export function MailAccount({ player }: { player: Profile }) {
  const login = useFields("mail", {
    user: player.user || player.email,
    pop3: player.mailbox?.protocol === "pop3",
  });
  const smtp = useFields("mail-out", serverValues(player.smtp, 465));
  const mailbox = useFields("mail-in", serverValues(player.mailbox, 993));
  const password = useBound("");
  const saveServers = () => {
    const [used, unused] = login.values.pop3 ? ["pop3", "imap"] : ["imap", "pop3"];
    const mail = { user: login.values.user };
    return act("set_profile", {
      values: { mail, smtp: smtp.values, [used]: mailbox.values, [unused]: { host: "" } },
    });
  };
  const save = async () => {
    await saveServers();
    if (password.value) await act("set_password", { password: password.value });
    password.set("");
  };
  const forgetTyped = () => {
    for (const form of [login, smtp, mailbox]) form.clear();
  };
  const signIn = <SignIn player={player} before={saveServers} />;
  return (
    <>
      {player.advice && <p>{player.advice}</p>}
      <ServerSearch address={player.email} onUsed={forgetTyped} />
      <Row>
        <Field label="User name" bind={login.bind("user")} />
        {!player.needs_sign_in && (
          <Field label="Password" type="password" hint={passwordHint(player)} bind={password} />
        )}
      </Row>
      {player.needs_sign_in ? (
        signIn
      ) : (
        <More title="Sign in to Microsoft, in place of a password">{signIn}</More>
      )}
      <MailServerFields title="Sending (SMTP)" form={smtp} />
      <MailServerFields
        title={login.values.pop3 ? "Receiving (POP3)" : "Receiving (IMAP)"}
        form={mailbox}
      />
      <Check label="Receive by POP3" bind={login.bind("pop3")} />
      <Checkup label="Save and test" before={save} />{" "}
      {player.has_password && (
        <Button task={() => act("set_password", { password: "" })}>
          {player.signed_in ? "Sign out" : "Forget the password"}
        </Button>
      )}
    </>
  );
}
