// Which stored games count as damaged.
import { expect, test } from "vitest";
import { gameIn } from "../../../server/rooms/changes.js";
import { isRunning } from "../../../server/rooms/room.js";
import { decodeRoom, encodeRoom } from "../../../server/rooms/stored.js";
import { seeded } from "../../support/cells.js";
import { ADA, next, opened } from "../../support/rooms.js";

const rowOf = (room, data = encodeRoom(room)) => ({ kind: "room", name: room.code, version: room.version, data });
const edited = (
  from,
  to,
  options = {
    opening: [
      [0, 0],
      [1, 1],
      [0, 1],
    ],
  },
) => {
  const { room } = opened("A", options);
  expect(encodeRoom(room)).toContain(from);
  return rowOf(room, encodeRoom(room).replace(from, to));
};

test.each([
  ["a move on a free cell", "[0,1]]", "[2,2]]"],
  ["a cell played twice", "[0,1]]", "[0,0]]"],
  ["moves out of turn", "[1,1],[0,1]", "[0,1],[1,1]"],
  ["a move too few", ",[0,1]]", "]"],
  ["a move too many", "[0,1]]", "[0,1],[2,2]]"],
  ["a column that wraps to the next row", "[1,1]", "[0,4]"],
  ["a row off the board", "[1,1]", "[100,1]"],
  ["a negative cell", "[1,1]", "[2,-2]"],
  ["a number that is not JSON", "[1,1]", "[01,1]"],
  ["rows of unequal length", '"XX.",".O."', '"XX..","O."'],
  ["a missing row", ',"..."]', "]"],
  ["an unknown mark", '"..."', '"..é"'],
  ["an end without a reason", "PLAYING", "X_WON"],
  ["an empty seat", '"O":{"id":"ada"', '"O":null,"was":{"id":"ada"'],
])("a game with %s is damaged", (_, from, to) => {
  expect(decodeRoom(edited(from, to))).toBeUndefined();
});

test("a deadline in a room with no clock is dropped", () => {
  expect(decodeRoom(edited('"room":', '"turnEndsAt":5,"room":'))).toMatchObject({ code: "A", turnEndsAt: undefined });
});

test("no position that play or resigning can reach is damaged", () => {
  const random = seeded(11);
  const states = new Set();
  for (let count = 0; count < 40; count++) {
    let write = opened("A", { rules: count % 10 ? { rows: 3, cols: 3 } : { rows: 11, cols: 12, inARow: 4 } });
    while (isRunning(write.room)) {
      const resigned = next(write, "resign");
      const free = gameIn(write.room).board.validMoves();
      write = next(write, "move", ADA, free[Math.floor(random() * free.length)]);
      for (const { room } of [resigned, write]) expect(decodeRoom(rowOf(room))?.game.board).toEqual(room.game.board);
    }
    states.add(write.room.game.state);
  }
  expect(states).toEqual(new Set(["X_WON", "O_WON", "DRAW"]));
});
