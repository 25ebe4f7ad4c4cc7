import type { GameSnapshot } from "@tictactoe/shared/protocol";
import {
  columnLabel,
  isSameCell,
  isThreeByThree,
  type Move,
  type PlayerSymbol,
  placeOf,
  smallBoardOf,
  THREE,
} from "@tictactoe/shared/rules";
import { forcedBoard, smallBoardState, winningBoards } from "../view-models/game.js";
import type { Colourise } from "./output.js";

/** A board as lines of text that show what to type. `better` is a free cell to point out. */
export function boardText(game: GameSnapshot, colourise: Colourise, better?: Move): string[] {
  if (game.boards) return ultimateText(game, colourise, better);
  const size = { rows: game.board.length, cols: game.board[0]?.length ?? 0 };
  const winning = new Set(game.line?.map(String));
  const cells = game.board.map((text, row) =>
    Array.from(text, (cell, col) => {
      if (better?.row === row && better.col === col) return colourise(["bold", "green"], "*");
      if (cell !== "X" && cell !== "O")
        return colourise("dim", isThreeByThree(size) ? String(row * size.cols + col + 1) : ".");
      return markText(cell, winning.has(`${row},${col}`), colourise);
    }),
  );
  return isThreeByThree(size) ? ruled(cells) : labelled(cells, game.moves.at(-1));
}

function markText(symbol: PlayerSymbol, isWinning: boolean, colourise: Colourise): string {
  const styled = colourise(["bold", symbol === "X" ? "red" : "cyan"], symbol);
  return isWinning ? colourise("inverse", styled) : styled;
}

/** The 3×3 board, with rules between its cells. */
function ruled(cells: string[][]): string[] {
  return cells.flatMap((row, index) => [...(index > 0 ? ["  ---+---+---"] : []), `   ${row.join(" | ")}`]);
}

/** A board with column letters and row numbers, and the last move in brackets. */
function labelled(cells: string[][], last?: [number, number]): string[] {
  const letters = cells[0]?.map((_, col) => columnLabel(col)) ?? [];
  const line = (row: string[], index: number): string => {
    const before = (col: number): string => (index === last?.[0] && "()"[col - last[1]]) || " ";
    return `${String(index + 1).padStart(4)} ${[...row, ""].map((cell, col) => before(col) + cell).join("")}`.trimEnd();
  };
  return [`      ${letters.join(" ")}`, ...cells.map(line)];
}

const RULE = "     -------+-------+-------";

/** The grid of Ultimate as lines of text: small boards apart, coordinates, and the last move in brackets. */
function ultimateText(game: GameSnapshot, colourise: Colourise, better?: Move): string[] {
  const last = game.moves.at(-1);
  const line = (row: number): string => {
    const text = across("|", row === last?.[0] ? last[1] : undefined, (col) =>
      row === better?.row && col === better.col
        ? colourise(["bold", "green"], "*")
        : cellText(game, { row, col }, colourise),
    );
    return `${String(row + 1).padStart(4)} ${text}`.trimEnd();
  };
  const bands = THREE.flatMap((band) => [...(band > 0 ? [RULE] : []), ...THREE.map((row) => line(band * 3 + row))]);
  return [`     ${across(" ", undefined, columnLabel)}`.trimEnd(), ...bands];
}

/** Nine columns in three groups, with one of them in brackets if `bracketed` names it. */
function across(divider: string, bracketed: number | undefined, textAt: (col: number) => string): string {
  const group = (first: number): string => {
    const cols = THREE.map((col) => first + col);
    const marks = bracketed !== undefined && cols.includes(bracketed) ? "()" : "";
    const before = (col: number): string => marks[col - (bracketed ?? 0)] ?? " ";
    return cols.map((col) => before(col) + textAt(col)).join("") + before(first + 3);
  };
  return THREE.map((index) => group(index * 3)).join(divider);
}

/** A free cell is its number in the forced board, a dot in another open one, and blank in a closed one. */
function cellText(game: GameSnapshot, cell: Move, colourise: Colourise): string {
  const own = smallBoardOf(cell);
  const isOwn = (board: Move | null): boolean => board !== null && isSameCell(board, own);
  const symbol = game.board[cell.row]?.[cell.col];
  if (symbol === "X" || symbol === "O") return markText(symbol, winningBoards(game).some(isOwn), colourise);
  if (smallBoardState(game, own) !== ".") return " ";
  const { row, col } = placeOf(cell);
  return isOwn(forcedBoard(game)) ? String(row * 3 + col + 1) : colourise("dim", ".");
}
