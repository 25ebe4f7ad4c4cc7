import { expect, test } from "vitest";
import { cell } from "../../support/cells.js";
import { serve } from "../../support/server.js";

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
