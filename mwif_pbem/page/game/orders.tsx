import type { Fact, Question } from "api";
import { placeOf, useGame } from "../core/game";
import { member, useFields, useKept } from "../core/kept";
import type { Bound } from "../core/kept";
import { call, saveAs, uploadText } from "../core/link";
import type { Result } from "../core/link";
import { hear, tell, useLoad } from "../core/task";
import { capital, counted, labelOf } from "../core/words";
import { Button, Field, Form, List, More, Panel, Row, Select, useBound } from "../parts/controls";
import { FactFields, statedFor } from "../parts/facts";
import type { Stated } from "../parts/facts";
import { Chooser } from "../parts/files";
import { OptionPicker } from "../parts/options";
import { Await, Banner } from "../parts/prose";
import { ordersFile, ordersForm } from "./orders_file";
import type { Condition, OrdersFile, OrdersForm, RuleForm } from "./orders_file";

type Book = Result<"orders">;

function part<T, K extends keyof T>(whole: Bound<T>, name: K): Bound<T[K]> {
  return { value: whole.value[name], set: (value) => whole.set({ ...whole.value, [name]: value }) };
}

function itemAt<T>(list: Bound<T[]>, value: T, index: number): Bound<T> & { remove: () => void } {
  return {
    value,
    set: (changed) => list.set(list.value.map((each, place) => (place === index ? changed : each))),
    remove: () => list.set(list.value.filter((_, place) => place !== index)),
  };
}

function factsFor(book: Book, question: Question): Fact[] {
  const given = book.given_facts.map((name) => ({
    name,
    about: "",
    number: ["turn", "impulse", "round"].includes(name),
    usual: [],
  }));
  const names = [...question.facts, ...(question.attributes.length > 0 ? ["unit"] : [])];
  return [...book.facts.filter((fact) => names.includes(fact.name)), ...given];
}

function ConditionRow(props: { facts: Fact[]; bind: Bound<Condition> & { remove: () => void } }) {
  const { bind } = props;
  const fact = props.facts.find(({ name }) => name === bind.value.fact);
  const names = [...new Set([...props.facts.map(({ name }) => name), bind.value.fact])];
  return (
    <Row>
      <Select
        label="When"
        options={names.map((name) => [name, labelOf(name)] as const)}
        bind={part(bind, "fact")}
      />
      <Select
        label="Test"
        options={[
          ["if", "is"],
          ["unless", "is not"],
        ]}
        bind={part(bind, "holds")}
      />
      <Field
        label="Value"
        hint={fact?.number ? "Such as 3, at least 3:1, or 2 to 4" : "One, or several with commas"}
        suggestions={fact?.usual}
        bind={part(bind, "values")}
      />
      <Button look="quiet" onClick={bind.remove}>
        Remove the condition
      </Button>
    </Row>
  );
}

function AnswerFields({ question, bind }: { question: Question; bind: Bound<RuleForm> }) {
  const answer = part(bind, "answer");
  const picks = ["pick", "some", "order"].includes(question.kind);
  if (question.kind === "choice") {
    return (
      <Select
        label="Answer"
        options={[...new Set([...question.choices, "ask me", answer.value])]}
        bind={answer}
      />
    );
  }
  const sorts = {
    cost: ["cheapest", "dearest"],
    strength: ["strongest", "weakest"],
    distance: ["nearest", "farthest"],
  };
  const words = Object.entries(sorts).flatMap(([name, both]) =>
    question.attributes.includes(name) ? both : [],
  );
  const extremes = question.kind === "some" || question.kind === "amount" ? ["all", "none"] : [];
  return (
    <>
      <Field
        label="Answer"
        hint={
          picks
            ? `Names or types, first choice first, then a word such as ${words[0] ?? "all"}. Or: ask me.`
            : `${capital(question.takes)}. Or: ask me.`
        }
        size="wide"
        rows={question.kind === "list" ? 2 : undefined}
        suggestions={[...words, ...extremes, "ask me"]}
        bind={answer}
      />
      {picks && <Field label="Spare" hint="These come last" bind={part(bind, "spare")} />}
      {question.kind === "some" && (
        <Field label="At most" type="number" size="short" min={0} bind={part(bind, "most")} />
      )}
    </>
  );
}

function Trial(props: { book: Book; question: Question; file: OrdersFile }) {
  const game = useGame();
  const { question, file } = props;
  const form = useFields(game.key(`trial/${question.step}`), {
    subject: "",
    stated: {} as Stated,
    options: [] as string[],
  });
  const verdict = useBound("");
  const facts = factsFor(props.book, question).filter(
    ({ name }) => question.facts.includes(name) || name === "turn",
  );
  const test = async () => {
    verdict.set("");
    const { subject, stated, options } = form.values;
    const ask = { step: question.step, subject, stated: statedFor(facts, stated), options };
    const tried = await call(
      "read",
      "try_orders",
      { ...placeOf(game.card), ...ask, file: await uploadText("orders.yaml", file.text) },
      hear,
    );
    const reason =
      tried.rule === null
        ? `No rule holds, so this is the default: ${question.default}`
        : tried.reason.replace(/ \(line \d+(?:, (".*?"))?\)/, " $1").replace(" ,", ",");
    verdict.set(`The answer is: ${tried.answer ?? ""}. ${reason}.`);
  };
  return (
    <Form task={test} reword={file.reword}>
      <Row>
        <Field label="Hex" bind={form.bind("subject")} />
        <FactFields asOwner facts={facts} bind={form.bind("stated")} />
      </Row>
      {["pick", "some", "order"].includes(question.kind) && (
        <OptionPicker attributes={question.attributes} bind={form.bind("options")} />
      )}
      <Button>Test</Button>
      <p role="status">
        <b>{verdict.value}</b>
      </p>
    </Form>
  );
}

