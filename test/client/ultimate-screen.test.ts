import { formatMove, smallBoards, targetOf } from "@tictactoe/shared/rules";
import { describe, expect, test } from "vitest";
import { view } from "../../client/screen/update.js";
import { targetAt, widthOf } from "../../client/screen/widgets/layout.js";
import { DEFAULT_CHOICES } from "../../client/view-models/choices.js";
import { findPosition, newUltimate, pairsOf, randomGame } from "../support/ultimate.js";
import { choose, drive, driveHistory, driveLobby, driveRoom } from "./drive.js";
import { ADA, COMPUTER, GRACE, RECORD, roomWith } from "./snapshots.js";

const { rules, variant } = newUltimate().engine;
const colourless = (screen) => resized(screen, 80, 24, true, 0);
const AT_ONE_KEYBOARD = { opponent: "local", players: { X: ADA, O: { ...GRACE, id: ADA.id } } };
const cell = (name) => ({ row: Number(name[1]) - 1, col: name.charCodeAt(0) - 97 });
const after = (...names) => newUltimate().playAll(names.map(cell));
const count = (text, part) => text.split(part).length - 1;

/** A game as the server sends it. */
function snapshotOf(game) {
  const target = game.isOver ? null : targetOf(game.board);
  return {
    id: "game-1",
    board: game.board.toRows(),
    moves: pairsOf(game),
    state: game.state,
    turn: game.turn,
    line: game.winningLine?.map(({ row, col }) => [row, col]),
    boards: smallBoards(game.board),
    target: target && [target.row, target.col],
  };
}

const roomOf = (game, changes = AT_ONE_KEYBOARD) => roomWith(snapshotOf(game), { rules, ...changes });

function resized(screen, width, height, unicode = true, colours = 256) {
  screen.resize({ width, height, unicode, colours });
  return screen;
}

function aim(screen, { row, col }) {
  screen.press(...Array(8).fill("k"), ...Array(8).fill("h"));
  screen.press(...Array(row).fill("j"), ...Array(col).fill("l"));
  return screen.text();
}

// X has e4 and e6 of the centre board and is due there, so e5 wins the board that it points to.
const ABOUT_TO_CLOSE = ["e4", "e2", "e6", "e8"];

describe("the menus", () => {
  const setup = { choices: { ...DEFAULT_CHOICES, board: "ultimate" } };

  test("Ultimate is a board, on which classic is not offered", () => {
    const screen = drive({ type: "home" }, { choices: { ...DEFAULT_CHOICES, board: 5, level: "classic" } });
    choose(screen, "Board");
    expect(screen.text()).toMatch(/Board +‹ Ultimate ›[\s\S]*Level +4 medium/);
    expect(choose(screen, "Play the computer").at(-1).options).toEqual({ level: "medium", symbol: "X", rules });
  });

  test("its tie-break is offered with it, and is left behind on another board", () => {
    const screen = drive({ type: "home" }, setup);
    choose(screen, "Ties");
    expect(screen.text()).toMatch(/Ties +‹ by boards ›/);
    expect(choose(screen, "Play the computer").at(-1).options.rules).toEqual({ ...rules, tiebreak: "boards" });
    const other = drive({ type: "home" }, { choices: { ...DEFAULT_CHOICES, tiebreak: "boards" } });
    expect(other.text()).not.toContain("Ties");
    expect(choose(other, "Play the computer").at(-1).options.rules).toEqual({ rows: 3, cols: 3, inARow: 3 });
  });

  test.each([
    ["friend", "Play a friend", []],
    ["anyone", "Quick match", []],
    ["local", "Two at one keyboard", ["enter"]],
  ])("it can be played with the opponent %s", (opponent, label, keys) => {
    const screen = drive({ type: "home" }, setup);
    const { options } = [...choose(screen, label), ...screen.press(...keys)].at(-1);
    expect(options).toMatchObject({ opponent, rules: { variant: "ultimate" } });
  });

  test("the lobby and the history name it", async () => {
    const lobby = await driveLobby([roomOf(after())]);
    expect(lobby.text()).toMatch(/Ultimate +nobody there/);
    const history = {
      games: [{ ...RECORD, ...snapshotOf(after("e5").forfeit("O")), rules }],
      totals: { wins: 1, losses: 0, draws: 0 },
    };
    expect(driveHistory(history).text()).toMatch(/won +Ultimate +classic/);
  });
});

