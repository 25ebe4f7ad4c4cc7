import { Board, Game, GameState, IllegalMoveException, Player, RulesEngine } from "@tictactoe/shared/rules";
import { describe, expect, test } from "vitest";
import { cell, gameAfter } from "../support/cells.js";

describe("Board", () => {
  test("starts empty, 3×3 unless told otherwise", () => {
    expect(new Board().cells).toEqual(Array(3).fill([null, null, null]));
    expect(new Board(2, 5).validMoves()).toHaveLength(10);
    expect(() => new Board(0)).toThrow(RangeError);
  });

  test("a move makes a new board and leaves the old one alone", () => {
    const empty = new Board();
    const next = empty.applyMove({ row: 1, col: 2 }, "X");
    next.cells[0][0] = "O";
    expect(next.toRows()).toEqual(["...", "..X", "..."]);
    expect(next.validMoves()).not.toContainEqual({ row: 1, col: 2 });
    expect(empty.validMoves()).toHaveLength(9);
  });

  test("prints itself with row and column labels", () => {
    expect(String(gameAfter(5, 1).board)).toBe("  a b c\n1 O . .\n2 . X .\n3 . . .");
    expect(String(new Board(1, 28))).toMatch(/ z aa ab\n/);
  });

  test("reads its own rows back, and nothing ragged", () => {
    expect(Board.fromRows(["X.", ".O"]).cellAt(1, 1)).toBe("O");
    expect(() => Board.fromRows(["X.", "."])).toThrow(RangeError);
    expect(() => Board.fromRows(["x"])).toThrow(RangeError);
  });
});

describe("RulesEngine", () => {
  const engine = new RulesEngine();

  test.each([
    [{ row: 1, col: 1 }, "Row 2, column 2 is already taken by X."],
    [{ row: 3, col: 0 }, "Row 4, column 1 is off the board, which is 3 by 3."],
    [{ row: 0, col: -1 }, "Row 1, column 0 is off the board, which is 3 by 3."],
    [{ row: 0.5, col: 0 }, "Row 1.5, column 1 is off the board, which is 3 by 3."],
  ])("refuses %j", (move, message) => {
    const { board } = gameAfter(5);
    expect(engine.isValidMove(board, move)).toBe(false);
    expect(() => engine.validateMove(board, move)).toThrow(IllegalMoveException);
    expect(() => engine.validateMove(board, move)).toThrow(message);
  });

  test("a line may be longer than it needs, but does not wrap round an edge", () => {
    const wide = new RulesEngine({ rows: 3, cols: 5, inARow: 3 });
    expect(wide.lineThrough(Board.fromRows(["XX.XX", ".....", "....."]), { row: 0, col: 2 }, "X")).toHaveLength(5);
    expect(wide.checkWin(Board.fromRows(["...XX", "X....", "....."]), "X")).toBe(false);
    expect(wide.checkWin(Board.fromRows(["....O", "...O.", "..O.."]), "O")).toBe(true);
  });

  test("the length of a line follows the board's shorter side", () => {
    const sides = [3, 4, 5, 6, 7, 19];
    expect(sides.map((rows) => new RulesEngine({ rows, cols: 19 }).rules.inARow)).toEqual([3, 4, 4, 4, 5, 5]);
    expect(() => new RulesEngine({ inARow: 4 })).toThrow("does not fit");
  });
});

describe("Game", () => {
  test("X goes first, whoever is named first, and turns alternate", () => {
    const game = Game.start(new Player("Grace", "O"), new Player("Ada", "X"));
    expect(game.currentPlayer.name).toBe("Ada");
    expect(game.play(cell(1)).currentPlayer.name).toBe("Grace");
    expect(() => Game.start(new Player("A", "X"), new Player("B", "X"))).toThrow(RangeError);
  });

  test("a win on the ninth move is not a draw", () => {
    const won = gameAfter(1, 2, 4, 3, 6, 5, 8, 9, 7);
    expect(won.state).toBe(GameState.X_WON);
    expect(won.engine.checkDraw(won.board)).toBe(false);
    expect(won.winningLine).toEqual([1, 4, 7].map(cell));
    expect(gameAfter(1, 2, 3, 5, 4, 6, 8, 7, 9).state).toBe(GameState.DRAW);
  });

  test("a finished game takes no move and no forfeit", () => {
    const over = gameAfter(1).forfeit("X");
    expect(over.winner.symbol).toBe("O");
    expect(over.forfeit("O")).toBe(over);
    expect(() => over.play(cell(2))).toThrow(IllegalMoveException);
  });

  test("the whole game tree has the known counts, and both ways of judging agree on it", () => {
    const positions = new Map();
    const endings = { X_WON: 0, O_WON: 0, DRAW: 0 };
    const explore = (game) => {
      positions.set(game.board.toRows().join(""), game);
      if (game.isOver) endings[game.state]++;
      else for (const move of game.board.validMoves()) explore(game.play(move));
    };
    explore(Game.start());
    expect(positions.size).toBe(5478);
    expect(endings).toEqual({ X_WON: 131_184, O_WON: 77_904, DRAW: 46_080 });
    expect([...positions.values()].filter((game) => game.engine.stateOf(game.board) !== game.state)).toEqual([]);
  });
});
