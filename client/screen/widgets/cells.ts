// What every board is drawn from: its cells.
import type { GameSnapshot } from "@tictactoe/shared/protocol";
import { isSameCell, type Move, type PlayerSymbol } from "@tictactoe/shared/rules";
import type { Glyphs, Symbols } from "./glyphs.js";
import { padAround, type Row, type Span, type Style, span, type Tint } from "./layout.js";

/** A board to draw. */
export interface BoardPicture {
  readonly game: GameSnapshot;
  /** Given only while the viewer can play, which also makes the cells clickable. */
  readonly cursor?: Move;
  /** In Ultimate, the boards that are allowed are green on the viewer's turn. */
  readonly isViewersTurn?: boolean;
  /** A free cell to point out. */
  readonly better?: Move;
  /** Free cells to point out as dangerous. */
  readonly threats?: readonly Move[];
  /** In Ultimate, a legal move whose effect on the opponent's choice of board is shown. */
  readonly aim?: Move;
}

/** One cell of a picture. */
export interface Cell {
  readonly move: Move;
  readonly symbol: PlayerSymbol | undefined;
  /** Its symbol, or what stands in a free cell. */
  readonly mark: string;
  readonly styles: Style[];
  /** The two characters around its mark that do a tint's work, on a display without tints. */
  readonly brackets: string | undefined;
  /** The background that picks it out, on a display with tints. */
  readonly tint: Tint | undefined;
  /** A word for a cell that has room for one. */
  readonly caption: string;
  readonly isLast: boolean;
  readonly isWinning: boolean;
  /** Whether a line has won, and this cell is not in it. */
  readonly isDimmed: boolean;
  /** Whether the cursor is on it, or it is the better move. */
  readonly hasCursor: boolean;
  /** The picture's, wherever it is. */
  readonly cursor: Move | undefined;
}

/** A picture's cells, as `cells[row][col]`. */
export function cellsOf({ game, cursor, better, threats = [] }: BoardPicture, glyphs: Glyphs): Cell[][] {
  const winning = new Set(game.line?.map(String));
  const last = String(game.moves.at(-1));
  return game.board.map((text, row) =>
    Array.from(text, (char, col): Cell => {
      const move = { row, col };
      const isAt = (other?: Move): boolean => other !== undefined && isSameCell(other, move);
      const symbol = char === "X" || char === "O" ? char : undefined;
      const [isWinning, isLast] = [winning.has(`${row},${col}`), last === `${row},${col}`];
      const [isBetter, isThreat] = [!symbol && isAt(better), !symbol && threats.some(isAt)];
      const hasCursor = isAt(cursor) || isAt(better);
      const isDimmed = winning.size > 0 && !isWinning;
      const free: Style[] = isBetter ? ["good", "bold"] : isThreat ? ["bad", "bold"] : [hasCursor ? "bold" : "dim"];
      const brackets = isWinning ? "**" : hasCursor ? "[]" : isLast ? "()" : undefined;
      const tint = hasCursor ? "cursor" : isThreat ? "danger" : isWinning ? symbol : isLast ? "last" : undefined;
      return {
        move,
        symbol,
        mark: symbol ?? (isBetter ? "!" : isThreat ? glyphs.danger : glyphs.free),
        styles: symbol ? (isDimmed ? ["dim"] : [symbol, "bold"]) : free,
        brackets: glyphs.hasTints ? undefined : brackets,
        tint: glyphs.hasTints ? tint : undefined,
        caption: isBetter ? "best" : isThreat ? "danger" : "",
        isLast,
        isWinning,
        isDimmed,
        hasCursor,
        cursor,
      };
    }),
  );
}

/** The styles of a cell's mark where the cell is one row high. */
export function markStyles({ symbol, styles, tint, hasCursor, isWinning }: Cell): Style[] {
  if (tint) return symbol ? [`in-${isWinning ? "white" : symbol}`, `on-${tint}`, "bold"] : ["in-black", `on-${tint}`];
  return hasCursor || isWinning ? [...styles, "inverse"] : styles;
}

/** A cell that is one row high. */
export function smallCell(cell: Cell, width: number): Span {
  const [left, right] = cell.brackets ?? "  ";
  return span(padAround(`${left}${cell.mark}${right}`, width), ...markStyles(cell));
}

/** The column between two cells, which holds a bracket of either. The cursor's bracket wins over any other. */
export function bracketBetween(before?: Cell, after?: Cell): Span {
  const closing = before?.brackets?.[1];
  const bracket = (before?.hasCursor ? closing : after?.brackets?.[0]) ?? closing ?? " ";
  return "[]".includes(bracket) ? span(bracket, "good", "bold") : span(bracket, "bold");
}

/** The column between two cells, half in the tint of each. A side without a tint has the terminal's background. */
export function tintBetween(left: Tint | undefined, right: Tint | undefined): Span {
  if (left === right) return left ? span(" ", `on-${left}`) : span(" ");
  if (left && right) return span("▌", `in-${left}`, `on-${right}`);
  return left ? span("▌", `in-${left}`) : span("▐", `in-${right ?? "board"}`);
}

/** A part of a cell, which a click plays if the viewer can play. */
export function partOf({ move, cursor }: Cell, row: Row): Row {
  return row.map((each) => ({ ...each, cell: move, target: cursor && { cell: move } }));
}

/** A board, once it is drawn. */
export interface DrawnBoard {
  readonly rows: Row[];
  /** The stones that stand for X and O, if their shapes are not the letters'. */
  readonly stones?: Symbols;
}
