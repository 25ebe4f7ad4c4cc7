import { formatMove, symbolAtPly } from "@tictactoe/shared/rules";
import { betterThan, captionOf, commentOn, conclusionOf, mistakesIn } from "../../follow/past-games.js";
import { gameAt } from "../../follow/story.js";
import { progressOf } from "../../follow/wording.js";
import type { ReplayPage } from "../state.js";
import { boardBeside } from "./board.js";
import { type Content, innerWidth, isNarrow } from "./frame.js";
import { glyphsFor } from "./glyphs.js";
import { clickable, clip, type Display, fit, type Line, scrollTo, span, wrap } from "./layout.js";

/** A finished game at one of its moves, beside the list of them all. */
export function replayView(page: ReplayPage, display: Display): Content {
  const { review, shown } = page;
  const width = innerWidth(display);
  const better = betterThan(review, shown);
  const comment = shown === 0 ? conclusionOf(review) : commentOn(review, shown);
  const remark = better ? wrap(comment, width, "warn", "bold") : wrap(comment, width);
  return {
    corner: [span("replay", "bold")],
    message: [clip([span(captionOf(review, shown), "bold")], width), ...remark],
    keys: [
      [glyphsFor(display).leftRight, "step"],
      ...(mistakesIn(review).length > 0 ? [["m", "mistake"] as const] : []),
      ["p", isNarrow(display) ? "play on" : better ? "try this move again" : "play on from here"],
      ["esc", "back"],
      ["q", "quit"],
    ],
    isTall: review.game.rules.rows > 18,
    body: (_, height) =>
      boardBeside({ game: gameAt(review.game, shown), better }, display, height, (room) =>
        moveList(page, display, room, height),
      ),
  };
}

function moveList({ review, shown }: ReplayPage, display: Display, width: number, height: number): Line[] {
  const texts = review.game.moves.map(([row, col], ply) => {
    const { verdict, better } = review.verdicts[ply] ?? {};
    const mark = width > 22 ? (verdict === "missed_win" ? "missed win" : "blunder") : "??";
    return `${String(ply + 1).padStart(3)} ${symbolAtPly(ply)} ${formatMove({ row, col }).padEnd(4)}${better ? mark : ""}`;
  });
  const rows = ["    start", ...texts].map((text, row) => {
    const line =
      row === shown
        ? span(`${glyphsFor(display).pointer}${text}`.padEnd(width), "good", "bold", "inverse")
        : span(` ${text}`, ...(betterThan(review, row) ? ["warn" as const] : []));
    return clickable(fit([line], width), { row });
  });
  const all = [...rows, [span(`     ${progressOf(review.game)}`, "dim")]];
  const first = scrollTo(shown, all.length, height);
  return all.slice(first, first + height);
}
