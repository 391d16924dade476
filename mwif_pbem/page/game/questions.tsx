// Live questions, which a player answers in person.

import type { LiveQuestion } from "api";
import { useGame } from "../core/game";
import { holding, useFields } from "../core/kept";
import { useLoad } from "../core/task";
import { capital, inWords, linesOf, statedInWords } from "../core/words";
import { Button, Check, Field, Form, More, Row } from "../parts/controls";
import { GameFile } from "../parts/files";
import { FoldedEntries } from "../parts/lines";
import { optionName } from "../parts/options";
import { Await, Banner } from "../parts/prose";

function Answer({ question }: { question: LiveQuestion }) {
  const game = useGame();
  const form = useFields(game.key(`answer/${question.ask}`), { picked: [] as string[], words: "" });
  const { kind, options } = question;
  const { picked, words } = form.values;
  const submit = async (pressed: string) => {
    const given = pressed ? [pressed] : [...picked, ...linesOf(words)];
    await game.act("answer", {
      ask: question.ask,
      answer: given.length > 0 ? given : ["nothing"],
      confirm: "unasked",
    });
    form.clear();
  };
  const picks = kind === "pick" || kind === "some" || kind === "order";
  return (
    <Form task={submit} final>
      {kind !== "choice" && (
        <p class="dim">
          {capital(question.takes)}.{kind === "order" && " Tick them in their order."}
        </p>
      )}
      {picks &&
        options.map((option) => {
          const place = picked.indexOf(optionName(option));
          const order = kind === "order" && place >= 0 ? `${place + 1}. ` : "";
          return (
            <Check
              key={option}
              label={order + option.replaceAll("=", " ")}
              bind={holding(form.bind("picked"), optionName(option))}
            />
          );
        })}
      {kind === "amount" && (
        <Field label="Your answer" type="number" min={0} required bind={form.bind("words")} />
      )}
      {kind === "list" && <Field label="Your answer" rows={2} required bind={form.bind("words")} />}
      {!question.has_moves && (
        <p class="flag">The moves that go with this question have not reached you yet.</p>
      )}
      <p class="dim">Your first answer stands.</p>
      <Row>
        {kind === "choice" ? (
          options.map((choice) => (
            <Button key={choice} look="main" value={choice}>
              {capital(choice)}
            </Button>
          ))
        ) : (
          <Button look="main">
            {kind === "some" && picked.length === 0 ? "Answer: none" : "Answer"}
          </Button>
        )}
      </Row>
    </Form>
  );
}

function AskedMoves() {
  const game = useGame();
  const asked = useLoad(() => game.read("questions", {}), [game.card.revision]);
  return <Await loaded={asked}>{({ asked_moves }) => <FoldedEntries lines={asked_moves} />}</Await>;
}

export function LiveQuestions() {
  const { status } = useGame();
  return (
    <>
      {status.questions.map((question) => (
        <Banner key={question.ask}>
          <p>
            <b>
              {question.from} asks {question.for_me ? "you" : inWords(question.to, "or")}:
            </b>{" "}
            {question.question}
          </p>
          <p class="dim">
            {[question.label, statedInWords(question.stated)].filter(Boolean).join(", ")}
          </p>
          {question.for_me && <Answer question={question} />}
        </Banner>
      ))}
      {status.asked_files.map((path) => (
        <GameFile key={path} path={path} />
      ))}
      {status.asked_moves.length > 0 && (
        <More title="Their moves so far">
          <AskedMoves />
        </More>
      )}
    </>
  );
}
