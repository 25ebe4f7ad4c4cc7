import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { Effects } from "../../client/screen/effects.js";
import { emulate } from "../support/emulator.js";
import { serve } from "../support/server.js";
import { FakeClient } from "./fake-client.js";
import { gameAfter, roomWith } from "./snapshots.js";

const RUNNING = roomWith(gameAfter([]));

function runEffects() {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const client = new FakeClient();
  const messages = [];
  const effects = new Effects(client, { describeServer: String }, (message) => messages.push(message));
  return { client, messages, effects };
}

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
  };
  const { screen, system, client, writes, press } = await emulate((await serve()).url, {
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

  const counts = () => [writes.length, client.list.mock.calls.length, vi.getTimerCount()];
  const before = counts();
  screen.dispose();
  await client.history();
  await vi.advanceTimersByTimeAsync(5000);
  expect(counts()).toEqual(before);
});

test("an answer or a refusal for a page that was left is dropped, but keys stop waiting for it", async () => {
  const { client, messages, effects } = runEffects();
  effects.run({ type: "listRooms" });
  effects.run({ type: "watch", code: "ROOM01" });
  effects.run({ type: "startTimer", name: "refresh", ms: 10 });
  effects.run({ type: "cancelPending" });
  client.answer("list", [RUNNING]);
  client.refuse("watch");
  await vi.advanceTimersByTimeAsync(1000);
  expect(messages).toEqual([{ type: "settled" }]);
});

test("a list that arrives after disposal starts no further request", async () => {
  const { client, messages, effects } = runEffects();
  effects.run({ type: "watchLiveGames" });
  effects.dispose();
  client.answer("list", [RUNNING]);
  await nextTurn();
  expect([client.unanswered, messages, vi.getTimerCount()]).toEqual([[], [], 0]);
});

test("a timer replaces another of the same name", async () => {
  const { messages, effects } = runEffects();
  for (const name of ["clock", "reveal", "clock"]) effects.run({ type: "startTimer", name, ms: 10 });
  await vi.advanceTimersByTimeAsync(10);
  expect(messages.map(({ name }) => name)).toEqual(["reveal", "clock"]);
});
