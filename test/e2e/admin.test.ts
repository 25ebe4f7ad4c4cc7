import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { WebSocketServer } from "ws";
import { serveProcess, tictactoe } from "../support/command.js";
import { act, idOf } from "../support/entrants.js";
import { scratch } from "../support/folders.js";
import { canMakeNamespaces, computer, connect } from "../support/namespaces.js";
import { freePort } from "../support/network.js";
import { Peer } from "../support/peer.js";
import { needsPosix } from "../support/platform.js";
import { hasTmux, terminal } from "../support/tmux.js";

const secretFile = (home) => path.join(home, "admin-secret.json");
const secretIn = (home) => JSON.parse(fs.readFileSync(secretFile(home), "utf8")).secret;
const rowsOf = ({ stdout }) =>
  stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
const failure = (pattern, status = 1) => ({
  status,
  stdout: "",
  stderr: expect.stringMatching(new RegExp(`^tictactoe: .*${pattern}.*\n$`)),
});

/** A real server, and `admin` as its user would run it. */
async function hosting(env = {}) {
  const home = scratch();
  const server = await serveProcess([], { TICTACTOE_HOME: home, ...env });
  const own = { TICTACTOE_HOME: home, TICTACTOE_PORT: server.port };
  const admin = (args, { input, ...others } = {}) => tictactoe(["admin", ...args], { ...own, ...others }).finish(input);
  return { home, server, own, admin };
}

/** Another program's server, which gives one answer to everything and keeps what it is sent. */
async function otherServer(answer) {
  const frames = [];
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 }).on("connection", (socket) =>
    socket.on("message", (data) => {
      frames.push(String(data));
      socket.send(JSON.stringify({ ...answer, id: JSON.parse(data).id }));
    }),
  );
  onTestFinished(() => server.close());
  await once(server, "listening");
  return { frames, address: `127.0.0.1:${server.address().port}` };
}

