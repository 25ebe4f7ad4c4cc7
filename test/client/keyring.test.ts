import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { Keyring } from "../../client/identity/keyring.js";
import { scratch } from "../support/folders.js";

test("there is one token for each server and name, kept in a file that only its owner can read", () => {
  const home = path.join(scratch(), "new");
  const token = new Keyring(home).tokenFor("ws://localhost:7333", "Ada");
  new Keyring(home).rememberName("Grace");
  const later = new Keyring(home);
  expect(later.lastName).toBe("Grace");
  expect(later.tokenFor("ws://127.0.0.1:7333", "Ada")).toBe(token);
  expect(later.tokenFor("ws://localhost:7333", "Grace")).not.toBe(token);
  expect(later.tokenFor("ws://example.org:7333", "Ada")).not.toBe(token);
  expect(fs.readdirSync(home)).toEqual(["tokens.json"]);
  expect(fs.statSync(path.join(home, "tokens.json")).mode & 0o777).toBe(0o600);
});

test.each([
  ['{"version":2}', "newer version"],
  ['{"version":1,"secret":"cut sho', "damaged"],
])("the file %s is refused, and left as it was", (text, cause) => {
  const file = path.join(scratch(), "tokens.json");
  fs.writeFileSync(file, text);
  expect(() => new Keyring(path.dirname(file))).toThrow(cause);
  expect(fs.readFileSync(file, "utf8")).toBe(text);
});
