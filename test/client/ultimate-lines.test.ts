import { describeSmallBoard, smallBoardOf, smallBoards, targetOf } from "@tictactoe/shared/rules";
import { describe, expect, test } from "vitest";
import { json, readAnswer } from "../../client/bot/protocols.js";
import { narrate } from "../../client/line/line-watch.js";
import { moveNotes, resultNotes, whereToPlay } from "../../client/text/position.js";
import { describeRules, resultOf } from "../../client/text/room.js";
import { gameAt } from "../../client/view-models/game.js";
import { stepsBetween } from "../../client/view-models/room-events.js";
import { example } from "../support/docs.js";
import { findPosition, newUltimate, pairsOf, randomGame } from "../support/ultimate.js";
import { gameAfter, roomWith } from "./snapshots.js";

const RULES = newUltimate().engine.rules;
const PLAIN = { colourise: (_, text) => text, bell: "" };
const pair = ({ row, col }) => [row, col];
const after = (...cells) => newUltimate().playAll(cells.map(([row, col]) => ({ row, col })));

function snapshotOf(game) {
  const target = game.isOver ? null : targetOf(game.board);
  return {
    id: "game",
    board: game.board.toRows(),
    moves: pairsOf(game),
    state: game.state,
    turn: game.turn,
    line: game.winningLine?.map(pair),
    boards: smallBoards(game.board),
    target: target && pair(target),
  };
}

const roomOf = (game) => roomWith(snapshotOf(game), { rules: RULES });
const CENTRE_WON = after([3, 3], [1, 1], [3, 5], [1, 7], [3, 4]);

test("the rules and the forced board have names", () => {
  expect([RULES, { rows: 9, cols: 9, inARow: 3 }].map(describeRules)).toEqual(["Ultimate", "9x9, 3 in a row"]);
  expect([{ row: 0, col: 2 }, null].map(whereToPlay)).toEqual(["in the top right board", "in any open board"]);
});

test("a game with the tie-break says so, and why it was won", () => {
  const game = { ...snapshotOf(findPosition(({ state }) => state === "DRAW")), state: "X_WON", reason: "boards" };
  expect(describeRules({ ...RULES, tiebreak: "boards" })).toBe("Ultimate (tie-break)");
  expect(resultOf(roomWith(game), game)).toMatch(/^X wins\. \w+ took fewer small boards\.$/);
  expect(resultNotes(game)).toEqual(["No board is left open, and nobody has three in a line."]);
});

test("every earlier ply has the boards and the target that it had when it was played", () => {
  const games = randomGame(7);
  expect(games.map((_, ply) => gameAt(snapshotOf(games.at(-1)), ply))).toEqual(games.map(snapshotOf));
});

describe("line mode", () => {
  test("prints the docs' example for the first of two moves that arrive together", () => {
    const before = roomOf(after(...pairsOf(CENTRE_WON).slice(0, -1)));
    const steps = stepsBetween(before, roomOf(CENTRE_WON.play({ row: 1, col: 4 })));
    const [first, second] = steps.map((step) => narrate(step, PLAIN).join("\n"));
    expect(first).toBe(example("terminal.md", "text"));
    expect(second).toMatch(/\n\nWon by X: centre\.\nThe centre board is closed, so X may play in any open board\.\n$/);
  });

  test("tells somebody who arrives in mid-game what is won, and where play is", () => {
    const [started] = stepsBetween(undefined, roomOf(CENTRE_WON));
    expect(narrate(started, PLAIN).slice(-3)).toEqual([
      "Won by X: centre.",
      "O plays in the top middle board (d1 to f3).",
      "",
    ]);
  });

  test("says when a move fills a board", () => {
    const game = findPosition(({ board }) => smallBoards(board).join("").includes("-"));
    const name = describeSmallBoard(smallBoardOf(game.moves.at(-1)));
    expect(moveNotes(snapshotOf(game))).toEqual(
      expect.arrayContaining([`That fills the ${name} board, which counts for nobody.`, `Drawn: ${name}.`]),
    );
  });

  test("explains a draw with free cells and a win, and sends nobody anywhere after them", () => {
    const drawn = findPosition((game) => game.state === "DRAW" && !game.board.isFull());
    const won = findPosition((game) => game.winningLine?.every(({ row }) => row === 1));
    expect([drawn, won, CENTRE_WON.forfeit("O")].map((game) => resultNotes(snapshotOf(game)))).toEqual([
      ["No board is left open, and nobody has three in a line."],
      ["Three boards in a line: top left, top middle, top right."],
      [],
    ]);
    expect(moveNotes(snapshotOf(won)).join(" ")).not.toContain("play");
  });
});

describe("a bot", () => {
  function turnLine(game, symbol, rules) {
    const sent = [];
    json.ask({ send: (line) => sent.push(line), read() {}, msLeft: () => 10_000 }, { game, symbol, rules });
    return sent.join("\n");
  }
  const read = (answer, game) => readAnswer(answer, { game, symbol: game.turn, rules: RULES }, json);

  test("is sent the legal moves, the boards and the target at every turn", () => {
    for (const game of randomGame(3).slice(0, -1)) {
      const { board, moves, boards, target, turn: symbol } = snapshotOf(game);
      const validMoves = game.validMoves().map(pair);
      const expected = {
        board,
        moves,
        symbol,
        rules: RULES,
        validMoves,
        boards,
        target,
        game: "game",
        timeLeftMs: 10_000,
      };
      expect(JSON.parse(turnLine(snapshotOf(game), symbol, RULES))).toEqual(expected);
    }
  });

  test("is sent the docs' line on 3×3", () => {
    const line = turnLine({ ...gameAfter([5, 1]), id: "7-01a" }, "X", { rows: 3, cols: 3, inARow: 3 });
    expect(`${line}\n`).toBe(example("bots.md", "json", 1));
  });

  test.each(["5", "e2", "2 5", '{"row":1,"col":4}'])("may answer %s", (answer) => {
    expect(read(answer, snapshotOf(CENTRE_WON))).toEqual({ row: 1, col: 4 });
  });

  test("is told why a free cell is not legal", () => {
    expect(read("a1", snapshotOf(CENTRE_WON)).message).toMatch(/play in the top middle board.*"validMoves"/);
    const free = snapshotOf(CENTRE_WON.play({ row: 1, col: 4 }));
    expect(read("e5", free).message).toMatch(/centre board, which X has won/);
  });
});
