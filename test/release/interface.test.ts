// Programs are written against these names. Adding one is fine: update the list with `vitest -u`. Never remove one.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { Client } from "@tictactoe/client";
import { expect, onTestFinished, test } from "vitest";
import { tictactoe } from "../support/command.js";
import { ROOT } from "../support/folders.js";
import { serveNode } from "../support/server.js";

const { exports: entryPoints } = JSON.parse(fs.readFileSync(path.join(ROOT, "package.json"), "utf8"));
const BUILT_IN = new Set(["length", "name", "prototype", "constructor"]);

function membersOf(value) {
  const names = (holder) => Object.getOwnPropertyNames(holder).filter((name) => !BUILT_IN.has(name));
  const inherited = (holder) =>
    [Object.prototype, Error.prototype].includes(holder)
      ? []
      : [...names(holder), ...inherited(Object.getPrototypeOf(holder))];
  return /^class/.test(value) ? [...names(value).map((name) => `static ${name}`), ...inherited(value.prototype)] : [];
}

test("the library's entry points, exports, members and types are those released", async () => {
  const lines = [];
  for (const [entryPoint, file] of Object.entries(entryPoints)) {
    lines.push(entryPoint);
    if (!file.endsWith(".js")) continue;
    for (const [name, value] of Object.entries(await import(pathToFileURL(path.join(ROOT, file)).href)).sort(
      ([a], [b]) => (a < b ? -1 : 1),
    )) {
      lines.push(
        `  ${name}`,
        ...membersOf(value)
          .sort()
          .map((member) => `    ${member}`),
      );
    }
    const declared = fs.readFileSync(path.join(ROOT, file.replace(/js$/, "d.ts")), "utf8");
    lines.push(...declared.match(/type \w+/g).map((type) => `  ${type}`));
  }
  await expect(`${lines.join("\n")}\n`).toMatchFileSnapshot("library.txt");
});

test("the members of `client.tournaments` are those released", async () => {
  const client = await Client.connect({ server: (await serveNode()).url });
  onTestFinished(() => client.close());
  await expect(`${membersOf(client.tournaments.constructor).sort().join("\n")}\n`).toMatchFileSnapshot(
    "tournaments.txt",
  );
});

test("the commands and their flags are those released", { timeout: 180_000 }, async () => {
  const help = async (...words) => (await tictactoe([...words, "--help"]).exited).stdout;
  const lines = [];
  const list = async (words) => {
    const [options, commands = ""] = (await help(...words)).split("Examples:")[0].split("Commands:");
    if (words.length > 0) lines.push(words.join(" "), ...(options.match(/^ {2}--[\w-]+/gm) ?? []).sort());
    for (const command of commands.match(/(?<=^ {2})(?!help)\w+/gm) ?? []) await list([...words, command]);
  };
  await list([]);
  await expect(`${lines.join("\n")}\n`).toMatchFileSnapshot("commands.txt");
});
