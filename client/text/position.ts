// A position in sentences, for somebody who listens to the game and does not see its board.
import type { GameSnapshot, RoomSnapshot } from "@tictactoe/shared/protocol";
import {
  columnLabel,
  formatMove,
  isThreeByThree,
  type Move,
  type Size,
  SYMBOLS,
  symbolAtPly,
  toMove,
} from "@tictactoe/shared/rules";
import { winnerOf } from "../game/result.js";
import { cellName, nameOf } from "./room.js";

const NO_MOVES = "Nobody has moved yet.";

/** Such as `Row 8: X on h8, i8; O on j8.`, or on 3×3 `Row 2: X, empty, O.` */
export function describeRow(game: GameSnapshot, size: Size, row: number): string {
  const cells = Array.from({ length: size.cols }, (_, col) => ({ row, col }));
  return describeCells(`Row ${row + 1}`, game, size, cells);
}

/** A column, from the top, as `describeRow` tells a row. */
export function describeColumn(game: GameSnapshot, size: Size, col: number): string {
  const cells = Array.from({ length: size.rows }, (_, row) => ({ row, col }));
  return describeCells(`Column ${isThreeByThree(size) ? col + 1 : columnLabel(col)}`, game, size, cells);
}

/** Every row that holds something. */
export function describeBoard(game: GameSnapshot, size: Size): string[] {
  const rows = game.board.flatMap((text, row) => (/[XO]/.test(text) ? [describeRow(game, size, row)] : []));
  if (rows.length === 0) return ["The board is empty."];
  const empty = size.rows - rows.length;
  return empty === 0 ? rows : [...rows, empty === 1 ? "The other row is empty." : "The other rows are empty."];
}

/** Such as `Last move: h8, by Ada (X).` */
export function describeLastMove(room: RoomSnapshot, { moves }: GameSnapshot): string {
  const last = moves.at(-1);
  if (!last) return NO_MOVES;
  const symbol = symbolAtPly(moves.length - 1);
  return `Last move: ${cellName(toMove(last), room.rules)}, by ${nameOf(room, symbol)} (${symbol}).`;
}

/** The moves in order, such as `1. X h8`. */
export function describeMoves({ moves }: GameSnapshot, size: Size): string[] {
  if (moves.length === 0) return [NO_MOVES];
  return moves.map((move, ply) => `${ply + 1}. ${symbolAtPly(ply)} ${cellName(toMove(move), size)}`);
}

/** What the line that ended a game is called. A variant may make it the loser's. */
export function lineNameOf(game: GameSnapshot): string {
  return winnerOf(game) === symbolAtPly(game.moves.length) ? "Losing line" : "Winning line";
}

/** Such as `Winning line: row 8, from h8 to l8.`; nothing if no line of cells won the game. */
export function describeWinningLine(game: GameSnapshot, size: Size): string[] {
  const cells = (game.line ?? []).map(toMove).sort((a, b) => a.row - b.row || a.col - b.col);
  const [first, last] = [cells[0], cells.at(-1)];
  if (game.boards || !first || !last) return [];
  const isSmall = isThreeByThree(size);
  const ends = `from ${formatMove(first)} to ${formatMove(last)}`;
  if (first.row !== last.row && first.col !== last.col) {
    const corners = first.col < last.col ? "from top left to bottom right" : "from top right to bottom left";
    return [`${lineNameOf(game)}: the diagonal ${isSmall ? corners : ends}.`];
  }
  const name =
    first.row === last.row ? `row ${first.row + 1}` : `column ${isSmall ? first.col + 1 : columnLabel(first.col)}`;
  return [`${lineNameOf(game)}: ${name}${isSmall ? "" : `, ${ends}`}.`];
}

function describeCells(name: string, game: GameSnapshot, size: Size, cells: Move[]): string {
  const symbolAt = ({ row, col }: Move): string | undefined => SYMBOLS.find((each) => each === game.board[row]?.[col]);
  if (!cells.some(symbolAt)) return `${name} is empty.`;
  if (isThreeByThree(size)) return `${name}: ${cells.map((cell) => symbolAt(cell) ?? "empty").join(", ")}.`;
  const groups = SYMBOLS.flatMap((symbol) => {
    const own = cells.filter((cell) => symbolAt(cell) === symbol);
    return own.length > 0 ? [`${symbol} on ${own.map(formatMove).join(", ")}`] : [];
  });
  return `${name}: ${groups.join("; ")}.`;
}
