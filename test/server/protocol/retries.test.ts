import { expect, test } from "vitest";
import { cell } from "../../support/cells.js";
import { newStore, serve } from "../../support/server.js";

async function newGame() {
  const ada = await (await serve()).player("Ada");
  const room = await ada.create();
  const guard = { room: room.code, game: room.game.id };
  return { ada, guard, move: (number, ply) => ada.ask({ type: "move", ...guard, ...cell(number), ply }) };
}

test("the same move twice is applied once and answered twice", async () => {
  const { move } = await newGame();
  const [first, second] = await Promise.all([move(5, 0), move(5, 0)]);
  expect(first.room.version).toBe(2);
  expect(second.room).toEqual(first.room);
});

test("a different move for the same ply is stale, and so is claiming the computer's move", async () => {
  const { move } = await newGame();
  await move(5, 0);
  for (const reply of [await move(2, 0), await move(1, 1), await move(2, 4)]) expect(reply.code).toBe("stale");
});

test("retries for a game succeed when it is over, and when it has a successor", async () => {
  const { ada, guard, move } = await newGame();
  await move(5, 0);
  const over = await ada.room({ type: "resign", ...guard });
  expect(await ada.room({ type: "resign", ...guard })).toEqual(over);
  expect((await move(5, 0)).room).toEqual(over);

  const next = await ada.room({ type: "rematch", ...guard });
  expect(await ada.room({ type: "rematch", ...guard })).toEqual(next);
  expect(await ada.room({ type: "resign", ...guard })).toEqual(next);
  expect((await move(5, 0)).room).toEqual(next);
  expect((await move(2, 0)).code).toBe("stale");
});

test("a game that is unknown, or another room's, is stale", async () => {
  const { ada, guard } = await newGame();
  await ada.room({ type: "resign", ...guard });
  const { code } = await ada.create();
  for (const game of ["unknown", "", guard.game]) {
    for (const type of ["move", "resign", "rematch"]) {
      expect((await ada.ask({ type, room: code, game, ...cell(5) })).code).toBe("stale");
    }
  }
});

test("a repeated key gives its player the same room, from any connection, at once, and after a restart", async () => {
  const store = newStore();
  const server = await serve({ store });
  const hands = await Promise.all([1, 2, 3, 4].map(() => server.player("Ada")));
  const rooms = await Promise.all(hands.map((hand) => hand.create({ key: "k" })));
  expect(rooms).toEqual(Array(4).fill(rooms[0]));
  const ended = await hands[0].room({ type: "resign", room: rooms[0].code });
  expect(await hands[3].untilRoom(({ version }) => version === 2)).toEqual(ended);
  await server.close();
  expect(await (await (await serve({ store })).player("Ada")).create({ key: "k" })).toEqual(ended);
});

test("a create that loses the race for its key follows only the room that it is given", async () => {
  const server = await serve({ maxFollowedRooms: 2 });
  const hands = await Promise.all([1, 2, 3, 4].map(() => server.player("Ada")));
  await Promise.all(hands.map((hand) => hand.create({ key: "k" })));
  for (const hand of hands) expect((await hand.ask({ type: "create" })).type).toBe("room");
});

test("another key, another player's key, and the key of a room that has closed each open a new room", async () => {
  const server = await serve();
  const [ada, grace] = [await server.player("Ada"), await server.player("Grace")];
  const open = async (who, key) => (await who.create({ opponent: "friend", key })).code;
  const first = await open(ada, "k");
  const others = [await open(grace, "k"), await open(ada, "K"), await open(ada, ""), await open(ada, "\ud800")];
  await ada.ask({ type: "leave", room: first });
  expect(new Set([first, ...others, await open(ada, "k")]).size).toBe(6);
  expect((await ada.ask({ type: "create", key: "k".repeat(65) })).code).toBe("bad_request");
});

test("both players of a quick match get it again by their keys, even when it is over", async () => {
  const server = await serve();
  const players = [await server.player("Ada"), await server.player("Grace")];
  const ask = async (who) => (await who.create({ opponent: "anyone", key: "k" })).code;
  const code = await ask(players[0]);
  await ask(players[1]);
  await players[0].room({ type: "resign", room: code });
  expect(await Promise.all(players.map(ask))).toEqual([code, code]);
});

test("a repeated key is answered at every limit on rooms", async () => {
  const limits = { maxRooms: 1, maxFollowedRooms: 1, maxRoomBurst: 1, maxRoomsPerSecond: 1 };
  const ada = await (await serve(limits)).player("Ada");
  expect(await ada.create({ key: "k" })).toEqual(await ada.create({ key: "k" }));
});
