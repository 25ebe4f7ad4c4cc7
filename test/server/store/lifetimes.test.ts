import { expect, test } from "vitest";
import { newClock, newStore, serveNode } from "../../support/server.js";

test.each([
  ["abandonedSeconds", ["running", "timed"]],
  ["idleSeconds", ["waiting", "finished"]],
])("a restart with a lower %s closes the %s rooms that exist, and no others", async (setting, closing) => {
  const [store, clock] = [newStore(), newClock()];
  const first = await serveNode({ store, clock });
  const ada = await first.player("Ada");
  const rooms = {
    running: await ada.create(),
    timed: await ada.create({ opponent: "local", turnSeconds: 3600 }),
    waiting: await ada.create({ opponent: "friend" }),
    finished: await ada.play((await ada.create()).code, 5, 2, 8),
  };
  await first.close();

  const guest = await (await serveNode({ store, clock, rateLimits: false, [setting]: 1 })).guest();
  const closed = async () => {
    await clock.advance(500);
    const replies = await Promise.all(Object.values(rooms).map(({ code }) => guest.ask({ type: "watch", room: code })));
    return Object.keys(rooms).filter((_, at) => replies[at].code === "room_not_found");
  };
  await expect.poll(closed).toEqual(closing);
  expect(await closed()).toEqual(closing);
});
