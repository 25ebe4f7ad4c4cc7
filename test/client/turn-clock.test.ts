import { expect, test } from "vitest";
import { TurnClock } from "../../client/bot/runner.js";

// The room's turn has no end once the game is over, and a far one after an outage.
test.each([
  [{}, { turnSeconds: 2 }, "raise the game's --turn-seconds."],
  [{ moveSeconds: 1 }, { turnSeconds: 2 }, "raise --move-seconds."],
  [{}, { turnSeconds: null }, "raise --move-seconds."],
])("a slow program with %j in a room with %j is told the option that set its limit", (bot, room, advice) => {
  expect(new TurnClock(bot, room, () => Infinity).tooSlow().message).toContain(advice);
});
