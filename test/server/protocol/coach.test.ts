import { expect, test } from "vitest";
import { cell, numberOf } from "../../support/cells.js";
import { serve } from "../../support/server.js";

const pairs = (...numbers) => numbers.map((number) => Object.values(cell(number)));

test("undo takes back a move and its reply, or one move at one keyboard, and marks the game", async () => {
  const ada = await (await serve()).player("Ada");
  const [computer, local] = [
    await ada.create({ level: "classic", symbol: "O" }),
    await ada.create({ opponent: "local" }),
  ];
  const { version } = await ada.play(computer.code, 2);
  await ada.play(local.code, 1, 2);
  expect((await ada.ask({ type: "undo", room: computer.code, version: version - 1 })).code).toBe("stale");
  expect((await ada.room({ type: "undo", room: computer.code, version })).game).toMatchObject({
    moves: pairs(5),
    turn: "O",
    assisted: true,
  });
  expect((await ada.ask({ type: "undo", room: computer.code })).code).toBe("not_allowed");
  expect((await ada.room({ type: "undo", room: local.code })).game.moves).toEqual(pairs(1));
  await ada.room({ type: "resign", room: local.code });
  for (const type of ["undo", "hint"]) expect((await ada.ask({ type, room: local.code })).code).toBe("game_over");
  expect((await ada.room({ type: "rematch", room: local.code })).game.assisted).toBeUndefined();
});

test("a hint makes the game assisted, once, and its followers hear of that", async () => {
  const server = await serve();
  const [ada, grace] = [await server.player("Ada"), await server.player("Grace")];
  const { code: room, version } = await ada.create();
  await grace.watch(room);
  for (const _ of [1, 2]) expect((await ada.ask({ type: "hint", room })).type).toBe("hint");
  expect((await grace.untilRoom(({ game }) => game.assisted)).version).toBe(version + 1);
  expect((await ada.room({ type: "resign", room })).version).toBe(version + 2);
  expect((await ada.ask({ type: "history" })).totals).toEqual({ wins: 0, losses: 0, draws: 0 });
});

test.each([
  ["a win", [2, 1, 4, 3, 6, 9], undefined, { row: 1, col: 1, outcome: "win" }],
  ["a draw", [5, 1], undefined, { outcome: "draw" }],
  ["a loss", [5, 2, 1], 1, { outcome: "loss" }],
])(
  "whoever resigns with %s has a turning point only if they were losing",
  async (_, opening, turningPoint, nextMove) => {
    const ada = await (await serve()).player("Ada");
    const { code: room, game } = await ada.create({ opponent: "local", opening: pairs(...opening) });
    await ada.room({ type: "resign", room });
    const review = await ada.ask({ type: "review", game: game.id });
    expect(review.turningPoint).toBe(turningPoint);
    expect(review.nextMove).toMatchObject(nextMove);
  },
);

test("there is no help against a human, or for a spectator", async () => {
  const server = await serve();
  const [ada, grace] = [await server.player("Ada"), await server.player("Grace")];
  const [friends, own] = [await ada.create({ opponent: "friend" }), await ada.create()];
  await grace.room({ type: "join", room: friends.code });
  await ada.play(friends.code, 5);
  for (const type of ["undo", "hint"]) {
    expect((await ada.ask({ type, room: friends.code })).code).toBe("not_allowed");
    expect((await grace.ask({ type, room: own.code })).code).toBe("not_a_player");
  }
});

test.each([
  [[1, 5, 9], "draw", [2, 4, 6, 8]],
  [[1, 3, 2, 4, 5, 7], "win", [8, 9]],
  [[1, 2, 5], "loss", [9]],
])("the hint after %j is a %s", async (opening, outcome, best) => {
  const ada = await (await serve()).player("Ada");
  const { code } = await ada.create({ opponent: "local", opening: pairs(...opening) });
  const hint = await ada.ask({ type: "hint", room: code });
  expect(hint.outcome).toBe(outcome);
  expect(best).toContain(numberOf(hint));
});

test("an opening starts the first game only, is answered at once, and cannot be undone, from any node", async () => {
  const server = await serve();
  const ada = await server.player("Ada");
  const { code: room, game } = await ada.create({ level: "classic", opening: pairs(1, 2, 3) });
  expect(game).toMatchObject({ moves: pairs(1, 2, 3, 5), assisted: true });
  await ada.close();
  const back = await server.player("Ada");
  expect((await back.ask({ type: "undo", room })).code).toBe("not_allowed");
  await back.room({ type: "resign", room });
  expect((await back.room({ type: "rematch", room })).game.moves).toEqual([]);
});

