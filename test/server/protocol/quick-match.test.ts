import { expect, test } from "vitest";
import { serve, serveNode } from "../../support/server.js";

const ANYONE = { opponent: "anyone" };

test("40 people asking at once make 20 games", async () => {
  const server = await serve();
  const crowd = await Promise.all(Array.from({ length: 40 }, () => server.guest()));
  await Promise.all(crowd.map((guest) => guest.create(ANYONE)));
  const rooms = await Promise.all(crowd.map((guest) => guest.untilRoom((room) => room.game)));
  expect(new Set(rooms.map((room) => room.code)).size).toBe(20);
  expect(new Set(rooms.flatMap(({ players }) => [players.X.id, players.O.id])).size).toBe(40);
  expect(rooms[0].turnSeconds).toBe(30);
});

test("asking again returns your own room: nobody is paired with themselves", async () => {
  const server = await serve();
  const [ada, adaElsewhere, grace] = [
    await server.player("Ada"),
    await server.player("Ada"),
    await server.player("Grace"),
  ];
  const waiting = await ada.create(ANYONE);
  expect(await adaElsewhere.create(ANYONE)).toEqual(waiting);
  await ada.close();
  expect((await grace.create(ANYONE)).code).toBe(waiting.code);
  expect(await adaElsewhere.create(ANYONE)).toMatchObject({ code: waiting.code, game: { turn: "X" } });
});

test.each(["close", "terminate"])("nobody is paired with someone who asked and went at once, by %s", async (how) => {
  const server = await serveNode();
  for (let turnSeconds = 30; turnSeconds < 60; turnSeconds++) {
    const [leaver, ada] = [await server.guest(), await server.guest()];
    // All three reach the server together, so Ada's request races both the saving and the cancelling of that room.
    void leaver.ask({ type: "create", ...ANYONE, turnSeconds });
    leaver.socket[how]();
    expect((await ada.create({ ...ANYONE, turnSeconds })).game).toBeNull();
  }
});

test("nobody is paired with someone who has gone, whichever node they were on", async () => {
  const server = await serve();
  const [leaver, ada] = [await server.player("Leaver"), await server.player("Ada")];
  void leaver.ask({ type: "create", ...ANYONE });
  await leaver.close();
  await expect.poll(async () => (await server.player("Leaver")).welcome.rooms).toEqual([]);
  expect((await ada.create(ANYONE)).game).toBeNull();
});

test("a waiting room closes when its player disconnects", async () => {
  const server = await serve();
  const [ada, spectator] = [await server.player("Ada"), await server.guest()];
  await spectator.watch((await ada.create(ANYONE)).code);
  ada.socket.terminate();
  expect(await spectator.until(({ type }) => type === "closed")).toMatchObject({ reason: "cancelled" });
});

test("only equal clocks are paired, and the symbol and privacy are not yours to choose", async () => {
  const server = await serve();
  const [ada, grace] = [await server.player("Ada"), await server.player("Grace")];
  await ada.create(ANYONE);
  expect((await grace.create({ ...ANYONE, turnSeconds: 10 })).game).toBeNull();
  for (const field of [{ symbol: "X" }, { private: true }, { level: "easy" }]) {
    expect((await ada.ask({ type: "create", ...ANYONE, ...field })).code).toBe("bad_request");
  }
});
