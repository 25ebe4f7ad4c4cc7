// Ultimate with a frame round each small board. A frame's weight and captions say what its colour says.
import { columnLabel, formatMove, type Move, THREE } from "@tictactoe/shared/rules";
import { winningBoards } from "../../../game/ultimate.js";
import { type BoardPicture, label, playable, smallCell } from "../cells.js";
import type { Glyphs } from "../glyphs.js";
import { gap, padAround, type Row, type Style, span } from "../layout.js";
import { type Point, thickStrike } from "../strike.js";
import { coverOf, type SmallBoard } from "./small-boards.js";

/** How large the cells are drawn. */
export interface Scale {
  readonly cellWidth: number;
  /** 1 if there are rules between the cells, and otherwise 0. */
  readonly rule: 0 | 1;
}

/** The columns that the row numbers take. */
const MARGIN = 2;

/** The columns and rows that the whole board takes at a scale. */
export function framedSize(scale: Scale): { width: number; height: number } {
  const { width, height } = insideOf(scale);
  return { width: MARGIN + 3 * (width + 2) + 2, height: 1 + 3 * (height + 2) };
}

/** The nine framed boards, under the column letters and beside the row numbers. */
export function framedBoard(picture: BoardPicture, boards: SmallBoard[][], scale: Scale, glyphs: Glyphs): Row[] {
  const { cursor } = picture;
  const letters = THREE.flatMap((board) => [
    gap(board === 0 ? MARGIN + 1 : 3 - scale.rule),
    ...THREE.map((x) => board * 3 + x).map((col) =>
      label(padAround(columnLabel(col), scale.cellWidth) + " ".repeat(scale.rule), col === cursor?.col),
    ),
  ]);
  const body = boards.flatMap((band, bandIndex) => {
    const drawn = band.map((board) => framed(board, picture, scale, glyphs));
    return Array.from({ length: insideOf(scale).height + 2 }, (_, y): Row => {
      const place = (y - 1) / (1 + scale.rule);
      const row = bandIndex * 3 + place;
      const number = THREE.includes(place) ? label(String(row + 1), row === cursor?.row) : gap(1);
      return [number, ...drawn.flatMap((rows) => [gap(1), ...(rows[y] ?? [])])];
    });
  });
  const [first, , last] = winningBoards(picture.game);
  if (!first || !last || !glyphs.hasTints) return [letters, ...body];
  return [letters, ...thickStrike(body, strikeEnd(first, last, scale), strikeEnd(last, first, scale))];
}

/** Where the line through three boards ends: past the middle of one, on the side away from the other. */
function strikeEnd(board: Move, other: Move, scale: Scale): Point {
  const { width, height } = insideOf(scale);
  const along = (own: number, others: number): number => own + 0.3 * Math.sign(own - others);
  return {
    x: MARGIN + 1 + (width >> 1) + along(board.col, other.col) * (width + 3),
    y: 1.25 + (height >> 1) + along(board.row, other.row) * (height + 2),
  };
}

function insideOf({ cellWidth, rule }: Scale): { width: number; height: number } {
  return { width: 3 * cellWidth + 2 * rule, height: 3 + 2 * rule };
}

function framed(board: SmallBoard, picture: BoardPicture, scale: Scale, glyphs: Glyphs): Row[] {
  const { result, next, isWinning, isPlayable } = board;
  const box = isWinning || isPlayable ? glyphs.heavyBox : glyphs.lightBox;
  const styles = frameStyles(board, picture);
  const edge = ([left = "", right = ""]: string, caption: string, ...captionStyles: Style[]): Row => {
    const rest = insideOf(scale).width - caption.length;
    return [
      span(left + box.across.repeat(rest >> 1), ...styles),
      span(caption, ...captionStyles),
      span(box.across.repeat(rest - (rest >> 1)) + right, ...styles),
    ];
  };
  // A closed board's cover hides the move that closed it, so the frame names that move.
  const isStruck = isWinning && glyphs.hasTints;
  const last = result && !isStruck ? board.cells.flat().find((cell) => cell.isLast) : undefined;
  const [open, close] = last?.brackets ?? "  ";
  const lastStyles: Style[] = last?.tint ? ["in-black", "on-last"] : [];
  const side = span(box.down, ...styles);
  return [
    next
      ? edge(box.top, ` ${next} next `, next, "bold", "inverse")
      : edge(box.top, isWinning && !glyphs.hasTints ? " * * * " : "", ...styles),
    ...inside(board, picture, scale, glyphs).map((row) => [side, ...row, side]),
    edge(box.bottom, last ? `${open}${formatMove(last.move)}${close}` : "", ...lastStyles),
  ];
}

function frameStyles({ result, next, isWinning, isPlayable }: SmallBoard, { isViewersTurn }: BoardPicture): Style[] {
  if (isPlayable) return isViewersTurn ? ["good", "bold"] : [];
  if (isWinning && result !== "drawn" && result) return [result, "bold"];
  return [next ?? "dim"];
}

function inside(board: SmallBoard, picture: BoardPicture, scale: Scale, glyphs: Glyphs): Row[] {
  const { cellWidth, rule } = scale;
  const { width } = insideOf(scale);
  const cover = coverOf(board, rule ? glyphs.large : glyphs, glyphs.shade);
  const rules = THREE.map(() => glyphs.across.repeat(cellWidth)).join(glyphs.cross);
  /** The part of a row that the cover hides, if there is a cover. */
  const covered = (y: number, x: number, length: number): Row | undefined => {
    const text = cover.rows[y];
    return text === undefined ? undefined : [span(padAround(text, width).slice(x, x + length), cover.style)];
  };
  return board.cells.flatMap((cells, row) => {
    const y = row * (1 + rule);
    const drawn = cells.flatMap((cell, col) => {
      const x = col * (cellWidth + rule);
      const spans = (cell.hasCursor ? undefined : covered(y, x, cellWidth)) ?? [smallCell(cell, cellWidth)];
      const before = rule && col > 0 ? (covered(y, x - 1, 1) ?? [span(glyphs.down, "dim")]) : [];
      return [...before, ...playable(spans, cell, picture)];
    });
    return rule && row > 0 ? [covered(y - 1, 0, width) ?? [span(rules, "dim")], drawn] : [drawn];
  });
}
