import { once } from "node:events";
import { describe, expect, onTestFinished, test } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { Keyring } from "../../client/identity/keyring.js";
import { cell } from "../support/cells.js";
import { tictactoe } from "../support/command.js";
import { emulate, emulateGame } from "../support/emulator.js";
import { scratch } from "../support/folders.js";
import { relay } from "../support/network.js";
import { serve } from "../support/server.js";
import { hasTmux, terminal } from "../support/tmux.js";

/** Stands in front of a server, and refuses every request as a node with no store does, until `isDown` is cleared. */
async function storeOutage(url) {
  const front = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  await once(front, "listening");
  onTestFinished(() => front.close());
  const outage = { isDown: true, url: `ws://127.0.0.1:${front.address().port}` };
  front.on("connection", (near) => {
    const far = new WebSocket(url).on("message", (data) => near.send(String(data))).on("error", () => {});
    const opened = new Promise((resolve) => far.on("open", resolve));
    near.on("close", () => far.terminate());
    near.on("message", (data) => {
      const refusal = { type: "error", code: "unavailable", message: "Down.", retryAfterMs: 50, storeDown: true };
      if (outage.isDown) near.send(JSON.stringify({ ...refusal, id: JSON.parse(data).id }));
      else void opened.then(() => far.send(String(data)));
    });
  });
  return outage;
}

