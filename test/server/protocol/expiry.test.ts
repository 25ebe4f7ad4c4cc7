import { expect, test } from "vitest";
import { newClock, serve } from "../../support/server.js";

test("idle rooms expire, and a running game outlasts them", async () => {
  const clock = newClock();
  const ada = await (await serve({ clock, idleSeconds: 1 })).player("Ada");
  const [running, finished, waiting] = [
    await ada.create(),
    await ada.create(),
    await ada.create({ opponent: "friend" }),
  ];
  await ada.room({ type: "resign", room: finished.code });
  await clock.advance(2000);
  for (const { code } of [finished, waiting]) {
    expect(await ada.until(({ type, room }) => type === "closed" && room === code)).toMatchObject({
      reason: "expired",
    });
  }
  expect((await ada.ask({ type: "list" })).rooms).toEqual([running]);
});

test("100 abandoned rooms leave nothing behind", async () => {
  const clock = newClock();
  const server = await serve({
    clock,
    idleSeconds: 1,
    abandonedSeconds: 1,
    maxFollowedRooms: 100,
    maxUnknownCodesPerMinute: 200,
  });
  const [ada, guest] = [await server.player("Ada"), await server.guest()];
  const codes = [];
  for (let i = 0; i < 100; i++) codes.push((await ada.create({ opponent: i % 2 ? "friend" : "computer" })).code);
  await ada.close();
  await clock.advance(2000);
  await expect.poll(async () => (await server.player("Ada")).welcome.rooms, { interval: 300 }).toEqual([]);
  expect((await guest.ask({ type: "list" })).rooms).toEqual([]);
  for (const room of codes) expect((await guest.ask({ type: "watch", room })).code).toBe("room_not_found");
});
