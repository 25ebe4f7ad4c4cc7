// How a board of Ultimate shares the window with what is beside it and under it.
import type { Panel } from "../board.js";
import type { BoardPicture } from "../cells.js";
import { type Footer, innerWidth, isNarrow } from "../frame.js";
import { glyphsFor } from "../glyphs.js";
import { beside, centre, type Display, fit, type Row } from "../layout.js";
import { COMPACT_WIDTH, compactBoard } from "./compact.js";
import { framedBoard, framedSize, type Scale } from "./framed.js";
import { smallBoardsOf } from "./small-boards.js";

/** From the largest. */
const SCALES: readonly Scale[] = [
  { cellWidth: 5, rule: 1 },
  { cellWidth: 3, rule: 1 },
  { cellWidth: 3, rule: 0 },
];
const WIDEST_PANEL = 24;

/** The board at the largest scale that fits, beside a panel that is drawn to the width that is left. */
export function ultimateBeside(picture: BoardPicture, display: Display, height: number, panel: Panel): Row[] {
  const width = innerWidth(display);
  const glyphs = glyphsFor(display);
  const boards = smallBoardsOf(picture, glyphs);
  const [narrowestPanel, between] = isNarrow(display) ? [13, 2] : [20, 4];
  const scale = SCALES.find((each) => {
    const size = framedSize(each);
    return size.width + between + narrowestPanel <= width && size.height <= height;
  });
  const board = scale ? framedBoard(picture, boards, scale, glyphs) : compactBoard(picture, boards, height, glyphs);
  const spare = width - (scale ? framedSize(scale).width : COMPACT_WIDTH);
  const apart = Math.max(0, Math.min(between, spare - narrowestPanel));
  const panelWidth = Math.min(WIDEST_PANEL, spare - apart);
  const beyond = panel(panelWidth, { height: board.length }).map((row) => fit(row, panelWidth));
  return centre(beside(board, beyond, apart), width);
}

/** The rows under the board. A low window keeps few, so that all nine boards show. */
export function ultimateFooter(display: Display): Footer {
  return { messageRows: display.height >= 22 ? 4 : 2, keyRows: isNarrow(display) && display.height > 16 ? 2 : 1 };
}