describe("choosing a move", () => {
  test("the cursor jumps into the due board when the turn comes, and again after an undo", () => {
    const players = { opponent: "friend", players: { X: ADA, O: GRACE } };
    const screen = driveRoom(roomOf(after(), players));
    screen.push(roomOf(after("f4"), players));
    expect(screen.state.page.cursor).toEqual(cell("e5"));
    expect(screen.text()).not.toContain("next");
    screen.push(roomOf(after("f4", "g3"), players));
    expect(screen.state.page.cursor).toEqual(cell("b8"));
    screen.push(roomOf(after("f4", "g3", "a7", "a1"), players));
    screen.push(roomOf(after("f4", "g3"), players));
    expect(screen.state.page.cursor).toEqual(cell("b8"));
  });

  test("1 to 9 play the cells of a due board, and nothing when any board will do", () => {
    expect(driveRoom(roomOf(after("f4"))).press("7")).toMatchObject([{ type: "move", move: cell("g3") }]);
    const screen = driveRoom(roomOf(after()));
    expect(screen.press("7")).toEqual([]);
    expect(screen.text()).toContain("Any open board will do");
  });

  test("a cell that is not allowed says which board is due, and why", () => {
    const screen = driveRoom(roomOf(after("f4")));
    expect(screen.click({ cell: cell("f4") })).toEqual([]);
    expect(screen.text()).toContain("Play in the top right board: the last move, f4, was in a top right cell.");
    const free = driveRoom(roomOf(after(...ABOUT_TO_CLOSE, "e5")));
    aim(free, cell("d4"));
    expect(free.press("enter")).toEqual([]);
    expect(free.text()).toContain("Play in any open board: the centre board is won by X.");
  });

  test("the board and a few words say where the cursor's move sends the opponent", () => {
    const screen = driveRoom(roomOf(after(...ABOUT_TO_CLOSE)));
    expect(aim(screen, cell("f4"))).toMatch(/┐ ┌ O next ─┐[\s\S]*f4 sends O to the top right board/);
    expect(count(screen.text(), "O next")).toBe(1);
    expect(aim(screen, cell("e5"))).toContain("e5 closes this board: O plays anywhere");
    expect(count(screen.text(), "O next")).toBe(8);
    expect(aim(screen, cell("a1"))).not.toMatch(/next|sends O/);
    expect(aim(driveRoom(roomOf(after(...ABOUT_TO_CLOSE, "e5"))), cell("b2"))).toContain(
      "b2 lets X play in any open board",
    );
  });

  test("a free choice of board says why", () => {
    const screen = driveRoom(roomOf(after(...ABOUT_TO_CLOSE, "e5")));
    expect(screen.text()).toContain("e5 points to the centre board, which is closed: any board will do.");
    expect(resized(screen, 40, 15).text()).toMatch(/any open board\s+e5 points to a closed board/);
  });

  test.each([
    ["e", "5"],
    ["h", "2"],
  ])("typing %s%s moves the cursor and plays no digit, and Enter then asks for that cell", (letter, digit) => {
    const screen = driveRoom(roomOf(after(letter === "e" ? "b2" : "f4")));
    expect(screen.press(letter, digit)).toEqual([]);
    expect(screen.text()).toContain(`Press Enter to play ${letter}${digit}.`);
    expect(screen.press("enter")).toMatchObject([{ type: "move", move: cell(letter + digit) }]);
  });

  test("a move that ends the game sends nobody anywhere", () => {
    const games = randomGame(1);
    const move = games.at(-1).moves.at(-1);
    const text = aim(driveRoom(roomOf(games.at(-2))), move);
    expect(text).toContain(`${formatMove(move)} ends the game`);
    expect(text).not.toContain("next");
  });

  test("a hint says that it is not proved, and where it leads", async () => {
    const screen = driveRoom(roomOf(after("e5", "d4"), { players: { X: ADA, O: COMPUTER } }));
    screen.press("?");
    await screen.answer("hint", { ...cell("c1"), outcome: "unknown" });
    expect(screen.text()).toMatch(/c1 sends O to the top right board\s+Hint: c1\. It looks best, but is not proved/);
  });
});

