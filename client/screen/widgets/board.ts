import { type BoardPicture, cellsOf } from "./cells.js";
import { type DenseBoard, denseBoard } from "./dense-board.js";
import { innerWidth, isNarrow } from "./frame.js";
import { glyphsFor, type Symbols } from "./glyphs.js";
import { beside, centre, type Display, fit, type Row } from "./layout.js";
import { ruledBoard } from "./ruled-board.js";
import { ultimateBeside } from "./ultimate/board.js";

/** What a panel may want to know of the board beside it. */
export interface DrawnBoard {
  readonly height: number;
  /** The stones that stand for X and O, if their shapes are not the letters'. */
  readonly stones?: Symbols;
}

/** Draws what stands beside a board, to the width that it is given. */
export type Panel = (width: number, board: DrawnBoard) => Row[];

const PANEL_WIDTH = { least: 14, most: 24 };

/** A board at the largest scale that fits, beside a panel. */
export function boardBeside(picture: BoardPicture, display: Display, height: number, panel: Panel): Row[] {
  if (picture.game.boards) return ultimateBeside(picture, display, height, panel);
  const [width, glyphs] = [innerWidth(display), glyphsFor(display)];
  const panelWidth = Math.max(PANEL_WIDTH.least, Math.min(PANEL_WIDTH.most, Math.floor(width * 0.42)));
  const between = isNarrow(display) ? 2 : 4;
  const [cells, boardWidth] = [cellsOf(picture, glyphs), width - panelWidth - between];
  const ruled = ruledBoard(picture, cells, boardWidth, height, glyphs);
  const { rows, stones }: DenseBoard = ruled ? { rows: ruled } : denseBoard(picture, cells, boardWidth, height, glyphs);
  // The panel is padded to its width, so that the board stays put whatever the panel holds.
  const beyond = panel(panelWidth, { height: rows.length, stones }).map((row) => fit(row, panelWidth));
  return centre(beside(rows, beyond, between), width);
}