function QuestionForm(props: {
  book: Book;
  question: Question;
  bind: Bound<RuleForm[]>;
  file: OrdersFile;
}) {
  const { question, bind } = props;
  const facts = factsFor(props.book, question);
  const blank = {
    name: "",
    conditions: [],
    answer: question.choices[0] ?? "",
    spare: "",
    most: "",
  };
  const raise = (rule: RuleForm, index: number) => {
    const others = bind.value.filter((_, place) => place !== index);
    bind.set([...others.slice(0, index - 1), rule, ...others.slice(index - 1)]);
  };
  return (
    <>
      <p>{question.question}</p>
      {bind.value.map((value, index) => {
        const rule = itemAt(bind, value, index);
        const conditions = part(rule, "conditions");
        return (
          <fieldset key={index}>
            <legend>
              Rule {index + 1}
              {value.conditions.length === 0 && ": always"}
            </legend>
            {conditions.value.map((condition, place) => (
              <ConditionRow key={place} facts={facts} bind={itemAt(conditions, condition, place)} />
            ))}
            <Row>
              <AnswerFields question={question} bind={rule} />
              <Field label="A name for this rule" bind={part(rule, "name")} />
            </Row>
            <Row>
              <Button
                onClick={() =>
                  conditions.set([
                    ...conditions.value,
                    { fact: facts[0]?.name ?? "", holds: "if", values: "" },
                  ])
                }
              >
                Add a condition
              </Button>
              {index > 0 && (
                <Button look="quiet" onClick={() => raise(value, index)}>
                  Move up
                </Button>
              )}
              <Button look="quiet" onClick={rule.remove}>
                Remove the rule
              </Button>
            </Row>
          </fieldset>
        );
      })}
      <p class="dim">
        {bind.value.length > 0 ? "The first rule that holds answers. If none does" : "With no rule"}
        : {question.default}.
      </p>
      <Button onClick={() => bind.set([...bind.value, blank])}>Add a rule</Button>
      {bind.value.length > 0 && (
        <More title="Test these rules">
          <Trial {...props} />
        </More>
      )}
    </>
  );
}

function OrderBook({ book }: { book: Book }) {
  const game = useGame();
  const edited = useKept<OrdersForm | undefined>(game.key("orders"), undefined);
  const form = { value: edited.value ?? ordersForm(book.questions), set: edited.set };
  const file = ordersFile(book.questions, form.value);
  const lodge = async () => {
    const lodged = await (file.text
      ? game.act("set_orders", { file: await uploadText("orders.yaml", file.text) })
      : game.act("clear_orders", {}));
    edited.set(undefined);
    tell(
      lodged.in_force
        ? "Your orders are in force."
        : "Your orders count from the next phase, since this one has begun.",
    );
  };
  const load = async ([path]: string[]) =>
    edited.set(ordersForm((await game.read("orders", { file: path })).questions));
  const questions = book.questions.filter((question) => question.used);
  if (questions.length === 0) return <p>This game's rules put no questions.</p>;
  return (
    <>
      <p>
        Many decisions of yours fall in the other side's move. These orders make them for you, so
        that nobody waits. The other players see only the answers.
      </p>
      {questions.map((question) => {
        const rules = member<RuleForm[]>(form, question.step, []);
        const state =
          rules.value.length > 0 ? counted(rules.value.length, "rule") : question.default;
        return (
          <div key={question.step} class="item">
            <More
              title={
                <>
                  <b>
                    {question.title}
                    {questions.some(
                      (other) => other !== question && other.title === question.title,
                    ) && `, at step ${question.step}`}
                    :
                  </b>{" "}
                  <span class={rules.value.length > 0 ? "count" : "dim"}>{state}</span>
                </>
              }
            >
              <QuestionForm book={book} question={question} bind={rules} file={file} />
            </More>
          </div>
        );
      })}
      <Row>
        <Chooser label="Load orders from a file" task={load} />
        <Button disabled={!file.text} onClick={() => saveAs("orders.yaml", new Blob([file.text]))}>
          Save them as a file
        </Button>
        <Button look="quiet" disabled={!file.text} onClick={() => edited.set({})}>
          Remove every rule
        </Button>
      </Row>
      {edited.value && (
        <div class="sticky">
          <Banner>
            <Form task={lodge} reword={file.reword}>
              <Row>
                <span>Your changes are not in force yet.</span>
                <Button look="main">Lodge these orders</Button>
                <Button onClick={() => edited.set(undefined)}>Drop the changes</Button>
              </Row>
            </Form>
          </Banner>
        </div>
      )}
    </>
  );
}

function OthersOrders({ player }: { player: string }) {
  const game = useGame();
  return (
    <Await loaded={useLoad(() => game.read("orders", { player }), [player])}>
      {({ questions }) => {
        const rules = questions.flatMap(({ title, rules: each }) =>
          each.map((rule) => `${title}, ${rule}`),
        );
        return rules.length > 0 ? <List items={rules} /> : <p>They had none.</p>;
      }}
    </Await>
  );
}

export function Orders() {
  const game = useGame();
  const book = useLoad(() => game.read("orders", {}), [game.card.revision]);
  return (
    <div class="narrow">
      <Panel title="Standing orders">
        <Await loaded={book}>{(value) => <OrderBook book={value} />}</Await>
      </Panel>
      {game.status.status === "finished" &&
        game.others.map(({ name }) => (
          <More key={name} title={`${name}'s last orders`}>
            <OthersOrders player={name} />
          </More>
        ))}
    </div>
  );
}
