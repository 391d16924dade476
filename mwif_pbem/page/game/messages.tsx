import type { Message } from "api";
import { useEffect } from "preact/hooks";
import { sideClass, useGame } from "../core/game";
import { useFields } from "../core/kept";
import { call } from "../core/link";
import { busy, useLoad } from "../core/task";
import { counted, dateOf } from "../core/words";
import { Button, Field, Form, More, Panel, Row, Select } from "../parts/controls";
import { FileField, GameFile } from "../parts/files";
import { Await } from "../parts/prose";
import { LiveQuestions } from "./questions";

const mostShown = 30;

function Talk({ messages }: { messages: Message[] }) {
  const { status } = useGame();
  return (
    <ol class="talk">
      {messages.map((message, index) => (
        <li key={index} class={`${sideClass(status, message.from)} ${message.own ? "own" : ""}`}>
          <p class="dim">
            <b>{message.from}</b> to{" "}
            {{ all: "everyone", side: "the side" }[message.to] ?? message.to},{" "}
            {dateOf(message.time)}
            {message.phase && ", with their moves"}
          </p>
          <p class="text">{message.text}</p>
          {message.files.map((path) => (
            <GameFile key={path} path={path} />
          ))}
        </li>
      ))}
    </ol>
  );
}

export function Messages() {
  const game = useGame();
  const form = useFields(game.key("say"), {
    text: "",
    to: "",
    files: [] as string[],
    sentAfter: -1,
  });
  const loaded = useLoad(() => game.read("messages", {}), [game.card.revision]);
  const messages = loaded.value?.messages;
  const own = messages?.filter((message) => message.own && !message.phase).length;
  const count = messages?.filter((message) => !message.own && !message.phase).length;
  const { text, to, files, sentAfter } = form.values;
  const clear = () => {
    form.clear("text", "files");
    form.change({ sentAfter: -1 });
  };
  useEffect(() => {
    if (count !== undefined)
      call("act", "mark_read", { game: game.card.id, count }).catch(() => undefined);
  }, [count]);
  // The page may have been closed, or the app stopped, before it heard that the message had gone.
  useEffect(() => {
    if (sentAfter >= 0 && own !== undefined && own > sentAfter && !busy.value) clear();
  }, [own]);
  const say = async () => {
    form.change({ sentAfter: own ?? -1 });
    await game.act("say", { text, to: to ? [to] : [], attach: files });
    clear();
  };
  const side = game.teammates.length > 0 ? [["side", "My side"] as const] : [];
  return (
    <div class="narrow">
      <LiveQuestions />
      <Panel title="Messages">
        <Await loaded={loaded}>
          {({ messages: all }) => (
            <>
              {all.length === 0 && (
                <p class="dim">
                  Nobody has written yet. A message pauses nothing, and only its readers can open
                  it.
                </p>
              )}
              {all.length > mostShown && (
                <More title={counted(all.length - mostShown, "older message")}>
                  <Talk messages={all.slice(0, -mostShown)} />
                </More>
              )}
              <Talk messages={all.slice(-mostShown)} />
            </>
          )}
        </Await>
        {game.status.role !== "spectator" && (
          <Form task={say}>
            <Field
              label="Your message"
              rows={3}
              required={files.length === 0}
              bind={form.bind("text")}
            />
            <Row>
              <Select
                label="To"
                options={[
                  ["", "Everyone"],
                  ...side,
                  ...game.others.map(({ name }) => name),
                  ...game.status.spectators,
                ]}
                bind={form.bind("to")}
              />
            </Row>
            <FileField label="Add a file" several bind={form.bind("files")} />
            <Button look="main">Send the message</Button>
          </Form>
        )}
      </Panel>
    </div>
  );
}
