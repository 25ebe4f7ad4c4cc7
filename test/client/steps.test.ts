import { expect, test } from "vitest";
import { gameAt } from "../../client/view-models/game.js";
import { stepsBetween } from "../../client/view-models/room-events.js";
import { gameAfter, roomWith, WAITING, X_WON } from "./snapshots.js";

const after = (cells, changes) => roomWith(gameAfter(cells, changes));
const WIN = [5, 1, 2, 3, 8];

test.each([
  ["entering a waiting room", undefined, WAITING, ["waiting"]],
  ["still waiting", WAITING, WAITING, []],
  ["an opponent's arrival", WAITING, after([]), ["opponentArrived", "started 0"]],
  ["entering after the computer's first move", undefined, after([5]), ["started 0", "moved 1"]],
  ["entering in mid-game", undefined, after([5, 1, 2]), ["started 3"]],
  ["entering a finished game", undefined, after(WIN, X_WON), ["started 5", "ended 5"]],
  ["a move and its reply", after([]), after([5, 1]), ["moved 1", "moved 2"]],
  ["a winning move", after([5, 1, 2, 3]), after(WIN, X_WON), ["moved 5", "ended 5"]],
  ["a resignation", after([5]), after([5], X_WON), ["ended 1"]],
  ["an undo", after([5, 1]), after([]), ["rewound 0"]],
  ["an undo and other moves, unseen", after([5, 1]), after([9, 5]), ["rewound 2"]],
  ["an undo of the ending", after([5], X_WON), after([5]), ["rewound 1"]],
  ["an offer of a rematch", after(WIN, X_WON), after(WIN, { ...X_WON, rematch: ["X"] }), ["offered"]],
  ["a declined rematch", after(WIN, { ...X_WON, rematch: ["X"] }), after(WIN, X_WON), ["offerDropped"]],
  ["a rematch", after(WIN, X_WON), after([5], { id: "game-2" }), ["started 0", "moved 1"]],
  ["no change", after([5]), after([5]), []],
])("the steps of %s, with the number of moves after each", (_, before, room, expected) => {
  const steps = stepsBetween(before, room).map(({ type, game }) => (game ? `${type} ${game.moves.length}` : type));
  expect(steps).toEqual(expected);
});

test("each move says who played where", () => {
  expect(stepsBetween(after([]), after([6, 1]))).toMatchObject([
    { symbol: "X", move: { row: 1, col: 2 } },
    { symbol: "O", move: { row: 0, col: 0 } },
  ]);
});

test.each([0, 1, 2, 3, 4])("a finished game, taken back to move %i, is the game as it was then", (ply) => {
  expect(gameAt(gameAfter(WIN, X_WON), ply)).toEqual(gameAfter(WIN.slice(0, ply)));
});
