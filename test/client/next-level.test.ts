import { expect, test } from "vitest";
import { levelToOffer } from "../../client/view-models/history.js";
import { ADA, COMPUTER, GRACE, RECORD } from "./snapshots.js";

const win = (level, changes = {}) => ({ ...RECORD, players: { X: ADA, O: { ...COMPUTER, level } }, ...changes });
const thrice = (game) => [game, game, game];
const BIG = { rules: { rows: 15, cols: 15, inARow: 5 } };
const EASY = win("easy");

test.each([
  ["three wins", thrice(EASY), "classic"],
  ["three wins where classic does not play", thrice(win("easy", BIG)), "medium"],
  [
    "three wins among games of other kinds",
    [EASY, win("hard", { state: "O_WON" }), EASY, win("easy", BIG), EASY],
    "classic",
  ],
  ["no games", [], undefined],
  ["two wins", [EASY, EASY, win("easy", BIG)], undefined],
  ["a draw among the wins", [EASY, win("easy", { state: "DRAW" }), EASY, EASY], undefined],
  ["a win with help", [EASY, EASY, win("easy", { assisted: true }), EASY], undefined],
  ["three wins against the strongest", thrice(win("hard")), undefined],
  ["three wins against a person", thrice({ ...RECORD, opponent: "friend", players: { X: ADA, O: GRACE } }), undefined],
])("the level offered after %s", (_, games, level) => {
  expect(levelToOffer(games, ADA.id)).toBe(level);
});
