import type { GameSnapshot } from "@tictactoe/shared/protocol";
import type { Move, Variant } from "@tictactoe/shared/rules";
import type { UltimatePosition } from "../ultimate-position.js";
import type { Glyphs } from "./glyphs.js";
import type { Style } from "./layout.js";

/** A board to draw. */
export interface BoardPicture {
  readonly game: GameSnapshot;
  readonly variant?: Variant;
  /** Given only while the viewer can play, which also makes the cells clickable. */
  readonly cursor?: Move;
  /** Whether free cells show the digit that plays them. In Ultimate it is set on the viewer's turn only. */
  readonly numbered?: boolean;
  /** A free cell to point out. */
  readonly better?: Move;
  /** Free cells to point out as dangerous. */
  readonly threats?: readonly Move[];
  /** In Ultimate, what the move under the cursor would leave for the opponent. */
  readonly preview?: UltimatePosition;
}

/** One cell of a picture. The cursor, the last move and a win each have a shape, so they show without colour. */
export interface Cell {
  readonly move: Move;
  readonly symbol: "X" | "O" | undefined;
  /** Its symbol, or what stands in a free cell. */
  readonly mark: string;
  readonly styles: Style[];
  /** The two characters around its mark, for cells too small to show more. */
  readonly brackets: string | undefined;
  readonly caption: string;
  readonly isWinning: boolean;
  readonly hasCursor: boolean;
}

/** A picture's cells, as `cells[row][col]`. */
export function cellsOf({ game, cursor, numbered, better }: BoardPicture, glyphs: Glyphs): Cell[][] {
  const winning = new Set(game.line?.map(String));
  const last = String(game.moves.at(-1));
  return game.board.map((text, row) =>
    Array.from(text, (char, col): Cell => {
      const isAt = (move?: Move): boolean => move?.row === row && move.col === col;
      const symbol = char === "X" || char === "O" ? char : undefined;
      const [isWinning, isLast, hasCursor, isBetter] = [
        winning.has(`${row},${col}`),
        last === `${row},${col}`,
        isAt(cursor),
        isAt(better),
      ];
      const styles: Style[] = symbol ? [symbol, "bold"] : isBetter ? ["good", "bold"] : [hasCursor ? "bold" : "dim"];
      return {
        move: { row, col },
        symbol,
        mark: symbol ?? (isBetter ? "!" : numbered ? String(row * text.length + col + 1) : glyphs.free),
        styles: isWinning ? [...styles, "inverse"] : styles,
        brackets: isWinning ? "**" : hasCursor || isBetter ? "[]" : isLast ? "()" : undefined,
        caption: isBetter ? "best" : isLast ? "last" : "",
        isWinning,
        hasCursor: hasCursor || isBetter,
      };
    }),
  );
}
