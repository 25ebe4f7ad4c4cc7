import type { GameSnapshot } from "@tictactoe/shared/protocol";
import { columnLabel, isSameCell, type Move, placeOf, smallBoardOf, THREE } from "@tictactoe/shared/rules";
import { forcedBoard, smallBoardState, winningBoards } from "../view-models/game.js";
import type { Colourise } from "./colour.js";

const RULE = "     -------+-------+-------";

/** The grid of Ultimate as lines of text: small boards apart, coordinates, and the last move in brackets. */
export function ultimateText(game: GameSnapshot, colourise: Colourise, better?: Move): string[] {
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
  if (symbol === "X" || symbol === "O") {
    const styled = colourise(["bold", symbol === "X" ? "red" : "cyan"], symbol);
    return winningBoards(game).some(isOwn) ? colourise("inverse", styled) : styled;
  }
  if (smallBoardState(game, own) !== ".") return " ";
  const { row, col } = placeOf(cell);
  return isOwn(forcedBoard(game)) ? String(row * 3 + col + 1) : colourise("dim", ".");
}
