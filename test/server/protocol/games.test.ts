import { expect, test } from "vitest";
import { BEATS_CLASSIC, cell, LOSES_TO_CLASSIC } from "../../support/cells.js";
import { serve } from "../../support/server.js";

test("a move and the computer's reply come back as one version of the room", async () => {
  const ada = await (await serve()).player("Ada");
  const { code } = await ada.create();
  expect(code).toMatch(/^[2-9A-HJKMNP-Z]{6}$/);
  expect(await ada.play(` ${code.toLowerCase()} `, 5)).toEqual({
    code,
    version: 2,
    opponent: "computer",
    private: false,
    turnSeconds: null,
    rules: { rows: 3, cols: 3, inARow: 3 },
    players: {
      X: { id: ada.welcome.player.id, name: "Ada", wins: 0 },
      O: { id: null, name: "Computer", level: "classic", wins: 0 },
    },
    draws: 0,
    game: {
      id: expect.stringMatching(/^[A-Za-z0-9]{21,}$/),
      board: ["O..", ".X.", "..."],
      moves: JSON.parse("[[1,1],[0,0]]"),
      state: "PLAYING",
      turn: "X",
    },
  });
  expect(ada.messages.filter((message) => message.type === "room")).toHaveLength(2);
});

test("a guest gets the medium level, which moves first when it is X", async () => {
  const guest = await (await serve()).guest();
  const room = await guest.create({ symbol: "O" });
  expect(room.players).toMatchObject({ X: { level: "medium" }, O: { name: "Guest" } });
  expect(room.game.moves).toHaveLength(1);
});

test("a spectator is pushed each board, and the taunt", async () => {
  const server = await serve();
  const [ada, spectator] = [await server.player("Ada"), await server.guest()];
  const { code } = await ada.create();
  await spectator.watch(code);
  const lost = await ada.play(code, ...LOSES_TO_CLASSIC);
  expect(lost.game).toMatchObject({ state: "O_WON", turn: null, reason: "line", taunt: expect.any(String) });
  expect(await spectator.until((message) => message.room?.game?.turn === null)).toEqual({ type: "room", room: lost });
});

test("the score runs on through rematches, and you keep your symbol against the computer", async () => {
  const ada = await (await serve()).player("Ada");
  const { code } = await ada.create();
  const won = await ada.play(code, ...BEATS_CLASSIC);
  expect(won.game).toMatchObject({ state: "X_WON", line: JSON.parse("[[0,1],[1,1],[2,1]]") });
  expect(won.game.taunt).toBeUndefined();
  await ada.room({ type: "rematch", room: code });
  const resigned = await ada.room({ type: "resign", room: code });
  expect(resigned.game).toMatchObject({ state: "O_WON", reason: "resigned", taunt: expect.any(String) });
  const third = await ada.room({ type: "rematch", room: code });
  expect(third.players).toMatchObject({ X: { name: "Ada", wins: 1 }, O: { wins: 1 } });
  expect(third.game).toEqual({
    id: third.game.id,
    board: ["...", "...", "..."],
    moves: [],
    state: "PLAYING",
    turn: "X",
  });
});

test("in a local room one player moves for both, the side to move resigns, and a rematch swaps", async () => {
  const ada = await (await serve()).player("Ada");
  const { code } = await ada.create({ opponent: "local", otherName: " Grace " });
  expect((await ada.play(code, 1, 2, 3, 5, 4, 6, 8, 7, 9)).game).toMatchObject({ state: "DRAW", reason: "full" });
  await ada.room({ type: "rematch", room: code });
  await ada.play(code, 1);
  const room = await ada.room({ type: "resign", room: code });
  expect(room).toMatchObject({ draws: 1, players: { X: { name: "Grace", wins: 1 }, O: { name: "Ada", wins: 0 } } });
});

test("a seat belongs to the player: a new connection plays on after the old one closes", async () => {
  const server = await serve();
  const old = await server.player("Ada");
  const { code } = await old.create();
  const fresh = await server.player("Ada");
  expect(fresh.welcome.rooms).toEqual([code]);
  await fresh.play(code, 5);
  await old.untilRoom((room) => room.version === 2);
  await fresh.room({ type: "join", room: code });
  await old.close();
  expect((await fresh.play(code, 2, 8)).game.state).toBe("X_WON");
  expect((await server.player("Ada")).welcome.rooms).toEqual([]);
});

test("leaving stops the pushes and keeps the seat", async () => {
  const server = await serve();
  const [ada, adaElsewhere] = [await server.player("Ada"), await server.player("Ada")];
  const { code } = await ada.create();
  expect(await ada.ask({ type: "leave", room: code })).toMatchObject({ type: "ok" });
  await adaElsewhere.play(code, 5);
  await ada.play(code, 2);
  expect(ada.messages.filter((message) => message.type === "room").map(({ room }) => room.version)).toEqual([1, 3]);
});

test("requests sent together take effect, and are answered, in order", async () => {
  const ada = await (await serve()).player("Ada");
  const { code } = await ada.create({ opponent: "local" });
  const moves = [1, 2, 2, 3].map((number) => ({ type: "move", room: code, ...cell(number) }));
  const replies = await Promise.all([...moves, { type: "nonsense" }, { type: "list" }].map((each) => ada.ask(each)));
  expect(replies.map((reply) => reply.code ?? reply.type)).toEqual(
    "room room illegal_move room bad_request rooms".split(" "),
  );
  expect(ada.messages.filter((message) => message.id).slice(-6)).toEqual(replies);
});

test("the list has running rooms first, then the most recent, and no private one", async () => {
  const ada = await (await serve()).player("Ada");
  const codes = [];
  for (const isPrivate of [false, false, false, true]) codes.push((await ada.create({ private: isPrivate })).code);
  const listed = async (limit) => (await ada.ask({ type: "list", limit })).rooms.map(({ code }) => codes.indexOf(code));
  expect(await listed()).toEqual([2, 1, 0]);
  await ada.play(codes[0], 5);
  await ada.room({ type: "resign", room: codes[2] });
  expect(await listed()).toEqual([0, 1, 2]);
  expect(await listed(1)).toEqual([0]);
});
