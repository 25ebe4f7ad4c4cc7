import type { GameSnapshot } from "@tictactoe/shared/protocol";
import type { Move } from "@tictactoe/shared/rules";
import type { Glyphs } from "./glyphs.js";
import { clickable, gap, type Line, type Style, span } from "./layout.js";

/** A board to draw. */
export interface BoardPicture {
  readonly game: GameSnapshot;
  /** Given only while the viewer can play, which also makes the cells clickable. */
  readonly cursor?: Move;
  /** Whether free cells show the digit that plays them. */
  readonly numbered: boolean;
}

interface Cell {
  readonly move: Move;
  readonly symbol: "X" | "O" | undefined;
  readonly label: string;
  readonly isLast: boolean;
  readonly isWinning: boolean;
  readonly hasCursor: boolean;
}

interface Scale {
  readonly width: number;
  readonly height: number;
}

/** Cell sizes, from the grandest. */
const SCALES: readonly Scale[] = [
  { width: 13, height: 5 },
  { width: 9, height: 3 },
  { width: 5, height: 1 },
];
const COMPACT: Scale = { width: 3, height: 1 };

/** The board at the largest scale that fits. */
export function boardView(picture: BoardPicture, width: number, height: number, glyphs: Glyphs): Line[] {
  const cells = cellsOf(picture, glyphs);
  const [rows, cols] = [cells.length, cells[0]?.length ?? 0];
  const scale =
    SCALES.find((each) => cols * (each.width + 1) - 1 <= width && rows * (each.height + 1) - 1 <= height) ?? COMPACT;
  const rule = [span(Array(cols).fill(glyphs.across.repeat(scale.width)).join(glyphs.cross), "dim")];
  return cells.flatMap((row, index) => {
    const drawn = row.map((cell) =>
      drawCell(cell, scale, glyphs).map((line) => (picture.cursor ? clickable(line, { cell: cell.move }) : line)),
    );
    const lines = Array.from({ length: scale.height }, (_, y) =>
      drawn.flatMap((cell, col) => [...(col > 0 ? [span(glyphs.down, "dim")] : []), ...(cell[y] ?? [])]),
    );
    return index > 0 ? [rule, ...lines] : lines;
  });
}

function cellsOf({ game, cursor, numbered }: BoardPicture, glyphs: Glyphs): Cell[][] {
  const winning = new Set(game.line?.map(String));
  const last = String(game.moves.at(-1));
  return game.board.map((text, row) =>
    Array.from(text, (char, col) => ({
      move: { row, col },
      symbol: char === "X" || char === "O" ? char : undefined,
      label: numbered ? String(row * text.length + col + 1) : glyphs.free,
      isLast: last === `${row},${col}`,
      isWinning: winning.has(`${row},${col}`),
      hasCursor: cursor?.row === row && cursor.col === col,
    })),
  );
}

/** The cursor, the last move and the winning line each have a shape of their own, so none needs colour. */
function drawCell(cell: Cell, { width, height }: Scale, glyphs: Glyphs): Line[] {
  const styles: Style[] = cell.symbol ? [cell.symbol, "bold"] : [cell.hasCursor ? "bold" : "dim"];
  if (cell.isWinning) styles.push("inverse");
  const centred = (text: string, within: number): string => text.padStart((within + text.length) / 2).padEnd(within);
  const mark = cell.symbol ?? cell.label;

  if (height === 1) {
    const [left, right] = cell.isWinning ? "**" : cell.hasCursor ? "[]" : cell.isLast ? "()" : "  ";
    return [
      [span(centred(`${left}${mark}${right}`, width), ...styles, ...(cell.hasCursor ? ["inverse" as const] : []))],
    ];
  }

  const art = height >= 5 && cell.symbol ? glyphs[cell.symbol] : height >= 5 ? ["", mark, ""] : [mark];
  const edge = (left: string, right: string, caption: string): Line => {
    if (cell.isWinning) return [span(` *${" ".repeat(width - 4)}* `, ...styles)];
    const corner = (text: string): Line => (cell.hasCursor ? [span(text, "good", "bold")] : [gap(2)]);
    const margin = gap(height >= 5 ? 1 : 0);
    return [
      margin,
      ...corner(left),
      span(centred(caption, width - 4 - 2 * margin.width), "dim"),
      ...corner(right),
      margin,
    ];
  };
  const [topLeft, topRight, bottomLeft, bottomRight] = glyphs.corners;
  return [
    edge(topLeft, topRight, ""),
    ...art.map((text) => [span(centred(text, width), ...styles)]),
    edge(bottomLeft, bottomRight, cell.isLast ? "last" : ""),
  ];
}
