import { smallBoards } from "@tictactoe/shared/rules";
import { expect, test } from "vitest";
import { newStore, serve } from "../../support/server.js";
import { findPosition, pairsOf, ULTIMATE } from "../../support/ultimate.js";

const codes = ({ rooms }) => rooms.map((room) => room.code);
const ids = ({ games }) => games.map((game) => game.id);

test("a room shows its rules, its small boards and the target, and refuses the wrong board", async () => {
  const ada = await (await serve()).guest();
  const { code, rules, game } = await ada.create({ opponent: "local", rules: ULTIMATE });
  expect(rules).toEqual({ rows: 9, cols: 9, inARow: 3, variant: "ultimate" });
  expect(game).toMatchObject({ boards: ["...", "...", "..."], target: null });
  expect((await ada.room({ type: "move", room: code, row: 3, col: 5 })).game.target).toEqual([0, 2]);
  expect(await ada.ask({ type: "move", room: code, row: 0, col: 0 })).toMatchObject({
    code: "illegal_move",
    message: expect.stringContaining("play in the top right board"),
  });
  expect((await ada.room({ type: "undo", room: code })).game.target).toBeNull();
  const standard = await ada.create({ rules: { rows: 9, inARow: 3 } });
  expect([standard.rules.variant, standard.game.boards, standard.game.target]).toEqual(Array(3).fill(undefined));
});

test.each([
  [{ rules: { variant: "quantum" } }, "rules.variant"],
  [{ rules: { ...ULTIMATE, rows: 3 } }, "rules.rows"],
  [{ rules: { ...ULTIMATE, inARow: 5 } }, "rules.inARow"],
  [{ rules: ULTIMATE, level: "classic" }, "level"],
  [
    {
      rules: ULTIMATE,
      opening: [
        [0, 0],
        [8, 8],
      ],
    },
    "opening",
  ],
])("%j is a bad request that names %s", async (request, field) => {
  const reply = await (await (await serve()).guest()).ask({ type: "create", ...request });
  expect(reply).toMatchObject({ code: "bad_request", message: expect.stringContaining(`"${field}"`) });
});

test.each(["easy", "medium", "hard"])("%s answers in the board that it is sent to", async (level) => {
  const ada = await (await serve()).guest();
  const { code } = await ada.create({ level, rules: ULTIMATE });
  await ada.room({ type: "move", room: code, row: 3, col: 5 });
  const [, [row, col]] = (await ada.untilRoom(({ game }) => game.moves.length === 2)).game.moves;
  expect([Math.floor(row / 3), Math.floor(col / 3)]).toEqual([0, 2]);
});

test.each([
  ["won", (game) => game.winner, "line", "win"],
  ["drawn", (game) => game.state === "DRAW", "full", "draw"],
])("a game that is %s outlasts a restart, and is hinted, archived and reviewed", async (_, isEnd, reason, outcome) => {
  const [store, end] = [newStore(), findPosition(isEnd)];
  const first = await serve({ store });
  const opening = pairsOf(end).slice(0, -1);
  const room = await (await first.player("Ada")).create({ opponent: "local", rules: ULTIMATE, opening });
  await first.close();
  const ada = await (await serve({ store })).player("Ada");
  expect(await ada.watch(room.code)).toEqual(room);
  expect((await ada.ask({ type: "hint", room: room.code })).outcome).toBe(outcome);

  const { game } = await ada.room({ type: "move", room: room.code, ...end.moves.at(-1) });
  const line = end.winningLine?.map(({ row, col }) => [row, col]);
  expect([game.state, game.reason, game.line, game.boards, game.target]).toEqual([
    end.state,
    reason,
    line,
    smallBoards(end.board),
    null,
  ]);
  expect((await ada.ask({ type: "history" })).games).toMatchObject([{ ...game, rules: ULTIMATE }]);
  const { verdicts } = await ada.ask({ type: "review", game: game.id });
  expect([verdicts.length, verdicts[0].exact, verdicts.at(-1)]).toEqual([
    end.moves.length,
    false,
    { verdict: "good", exact: true, outcome, chance: { X_WON: 1, DRAW: 0.5, O_WON: 0 }[end.state] },
  ]);
  const judge = (ply, move) => ada.ask({ type: "judge", game: game.id, ply, ...move });
  expect((await judge(end.moves.length - 1, end.moves.at(-1))).verdict).toEqual(verdicts.at(-1));
  const elsewhere = { row: (end.moves[1].row + 3) % 9, col: end.moves[1].col };
  expect(await judge(1, elsewhere)).toMatchObject({
    code: "illegal_move",
    message: expect.stringContaining("wrong board"),
  });
});

test("quick match never pairs across variants, or hands back a match of another", async () => {
  const server = await serve();
  const [ada, grace, alan] = [await server.player("Ada"), await server.player("Grace"), await server.guest()];
  const waiting = await ada.create({ opponent: "anyone", rules: ULTIMATE });
  expect((await grace.create({ opponent: "anyone", rules: { rows: 9, inARow: 3 } })).game).toBeNull();
  expect((await (await server.player("Ada")).create({ opponent: "anyone" })).rules.rows).toBe(3);
  expect((await alan.create({ opponent: "anyone", rules: waiting.rules })).code).toBe(waiting.code);
});

test("every connection sees every variant, and the lobby has one order across them", async () => {
  const server = await serve();
  const ada = await server.player("Ada");
  const rooms = [];
  for (const rules of [{}, ULTIMATE, {}, ULTIMATE]) {
    rooms.unshift(await ada.room({ type: "resign", room: (await ada.create({ rules })).code }));
  }
  const running = await ada.create({ rules: ULTIMATE });
  const again = await server.player("Ada");
  expect(again.welcome).toMatchObject({ rooms: [running.code], variants: ["ultimate"] });
  expect(codes(await again.ask({ type: "list", limit: 4 }))).toEqual(codes({ rooms: [running, ...rooms.slice(0, 3)] }));
  expect(ids(await again.ask({ type: "history" }))).toEqual(rooms.map(({ game }) => game.id));
  expect((await (await server.guest()).watch(running.code)).rules.variant).toBe("ultimate");
});
