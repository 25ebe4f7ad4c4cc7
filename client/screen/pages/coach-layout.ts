// What the replay and practice pages have in common: a board over a few sentences.
import { type PlayerSymbol, type Rules, variantOf } from "@tictactoe/shared/rules";
import type { DrawnBoard } from "../widgets/board.js";
import { type Content, isNarrow } from "../widgets/frame.js";
import { type Display, type Span, span } from "../widgets/layout.js";

/** Keeps rows for the coach's sentences, so that the board stays still. A tall board keeps fewer, to show whole. */
export function coachLayout(rules: Rules, display: Display): Pick<Content, "isTall" | "footer"> {
  const { hasSmallBoards } = variantOf(rules);
  const isTall = rules.rows > 18 || hasSmallBoards;
  const isTight = display.height < (hasSmallBoards ? 22 : isTall ? 25 : 0);
  const wanted = isNarrow(display) ? 5 : 3;
  return { isTall, footer: { messageRows: isTight ? 2 : wanted, keyRows: isNarrow(display) ? 2 : 1 } };
}

/** A symbol, with the stone that stands for it if the board has stones. */
export function symbolOn({ stones }: DrawnBoard, symbol: PlayerSymbol): Span {
  return span(stones ? `${symbol} ${stones[symbol][0]}` : symbol, symbol, "bold");
}
