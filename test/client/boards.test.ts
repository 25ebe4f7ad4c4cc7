import { columnLabel, Game, parseMove, RulesEngine, smallBoards } from "@tictactoe/shared/rules";
import { describe, expect, test } from "vitest";
import { view } from "../../client/screen/update.js";
import { boardBeside } from "../../client/screen/widgets/board.js";
import { widthOf } from "../../client/screen/widgets/layout.js";
import { boardPreview } from "../../client/screen/widgets/preview.js";
import { driveRoom } from "./drive.js";
import { roomWith } from "./snapshots.js";

const square = (side) => ({ rows: side, cols: side });
const displayOf = (width, height, changes = {}) => ({ width, height, unicode: true, colours: 256, ...changes });
const textOf = (rows) => rows.map((row) => row.map(({ text }) => text).join("")).join("\n");
const styled = (rows, style) => rows.map((row) => row.filter(({ styles }) => styles.includes(style)));
const FIVE = "h8 a1 i7 b1 j6 c1 k5 e1 l4";

function roomAfter(options, cells) {
  const engine = new RulesEngine(options);
  const { rules } = engine;
  const game = Game.start(undefined, undefined, engine).playAll(cells.split(" ").map((cell) => parseMove(cell, rules)));
  const pairs = (moves) => moves?.map(({ row, col }) => [row, col]);
  const { board, state, turn } = game;
  const boards = rules.variant && smallBoards(board);
  const snapshot = { id: "game-1", board: board.toRows(), moves: pairs(game.moves), line: pairs(game.winningLine) };
  return roomWith({ ...snapshot, state, turn, boards }, { rules });
}

function drawn(room, display) {
  const screen = driveRoom(room);
  screen.resize(display);
  return view(screen.state);
}

describe.each([
  [120, 40],
  [80, 24],
  [40, 15],
  [34, 13],
])("at %i×%i", (width, height) => {
  const sides = Array.from({ length: 17 }, (_, i) => square(i + 3));
  const boards = [
    ...sides,
    { rows: 3, cols: 19 },
    { rows: 19, cols: 3 },
    { rows: 4, cols: 6 },
    { variant: "ultimate" },
  ];

  test("every board shows the cursor's letter and number, and with colour no brackets or asterisks", () => {
    for (const options of boards) {
      const room = roomAfter(options, options.variant ? "b2 e5" : "b2 c3");
      const screen = driveRoom(room);
      screen.resize(displayOf(width, height));
      const { row, col } = screen.state.page.cursor;
      const labels = styled(view(screen.state), "good").flatMap((spans) => spans.map(({ text }) => text.trim()));
      expect(labels).toEqual(expect.arrayContaining([columnLabel(col), String(row + 1)]));
      expect(screen.text()).not.toMatch(/[[\]()*]|last/);
    }
  });

  test("the status is right under the board, which stays put as the status changes", () => {
    const screen = driveRoom(roomAfter(square(15), "h8 h7"));
    screen.resize(displayOf(width, height));
    const bottom = () => styled(view(screen.state), "on-board").findLastIndex((spans) => spans.length > 0);
    const before = bottom();
    expect(
      screen
        .text()
        .split("\n")
        .findIndex((row) => row.includes("Your move")) - before,
    ).toBeLessThanOrEqual(2);
    screen.press("r");
    expect(bottom()).toBe(before);
  });
});

test.each([3, 15])("a board of side %i is larger in a larger window", (side) => {
  const cellRows = (display) =>
    drawn(roomAfter(square(side), "b2 a1"), display).filter((row) => row.some(({ target }) => target?.cell)).length;
  expect(cellRows(displayOf(120, 40))).toBeGreaterThan(1.5 * cellRows(displayOf(80, 24)));
});

test.each([
  ["a row", "a2 a1 b2 b1 c2", 1],
  ["a column", "b1 a1 b2 a2 b3", 17],
  ["a diagonal", "a1 a2 b2 b1 c3", 17],
  ["the other diagonal", "c1 a2 b2 b1 a3", 17],
])("a win in %s is struck through, and the other marks are dimmed", (_, cells, height) => {
  const rows = drawn(roomAfter(square(3), cells), displayOf(80, 24));
  const isStruck = ({ styles }) => styles.includes("in-strike") || styles.includes("on-strike");
  expect(rows.filter((row) => row.some(isStruck))).toHaveLength(height);
  expect(textOf(styled(rows, "O"))).not.toContain("█");
  expect(textOf(styled(rows, "dim"))).toContain("█");
  expect(textOf(rows)).not.toContain("*");
});

test("stones differ in shape, every tinted character has a colour of its own, and a win is one band", () => {
  const running = drawn(roomAfter(square(15), "h8 h7"), displayOf(80, 24));
  expect([textOf(styled(running, "in-X")).trim(), textOf(styled(running, "in-O")).trim()]).toEqual(["◆", "●"]);
  expect(styled(running, "on-crosshair").filter((spans) => spans.length > 0)).toHaveLength(14);
  for (const { text, styles } of running.flat()) {
    if (text.trim() && styles.some((style) => style.startsWith("on-"))) expect(styles.join()).toContain("in-");
  }
  const won = drawn(roomAfter(square(15), FIVE), displayOf(80, 24));
  expect(textOf(styled(won, "on-X")).match(/◆/g)).toHaveLength(5);
  expect(styled(won, "in-O").flat()).toEqual([]);
});

test("stones three columns wide are a square and a disc, as their key says", () => {
  const rows = drawn(roomAfter(square(15), "h8 h7"), displayOf(120, 40));
  expect(textOf(styled(rows, "in-X")).trim()).toBe("███\n▀▀▀");
  expect(textOf(styled(rows, "in-O")).trim()).toBe("▟█▙\n▝▀▘");
  expect(textOf(rows)).toMatch(/■[\s\S]*●/);
});

test.each([{ colours: 0 }, { unicode: false }])("with %j, brackets and asterisks do the work of tints", (changes) => {
  const display = displayOf(80, 24, changes);
  expect(textOf(drawn(roomAfter(square(15), "h8 h7"), display))).toMatch(/\(O\)[\s\S]*\[X\]/);
  expect(textOf(drawn(roomAfter(square(15), FIVE), display)).match(/\*X\*/g)).toHaveLength(5);
});

test.each([square(3), square(15), { variant: "ultimate" }])("a threat is marked on %j", (options) => {
  const { game } = roomAfter(options, "b2");
  const picture = { game, threats: [{ row: 0, col: 0 }] };
  expect(textOf(boardBeside(picture, displayOf(80, 24), 19, () => [])).match(/▲/g)).toHaveLength(1);
});

test.each([square(3), square(15), square(19), { variant: "ultimate" }])(
  "a preview of %j is whole, and fits",
  (options) => {
    const side = options.rows ?? 9;
    const { game } = roomAfter(options, `${columnLabel(side - 1)}${side}`);
    for (const [width, height] of [
      [30, 16],
      [24, 10],
    ]) {
      const rows = boardPreview(game, displayOf(80, 24), width, height);
      expect(rows.length).toBeLessThanOrEqual(height);
      expect(Math.max(...rows.map(widthOf))).toBeLessThanOrEqual(width);
      expect(rows.at(-1).some(({ styles }) => styles.some((style) => style.endsWith("X")))).toBe(true);
    }
    expect(boardPreview(game, displayOf(80, 24), 2, 1)).toEqual([]);
  },
);
