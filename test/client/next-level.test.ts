import { expect, test } from "vitest";
import { levelToOffer, recordOf } from "../../client/view-models/history.js";
import { choose, drive } from "./drive.js";
import { ADA, COMPUTER, GRACE, RECORD } from "./snapshots.js";

const win = (level, changes = {}) => ({ ...RECORD, players: { X: ADA, O: { ...COMPUTER, level } }, ...changes });
const thrice = (game) => [game, game, game];
const BIG = { rules: { rows: 15, cols: 15, inARow: 5 } };
const EASY = win("easy");
const LOSS = win("5", { state: "O_WON" });

test.each([
  ["a win", [EASY], "classic"],
  ["a win where classic does not play", [win("easy", BIG)], "2"],
  ["a win against the level below hard", [win("9")], "hard"],
  ["no games", [], undefined],
  ["a draw", [win("easy", { state: "DRAW" }), EASY], undefined],
  ["a win with help", [win("easy", { assisted: true }), EASY], undefined],
  ["a win against the strongest", [win("hard")], undefined],
  ["a win against a person", [{ ...RECORD, opponent: "friend", players: { X: ADA, O: GRACE } }], undefined],
  ["three losses among games of other kinds", [LOSS, EASY, LOSS, win("5", BIG), LOSS], "medium"],
  ["two losses", [LOSS, LOSS, win("5"), LOSS], undefined],
  ["three losses to the weakest", thrice(win("easy", { state: "O_WON" })), undefined],
])("the level offered after %s", (_, games, level) => {
  expect(levelToOffer(games, ADA.id)).toBe(level);
});

test("the menu steps through the levels, and says which are beaten on the chosen board without help", () => {
  const games = [EASY, win("medium"), win("3", { assisted: true }), win("6", BIG), LOSS];
  const screen = drive();
  screen.state.record = recordOf(games, ADA.id);
  choose(screen, "Level");
  expect(screen.text()).toMatch(/Level +‹ 5 ›[\s\S]*Beaten on 3x3: 1, 4\./);
});
