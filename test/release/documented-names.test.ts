// The commands, options, variables and library names that the user docs show exist.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { Command } from "commander";
import { expect, test } from "vitest";
import { Tournaments } from "../../client/api/tournaments.js";
import { addClientCommands } from "../../client/commands/index.js";
import { readEnvironment } from "../../entry/environment.js";
import { unknownVariables } from "../../entry/variables.js";
import { addServerCommands } from "../../server/commands/index.js";
import { ROOT } from "../support/folders.js";

const FOR_CONTRIBUTORS = ["architecture.md", "contributing.md", "performance.md"];
const read = (file) => fs.readFileSync(path.join(ROOT, file), "utf8");
const pages = fs.readdirSync(path.join(ROOT, "docs")).filter((f) => f.endsWith(".md") && !FOR_CONTRIBUTORS.includes(f));
const docs = ["README.md", ...pages.map((page) => `docs/${page}`)].map(read).join("\n");
const library = read("docs/library.md");

const program = new Command();
const environment = await readEnvironment();
addClientCommands(program, environment);
addServerCommands(program, environment);
const flagsOf = ({ options, commands }) => [...options.map(({ long }) => long), ...commands.flatMap(flagsOf)];
const named = (parent, name) => parent?.commands.find((command) => command.name() === name);
const load = (entryPoint) => import(pathToFileURL(path.join(ROOT, `entry/dist/${entryPoint}.js`)).href);

/** What a pattern's first group matches. It must match something, or a change of layout would end the check unseen. */
function found(pattern, text = docs) {
  const names = [...text.matchAll(pattern)].map((match) => match[1]);
  expect(names, String(pattern)).not.toEqual([]);
  return [...new Set(names)];
}

test("the commands exist, with the options that they are shown with", () => {
  for (const line of found(/(?:^|`)(?:tictactoe|npm start --) ([a-z][^`#|\n]*)/gm)) {
    const words = line.split(" -- ")[0].split(" ");
    const parent = named(program, words[0]);
    const command = parent?.commands.length > 0 && /^[a-z]/.test(words[1] ?? "") ? named(parent, words[1]) : parent;
    expect(command, line).toBeDefined();
    expect([...flagsOf(command), "--help"], line).toEqual(expect.arrayContaining(words.filter((w) => /^--/.test(w))));
  }
});

test("the options in the tables exist", () => {
  const flags = found(/(?<=^\| `--[^|\n]*|^\| `(?=--))(--[a-z-]+)/gm);
  expect(flags.filter((flag) => !flagsOf(program).includes(flag))).toEqual([]);
});

test("the variables are read", () => {
  const names = found(/\b(TICTACTOE_[A-Z_]*[A-Z])\b/g);
  expect(unknownVariables(Object.fromEntries(names.map((name) => [name, "1"])), program)).toEqual([]);
});

test.each(["rules", "protocol", "client", "server"])("tictactoe-rooms/%s has its exports", async (entryPoint) => {
  const [row] = found(new RegExp(`^\\| \`tictactoe-rooms/${entryPoint}\` (.*)`, "gm"), library);
  expect(Object.keys(await load(entryPoint))).toEqual(expect.arrayContaining(found(/`(\w+)`/g, row)));
});

test("the client has its methods", async () => {
  const { Client } = await load("client");
  const methodsUnder = (heading) => {
    const [table] = found(/\| Method \|(.*?)\n\n/gs, library.split(heading)[1]);
    return found(/`(\w+)\(/g, table);
  };
  const members = [...methodsUnder("### The client"), ...found(/\bclient\.(?!tournaments)(\w+)/g)];
  expect(members.filter((name) => !(name in Client.prototype))).toEqual([]);
  expect(methodsUnder("## Tournaments").filter((name) => !(name in Tournaments.prototype))).toEqual([]);
});
