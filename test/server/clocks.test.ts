// One node, on a clock that the test moves. `simulation/` tries random faults, and `cluster/clocks.test.ts` real ones.
import { expect, test } from "vitest";
import { ManualClock } from "../support/clock.js";
import { newStore, serveNode } from "../support/server.js";

const HOUR = 3_600_000;

async function timedGame(turnSeconds, { clock = new ManualClock(), store } = {}) {
  const server = await serveNode({ clock, store: store ?? ":memory:", heartbeatSeconds: 3600 });
  const ada = await server.player("Ada");
  const { code } = await ada.create({ turnSeconds });
  return { clock, server, ada, code };
}

async function expectTimeoutAfter(ms, { clock, ada, code }) {
  await clock.advance(ms);
  expect((await ada.watch(code)).game.state).toBe("PLAYING");
  await clock.advance(1000);
  expect((await ada.untilRoom(({ game }) => !game.turn)).game.reason).toBe("timeout");
}

test.each([HOUR, -HOUR])("a step of the system's time by %i ms neither takes time nor gives it", async (ms) => {
  const game = await timedGame(3);
  await game.clock.advance(1000);
  game.clock.step(ms);
  await expectTimeoutAfter(2000, game);
});

test("a stall gives back the time that it took, with no write until the turn is due", async () => {
  const game = await timedGame(10);
  const { clock, ada, code } = game;
  await clock.advance(4000);
  clock.jump(3000);
  await clock.advance(1000);
  const room = await ada.watch(code);
  expect(room.version).toBe(1);
  expect(room.game.turnEndsInMs).toBeGreaterThan(4700);
  expect(room.game.turnEndsInMs).toBeLessThanOrEqual(5000);
  expect((await ada.ask({ type: "list" })).rooms).toEqual([room]);

  await clock.advance(3000);
  expect((await ada.untilRoom(({ version }) => version === 2)).game.turnEndsInMs).toBeGreaterThan(1500);
  await expectTimeoutAfter(1800, game);
});

test("after a restart a clock waits for its player, and then has the time that it had left", async () => {
  const store = newStore();
  const clock = new ManualClock();
  const server = await serveNode({ clock, store });
  await clock.advance(8000);
  const { code } = await (await server.player("Ada")).create({ turnSeconds: 5 });
  await clock.advance(3000);
  await server.close();
  clock.jump(20_000);
  const restarted = await serveNode({ clock, store });
  await clock.advance(5000);
  const ada = await restarted.player("Ada");
  const { turnEndsInMs } = (await ada.watch(code)).game;
  expect(turnEndsInMs).toBeGreaterThanOrEqual(2000);
  expect(turnEndsInMs).toBeLessThan(4000);
  await expectTimeoutAfter(turnEndsInMs, { clock, ada, code });
});

test("a player who never comes back after a restart still loses", async () => {
  const store = newStore();
  const { clock, server, code } = await timedGame(2, { store });
  await server.close();
  const spectator = await (await serveNode({ clock, store })).guest();
  await spectator.watch(code);
  await expectTimeoutAfter(9000, { clock, ada: spectator, code });
});

test("a server that ran with its time an hour fast gives later games no more than their time", async () => {
  const [store, clock] = [newStore(), new ManualClock()];
  clock.step(HOUR);
  const fast = await timedGame(60, { clock, store });
  await clock.advance(1500);
  await fast.server.close();
  clock.step(-HOUR);
  const game = await timedGame(3, { clock, store });
  await expectTimeoutAfter(3000, game);
  const [{ endedAt }] = (await game.ada.ask({ type: "history" })).games;
  expect(Math.abs(Date.parse(endedAt) - clock.now())).toBeLessThan(2000);
});
