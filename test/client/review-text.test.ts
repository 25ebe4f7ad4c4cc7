import { Game } from "@tictactoe/shared/rules";
import { expect, test } from "vitest";
import { commentOn, conclusionOf, endingOf } from "../../client/text/review.js";
import { resultOf } from "../../client/text/room.js";
import { resultSeenBy } from "../../client/text/viewpoint.js";
import { review as verdictsOn } from "../../server/computer/analysis.js";
import { cell } from "../support/cells.js";
import { drive } from "./drive.js";
import { gameAfter, RECORD } from "./snapshots.js";

function reviewOf(cells, changes = {}) {
  const game = { ...RECORD, ...gameAfter(cells, { state: "O_WON", turn: null }), ...changes };
  return { type: "review", game, ...verdictsOn(Game.start().playAll(cells.map(cell))) };
}

const IGNORED_THREAT = [2, 1, 8, 5, 4, 9];
const FORKED = [1, 5, 9, 3, 7, 4, 8];

test.each([
  [IGNORED_THREAT, 1, "Good."],
  [IGNORED_THREAT, 5, "The game was already lost. O threatened c3, and this does not block it."],
  [FORKED, 4, /^Blunder.* This allows a fork at a3: X gets two ways to win at once\.$/],
  [FORKED, 6, "The game was already lost. This blocks one way to win, but X has another at b3."],
  [[2, 1, 8, 5, 9, 7], 5, "The game was already lost. X can only hope that O makes a mistake."],
  [[1, 4, 2, 5, 6], 5, "Missed win. Better: c1. X could have won at once, at c1."],
  [[5, 2], 2, /^Blunder.* Now X can win whatever O does, starting at \w\d\.$/],
])("in %j, move %i is explained", (cells, number, expected) => {
  const comment = commentOn(reviewOf(cells), number).join(" ");
  if (typeof expected === "string") expect(comment).toBe(expected);
  else expect(comment).toMatch(expected);
});

test("a game that was given up says how, and blames no move", () => {
  const review = reviewOf([5, 1], { reason: "timeout" });
  expect([endingOf(review.game), conclusionOf(review)]).toEqual([
    "Computer won: Ada ran out of time.",
    "Ada made no bad move.",
  ]);
  const unsure = { ...review, verdicts: review.verdicts.map(() => ({ verdict: "good", exact: false })) };
  expect(conclusionOf(unsure)).toBe("The coach saw no bad move by Ada, but may have missed one.");
});

test("the screen plays a punishment out, marked as not played, and returns to the same move", async () => {
  const screen = drive({ type: "review", review: reviewOf(FORKED, { state: "X_WON" }), origin: { type: "home" } });
  const real = screen.text();
  expect(real).toMatch(/X Ada[\s\S]*O Computer \(classic\)[\s\S]*X won/);
  await screen.keys("w");
  expect(screen.text()).toMatch(/not the real game\)\s+1 of 3: X forks at a3/);
  await screen.keys("right", "enter", "right");
  expect(screen.text()).toMatch(/3 of 3: X wins at/);
  expect(await screen.keys("p", "escape")).toEqual([]);
  expect(screen.text()).toBe(real);
  await screen.keys("w", "left");
  expect(screen.text()).toBe(real);
});

test.each([
  [{ kind: "crashed" }, "crashed, or could not start"],
  [{ kind: "crashed", answer: "KeyError: \x1b" }, 'crashed with "KeyError: \ufffd"'],
  [{ kind: "too_slow" }, "gave no answer in time"],
  [{ kind: "bad_answer", answer: "\x1b[2J<b>" }, 'answered "\ufffd[2J<b>", which is not a move'],
  [{ kind: "bad_answer", answer: "9\nb2" }, 'printed two lines in one turn, "9" and "b2"'],
  [{ kind: "bad_answer" }, "printed no move"],
  [{ kind: "illegal_move", answer: "5" }, 'answered "5", a cell that is taken or off the board'],
  [{ kind: "from a newer server" }, "had a fault"],
])("a replay and a result tell of the fault %j", (fault, words) => {
  const review = reviewOf([5, 1], { reason: "resigned", fault });
  const { game } = review;
  const { X, O } = game.players;
  expect(endingOf(game)).toBe(`${O.name} won: ${X.name} ${words}.`);
  expect(resultOf(game, game)).toBe(`O wins. ${X.name} ${words}.`);
  expect(resultSeenBy({ room: game, playerId: X.id }, game)).toContain(`You ${words}.`);
  expect(conclusionOf(review)).toBe("The fault lost the game.");
});

test("a replay opens at a fault, and blames no blunder before it", () => {
  const fault = { kind: "crashed", answer: "IndexError: list index out of range" };
  const review = reviewOf([5, 2, 1], { state: "X_WON", reason: "resigned", fault });
  const screen = drive({ type: "review", review, origin: { type: "home" } });
  expect(screen.text()).toMatch(/Computer crashed with "IndexError: list index out of range"\.\s+Move 3/);
  expect(commentOn(review, 2)[0]).toMatch(/^Blunder\. /);
  expect(conclusionOf(review)).toBe("The fault lost the game.");
});
