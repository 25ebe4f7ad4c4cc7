import { expect, test } from "vitest";
import { BEATS_CLASSIC, cell } from "../../support/cells.js";
import { serve, serveNode } from "../../support/server.js";

const times = (count, make) => Promise.all(Array.from({ length: count }, (_, i) => make(i)));

test.each([
  ["{", "not JSON"],
  ["null", "JSON object"],
  ["[]", "JSON object"],
  ["{}", '"type" must be one of'],
  ['{"type":"constructor"}', '"type" must be one of'],
  ['{"type":"move"}', '"room"'],
  ['{"type":"move","room":"A","row":"1","col":1}', '"row" must be given as a whole number'],
  ['{"type":"move","room":"A","row":1.5,"col":1}', '"row" must be given as a whole number'],
  ['{"type":"list","limit":101}', '"limit" must be at most 100'],
  ['{"type":"list","id":{}}', '"id"'],
  ['{"type":"hello","token":"short"}', '"token" must be at least 21 characters long'],
  ['{"type":"create","level":"godlike"}', '"level" must be one of'],
  ['{"type":"create","opponent":"local","level":"easy"}', '"level" does not apply'],
  ['{"type":"create","otherName":"Grace"}', '"otherName" does not apply'],
  [Buffer.from('{"type":"list"}'), "binary"],
])("%s is a bad request, and the connection stays open", async (frame, cause) => {
  const guest = await (await serve()).guest();
  expect(await guest.raw(frame)).toEqual({
    type: "error",
    code: "bad_request",
    message: expect.stringContaining(cause),
  });
  expect((await guest.ask({ type: "list", unknownField: 1 })).type).toBe("rooms");
});

test("a megabyte closes that socket with 1009, and other games go on", async () => {
  const server = await serve();
  const [ada, rogue] = [await server.player("Ada"), await server.guest()];
  const { code } = await ada.create();
  rogue.socket.send("x".repeat(2 ** 20));
  expect(await rogue.closed).toBe(1009);
  expect((await ada.play(code, 5)).version).toBe(2);
});

test.each(["", "  ", "\u200b", "a".repeat(41), "\x1b[31m", "a\nb", "a\u202eb", "\ud800", "👨‍👩‍👧‍👦".repeat(9)])(
  "the name %j is refused",
  async (name) => {
    const guest = await (await serve()).guest();
    expect(await guest.ask({ type: "hello", name })).toMatchObject({
      code: "bad_request",
      message: expect.stringMatching(/"name"/),
    });
  },
);

test.each(["李小龍", "👨‍👩‍👧‍👦".repeat(8), "e\u0301".repeat(40), "'; DROP TABLE rooms;--"])(
  "the name %j is kept",
  async (name) => {
    const guest = await (await serve()).guest();
    await guest.ask({ type: "hello", name: ` ${name} ` });
    await guest.create();
    expect((await guest.ask({ type: "list" })).rooms[0].players.X.name).toBe(name);
  },
);

test("a spectator's requests are refused, and change nothing", async () => {
  const server = await serve();
  const [ada, spectator] = [await server.player("Ada"), await server.guest()];
  const room = await ada.create();
  await spectator.watch(room.code);
  for (const type of ["move", "resign", "rematch"]) {
    expect((await spectator.ask({ type, room: room.code, game: "stale too", ...cell(5) })).code).toBe("not_a_player");
  }
  expect((await spectator.ask({ type: "join", room: room.code })).code).toBe("room_full");
  expect(await spectator.watch(room.code)).toEqual(room);
});

test("no id in a broadcast works as a token", async () => {
  const server = await serve();
  const room = await (await server.player("Ada")).create();
  for (const token of [room.players.X.id, room.game.id]) {
    const thief = await server.guest();
    expect((await thief.ask({ type: "hello", token })).rooms).toEqual([]);
    expect((await thief.ask({ type: "move", room: room.code, ...cell(5) })).code).toBe("not_a_player");
  }
});

test("each way of breaking the rules has its code", async () => {
  const ada = await (await serve()).player("Ada");
  const { code: room } = await ada.create();
  for (const type of ["join", "watch", "leave", "resign"]) {
    for (const unknown of ["ZZZZZZ", "?"]) expect((await ada.ask({ type, room: unknown })).code).toBe("room_not_found");
  }
  expect((await ada.ask({ type: "rematch", room })).code).toBe("not_allowed");
  expect((await ada.ask({ type: "move", room, row: 3, col: -1 })).code).toBe("illegal_move");
  await ada.play(room, BEATS_CLASSIC[0]);
  expect(await ada.ask({ type: "move", room, ...cell(5) })).toMatchObject({
    code: "illegal_move",
    message: "Row 2, column 2 is already taken by X.",
  });
  await ada.play(room, ...BEATS_CLASSIC.slice(1));
  expect((await ada.ask({ type: "move", room, ...cell(5) })).code).toBe("game_over");
});

test("hello comes once, and before a seat, but may follow watching", async () => {
  const server = await serve();
  const [seated, watching] = [await server.guest(), await server.guest()];
  await watching.watch((await seated.create()).code);
  expect((await seated.ask({ type: "hello" })).code).toBe("not_allowed");
  const welcome = await watching.ask({ type: "hello" });
  expect(welcome).toMatchObject({ protocol: 1, player: { name: "Guest" }, rooms: [] });
  expect((await watching.ask({ type: "hello" })).code).toBe("not_allowed");
  expect((await (await server.guest()).ask({ type: "hello", token: welcome.token })).player).toEqual(welcome.player);
});

test("a full store refuses new rooms, even in a rush, and takes them again when one closes", async () => {
  const server = await serveNode({ maxRooms: 3 });
  const guests = await times(8, () => server.guest());
  const replies = await times(8, (i) => guests[i].ask({ type: "create", opponent: "friend" }));
  const opened = replies.filter(({ type }) => type === "room").length;
  expect(opened).toBeLessThanOrEqual(3);
  await times(3 - opened, () => guests[0].create());
  expect(await guests[0].ask({ type: "create" })).toMatchObject({ code: "unavailable", retryAfterMs: 2000 });
  const owner = replies.findIndex(({ type }) => type === "room");
  await guests[owner].ask({ type: "leave", room: replies[owner].room.code });
  expect((await guests[0].ask({ type: "create" })).type).toBe("room");
});
