import type { GameSnapshot } from "@tictactoe/shared/protocol";
import { columnLabel, isThreeByThree, type Move } from "@tictactoe/shared/rules";
import type { Colourise } from "./colour.js";
import { ultimateText } from "./ultimate-text.js";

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
      const styled = colourise(["bold", cell === "X" ? "red" : "cyan"], cell);
      return winning.has(`${row},${col}`) ? colourise("inverse", styled) : styled;
    }),
  );
  return isThreeByThree(size) ? ruled(cells) : labelled(cells, game.moves.at(-1));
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
