// What a replay makes of a review's estimates and its turning point.
import { expect, test } from "vitest";
import { RequestError } from "../../client/api/errors.js";
import { retryDelayMs } from "../../client/api/retry-policy.js";
import { commentOn, conclusionOf, outlookOf } from "../../client/text/review.js";
import { ReplayModel } from "../../client/view-models/review.js";
import { drive } from "./drive.js";
import { ADA, gameAfter, RECORD } from "./snapshots.js";

const estimate = (chance, changes) => ({ verdict: "good", exact: false, outcome: "unknown", chance, ...changes });
const proof = (chance, outcome) => ({ verdict: "good", exact: true, outcome, chance });
const lost = (cells, changes) => ({ ...RECORD, ...gameAfter(cells, { state: "O_WON", turn: null }), ...changes });
const MISTAKE = estimate(0.3, { verdict: "mistake", better: [0, 2] });
const LOST = {
  type: "review",
  game: lost([2, 1, 8, 5, 4, 9]),
  verdicts: [proof(0.5, "draw"), estimate(0.52), MISTAKE, estimate(0.001), proof(0, "loss"), proof(0, "win")],
  turningPoint: 2,
};
const playOnIn = (model) => model.actions.find(({ id }) => id === "play-on");

test.each([
  [1, "Proved: a draw, with best play."],
  [2, "Estimate: about even."],
  [3, "Estimate: O is ahead, 70% to 30%."],
  [4, "Estimate: O is ahead, 99% to 1%."],
  [6, "Proved: a win for O."],
])("after move %i it says: %s", (number, words) => {
  const model = new ReplayModel(LOST, ADA.id);
  model.stepTo(number);
  expect(outlookOf(model.state)).toBe(words);
});

test("the screen opens at the turning point, and draws proofs and estimates differently", () => {
  const text = drive({ type: "review", review: LOST, origin: { type: "home" } }).text();
  expect(commentOn(LOST, 3)).toEqual(["Probably a mistake, and the turning point. Better: c1."]);
  expect(text).toMatch(/██+[⠉⠒⠤⣀]+[\s\S]* O .*⣀+█+[\s\S]*█ proved +⠉ estimate[\s\S]*▸ +3 X b3 +mistake\?/);
  expect(text).toContain("Estimate: O is ahead");
});

test("the end of a lost game plays on from the turning point", () => {
  const model = new ReplayModel(LOST, ADA.id);
  model.stepTo(6);
  expect(playOnIn(model).label).toBe("Play on from move 3");
  expect(playOnIn(model).leadsTo.options.opening).toEqual(LOST.game.moves.slice(0, 2));
});

test("a game that was resigned with a win says so, and opens and plays on there", () => {
  const game = lost([2, 1, 4, 3, 6, 9], { reason: "resigned" });
  const review = { ...LOST, game, nextMove: { row: 1, col: 1, outcome: "win" } };
  const model = new ReplayModel(review, ADA.id);
  expect([conclusionOf(review), model.state.shown]).toEqual(["X resigned with a win at b2.", 6]);
  expect(playOnIn(model).leadsTo.options.opening).toEqual(game.moves);
});

test.each([
  ["home", true],
  ["file", false],
])("a replay opened from %s offers a link: %s", (type, isOffered) => {
  const screen = drive({ type: "review", review: LOST, origin: { type } }, { guests: { pageUrl: "http://a.test/" } });
  screen.press("s");
  expect([screen.text().includes("s link"), screen.text().includes("#game/")]).toEqual([isOffered, isOffered]);
});

test("a review waits for a busy server for as long as it takes", () => {
  const busy = Object.assign(new RequestError("unavailable", "Busy."), { retryAfterMs: 1000 });
  expect(retryDelayMs("review", busy, 600_000, () => 0)).toBe(1000);
});

test("a move after which the graph falls is not called fine, even if no better one is known", () => {
  const review = { ...LOST, verdicts: [0.5, 0.71, 0.5, 0.7, 0.72, 0.5].map((chance) => estimate(chance)) };
  const fell = "The estimate fell, but the coach found no clearly better move.";
  expect([3, 4, 5, 6].flatMap((number) => commentOn(review, number))).toEqual([
    fell,
    fell,
    "Looks fine.",
    "Looks fine.",
  ]);
});