test.each(["home", "play", "join K7QX2M", "resume", "watch", "rooms", "history", "replay", "bot -- cat"])(
  "%s, started while the store is down, says so, and goes on when it is back",
  async (words) => {
    const outage = await storeOutage((await serve()).url);
    const command = tictactoe(words.split(" "), { TICTACTOE_SERVER: outage.url });
    await command.prints(/store is down/);
    outage.isDown = false;
    await command.prints(/Server: ws.*\n/);
    expect(command.stdout).toMatch(/^The server's store is down\. Retrying\.\.\.\nThe server has answered\.\nServer: /);
  },
);

test("line mode says that the store is down during a game too, and plays the move when it is back", async () => {
  const outage = Object.assign(await storeOutage((await serve()).url), { isDown: false });
  const game = tictactoe(["play", "--level", "classic", "--server", outage.url]);
  await game.prints(/your move/);
  outage.isDown = true;
  const finished = game.finish("5\n2\n8\n");
  await game.prints(/The server's store is down\. Retrying\.\.\.\n/);
  outage.isDown = false;
  expect((await finished).stdout).toContain("X wins");
  expect(game.stdout).not.toContain("busy");
});

test("at 40 columns, the header of a game and of the lobby says that the store is down", async () => {
  const outage = Object.assign(await storeOutage((await serve()).url), { isDown: false });
  const size = { width: 40, height: 15 };
  const lobby = await emulate(outage.url, { ...size, name: "Grace" });
  const game = await emulateGame(outage.url, { level: "classic" }, size);
  await lobby.shows(/Play the computer/);
  lobby.press(..."j".repeat(7), "enter");
  await lobby.shows(/lobby +● online/);
  outage.isDown = true;
  game.press("5");
  await game.shows(/tic-tac-toe +[A-Z\d]{6} +server trouble/);
  await lobby.shows(/tic-tac-toe +lobby +server trouble/);
  outage.isDown = false;
  for (const window of [game, lobby]) await window.shows(/online/);
});

describe("when another terminal has used the token over TLS, the next reconnection", () => {
  const REASON = /^tictactoe: Ada has played on this server over TLS, .*\n$/;

  /** A server behind a relay. `cutAfterTls` writes the record as a second terminal would, and cuts the connection. */
  async function plainServer() {
    const server = await serve();
    const [network, home] = [await relay(server.port), scratch()];
    const cutAfterTls = () => {
      new Keyring(home).credentialsFor(network.url.replace("ws:", "wss:"), "Ada", expect.unreachable).beforeHello();
      network.cut();
    };
    const { code } = await (await server.player("Grace")).create({ opponent: "local" });
    return { env: { TICTACTOE_HOME: home, TICTACTOE_SERVER: network.url }, network, code, cutAfterTls };
  }

  test.each([
    ["play --name Ada", /your move/],
    ["play --friend --name Ada", /Waiting for a friend/],
    ["watch --name Ada", /Watching room/],
    ["watch CODE --name Ada", /Watching room/],
    ["bot --friend --name Ada -- cat", /Waiting for a friend/],
  ])("ends `%s` with the reason and status 1", async (words, ready) => {
    const { env, code, cutAfterTls } = await plainServer();
    const command = tictactoe(words.replace("CODE", code).split(" "), env);
    await command.prints(ready);
    cutAfterTls();
    expect(await command.exited).toEqual({
      status: 1,
      stdout: expect.stringMatching(/Reconnecting\.\.\.\n$/),
      stderr: expect.stringMatching(REASON),
    });
  });

  test("takes no more of a game's piped moves, and does not advise `resume`", async () => {
    const { env, network, cutAfterTls } = await plainServer();
    const game = tictactoe(["play", "--name", "Ada"], env);
    await game.prints(/your move/);
    network.losesRequests = true;
    const finished = game.finish("5\n2\n8\n");
    await game.prints(/your move: 5\n/);
    cutAfterTls();
    expect(await finished).toEqual({
      status: 1,
      stdout: expect.stringMatching(/your move: 5\nThe connection was lost\. Reconnecting\.\.\.\n$/),
      stderr: expect.stringMatching(REASON),
    });
  });

  test.skipIf(!hasTmux).each(["play", "watch", "home"])(
    "ends the screen of `%s`, and restores the terminal",
    async (name) => {
      const { env, cutAfterTls } = await plainServer();
      const window = await terminal(env);
      window.run(
        `s=$(stty -g); tictactoe ${name} --name Ada; echo "status $?"; [ "$s" = "$(stty -g)" ] && echo stty is the "same"`,
      );
      await window.shows(/online/);
      cutAfterTls();
      await window.shows(/tictactoe: Ada has played on this server over TLS[\s\S]*status 1\nstty is the same/);
      expect(window.screen()).not.toMatch(/resume|Watch again/);
      expect(window.ask("#{alternate_on} #{cursor_flag} #{mouse_any_flag}")).toBe("0 1 0");
    },
  );
});

test("a command that prints and exits gives up on a store that is down, and on a server that never answers", async () => {
  const outage = await storeOutage((await serve()).url);
  const silent = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  await once(silent, "listening");
  onTestFinished(() => silent.close());
  const silentUrl = `ws://127.0.0.1:${silent.address().port}`;
  const tournament = ["new --json", "results TK7QX2M", "start TK7QX2M", "withdraw TK7QX2M"];
  const lines = ["rooms --json", "history", "replay", ...tournament.map((words) => `tournament ${words}`)];
  const givesUp = async (line, url, reason) => {
    const { status, stderr } = await tictactoe(line.split(" "), { TICTACTOE_SERVER: url }).exited;
    expect([line, status, stderr]).toEqual([line, 1, expect.stringMatching(reason)]);
  };
  await Promise.all([
    ...lines.map((line) => givesUp(line, outage.url, /tictactoe: .* its store is down/)),
    ...["rooms --json", "admin players"].map((line) => givesUp(line, silentUrl, /tictactoe: .* has not answered/)),
  ]);
}, 60_000);

test("with --json, a store that is down is reported on stderr", async () => {
  const outage = await storeOutage((await serve()).url);
  const command = tictactoe(["rooms", "--json", "--server", outage.url]);
  await command.prints(/store is down/);
  expect(await command.stop("SIGINT")).toMatchObject({ status: 0, stdout: "" });
});

test("watch --json into a pipe that has stalled skips snapshots, and ends on the latest", async () => {
  const server = await serve({ rateLimits: false });
  const ada = await server.player("Ada");
  let room = await ada.create({ opponent: "local", rules: { rows: 19 } });
  const watcher = tictactoe(["watch", room.code, "--json", "--server", server.url]);
  await watcher.prints(/"version":1\b/);
  watcher.child.stdout.pause();
  for (let times = 0; times < 1500; times++) {
    await ada.ask({ type: "move", room: room.code, ...cell(1) });
    ({ room } = await ada.ask({ type: "undo", room: room.code }));
  }
  watcher.child.stdout.resume();
  await watcher.prints(new RegExp(`"version":${room.version}\\b.*\n`));
  expect(room.version).toBe(3001);
  expect(JSON.parse(watcher.stdout.trimEnd().split("\n").at(-1))).toEqual({ type: "room", room });
  expect(watcher.stdout.length).toBeLessThan(1.75 * 1024 * 1024);
});
