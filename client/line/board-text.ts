import type { GameSnapshot } from "@tictactoe/shared/protocol";
import { paint } from "./colour.js";

/** A board as lines of text, in which each free cell shows the number to type. */
export function boardText(game: GameSnapshot): string[] {
  const winning = new Set(game.line?.map(String));
  const rows = game.board.map((text, row) =>
    Array.from(text, (cell, col) => {
      if (cell !== "X" && cell !== "O") return paint("dim", String(row * text.length + col + 1));
      const styled = paint(["bold", cell === "X" ? "red" : "cyan"], cell);
      return winning.has(`${row},${col}`) ? paint("inverse", styled) : styled;
    }),
  );
  const rule = `  ${rows[0]?.map(() => "---").join("+")}`;
  return rows.flatMap((cells, row) => [...(row > 0 ? [rule] : []), `   ${cells.join(" | ")}`]);
}