test("a host finds a player, and closes their room", async () => {
  const { server, own, admin } = await hosting();
  const troll = await Peer.named(server.url, "Troll");
  const [id, { code }] = [idOf(troll), await troll.create()];
  expect((await admin(["players"])).stdout).toMatch(new RegExp(`^Id .*\n${id} +127.0.0.1 +1 +Troll\n$`));
  expect((await admin(["rooms"])).stdout).toContain(`${code}  running   0         Troll (${id}, here) vs Computer\n`);

  const watcher = tictactoe(["watch", code], own);
  await watcher.prints(/Troll/);
  const closed = await admin(["close", code.toLowerCase(), "222222"]);
  expect(closed).toMatchObject({ ...failure('no room or tournament "222222"'), stdout: `Closed ${code}.\n` });
  await watcher.prints(/The server's host has closed this room/);
});

test("erase asks first, and is logged without the secret", async () => {
  const { home, server, admin } = await hosting();
  const troll = await Peer.named(server.url, "Troll");
  const id = idOf(troll);
  await troll.room({ type: "resign", room: (await troll.create()).code });
  for (const input of ["", "no\n"]) expect(await admin(["erase", id], { input })).toMatchObject({ status: 1 });
  expect((await troll.ask({ type: "history" })).games).toHaveLength(1);
  expect((await admin(["erase", id], { input: "yes\n" })).stdout).toContain(
    "closed 1 room, and took them out of 1 game",
  );
  expect((await troll.ask({ type: "history" })).games).toEqual([]);

  needsPosix("file modes");
  expect(fs.statSync(secretFile(home)).mode & 0o777).toBe(0o600);
  const { stdout, stderr } = await server.stop();
  expect(stdout).toContain("player erased");
  expect(stdout + stderr).not.toContain(secretIn(home));
});

test("line mode says who closed a tournament", async () => {
  const { server, own, admin } = await hosting();
  const organiser = await Peer.named(server.url, "Org");
  const { code } = await act(organiser, "create", undefined, { title: "Junk" });
  const watcher = tictactoe(["watch", code], own);
  await watcher.prints(/Junk/);
  expect((await admin(["tournaments"])).stdout).toMatch(new RegExp(`${code} +open .* Junk\n`));
  expect((await admin(["close", "--player", idOf(organiser)])).stdout).toBe("Closed 0 rooms and 1 tournament.\n");
  await watcher.prints(/closed by the server's host/);
});

test.runIf(hasTmux).each([
  ["room", (peer) => peer.create(), /host has closed this room/],
  ["tournament", (peer) => act(peer, "create", undefined, { title: "Troll" }), /closed by the server's host/],
])("the screen says who closed a %s", async (_, open, sentence) => {
  const { server, own, admin } = await hosting();
  const { code } = await open(await Peer.named(server.url, "Troll"));
  const window = await terminal(own);
  window.run(`tictactoe watch ${code}`);
  await window.shows(/Troll/);
  await admin(["close", code]);
  await window.shows(sentence);
});

test.runIf(hasTmux)("an entrant's screen says that the host closed their game, beside the standings too", async () => {
  const { server, own, admin } = await hosting();
  const [organiser, troll] = [await Peer.named(server.url, "Org"), await Peer.named(server.url, "Troll")];
  const { code } = await act(organiser, "create", undefined, { turnSeconds: 600 });
  await act(troll, "enter", code);
  await act(organiser, "start", code);
  const window = await terminal(own);
  window.run(`tictactoe join ${code} --name Bea`);
  await window.shows(/resign/);
  await admin(["close", "--player", idOf(troll)]);
  await window.shows(/host has closed this room[\s\S]*Press Enter when you are ready/);
});

test("erase names the player in its question, or says that it knows no name", async () => {
  const { server, admin } = await hosting();
  const troll = await Peer.named(server.url, "Troll");
  await troll.create();
  expect((await admin(["erase", idOf(troll)])).stderr).toContain(`${idOf(troll)} is "Troll".`);
  expect((await admin(["erase", "x".repeat(22)])).stderr).toContain("has no name on this server. Check the id.");
});

test("an id may start with a dash, and anything that is no id is wrong usage", async () => {
  const { admin } = await hosting();
  const id = "-V".padEnd(22, "x");
  expect((await admin(["erase", id, "--yes"])).stdout).toContain(`Nothing is stored about ${id}.`);
  expect((await admin(["close", "--player", id])).stdout).toBe("Closed 0 rooms and 0 tournaments.\n");
  expect(await admin(["erase", "Troll", "--yes"])).toMatchObject(failure("22 characters", 2));
  expect(await admin(["close"])).toMatchObject(failure("--player", 2));
});

test("another user's secret is refused, and a missing one is named", async () => {
  const [{ admin }, other] = await Promise.all([hosting(), hosting()]);
  expect(await admin(["rooms"], { TICTACTOE_HOME: other.home })).toMatchObject(
    failure("not this server's.*adminToken"),
  );
  expect(await admin(["rooms"], { TICTACTOE_HOME: scratch() })).toMatchObject(failure("no such file.*adminToken"));
});

test("the secret outlasts a restart", async () => {
  const { home, server } = await hosting();
  const secret = secretIn(home);
  await server.stop();
  await serveProcess([], { TICTACTOE_HOME: home });
  expect(secretIn(home)).toBe(secret);
});

test("TICTACTOE_ADMIN_TOKEN takes the place of the file", async () => {
  const TICTACTOE_ADMIN_TOKEN = "a-secret-that-the-host-chose";
  const { home, admin } = await hosting({ TICTACTOE_ADMIN_TOKEN });
  expect(fs.existsSync(secretFile(home))).toBe(false);
  expect(await admin(["players"], { TICTACTOE_ADMIN_TOKEN })).toMatchObject({ stdout: "Nobody is connected.\n" });
  expect(await admin(["players"], { TICTACTOE_ADMIN_TOKEN: "wrong" })).toMatchObject(failure("set alike.*adminToken"));
});

test.each(["not JSON", JSON.stringify({ version: 2, secret: "x".repeat(43) })])(
  "a server whose secret file holds %s runs, warns and leaves it alone",
  async (text) => {
    const home = scratch();
    fs.writeFileSync(secretFile(home), text);
    const server = await serveProcess([], { TICTACTOE_HOME: home });
    expect(server.stdout).toContain("admin is off");
    const admin = tictactoe(["admin", "rooms"], { TICTACTOE_HOME: home, TICTACTOE_PORT: server.port });
    expect(await admin.exited).toMatchObject(failure("damaged, or from a newer version"));
    expect(fs.readFileSync(secretFile(home), "utf8")).toBe(text);
  },
);

test("admin starts no server, and reaches one that a game hosts", async () => {
  const env = { TICTACTOE_HOME: scratch(), TICTACTOE_PORT: String(await freePort()) };
  expect(await tictactoe(["admin", "players"], env).exited).toMatchObject(failure("Nothing is listening"));
  expect(fs.readdirSync(env.TICTACTOE_HOME)).toEqual([]);
  await tictactoe(["play", "--name", "Ada"], env).prints(/Room/);
  expect(rowsOf(await tictactoe(["admin", "players", "--json"], env).exited)).toMatchObject([{ name: "Ada" }]);
});

test("another server on this computer is not told the secret", async () => {
  const { home, admin } = await hosting();
  const curious = await otherServer({ type: "ok", result: { challenge: "tell me" } });
  expect(await admin(["players", "--server", curious.address])).toMatchObject(failure("cannot read"));
  expect(curious.frames.join()).toContain("admin.login");
  expect(curious.frames.join()).not.toContain(secretIn(home));
});

test.runIf(canMakeNamespaces())(
  "the file's secret serves for this computer's addresses, and for no other's",
  async () => {
    const [own, other] = [computer(), computer()];
    await connect(own, other, "eth0", "192.168.77");
    await own.tictactoe("serve", "--host", "192.168.77.1").prints(/listening/);
    await other.tictactoe("serve", "--host", "192.168.77.2").prints(/listening/);
    const roomsAt = (address) => own.tictactoe("admin", "rooms", "--server", address).exited;
    expect(await roomsAt("192.168.77.1")).toMatchObject({ stdout: "There are no rooms.\n" });
    expect(await roomsAt("192.168.77.2")).toMatchObject(failure("not on this computer"));
  },
);