test.each([
  [{ opening: pairs(1, 1) }, /"opening".*already taken/],
  [{ opening: [[3, 0]] }, /"opening".*off the board/],
  [{ opening: pairs(1, 4, 2, 5, 3) }, /"opening".*undecided/],
  [{ opening: [], opponent: "friend" }, /"opening"/],
  [{ rules: { rows: 21, cols: 3 } }, /"rules.rows"/],
  [{ rules: { rows: 0, cols: 3 } }, /"rules.rows"/],
  [{ rules: { rows: 4, cols: 5, inARow: 6 } }, /"rules.inARow".*at most 5/],
  [{ rules: { rows: 4, cols: 4 }, level: "classic" }, /"level"/],
])("create with %j is a bad request", async (fields, message) => {
  const guest = await (await serve()).guest();
  expect(await guest.ask({ type: "create", ...fields })).toMatchObject({
    code: "bad_request",
    message: expect.stringMatching(message),
  });
});

test("history pages through a player's own games, and its totals leave out local and assisted ones", async () => {
  const server = await serve();
  const [ada, grace] = [await server.player("Ada"), await server.player("Grace")];
  const resign = async (who, { code }) => (await who.room({ type: "resign", room: code })).game.id;
  const won = (await ada.play((await ada.create()).code, 5, 2, 8)).game.id;
  const gracesOwn = await resign(grace, await grace.create());
  const shared = await resign(
    ada,
    await ada.room({ type: "join", room: (await grace.create({ opponent: "friend" })).code }),
  );
  const local = await resign(ada, await ada.create({ opponent: "local" }));
  const assisted = await resign(ada, await ada.create({ opening: pairs(1, 2) }));
  const ids = async (who, page) => (await who.ask({ type: "history", ...page })).games.map(({ id }) => id);

  expect(await ids(ada)).toEqual([assisted, local, shared, won]);
  expect(await ids(grace)).toEqual([shared, gracesOwn]);
  expect([
    await ids(ada, { limit: 1, before: local }),
    await ids(ada, { before: shared }),
    await ids(ada, { before: won }),
  ]).toEqual([[shared], [won], []]);
  expect((await ada.ask({ type: "history", before: gracesOwn })).code).toBe("game_not_found");
  const { games, totals } = await ada.ask({ type: "history" });
  expect(totals).toEqual({ wins: 1, losses: 1, draws: 0 });
  expect(games[3]).toMatchObject({
    state: "X_WON",
    opponent: "computer",
    rules: { inARow: 3 },
    players: { X: { name: "Ada" } },
    endedAt: expect.stringMatching(/^\d{4}-.*Z$/),
  });
  expect(games[3].code).toBeUndefined();
  expect(await (await server.guest()).ask({ type: "history" })).toMatchObject({ games: [], totals: { wins: 0 } });
});

test("anyone with its id can have a finished game reviewed, and nobody a running one", async () => {
  const server = await serve();
  const [ada, guest] = [await server.player("Ada"), await server.guest()];
  const { code, game } = await ada.create();
  expect((await guest.ask({ type: "review", game: game.id })).code).toBe("game_not_found");
  await ada.play(code, 5, 2, 8);
  const { verdicts, turningPoint, nextMove } = await guest.ask({ type: "review", game: game.id });
  expect([turningPoint, nextMove]).toEqual([3, undefined]);
  expect(verdicts.map(({ verdict }) => verdict)).toEqual(["good", "good", "good", "blunder", "good"]);
  expect(verdicts[3]).toEqual({
    verdict: "blunder",
    better: [2, 1],
    exact: true,
    chance: 1,
    outcome: "loss",
    why: "missed_block",
    refutation: [[2, 1]],
  });
});

test("judge gives a verdict on another move of a finished game, and refuses one that cannot be played", async () => {
  const ada = await (await serve()).player("Ada");
  const { code, game } = await ada.create();
  const judge = (ply, row, col) => ada.ask({ type: "judge", game: game.id, ply, row, col });
  expect((await judge(0, 0, 0)).code).toBe("game_not_found");
  await ada.play(code, 5, 2, 8);
  expect((await judge(3, 2, 1)).verdict).toEqual({ verdict: "good", exact: true, outcome: "draw", chance: 0.5 });
  expect((await judge(3, 1, 0)).verdict).toMatchObject({ verdict: "blunder", why: "missed_block" });
  expect((await judge(4, 2, 1)).verdict).toEqual({ verdict: "good", exact: true, outcome: "win", chance: 1 });
  for (const [row, col] of [
    [1, 1],
    [3, 0],
    [0, -1],
    [0, 2 ** 40],
  ])
    expect((await judge(3, row, col)).code).toBe("illegal_move");
  for (const ply of [-1, 5, 2 ** 40]) {
    expect(await judge(ply, 2, 2)).toMatchObject({ code: "bad_request", message: expect.stringContaining('"ply"') });
  }
});
