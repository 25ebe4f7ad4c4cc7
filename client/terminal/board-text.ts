import type { GameSnapshot } from "@tictactoe/shared/protocol";
import {
  columnLabel,
  isSameCell,
  isThreeByThree,
  type Move,
  placeOf,
  smallBoardOf,
  toMove,
} from "@tictactoe/shared/rules";
import { forcedBoard, smallBoardState, winningBoards } from "../view-models/game.js";
import type { Colourise } from "./output.js";

const RULE = "     -------+-------+-------";

/** A board as lines of text that show what to type. `better` is a free cell to point out. */
export function boardText(game: GameSnapshot, colourise: Colourise, better?: Move): string[] {
  const cols = game.board[0]?.length ?? 0;
  const isSmall = isThreeByThree({ rows: game.board.length, cols });
  const cells = game.board.map((text, row) =>
    Array.from(text, (_, col) => {
      const isBetter = better?.row === row && better.col === col;
      return isBetter ? colourise(["bold", "green"], "*") : cellText(game, { row, col }, isSmall, colourise);
    }),
  );
  if (isSmall) return cells.flatMap((row, y) => [...(y > 0 ? ["  ---+---+---"] : []), `   ${row.join(" | ")}`]);

  // Ultimate's small boards stand apart.
  const groupSize = game.boards ? 3 : cols;
  const last = game.moves.at(-1);
  const letters = Array.from({ length: cols }, (_, col) => columnLabel(col));
  const rows = cells.flatMap((row, y) => [
    ...(game.boards && y > 0 && y % 3 === 0 ? [RULE] : []),
    lineOf(String(y + 1), row, groupSize, "|", y === last?.[0] ? last[1] : undefined),
  ]);
  return [lineOf("", letters, groupSize, " "), ...rows];
}

/** A label, and some cells in groups. The column of the last move is in brackets. */
function lineOf(label: string, cells: string[], groupSize: number, divider: string, bracketed = -1): string {
  const groups: string[] = [];
  for (let first = 0; first < cells.length; first += groupSize) {
    const brackets = bracketed >= first && bracketed < first + groupSize ? "()" : "";
    const group = [...cells.slice(first, first + groupSize), ""];
    groups.push(group.map((cell, x) => (brackets[first + x - bracketed] ?? " ") + cell).join(""));
  }
  return `${label.padStart(4)} ${groups.join(divider)}`.trimEnd();
}

/** A free cell is its number on 3×3 or in the forced board, blank in a closed board, and otherwise a dot. */
function cellText(game: GameSnapshot, cell: Move, isSmall: boolean, colourise: Colourise): string {
  const own = smallBoardOf(cell);
  const isOwn = (board: Move | null): boolean => board !== null && isSameCell(board, own);
  const symbol = game.board[cell.row]?.[cell.col];
  if (symbol === "X" || symbol === "O") {
    const styled = colourise(["bold", symbol === "X" ? "red" : "cyan"], symbol);
    const isWinning = game.boards
      ? winningBoards(game).some(isOwn)
      : game.line?.some((each) => isSameCell(toMove(each), cell));
    return isWinning ? colourise("inverse", styled) : styled;
  }
  if (smallBoardState(game, own) !== ".") return " ";
  const { row, col } = placeOf(cell);
  const number = String(row * 3 + col + 1);
  return isOwn(forcedBoard(game)) ? number : colourise("dim", isSmall ? number : ".");
}