describe("the board", () => {
  test("it shows coordinates, the due board and the last move", () => {
    const text = colourless(driveRoom(roomOf(after("f4")))).text();
    expect(text).toMatch(/a +b +c +d +e +f +g +h +i/);
    expect(text).toMatch(/1 │ · {2}· {2}· │ │ · {2}· {2}· │ ┃ • {2}• {2}• ┃[\s\S]*4 .*\(X\)/);
    expect(text).toContain("O Grace to move in the top right board");
  });

  test("a won board is covered by its symbol, and names the move that won it", () => {
    const text = driveRoom(roomOf(after(...ABOUT_TO_CLOSE, "e5")), "watching").text();
    expect(text).toMatch(/▀█▄ ▄█▀[\s\S]*└─+ e5 ─+┘/);
    expect(count(text, "┏")).toBe(8);
  });

  test("drawn boards and the winning line are marked", () => {
    const drawn = findPosition((game) => smallBoards(game.board).join("").includes("-"));
    expect(driveRoom(roomOf(drawn), "watching").text()).toContain("drawn");
    const won = driveRoom(roomOf(findPosition((game) => game.winner)));
    expect(won.text()).not.toContain("*");
    expect(
      view(won.state)
        .flat()
        .some(({ styles }) => styles.includes("in-strike")),
    ).toBe(true);
    expect(count(colourless(won).text(), "* * *")).toBe(3);
  });

  test("a player is told the rule at the start, and no longer later", () => {
    for (const sentence of variant.explanation) expect(driveRoom(roomOf(after())).text()).toContain(sentence);
    expect(resized(driveRoom(roomOf(after())), 40, 15).text()).toMatch(/Win three[\s\S]*small board\./);
    expect(driveRoom(roomOf(randomGame(1)[10])).text()).not.toContain(variant.explanation[0]);
  });

  test.each([
    [40, 15, true],
    [40, 15, false],
    [60, 22, true],
    [80, 24, true],
    [80, 24, false],
    [80, 32, true],
    [120, 40, true],
  ])("at %i×%i (Unicode: %s) nothing is cut, and every cell can be clicked", (width, height, unicode) => {
    for (const game of randomGame(2).filter((each, ply) => ply % 7 === 2 && !each.isOver)) {
      const screen = resized(driveRoom(roomOf(game)), width, height, unicode);
      const rows = view(screen.state);
      const targets = rows.flatMap((row, y) => Array.from({ length: widthOf(row) }, (_, x) => targetAt(rows, x, y)));
      expect(new Set(targets.flatMap((target) => (target?.cell ? [formatMove(target.cell)] : []))).size).toBe(81);
      expect(screen.text()).not.toContain("..");
      if (!unicode) expect(screen.text()).toMatch(/^[ -~\n]*$/);
    }
  });

  test("a small window points at the board that the opponent would be sent to, and the smallest scrolls", () => {
    const screen = resized(driveRoom(roomOf(after(...ABOUT_TO_CLOSE))), 40, 15);
    expect(aim(screen, cell("d6"))).toMatch(/8›· · ·‹│[\s\S]*d6 sends O to the bottom left board/);
    expect(resized(screen, 34, 13).text()).toMatch(/[↑↓]/);
  });
});

test("a replay shows each ply's boards, the better move, and that a verdict is not proved", async () => {
  const game = { ...RECORD, ...snapshotOf(after(...ABOUT_TO_CLOSE, "e5").forfeit("X")), rules };
  const verdicts = game.moves.map(() => ({ verdict: "good", exact: false, chance: 0.5 }));
  verdicts[4] = { verdict: "blunder", better: [3, 3], exact: false, chance: 0, outcome: "loss" };
  const screen = drive({
    type: "review",
    review: { type: "review", game, verdicts, turningPoint: 4 },
    origin: { type: "home" },
  });
  expect(colourless(screen).text()).toMatch(
    /\[!\][\s\S]*\(e5\)[\s\S]*Probably a blunder, and the turning point\. Better: d4/,
  );
  await screen.keys("left");
  expect(screen.text()).toMatch(/┃ • {2}X {2}• ┃[\s\S]*Looks fine\.\s+Estimate: about even/);
});

test.each(["enter", "1"])("a doubled %s plays one move, and a later one the next", async (key) => {
  const screen = driveRoom(roomOf(after("e5")));
  const moves = (effects) => effects.filter(({ type }) => type === "move");
  const [{ move }] = moves(screen.press(key));
  screen.wait(60);
  screen.press(key);
  screen.push({ ...roomOf(after("e5").play(move)), version: 99 });
  expect(moves(await screen.answer("move"))).toEqual([]);
  screen.wait(500);
  expect(moves(screen.press(key))).toHaveLength(1);
});
