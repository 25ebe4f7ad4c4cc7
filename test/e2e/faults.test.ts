import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { cell } from "../support/cells.js";
import { serveProcess, tictactoe } from "../support/command.js";
import { example } from "../support/docs.js";
import { scratch } from "../support/folders.js";
import { freePort } from "../support/network.js";
import { startNginx } from "../support/nginx.js";
import { Peer } from "../support/peer.js";
import { hasProgram } from "../support/programs.js";
import { hasTmux, terminal } from "../support/tmux.js";

test.skipIf(!hasProgram("prlimit", "--version"))(
  "a full disk is `unavailable`, shows nothing unsaved, and mends by itself",
  async () => {
    const server = await serveProcess();
    const limitFiles = (bytes) => execFileSync("prlimit", ["--pid", server.child.pid, `--fsize=${bytes}:`]);
    const ready = async () => (await fetch(`http://127.0.0.1:${server.port}/readyz`)).status;
    const [ada, spectator] = [await Peer.named(server.url, "Ada"), await Peer.connect(server.url)];
    const room = await ada.create();
    await spectator.watch(room.code);
    const game = tictactoe(["play", "--level", "classic", "--server", server.url]);
    await game.prints(/your move/);

    limitFiles(1);
    expect((await ada.ask({ type: "move", room: room.code, ...cell(1) })).code).toBe("unavailable");
    expect(await spectator.watch(room.code)).toEqual(room);
    expect(await ready()).toBe(503);
    const finished = game.finish("5\n2\n8\n");
    await game.prints(/store is down/);

    limitFiles("unlimited");
    expect((await ada.play(room.code, 5)).game.board).toEqual(["O..", ".X.", "..."]);
    expect((await finished).stdout).toContain("Result: X wins");
    expect(await ready()).toBe(200);
    expect(server.stdout.match(/the store is failing/g)).toHaveLength(1);
  },
);

test.each(["SIGTERM", "SIGKILL", "SIGSTOP"])("nobody loses on time through an outage by %s", async (signal) => {
  const env = { TICTACTOE_HOME: scratch(), TICTACTOE_PORT: await freePort() };
  const server = await serveProcess([], env);
  const { code } = await (await Peer.named(server.url, "Ada")).create({ turnSeconds: 2 });
  server.child.kill(signal);
  // The outage has to outlast the clock.
  await sleep(2200);
  if (signal === "SIGSTOP") server.child.kill("SIGCONT");
  else await serveProcess([], env);
  expect((await (await Peer.named(server.url, "Ada")).play(code, 5)).game.state).toBe("PLAYING");
});

test("a log that nobody reads any more stops no game, and no clean exit", async () => {
  const server = await serveProcess(["--log-level", "debug"]);
  server.child.stdout.destroy();
  const ada = await Peer.named(server.url, "Ada");
  expect((await ada.play((await ada.create()).code, 5, 2, 8)).game.state).toBe("X_WON");
  expect((await server.stop()).status).toBe(0);
});

test.each([
  [["--trust-proxy", "everyone"], {}, "--trust-proxy"],
  [["--allow-origin", "example.org"], {}, "--allow-origin"],
  [["--store", "postgres://ada:hunter2@db/games"], {}, "--store"],
  [[], { TICTACTOE_MAX_ROOMS: "lots" }, "TICTACTOE_MAX_ROOMS"],
  [[], { TICTACTOE_NO_RATE_LIMITS: "flase" }, "TICTACTOE_NO_RATE_LIMITS"],
])("the bad setting %j %j is one line, with no secret, and makes no file", async (args, env, named) => {
  const home = scratch();
  const { status, stdout, stderr } = await tictactoe(["serve", ...args], { ...env, TICTACTOE_HOME: home }).exited;
  expect(status).not.toBe(0);
  expect(stderr).toMatch(new RegExp(`^tictactoe: .*${named}.*\n$`));
  expect(stdout + stderr).not.toContain("hunter2");
  expect(fs.readdirSync(home)).toEqual([]);
});

test.each([
  ["1", "room"],
  ["false", "rate_limited"],
])("TICTACTOE_NO_RATE_LIMITS=%s counts by its value", async (value, second) => {
  const server = await serveProcess(["--max-room-burst", "1", "--max-rooms-per-second", "1"], {
    TICTACTOE_NO_RATE_LIMITS: value,
  });
  const guest = await Peer.connect(server.url);
  const [, reply] = await Promise.all([guest.create(), guest.ask({ type: "create" })]);
  expect(reply.code ?? reply.type).toBe(second);
});

test("a backup of a live database restores to the games as they stood", async () => {
  const env = { TICTACTOE_HOME: scratch() };
  const ada = await Peer.named((await serveProcess(["--sync", "full"], env)).url, "Ada");
  const room = await ada.play((await ada.create()).code, 5);
  const copy = path.join(scratch(), "it's a copy.db");
  expect((await tictactoe(["backup", copy], env).exited).status).toBe(0);
  await ada.play(room.code, 2);
  expect((await tictactoe(["backup", copy], env).exited).stderr).toContain("exists already");
  fs.writeFileSync(`${copy}.empty`, "");
  expect((await tictactoe(["backup", "--store", `${copy}.empty`, `${copy}.2`]).exited).stderr).toContain(
    "not a tictactoe",
  );

  const restored = await Peer.named((await serveProcess(["--store", copy])).url, "Ada");
  expect(await restored.watch(room.code)).toEqual(room);
  expect((await restored.play(room.code, 2, 8)).game.state).toBe("X_WON");
});

test.skipIf(!hasTmux)("on a terminal the log is for reading, and pausing it stops no game", async () => {
  const window = await terminal();
  window.run("tictactoe serve");
  await window.shows(/\d\d:\d\d:\d\d info {2}listening on ws:/);

  window.press("C-s");
  const ada = await Peer.named(window.screen().match(/ws:\S+/)[0], "Ada");
  expect((await ada.play((await ada.create()).code, 5, 2, 8)).game.state).toBe("X_WON");
});

test.skipIf(!hasProgram("nginx", "-v"))("the docs' nginx example carries a game over wss://", async () => {
  const port = await freePort();
  const server = await serveProcess(["--trust-proxy", "loopback"]);
  const cert = await startNginx(example("hosting.md", "nginx"), port, server.port);

  const env = { NODE_EXTRA_CA_CERTS: cert, TICTACTOE_HOME: scratch() };
  const play = () => tictactoe(["play", "--level", "classic", "--server", `wss://localhost:${port}`], env);
  expect((await play().finish("5\n2\n8\n")).stdout).toContain("Result: X wins");

  // The token has now been used over TLS, so the command will not send it without.
  const { status, stderr } = await tictactoe(["play", "--server", `http://localhost:${port}`], env).exited;
  expect(status).toBe(1);
  expect(stderr).toContain("would send the same token unencrypted");
});
