// What every board is drawn from: its cells, and the line through a win.
import type { GameSnapshot } from "@tictactoe/shared/protocol";
import { isSameCell, type Move, type PlayerSymbol } from "@tictactoe/shared/rules";
import type { Glyphs, Symbols } from "./glyphs.js";
import { clickable, padAround, type Row, type Span, type Style, span, type Tint } from "./layout.js";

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
export function playable(row: Row, { move }: Cell, { cursor }: BoardPicture): Row {
  return cursor ? clickable(row, { cell: move }) : row;
}

/** A column's letter or a row's number, which stands out if the cursor is in it. */
export function label(text: string, hasCursor: boolean): Span {
  return hasCursor ? span(text, "good", "bold") : span(text, "dim");
}

/** A board, once it is drawn. */
export interface DrawnBoard {
  readonly rows: Row[];
  /** The stones that stand for X and O, if their shapes are not the letters'. */
  readonly stones?: Symbols;
}

/** A character's place in a board that is already drawn, where every character is one column wide. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A line half a row thick, in colour, over all but letters. Its ends are in half rows, so `y` may be a fraction. */
export function strike(rows: readonly Row[], from: Point, to: Point): Row[] {
  // A slanted line is drawn twice, a column apart, so that its steps join.
  const shifts = from.x !== to.x && from.y !== to.y ? [-0.5, 0.5] : [0];
  const halves = new Set(
    shifts.flatMap((shift) => pointsAlong({ x: from.x + shift, y: 2 * from.y }, { x: to.x + shift, y: 2 * to.y })),
  );
  const struck = (under: Span, x: number, y: number): Span => {
    const [top, bottom] = [halves.has(`${x},${2 * y}`), halves.has(`${x},${2 * y + 1}`)];
    if ((!top && !bottom) || /[XO]/.test(under.text)) return under;
    if (top && bottom) return span("█", "in-strike");
    const [half, otherHalf] = top ? ["▀", "▄"] : ["▄", "▀"];
    const keepsMark = under.text === "█" || under.text === otherHalf;
    return keepsMark ? span(otherHalf, ...under.styles, "on-strike") : span(half, "in-strike");
  };
  const charactersOf = (each: Span): Span[] => Array.from(each.text, (text) => ({ ...each, text, width: 1 }));
  return rows.map((row, y) => row.flatMap(charactersOf).map((under, x) => struck(under, x, y)));
}

/** The points of a line, each as `x,y`. There are enough to leave no gap. */
function pointsAlong(from: Point, to: Point): string[] {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const count = Math.max(1, Math.ceil(Math.max(Math.abs(across), Math.abs(down))));
  return Array.from(
    { length: count + 1 },
    (_, step) => `${Math.round(from.x + (across * step) / count)},${Math.round(from.y + (down * step) / count)}`,
  );
}
