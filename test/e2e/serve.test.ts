import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { expect, test } from "vitest";
import { serveProcess, tictactoe } from "../support/command.js";
import { scratch } from "../support/folders.js";
import { freePort } from "../support/network.js";
import { Peer } from "../support/peer.js";
import { needsPosix } from "../support/platform.js";

test("after kill -9 every game is where it was last seen, and the command plays on by itself", async () => {
  const env = { TICTACTOE_HOME: scratch(), TICTACTOE_PORT: await freePort() };
  const server = await serveProcess([], env);
  const game = tictactoe(["play", "--level", "classic", "--server", server.url]);
  game.type("5");
  await game.prints(/Computer \(O\) plays/);
  const peers = await Promise.all(Array.from({ length: 20 }, (_, i) => Peer.named(server.url, `Player ${i}`)));
  const seen = await Promise.all(peers.map(async (peer) => peer.play((await peer.create({})).code, 5)));

  await server.stop("SIGKILL");
  await game.prints(/Reconnecting/);
  game.type("2");
  const guest = await Peer.connect((await serveProcess([], env)).url);
  for (const room of seen) expect(await guest.watch(room.code)).toEqual(room);
  expect((await game.finish("8\n")).stdout).toMatch(/Reconnected[\s\S]*Result: X wins/);
});

test("SIGTERM closes with 1001 and exits 0, even if a client ignores the close frame", async () => {
  const server = await serveProcess();
  const [polite, deaf] = [await Peer.connect(server.url), await Peer.connect(server.url)];
  deaf.socket.pause();
  expect((await server.stop()).status).toBe(0);
  expect(await polite.closed).toBe(1001);
});

test("clients that drop while their upgrade is refused harm nobody", async () => {
  const server = await serveProcess();
  for (let i = 0; i < 50; i++) {
    const socket = net.connect(server.port, "127.0.0.1");
    await once(socket, "connect");
    socket.write("GET /x HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n");
    socket.resetAndDestroy();
  }
  expect((await (await Peer.connect(server.url)).create()).version).toBe(1);
});

test("the log is JSON, with the lifecycle at info, moves at debug, and no token", async () => {
  const server = await serveProcess(["--log-level", "debug"]);
  const ada = await Peer.named(server.url, "Ada");
  await ada.play((await ada.create()).code, 5);
  const { stdout } = await server.stop();
  const entries = stdout.trimEnd().split("\n").map(JSON.parse);
  expect(entries.map(({ level, msg }) => [level, msg])).toEqual([
    [30, `listening on ${server.url}`],
    [30, `play in a browser at http://127.0.0.1:${server.port}/`],
    [30, "room opened"],
    [20, "move"],
    [30, "stopping on SIGTERM"],
    [30, "stopped"],
  ]);
  expect(stdout).not.toContain(ada.welcome.token);
});

test("plain HTTP has a health check, and says how to connect", async () => {
  const { port } = await serveProcess();
  const get = (route) => fetch(`http://127.0.0.1:${port}${route}`);
  expect((await get("/healthz")).status).toBe(200);
  expect(await (await get("/")).text()).toContain(`tictactoe play --server ws://127.0.0.1:${port}`);
  expect((await get("/other")).status).toBe(404);
});

test("the port is the flag's, else TICTACTOE_PORT, else PORT", async () => {
  const [flag, own, general] = [await freePort(), await freePort(), await freePort()].map(String);
  expect((await serveProcess([], { TICTACTOE_PORT: "", PORT: general })).port).toBe(general);
  expect((await serveProcess([], { TICTACTOE_PORT: own, PORT: general })).port).toBe(own);
  expect((await serveProcess(["--port", flag], { TICTACTOE_PORT: own })).port).toBe(flag);
});

test("a taken port is one line that names it and the flag, and no file is made", async () => {
  const { port } = await serveProcess();
  const home = scratch();
  const { status, stderr } = await tictactoe(["serve", "--port", port], { TICTACTOE_HOME: home }).exited;
  expect(status).toBe(1);
  expect(stderr).toMatch(new RegExp(`^tictactoe: Port ${port} .*--port.*\n$`));
  expect(fs.readdirSync(home)).toEqual([]);
});

test.each(["serve", "play"])(
  "a data folder that %s cannot write is one line: path, user id and remedy",
  async (name) => {
    needsPosix("user ids");
    // A folder under a file cannot be made, even by root.
    const home = path.join(scratch(), "file", "data");
    fs.writeFileSync(path.dirname(home), "");
    const { status, stderr } = await tictactoe([name], { TICTACTOE_HOME: home }).exited;
    expect(status).toBe(1);
    expect(stderr).toMatch(new RegExp(`^tictactoe: .*${home}.*user id ${process.getuid()}.*TICTACTOE_HOME.*\n$`));
  },
);
