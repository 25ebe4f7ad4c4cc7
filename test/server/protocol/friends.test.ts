import { expect, test } from "vitest";
import { cell } from "../../support/cells.js";
import { newClock, serve } from "../../support/server.js";

async function friends(options, clock) {
  const server = await serve({ clock });
  const [ada, grace, spectator] = [await server.player("Ada"), await server.player("Grace"), await server.guest()];
  const { code } = await ada.create({ opponent: "friend", ...options });
  await spectator.watch(code);
  return { server, ada, grace, spectator, code, room: await grace.room({ type: "join", room: code }) };
}

test("a waiting room has no game, is not listed, and allows no play", async () => {
  const ada = await (await serve()).player("Ada");
  const { code: room, ...rest } = await ada.create({ opponent: "friend", symbol: "O" });
  expect(rest).toMatchObject({ game: null, players: { X: null, O: { name: "Ada" } } });
  expect((await ada.room({ type: "join", room })).game).toBeNull();
  expect((await ada.ask({ type: "list" })).rooms).toEqual([]);
  expect((await ada.ask({ type: "move", room, ...cell(5) })).code).toBe("not_your_turn");
  for (const type of ["resign", "rematch"]) expect((await ada.ask({ type, room })).code).toBe("not_allowed");
});

test("in a race for the seat exactly one wins", async () => {
  const server = await serve();
  const { code } = await (await server.player("Ada")).create({ opponent: "friend" });
  const rivals = await Promise.all(Array.from({ length: 12 }, () => server.guest()));
  const replies = await Promise.all(rivals.map((rival) => rival.ask({ type: "join", room: code })));
  expect(replies.map((reply) => reply.code ?? reply.type).sort()).toEqual(["room", ...Array(11).fill("room_full")]);
});

test("in a race for one ply exactly one move is played", async () => {
  const { server, code } = await friends();
  const hands = await Promise.all([1, 2, 3, 4].map(() => server.player("Ada")));
  const replies = await Promise.all(
    hands.map((hand, i) => hand.ask({ type: "move", room: code, ply: 0, ...cell(i + 1) })),
  );
  expect(replies.map((reply) => reply.code ?? reply.type).sort()).toEqual(["room", "stale", "stale", "stale"]);
});

test("turns alternate, and a move made while you are offline is there on your return", async () => {
  const { server, ada, grace, code } = await friends();
  expect((await grace.ask({ type: "move", room: code, ...cell(5) })).code).toBe("not_your_turn");
  await grace.close();
  const room = await ada.play(code, 5);
  const back = await server.player("Grace");
  expect(back.welcome.rooms).toEqual([code]);
  expect(await back.room({ type: "join", room: code })).toEqual(room);
});

test("a rematch needs both, swaps symbols, keeps the score and carries the spectators along", async () => {
  const { ada, grace, spectator, code } = await friends();
  await grace.room({ type: "resign", room: code });
  const asked = await ada.room({ type: "rematch", room: code });
  expect(asked.game).toMatchObject({ state: "X_WON", rematch: ["X"] });
  expect(asked.game.taunt).toBeUndefined();
  expect(await ada.room({ type: "rematch", room: code })).toEqual(asked);
  const next = await grace.room({ type: "rematch", room: code });
  expect(next.players).toMatchObject({ X: { name: "Grace", wins: 0 }, O: { name: "Ada", wins: 1 } });
  expect(await spectator.untilRoom((room) => room.version === next.version)).toEqual(next);
});

test("leaving your waiting room closes it; a spectator's leaving does not", async () => {
  const server = await serve();
  const [ada, spectator] = [await server.player("Ada"), await server.guest()];
  const { code: room } = await ada.create({ opponent: "friend" });
  await spectator.ask({ type: "leave", room });
  await spectator.watch(room);
  await ada.ask({ type: "leave", room });
  expect(await spectator.until(({ type }) => type === "closed")).toEqual({ type: "closed", room, reason: "cancelled" });
  expect((await spectator.ask({ type: "join", room })).code).toBe("room_not_found");
});

test("presence says who is connected and how many watch, and is no change to the room", async () => {
  const { server, ada, grace, code, room } = await friends();
  const presence = () => ada.messages.findLast(({ type }) => type === "presence");
  const crowd = await Promise.all(Array.from({ length: 20 }, () => server.guest()));
  await Promise.all(crowd.map((guest) => guest.watch(code)));
  await expect.poll(presence).toEqual({ type: "presence", room: code, connected: ["X", "O"], spectators: 21 });
  expect(ada.messages.filter(({ type }) => type === "presence").length).toBeLessThan(10);

  await grace.close();
  await expect.poll(presence).toMatchObject({ connected: ["X"], spectators: 21 });
  await crowd[0].ask({ type: "hello", token: grace.welcome.token });
  await expect.poll(presence).toMatchObject({ connected: ["X", "O"], spectators: 20 });
  expect((await ada.watch(code)).version).toBe(room.version);
});

test("running out of time loses, once, and a late move is refused", async () => {
  const clock = newClock();
  const { ada, grace, spectator, code } = await friends({ turnSeconds: 2 }, clock);
  expect((await ada.play(code, 5)).game.turnEndsInMs).toBeLessThanOrEqual(2000);
  await clock.advance(3000);
  const ended = await spectator.untilRoom((room) => room.game?.turn === null);
  expect(ended).toMatchObject({ version: 4, players: { X: { wins: 1 } }, game: { state: "X_WON", reason: "timeout" } });
  expect(ended.game.turnEndsInMs).toBeUndefined();
  expect((await grace.ask({ type: "move", room: code, ...cell(1) })).code).toBe("game_over");
});
