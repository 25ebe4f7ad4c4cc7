import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { spectate } from "../../client/screen/navigation.js";
import { DEFAULT_CHOICES } from "../../client/view-models/choices.js";
import { serveProcess } from "../support/command.js";
import { emulate } from "../support/emulator.js";
import { serve } from "../support/server.js";
import { drive } from "./drive.js";
import { gameAfter, roomWith } from "./snapshots.js";

const RUNNING = roomWith(gameAfter([]));

/** Waits until a condition holds, without the timers that a test may have faked. */
async function until(condition) {
  while (!condition()) await nextTurn();
}

test.each([
  ["the lobby", { start: { type: "watchLive" } }, "", "No games are on"],
  ["a game with a clock and a held move", { room: { level: "classic", turnSeconds: 60 } }, "5", "thinking"],
  ["the start of an escape sequence", {}, "\x1b[", "Play the computer"],
])("disposing of %s leaves no timer, listener, request or output", async (_, options, keys, text) => {
  const unsubscribes = [];
  const beforeOpening = (client) => {
    // From here on the only timers that are started are the screen's.
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    const on = client.on.bind(client);
    client.on = (...args) => unsubscribes[unsubscribes.push(vi.fn(on(...args))) - 1];
    vi.spyOn(client, "list");
    vi.spyOn(client, "ownRooms");
  };
  // A server in this process would start timers of its own, which would be counted too.
  const { screen, system, client, writes, press } = await emulate((await serveProcess()).url, {
    ...options,
    beforeOpening,
    isDrawn: false,
  });
  onTestFinished(() => vi.useRealTimers());
  press(keys);
  await until(() => writes.join("").includes(text));
  expect(vi.getTimerCount()).toBeGreaterThan(0);

  screen.dispose();
  await screen.disposed;
  expect(vi.getTimerCount()).toBe(0);
  expect(system.eventNames()).toEqual([]);
  expect(["data", "end"].map((name) => system.stdin.listenerCount(name))).toEqual([0, 0]);
  expect(system.stdout.listenerCount("resize")).toBe(0);
  for (const unsubscribe of unsubscribes) expect(unsubscribe).toHaveBeenCalled();

  const counts = () => [
    writes.length,
    client.list.mock.calls.length,
    client.ownRooms.mock.calls.length,
    vi.getTimerCount(),
  ];
  const before = counts();
  screen.dispose();
  await client.history();
  await vi.advanceTimersByTimeAsync(5000);
  expect(counts()).toEqual(before);
});

test("home lists a game that began while another page was open, and saves a choice when it changes", async () => {
  const choicesFile = { load: () => ({ ...DEFAULT_CHOICES, board: 5 }), save: vi.fn() };
  const window = await emulate((await serve()).url, { choicesFile });
  window.press("?");
  await window.shows(/Three in a row/);
  await window.client.create({ level: "hard" });
  window.press("?", "k", "l");
  await window.shows(/Computer \(hard\) +3x3 +your move/);
  expect(choicesFile.save.mock.calls).toEqual([[{ ...DEFAULT_CHOICES, board: 5, level: "5" }]]);
});

test("an invitation to another port of this computer names that port", async () => {
  const window = await emulate((await serve()).url);
  window.press("\x1b[200~TICTACTOE_PORT=7444 tictactoe join K7QX2M\x1b[201~");
  await window.shows("Room K7QX2M on this computer (localhost:7444).");
});

test("an invitation moves the screen to its server, but only if the room is there", async () => {
  const [first, second] = [await serve(), await serve()];
  const { code } = await (await second.player("Grace")).create({ opponent: "friend" });
  const window = await emulate(first.url);
  const paste = (text) => window.press(`\x1b[200~${text}\x1b[201~`, "enter");
  paste(`tictactoe join 222222 --server ${second.url}`);
  await window.shows(`There is no room "222222" on this computer (${new URL(second.url).host}). Check the`);
  expect(window.client.status).toBe("connected");
  paste(`${second.url.replace("ws", "http")}/#${code}`);
  await window.shows(/Grace/);
  expect(window.client.status).toBe("closed");
});

test("an answer or a refusal for a page that was left is dropped, but keys stop waiting for it", async () => {
  const screen = drive();
  const goOn = vi.fn();
  screen.change((app) => {
    app.when(app.client.list(), goOn);
    spectate(app, "ROOM01");
    app.after(10, goOn);
    app.cancelPending();
  });
  await screen.answer("list", [RUNNING]);
  await screen.refuse("watch", "No.");
  screen.wait(1000);
  expect([goOn.mock.calls, screen.state.notice, screen.state.isWaiting]).toEqual([[], undefined, false]);
});

test("a list that arrives after disposal starts no further request", async () => {
  const screen = drive({ type: "watchLive" });
  screen.state.dispose();
  for (const { resolve } of screen.client.unanswered) resolve([RUNNING]);
  expect([await screen.keys(), vi.getTimerCount()]).toEqual([[], 0]);
});
