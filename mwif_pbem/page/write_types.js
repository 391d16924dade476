// Prints the types of the app's methods, from the description on the standard input.

import { readFileSync } from "node:fs";

const { params, methods, types } = JSON.parse(readFileSync(0, "utf8"));

function members(list = []) {
  const lines = list
    .filter((member) => !member.command_only)
    .map(
      ({ name, optional, type, about }) =>
        `${about ? `/** ${about} */ ` : ""}${name}${optional ? "?" : ""}: ${type};`,
    );
  return `{\n${lines.join("\n")}\n}`;
}

for (const [name, list] of Object.entries({ ...types, Settings: params })) {
  console.log(`export interface ${name} ${members(list)}`);
}
console.log("export interface Methods {");
for (const method of methods) {
  console.log(
    `/** ${method.about} */ ${method.name}: { params: ${members(method.params)}; result: ${members(method.result)} };`,
  );
}
console.log("}");
