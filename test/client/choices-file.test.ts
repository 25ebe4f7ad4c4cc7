import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { ChoicesFile } from "../../client/identity/files.js";
import { DEFAULT_CHOICES } from "../../client/view-models/choices.js";
import { scratch } from "../support/folders.js";

const CHOSEN = { level: "hard", board: "ultimate", symbol: "random", turnSeconds: 60 };

function fileWith(text) {
  const home = scratch();
  const file = path.join(home, "choices.json");
  fs.writeFileSync(file, text);
  return { choices: new ChoicesFile(home), read: () => fs.readFileSync(file, "utf8") };
}

test.each([
  ["", {}],
  ["null", {}],
  ['{"version":1,"level":"ha', {}],
  ['\ufeff{\r\n"version": 1,\r\n"board": 15\r\n}\r\n', { board: 15 }],
  ['{"version":1,"level":"hard","board":1e9,"symbol":[],"turnSeconds":-1}', { level: "hard" }],
])("the file %j gives the defaults and %j, and is replaced by the next choice", (text, kept) => {
  const { choices, read } = fileWith(text);
  expect(choices.load()).toEqual({ ...DEFAULT_CHOICES, ...kept });
  choices.save(CHOSEN);
  expect(JSON.parse(read())).toEqual({ version: 1, ...CHOSEN });
  expect(choices.load()).toEqual(CHOSEN);
});

test("a file from a newer version is neither used nor replaced", () => {
  const text = '{"version":2,"level":"hard"}';
  const { choices, read } = fileWith(text);
  choices.save(CHOSEN);
  expect([choices.load(), read()]).toEqual([DEFAULT_CHOICES, text]);
});

test("a file that cannot be written is no error, and leaves nothing behind", () => {
  const home = scratch();
  // File modes would not stop the root user from writing.
  fs.mkdirSync(path.join(home, "choices.json"));
  new ChoicesFile(home).save(CHOSEN);
  expect([new ChoicesFile(home).load(), fs.readdirSync(home)]).toEqual([DEFAULT_CHOICES, ["choices.json"]]);
});
