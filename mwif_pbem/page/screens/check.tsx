import type { Card, VerifiedEmail } from "api";
import { placeOf } from "../core/game";
import { useFields } from "../core/kept";
import { desk, nameOf, read, uploadText } from "../core/link";
import type { Params, Result } from "../core/link";
import { gameAddress, go } from "../core/route";
import { Shared, useShared } from "../core/shared";
import { actAndSend, evenIfFailed, orItsResult, problemsOf, tell } from "../core/task";
import { counted } from "../core/words";
import { AuditFindings } from "../game/audit";
import { Button, Field, Form, List, More, Panel, useBound } from "../parts/controls";
import { Chooser, DropZone } from "../parts/files";
import { Banner } from "../parts/prose";
import { lookAtTerms } from "./join";

interface Checked {
  /** The call that has checked them. */
  request: Params<"verify">;
  emails: VerifiedEmail[];
  /** The dice server's key is only what the email itself claims. */
  keyUnknown?: boolean;
}

const checked = new Shared<Checked>({ request: { files: [] }, emails: [] });

function cardOf(email: VerifiedEmail | undefined): Card | undefined {
  return desk.value?.cards.find((card) => card.status && card.status.game === email?.game);
}

/** With no key given, an email of one of the player's own games is held to that game's. */
async function requestFor(files: string[], key: string): Promise<Omit<Checked, "emails">> {
  if (key) return { request: { files, server_key: key } };
  const claimed = await read("verify", { files }).then(
    () => undefined,
    (error: unknown) => problemsOf(error).find(({ code }) => code === "no-server-key"),
  );
  const request = { files, server_key: claimed?.message.facts.key };
  const found = await orItsResult(read("verify", request));
  const card = cardOf(found.verified[0]);
  return card ? { request: { files, ...placeOf(card) } } : { request, keyUnknown: true };
}

async function check(files: string[], key = ""): Promise<VerifiedEmail[]> {
  checked.set({ request: { files }, emails: [] });
  const how = await requestFor(files, key);
  // An email whose text is false has a result too, and must not be called genuine.
  const { verified } = await read("verify", how.request);
  checked.set({ ...how, emails: verified });
  return verified;
}

export async function receive(card: Card, files: string[]): Promise<void> {
  const { received } = await evenIfFailed(actAndSend("receive", { ...placeOf(card), files }));
  const fates = {
    applied: "is now in the game",
    duplicate: "was in the game already",
    early: "is held until an earlier one comes",
    sealed: "is held until all have finished the phase",
    checked: "is sound",
  };
  tell(...received.map(({ from, result }) => `The email from ${from} ${fates[result]}.`));
}

/** For a file that the player has opened from outside the app. */
export async function openEmail(file: string): Promise<void> {
  go("#/check");
  const [email] = await check([file]);
  const card = cardOf(email);
  if (card) {
    go(gameAddress(card.id));
    await receive(card, [file]);
  } else if (email?.kind === "invitation" || email?.kind === "briefing") {
    await lookAtTerms({ from: file });
    go("#/join");
  }
}

function Verdict({ email }: { email: VerifiedEmail }) {
  const { request, keyUnknown } = checked.value;
  const { files } = request;
  const card = cardOf(email);
  const text = {
    signed: "Its subject and text are just what was signed.",
    unsigned: "Its subject or text differs. Nobody signed any line below.",
    none: "It came without a text, so only the attachment was checked.",
  };
  const unpack = async () => {
    const { folder } = await read("new_transfer", {});
    await read("verify", { ...request, unpack: `${folder}/signed` });
    await read("show_folder", { path: `${folder}/signed` });
  };
  return (
    <Panel title={nameOf(email.file)}>
      <Banner tone={email.text === "unsigned" ? "bad" : keyUnknown ? undefined : "good"}>
        {keyUnknown && (
          <p>
            <b>It is from none of your games.</b> Anyone can make such an email with a key of their
            own. All below holds only if the dice server's front page shows the key that is given
            here.
          </p>
        )}
        <p>
          <b>
            {email.text === "unsigned"
              ? `Only the attachment is signed, by ${email.from}.`
              : `A ${keyUnknown ? "sound" : "genuine"} ${email.kind} email, signed by ${email.from}.`}
          </b>{" "}
          {text[email.text]}
        </p>
        <List items={email.unsigned_lines} />
        {email.left_out.length > 0 && <p>Its text leaves out or garbles these signed lines:</p>}
        <List items={email.left_out} />
      </Banner>
      {email.throws.length > 0 && (
        <h3>Signed: {counted(email.throws.length, "roll or question", "rolls and questions")}</h3>
      )}
      <List
        items={email.throws.map(
          (each) => `${each.line}${each.recomputed ? " (worked out again)" : ""}`,
        )}
      />
      <p class="dim">The dice server's key is {email.server_key}</p>
      {card && email.kind !== "dice" && (
        <Button task={() => receive(card, files).then(() => go(gameAddress(card.id)))}>
          Take it into {card.status?.name}
        </Button>
      )}{" "}
      <Button look="quiet" task={unpack}>
        Show the signed documents
      </Button>
    </Panel>
  );
}

export function CheckEmail() {
  const form = useFields("check", { text: "", key: "" });
  const { emails } = useShared(checked);
  const audit = useBound<Result<"audit"> | undefined>(undefined);
  const { key, text } = form.values;
  return (
    <div class="narrow">
      <h1>Check an email</h1>
      <p class="lead">
        See who signed it, and whether its dice are true. This changes nothing, and needs no
        network.
      </p>
      <Panel title="The email">
        <DropZone
          label="Choose the email or its attachment"
          several
          task={(paths) => check(paths, key)}
        />
        <Form task={async () => check([await uploadText("The pasted email", text)], key)}>
          <Field
            label="Or paste its whole source"
            hint="Your mail program calls that “Show original” or “View source”"
            rows={4}
            required
            bind={form.bind("text")}
          />
          <Field
            label="The dice server's key, if you know it"
            size="wide"
            bind={form.bind("key")}
          />
          <Button>Check</Button>
        </Form>
      </Panel>
      {emails.map((email, index) => (
        <Verdict key={index} email={email} />
      ))}
      <More title="Check a whole game from its file of evidence">
        <Chooser
          label="Choose the evidence"
          task={async ([file]) =>
            audit.set(await evenIfFailed(read("audit", { file, server_key: key })))
          }
        />
        {audit.value && <AuditFindings audit={audit.value} />}
      </More>
    </div>
  );
}
