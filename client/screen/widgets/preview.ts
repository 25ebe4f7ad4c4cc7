import type { GameSnapshot } from "@tictactoe/shared/protocol";
import { type Rules, variantOf } from "@tictactoe/shared/rules";
import { type BoardPicture, type Cell, cellsOf } from "./cells.js";
import { denseBoard, denseRow } from "./dense-board.js";
import { type Glyphs, glyphsFor } from "./glyphs.js";
import { type Display, type Row, span, type Tint, widthOf } from "./layout.js";
import { ruledBoard } from "./ruled-board.js";
import { compactBoard, GRID_HEIGHT } from "./ultimate/compact.js";
import { smallBoardsOf } from "./ultimate/small-boards.js";

/**
 * A small picture of a whole board, to stand beside a list. It takes at most `width` columns and `height` rows,
 * and is empty if the board cannot be shown in so few.
 */
export function boardPreview(game: GameSnapshot, rules: Rules, display: Display, width: number, height: number): Row[] {
  const [picture, glyphs] = [{ game }, glyphsFor(display)];
  const pictures = variantOf(rules).hasSmallBoards
    ? ultimatePictures(picture, glyphs)
    : standardPictures(picture, width, height, glyphs);
  const fits = (rows: Row[]): boolean => rows.length <= height && rows.every((row) => widthOf(row) <= width);
  return pictures.find((rows) => rows.length > 0 && fits(rows)) ?? [];
}

/** From the best to the smallest. */
function standardPictures(picture: BoardPicture, width: number, height: number, glyphs: Glyphs): Row[][] {
  const cells = cellsOf(picture, glyphs);
  const bare = cells.map((row) => denseRow(picture, row, glyphs));
  // Given just the room for its smallest scale, a dense board does not scroll.
  const labelled = denseBoard(picture, cells, widthOf(bare[0] ?? []) + 4, cells.length + 1, glyphs).rows;
  return [
    ruledBoard(picture, cells, width, height, glyphs) ?? [],
    labelled,
    bare,
    bare.map((row) => row.slice(1, -1)),
    halfBlocks(
      cells.map((row) => row.map(tintOf)),
      glyphs,
    ),
  ];
}

function ultimatePictures(picture: BoardPicture, glyphs: Glyphs): Row[][] {
  const boards = smallBoardsOf(picture, glyphs);
  const rule = Array<Tint>(GRID_HEIGHT).fill("crosshair");
  const tints = boards.flatMap((band) => [
    rule,
    ...[0, 1, 2].map((y) =>
      band
        .flatMap(({ cells, result }): Tint[] => [
          "crosshair",
          ...(cells[y] ?? []).map((cell) => (result === "drawn" ? "faint" : (result ?? tintOf(cell)))),
        ])
        .slice(1),
    ),
  ]);
  const compact = [GRID_HEIGHT + 1, GRID_HEIGHT].map((height) => compactBoard(picture, boards, height, glyphs));
  return [...compact, halfBlocks(tints.slice(1), glyphs)];
}

function tintOf({ symbol, isDimmed }: Cell): Tint {
  return symbol ? (isDimmed ? "faint" : symbol) : "board";
}

/** Two cells to a character, one above the other. Only colour tells them apart, so it needs tints. */
function halfBlocks(tints: Tint[][], { hasTints }: Glyphs): Row[] {
  if (!hasTints) return [];
  return Array.from({ length: Math.ceil(tints.length / 2) }, (_, y) =>
    (tints[2 * y] ?? []).map((top, x) => {
      const bottom = tints[2 * y + 1]?.[x];
      return bottom ? span("▀", `in-${top}`, `on-${bottom}`) : span("▀", `in-${top}`);
    }),
  );
}
