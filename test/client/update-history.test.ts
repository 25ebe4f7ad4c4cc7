import { describe, expect, test } from "vitest";
import { view } from "../../client/screen/update.js";
import { drive, driveHistory } from "./drive.js";
import { ADA, COMPUTER, GRACE, RECORD, REVIEW, RULES } from "./snapshots.js";

/** Too narrow for a preview, which would stand between the rows of text. */
const NO_PREVIEW = { display: { width: 44, height: 30, unicode: true, colours: 256 } };

describe("history and replays", () => {
  const history = {
    games: [RECORD, { ...RECORD, id: "game-0", assisted: true }],
    totals: { wins: 1, losses: 0, draws: 0 },
  };
  const replay = () => drive({ type: "review", review: REVIEW, origin: { type: "home" } });

  test("a replay opened from the list leads back to the same place in it", async () => {
    const screen = driveHistory(history, NO_PREVIEW);
    expect(screen.text()).toMatch(/won +3x3[\s\S]*won\* +3x3[\s\S]*3x3 +classic +1 +0 +0\s+\* assisted/);
    expect(screen.press("down", "down", "enter")).toEqual([{ type: "review", gameId: "game-0" }]);
    expect(screen.text()).toContain("Going over the game...");
    await screen.answer("review", REVIEW);
    expect(screen.text()).not.toContain("Going over");
    await screen.keys("escape");
    expect(screen.text()).toMatch(/history[\s\S]*▸ 2 /);
  });

  test("the list is numbered, colours its results, and shows the selected game's board", () => {
    const big = {
      ...RECORD,
      state: "O_WON",
      moves: [],
      board: Array(7).fill("......."),
      rules: { rows: 7, cols: 7, inARow: 5 },
    };
    const screen = driveHistory({ games: [RECORD, big] });
    const styleOf = (text) =>
      view(screen.state)
        .flat()
        .find((span) => span.text === text).styles;
    expect(screen.text()).toMatch(/Against +a +b +c *\n/);
    expect(styleOf("lost")).toEqual(["bad"]);
    screen.press("end");
    expect(screen.text()).toMatch(/Against +a +b +c +d +e +f +g[\s\S]*▸ 2 /);
    expect(styleOf("won")).toEqual(["good"]);
  });

  test.each([
    [[], 4],
    [["left"], 3],
    [["enter", "right", "down"], 5],
    [["home", "up"], 0],
    [["end", "m"], 4],
  ])("a replay opens on the blunder, and after %j shows move %i", async (keys, shown) => {
    const screen = replay();
    await screen.keys(...keys);
    expect(screen.state.page.replay.state.shown).toBe(shown);
  });

  test("playing on from a blunder takes it back", () => {
    const options = { rules: RULES, opening: RECORD.moves.slice(0, 3), level: "classic", symbol: "X" };
    expect(replay().press("p")).toEqual([{ type: "create", options }]);
  });
});

describe("the record", () => {
  const against = (level, changes) => ({
    ...RECORD,
    players: { X: ADA, O: level ? { ...COMPUTER, level } : GRACE },
    ...changes,
  });
  const open = (games, setup) => driveHistory({ games }, setup);

  test("has a row for each board and level, and leaves out assisted games and those at one keyboard", () => {
    const screen = open(
      [
        against(undefined),
        against("hard", { state: "DRAW", rules: { ...RULES, cols: 4, inARow: 4 } }),
        against("hard", { state: "O_WON" }),
        against("easy"),
        against("easy"),
        against("easy", { assisted: true }),
        { ...RECORD, opponent: "local", players: { X: ADA, O: ADA } },
      ],
      NO_PREVIEW,
    );
    expect(screen.text()).toMatch(
      /Drawn\s+3x3 +easy +2 +0 +0\s+3x3 +hard +0 +1 +0\s+3x3 +people +1 +0 +0\s+3x4 \(4\) +hard +0 +0 +1\s+\*/,
    );
  });

  test.each([40, 50, 64, 80, 120])("is never cut to make room for the preview, at a width of %i", (width) => {
    expect(open([RECORD], { display: { ...NO_PREVIEW.display, width } }).text()).toMatch(/Lost +Drawn/);
  });

  test("says when older games are left out", () => {
    expect(open(Array(1000).fill(RECORD)).text()).toMatch(/Your record\s+Board/);
    expect(open(Array(1001).fill(RECORD)).text()).toMatch(/latest 1,000 games[\s\S]*classic +1000 /);
  });

  test("scrolls on a page of its own when the window is small", () => {
    const games = Array.from({ length: 14 }, (_, i) => against("easy", { rules: { rows: 7, cols: 5 + i, inARow: 5 } }));
    const screen = open(games, { display: { width: 40, height: 15, unicode: true, colours: 0 } });
    screen.press("r");
    expect(screen.text()).not.toContain("7x18");
    screen.press(...Array(9).fill("down"));
    expect(screen.text()).toMatch(/7x9 [\s\S]*7x18/);
    screen.press("escape");
    expect(screen.text()).toMatch(/1 +won +7x5/);
  });
});
