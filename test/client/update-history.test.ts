import { describe, expect, test } from "vitest";
import { drive } from "./drive.js";
import { RECORD, REVIEW, RULES } from "./snapshots.js";

describe("history and replays", () => {
  const history = {
    games: [RECORD, { ...RECORD, id: "game-0", assisted: true }],
    totals: { wins: 1, losses: 0, draws: 0 },
  };
  const replay = () => drive({ type: "review", review: REVIEW, origin: { type: "home" } });

  test("a replay opened from the list leads back to the same place in it", () => {
    const screen = drive({ type: "history", history, selected: 0 });
    expect(screen.text()).toMatch(/won +3x3[\s\S]*won\* +3x3[\s\S]*Won 1, lost 0, drawn 0\s+\* assisted/);
    const origin = { type: "history", selected: 1 };
    expect(screen.press("down", "down", "enter")).toEqual([{ type: "loadReview", gameId: "game-0", origin }]);
    expect(screen.text()).toContain("Going over the game...");
    screen.answer({ type: "review", review: REVIEW, origin });
    expect(screen.text()).not.toContain("Going over");
    expect(screen.press("escape")).toEqual([{ type: "loadHistory", selected: 1 }]);
  });

  test.each([
    [[], 4],
    [["left"], 3],
    [["enter", "right", "down"], 5],
    [["home", "up"], 0],
    [["end", "m"], 4],
  ])("a replay opens on the blunder, and after %j shows move %i", (keys, shown) => {
    const screen = replay();
    screen.press(...keys);
    expect(screen.state.page.shown).toBe(shown);
  });

  test("playing on from a blunder takes it back", () => {
    const options = { rules: RULES, opening: RECORD.moves.slice(0, 3), level: "classic", symbol: "X" };
    expect(replay().press("p")).toEqual([{ type: "create", options }]);
  });
});
