import { once } from "node:events";
import { expect, test } from "vitest";
import { newStore, serve, serveNode } from "../../support/server.js";

const GOMOKU = { rules: { rows: 15, cols: 15 }, level: "hard" };
const CENTRE = { type: "move", row: 7, col: 7 };
const answered = ({ game }) => game.moves.length === 2;

test.each([
  [{ rows: 3, cols: 9 }, 3],
  [{ rows: 6, cols: 5 }, 4],
  [{ rows: 7, cols: 19 }, 5],
])("%j is %i in a row, and quick match pairs only equal rules", async (rules, inARow) => {
  const server = await serve();
  const ask = async (each) => (await server.guest()).create({ opponent: "anyone", rules: each });
  expect((await ask(rules)).rules).toEqual({ ...rules, inARow });
  expect((await ask(undefined)).game).toBeNull();
  expect((await ask({ ...rules, inARow })).game.board).toEqual(Array(rules.rows).fill(".".repeat(rules.cols)));
});

test("a searched reply is its own version, counts once however many see it, and has no clock", async () => {
  const server = await serve();
  const [ada, spectator] = [await server.player("Ada"), await server.guest()];
  const { code } = await ada.create({ ...GOMOKU, turnSeconds: 60 });
  const { game } = await ada.room({ ...CENTRE, room: code });
  expect([game.turn, game.turnEndsInMs]).toEqual(["O", undefined]);
  await spectator.watch(code);
  expect(await spectator.untilRoom(answered)).toMatchObject({
    version: 3,
    game: { turn: "X", turnEndsInMs: expect.any(Number) },
  });
  expect((await ada.room({ type: "resign", room: code })).version).toBe(4);
});

test("a move undone while the computer thinks gets no reply, and the next one does", async () => {
  const ada = await (await serve()).player("Ada");
  const { code: room } = await ada.create(GOMOKU);
  await ada.room({ ...CENTRE, room });
  expect((await ada.room({ type: "undo", room })).game.moves).toEqual([]);
  await ada.room({ type: "move", room, row: 3, col: 3 });
  expect(await ada.untilRoom(answered)).toMatchObject({ version: 5, game: { moves: [[3, 3], expect.anything()] } });
});

test("a computer whose node stopped in mid-thought moves, with nobody looking", async () => {
  const store = newStore();
  const first = await serveNode({ store });
  await (await first.guest()).create({ ...GOMOKU, symbol: "O" });
  await first.close();
  const guest = await (await serveNode({ store })).guest();
  await expect.poll(async () => (await guest.ask({ type: "list" })).rooms[0].game.moves).toHaveLength(1);
});

test("a crashed worker costs nobody a game", async () => {
  const ada = await (await serveNode()).player("Ada");
  const started = once(process, "worker");
  await ada.room({ ...CENTRE, room: (await ada.create(GOMOKU)).code });
  await (await started)[0].terminate();
  expect((await ada.untilRoom(answered)).game.state).toBe("PLAYING");
});

test("a full pool turns hints away, delays no 3×3 game, and answers every move in the end", async () => {
  const server = await serveNode({ maxSearches: 2, searchThreads: 1 });
  const ada = await server.player("Ada");
  const [small, idle] = [await ada.create({ level: "hard" }), await ada.create(GOMOKU)];
  const big = await Promise.all([1, 2, 3, 4].map(() => ada.create({ ...GOMOKU, opening: [[7, 7]] })));
  expect(await ada.ask({ type: "hint", room: idle.code })).toMatchObject({ code: "unavailable", retryAfterMs: 1000 });
  expect((await ada.play(small.code, 5)).game.moves).toHaveLength(2);
  expect((await ada.ask({ type: "hint", room: small.code })).outcome).toBe("draw");
  for (const { code } of big) await ada.untilRoom((room) => room.code === code && answered(room));
});

test("on a big board a hint and a review say what is proved and what is not", async () => {
  const ada = await (await serve()).player("Ada");
  // O lets an open three stand.
  const opening = [
    [7, 7],
    [6, 7],
    [7, 8],
    [6, 8],
    [7, 9],
    [0, 0],
  ];
  const { code: room, game } = await ada.create({ opponent: "local", rules: GOMOKU.rules, opening });
  expect(await ada.ask({ type: "hint", room })).toMatchObject({ row: 7, outcome: "win" });
  await ada.room({ type: "resign", room });
  const { verdicts } = await ada.ask({ type: "review", game: game.id });
  expect(verdicts[0]).toEqual({ verdict: "good", exact: false, outcome: "unknown", chance: expect.any(Number) });
  expect(verdicts[5]).toMatchObject({
    verdict: "blunder",
    better: [7, expect.any(Number)],
    exact: false,
    why: "allows_fork",
  });
});

test("a hint on an empty board is at or beside the centre", async () => {
  const ada = await (await serve()).player("Ada");
  const { row, col } = await ada.ask({ type: "hint", room: (await ada.create(GOMOKU)).code });
  expect(Math.max(Math.abs(row - 7), Math.abs(col - 7))).toBeLessThanOrEqual(1);
});

test("a board of 20 by 20 can be played to its last cell, and searched", async () => {
  const ada = await (await serve()).player("Ada");
  const rules = { rows: 20, cols: 20 };
  // Pairs of columns, shifted in every other row, make no line of five.
  const cells = Array.from({ length: 400 }, (_, index) => [Math.floor(index / 20), index % 20]);
  const [xs, os] = [1, 0].map((side) => cells.filter(([row, col]) => (row + Math.floor(col / 2)) % 2 === side));
  const opening = xs.flatMap((x, index) => [x, os[index]]).slice(0, -1);
  const { code: room } = await ada.create({ opponent: "local", rules, opening });
  expect(await ada.ask({ type: "hint", room })).toMatchObject({ row: 19, col: 19 });
  await ada.room({ type: "move", room, row: 19, col: 19 });
  expect((await ada.ask({ type: "history" })).games).toMatchObject([{ state: "DRAW", moves: [...opening, [19, 19]] }]);

  await ada.create({ rules, level: "hard", opening: [[19, 19]] });
  expect((await ada.untilRoom(answered)).game.board).toHaveLength(20);
});
