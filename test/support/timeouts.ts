import { expect } from "vitest";

/** Opens a timed room, makes no move, and checks that the clock runs out neither early nor a second late. */
export async function expectTimeoutOnTime(player, turnSeconds) {
  const askedAt = performance.now();
  const { code, game } = await player.create({ turnSeconds });
  const openedAt = performance.now();
  expect(game.turnEndsInMs).toBeLessThanOrEqual(turnSeconds * 1000);
  const ended = await player.untilRoom((room) => room.code === code && !room.game.turn);
  expect(ended.game.reason).toBe("timeout");
  expect(performance.now() - askedAt).toBeGreaterThan(turnSeconds * 1000);
  expect(performance.now() - openedAt).toBeLessThan(turnSeconds * 1000 + 1000);
}
