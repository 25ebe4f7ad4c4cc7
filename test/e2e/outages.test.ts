import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { cell } from "../support/cells.js";
import { tictactoe } from "../support/command.js";
import { serve } from "../support/server.js";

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
    expect(command.stdout).toMatch(
      /^The server's store is down\. Trying again\.\.\.\nThe server has answered\.\nServer: /,
    );
  },
);

test("with --json it is said on stderr", async () => {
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
