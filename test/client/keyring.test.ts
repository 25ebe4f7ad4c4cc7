import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { Keyring } from "../../client/identity/keyring.js";
import { connect } from "../support/client.js";
import { ROOT, scratch } from "../support/folders.js";
import { needsPosix } from "../support/platform.js";
import { serve } from "../support/server.js";

/** Ada's, from the first release's code, for `ws://a.test/ttt` without and with a slash. */
const RELEASED_TOKENS = ["zpgFuYNb9ipEWGbB1bY0qGtcyIrdZ16vTNb1yB4NEpE", "yTDWwjNI8HcXe7oFSmuer0hc5RPjA1QLWK_Y-X6y434"];

const noWarning = (text) => expect.unreachable(text);
const credentials = (home, url, name = "Ada") => new Keyring(home).credentialsFor(url, name, noWarning);

test("there is one token for each server and name, kept in a file that only its owner can read", () => {
  needsPosix("file modes");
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

test.each([
  ["wss://example.org", "ws://example.org"],
  ["wss://example.org:8443", "ws://example.org:8443"],
  ["wss://example.org/game?a=1", "ws://example.org/game"],
  ["wss://localhost:8443", "ws://127.0.0.1:8443"],
])("a token that was sent to %s is refused for %s, until its record is deleted", (secure, plain) => {
  const home = scratch();
  const { token } = credentials(home, plain);
  credentials(home, secure).beforeHello();
  const record = fs.readdirSync(home).find((name) => name !== "tokens.json");
  const file = path.join(home, record);
  expect(() => credentials(home, plain)).toThrow(`--server ${plain.replace("ws", "wss")}, or another --name`);
  expect(() => credentials(home, plain)).toThrow(`delete ${file}`);
  expect(JSON.parse(fs.readFileSync(file, "utf8"))).toEqual({ version: 1, server: secure, name: "Ada" });
  expect(credentials(home, secure).token).toBe(token);
  fs.rmSync(file);
  expect(credentials(home, plain).token).toBe(token);
});

test("other tokens may still go without TLS", () => {
  const home = scratch();
  const secure = credentials(home, "wss://example.org");
  secure.beforeHello();
  expect(credentials(home, "ws://example.org", "Grace").token).not.toBe(secure.token);
  expect(credentials(home, "ws://example.org:7333").token).not.toBe(secure.token);
});

test("terminals that are open at once keep each other's records, and heed them on reconnecting", () => {
  const home = scratch();
  const [plain, first, second, third] = ["ws://a.test", "wss://a.test", "wss://a.test", "wss://b.test"].map((url) =>
    credentials(home, url),
  );
  const earlier = new Keyring(home);
  for (const each of [plain, first, second, third]) each.beforeHello();
  earlier.rememberName("Grace");
  expect(plain.beforeHello).toThrow("unencrypted");
  expect(() => credentials(home, "ws://b.test")).toThrow("unencrypted");
});

test("trying TLS on a server that has none locks nobody out", async () => {
  const [home, { url }] = [scratch(), await serve()];
  const secure = url.replace("ws", "wss");
  await expect(connect(secure, credentials(home, secure))).rejects.toThrow("Cannot connect");
  expect((await connect(url, credentials(home, url))).token).toBe(credentials(home, secure).token);
});

test("a use of TLS that cannot be recorded gives one warning, and does not stop the game", () => {
  const [home, warnings] = [path.join(scratch(), "home"), []];
  const { beforeHello } = new Keyring(home).credentialsFor("wss://example.org", "Ada", (text) => warnings.push(text));
  // File modes would not stop the root user from writing.
  fs.rmSync(home, { recursive: true });
  beforeHello();
  beforeHello();
  expect(warnings).toEqual([expect.stringContaining(`Cannot record in ${home}`)]);
});

test("a name that cannot be remembered is no error", () => {
  const home = path.join(scratch(), "home");
  const keyring = new Keyring(home);
  fs.rmSync(home, { recursive: true });
  keyring.rememberName("Grace");
  expect([keyring.lastName, fs.existsSync(home)]).toEqual(["Grace", false]);
});

test("the keyring knows the id that a server will give a name", async () => {
  const [home, { url }] = [scratch(), await serve()];
  const { player } = await connect(url, credentials(home, url));
  expect(new Keyring(home).playerIdFor(url, "Ada")).toBe(player.id);
});

test("a folder that cannot be made names the user id that was given", () => {
  const file = path.join(scratch(), "file");
  fs.writeFileSync(file, "");
  expect(() => new Keyring(path.join(file, "home"), 4321)).toThrow("as user id 4321");
});

/** A data folder whose token file is as the first release wrote it. */
function releasedHome() {
  const home = scratch();
  fs.copyFileSync(path.join(ROOT, "test/release/format-1/tokens.json"), path.join(home, "tokens.json"));
  return home;
}

test("a last slash makes no difference in a new file, but a released file keeps both players", () => {
  const tokens = (keyring) => ["ws://a.test/ttt", "ws://a.test/ttt/"].map((url) => keyring.tokenFor(url, "Ada"));
  expect(new Set(tokens(new Keyring(scratch()))).size).toBe(1);
  const home = releasedHome();
  new Keyring(home).rememberName("Grace");
  expect(tokens(new Keyring(home))).toEqual(RELEASED_TOKENS);
  new Keyring(home).recordMove("ws://a.test/ttt", "ws://a.test/ttt/");
  expect(tokens(new Keyring(home))).toEqual([RELEASED_TOKENS[0], RELEASED_TOKENS[0]]);
});

test("moves add up, cover every name, and survive a terminal that was open before", () => {
  const home = releasedHome();
  const earlier = new Keyring(home);
  expect(new Keyring(home).recordMove("ws://a.test:7333", "wss://b.test")).toBe(true);
  new Keyring(home).recordMove("wss://b.test", "wss://c.test/ttt");
  earlier.rememberName("Grace");
  const keyring = new Keyring(home);
  for (const name of ["Ada", "Grace"]) {
    expect(keyring.tokenFor("wss://c.test/ttt/", name)).toBe(earlier.tokenFor("ws://a.test:7333", name));
  }
  expect(keyring.recordMove("wss://c.test/ttt", "ws://a.test:7333")).toBe(false);
});

test("a move does not let a token that has used TLS go without it", () => {
  const home = scratch();
  credentials(home, "wss://a.test").beforeHello();
  new Keyring(home).recordMove("wss://a.test", "ws://b.test");
  expect(() => credentials(home, "ws://b.test")).toThrow("unencrypted");
});
