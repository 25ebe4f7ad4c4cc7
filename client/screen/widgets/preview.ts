import type { GameSnapshot } from "@tictactoe/shared/protocol";
import type { Rules } from "@tictactoe/shared/rules";
import { cellsOf } from "./cells.js";
import { denseBoard } from "./dense-board.js";
import { glyphsFor } from "./glyphs.js";
import type { Display, Row } from "./layout.js";

/** A small picture of a game, to stand beside a list. It takes at most `width` columns and `height` rows. */
export function boardPreview(game: GameSnapshot, rules: Rules, display: Display, width: number, height: number): Row[] {
  const [picture, glyphs] = [{ game, variant: rules.variant }, glyphsFor(display)];
  return denseBoard(picture, cellsOf(picture, glyphs), width, height, glyphs);
}
