// Standing orders as the form holds them, and the YAML file that says the same.

import type { Question, WrittenRule, WrittenTest } from "api";
import { itemsOf, linesOf } from "../core/words";

export interface Condition {
  fact: string;
  holds: "if" | "unless";
  values: string;
}

export interface RuleForm {
  name: string;
  conditions: Condition[];
  answer: string;
  spare: string;
  most: string;
}

/** By step. */
export type OrdersForm = Record<string, RuleForm[]>;

function ruleForm(question: Question, rule: WrittenRule): RuleForm {
  const condition = (holds: Condition["holds"]) => (test: WrittenTest) => ({
    fact: test.fact,
    holds,
    values: test.values.join(", "),
  });
  return {
    name: rule.name,
    conditions: [...rule.if.map(condition("if")), ...rule.unless.map(condition("unless"))],
    answer: rule.answer.join(question.kind === "list" ? "\n" : ", "),
    spare: rule.spare.join(", "),
    most: String(rule.at_most ?? ""),
  };
}

export function ordersForm(questions: Question[]): OrdersForm {
  return Object.fromEntries(
    questions.map((question) => [
      question.step,
      question.written.map((rule) => ruleForm(question, rule)),
    ]),
  );
}

/** JSON's strings and lists are YAML's too. */
function listOf(items: string[]): string {
  return `[${items.map((item) => JSON.stringify(item)).join(", ")}]`;
}

function ruleLines(question: Question, rule: RuleForm): string[] {
  const tests = (holds: Condition["holds"]) =>
    rule.conditions
      .filter((each) => each.holds === holds)
      .map((each) => `${each.fact}: ${listOf(itemsOf(each.values))}`)
      .join(", ");
  const answer = (question.kind === "list" ? linesOf : itemsOf)(rule.answer);
  const members = [
    rule.name && `name: ${JSON.stringify(rule.name)}`,
    tests("if") && `if: {${tests("if")}}`,
    tests("unless") && `unless: {${tests("unless")}}`,
    (answer.length > 0 || !rule.spare) && `answer: ${listOf(answer)}`,
    rule.spare && `spare: ${listOf(itemsOf(rule.spare))}`,
    rule.most && `at most: ${rule.most}`,
  ].filter((text) => typeof text === "string" && text !== "");
  return members.map((text, index) => `  ${index === 0 ? "-" : " "} ${String(text)}`);
}

export interface OrdersFile {
  text: string;
  /** Names the rule in place of the line that a message is about. */
  reword: (message: string) => string;
}

export function ordersFile(questions: Question[], form: OrdersForm): OrdersFile {
  const lines: [text: string, place: string][] = [];
  for (const question of questions) {
    const rules = form[question.step] ?? [];
    if (rules.length > 0)
      lines.push([`${JSON.stringify(`${question.step} ${question.title}`)}:`, question.title]);
    rules.forEach((rule, index) => {
      for (const text of ruleLines(question, rule))
        lines.push([text, `${question.title}, rule ${index + 1}`]);
    });
  }
  return {
    text: lines.map(([text]) => `${text}\n`).join(""),
    reword: (message) =>
      message.replace(
        /orders\.yaml:(\d+)/g,
        (whole, line: string) => lines[Number(line) - 1]?.[1] ?? whole,
      ),
  };
}
