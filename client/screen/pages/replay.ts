import { formatMove, symbolAtPly } from "@tictactoe/shared/rules";
import {
  betterThan,
  mistakesIn,
  movesToKeep,
  nextMistake,
  playOn,
  type Review,
  turningPoint,
} from "../../game/review.js";
import { gameAt } from "../../game/steps.js";
import { captionOf, commentOn, conclusionOf } from "../../text/review.js";
import { progressOf } from "../../text/room.js";
import type { PageMessage } from "../messages.js";
import { ARROWS, openHome, request, resume, showPage } from "../navigation.js";
import type { Next, State } from "../state.js";
import { boardBeside } from "../widgets/board.js";
import { type Content, innerWidth, isNarrow } from "../widgets/frame.js";
import { glyphsFor } from "../widgets/glyphs.js";
import { clickable, clip, type Display, fit, type Row, scrollTo, span, wrap } from "../widgets/layout.js";
import { ultimateFooter } from "../widgets/ultimate/board.js";

/** Where a replay was opened from, which is where Escape returns to. */
export type Origin =
  | { readonly type: "home" }
  | { readonly type: "history"; readonly selected: number }
  | { readonly type: "playing" | "watching"; readonly code: string };

/** A finished game, one move at a time. */
export interface ReplayPage {
  readonly type: "replay";
  readonly review: Review;
  /** How many moves are on the board. */
  readonly shown: number;
  readonly origin: Origin;
}

/** Asks the server to review a game. The answer opens the replay. */
export function requestReplay(state: State, gameId: string, origin: Origin): Next {
  return request({ ...state, notice: "Going over the game..." }, { type: "loadReview", gameId, origin });
}

/**
 * Opens a replay at the move that decided the game. Unlike other pages it does not leave the room that was showing,
 * because the opponent would then be told that the player had gone.
 */
export function openReplay(state: State, review: Review, origin: Origin): Next {
  const page: ReplayPage = { type: "replay", review, shown: turningPoint(review) ?? 0, origin };
  return showPage({ ...state, notice: undefined }, page, { type: "cancelPending" });
}

/** Steps through the moves, or starts a new game from the position shown. */
export function updateReplay(state: State, page: ReplayPage, message: PageMessage): Next {
  const { review, shown } = page;
  const { length } = review.game.moves;
  const show = (number: number): Next => showPage(state, { ...page, shown: Math.max(0, Math.min(length, number)) });
  if (message.type === "item") return show(message.index);
  if (message.type !== "key") return { state };
  const arrow = ARROWS.get(message.key);
  if (arrow) return show(shown + arrow.row + arrow.col);
  switch (message.key) {
    case "enter":
      return show(shown + 1);
    case "home":
      return show(0);
    case "end":
      return show(length);
    case "m":
      return show(nextMistake(review, shown) ?? shown);
    case "p": {
      const options = playOn(review, movesToKeep(review, shown), state.connection.playerId);
      return request(state, { type: "create", options });
    }
    case "escape":
      return returnTo(state, page.origin);
    default:
      return { state };
  }
}

function returnTo(state: State, origin: Origin): Next {
  switch (origin.type) {
    case "home":
      return openHome(state);
    case "history":
      return request(state, { type: "loadHistory", selected: origin.selected });
    case "playing":
      return resume(state, origin.code);
    case "watching":
      return request(state, { type: "watch", code: origin.code });
  }
}

/** A finished game at one of its moves, beside the list of them all. */
export function viewReplay({ display }: State, page: ReplayPage): Content {
  const { review, shown } = page;
  const width = innerWidth(display);
  const { rows, variant } = review.game.rules;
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
    isTall: rows > 18 || variant === "ultimate",
    footer: variant === "ultimate" ? ultimateFooter(display) : undefined,
    body: (_, height) =>
      boardBeside({ game: gameAt(review.game, shown), variant, better }, display, height, (listWidth) =>
        moveList(page, display, listWidth, height),
      ),
  };
}

function moveList({ review, shown }: ReplayPage, display: Display, width: number, height: number): Row[] {
  const texts = review.game.moves.map(([row, col], ply) => {
    const { verdict, better } = review.verdicts[ply] ?? {};
    const mark = width > 22 ? (verdict === "missed_win" ? "missed win" : "blunder") : "??";
    return `${String(ply + 1).padStart(3)} ${symbolAtPly(ply)} ${formatMove({ row, col }).padEnd(4)}${better ? mark : ""}`;
  });
  const rows = ["    start", ...texts].map((text, number) => {
    const label =
      number === shown
        ? span(`${glyphsFor(display).pointer}${text}`.padEnd(width), "good", "bold", "inverse")
        : span(` ${text}`, ...(betterThan(review, number) ? ["warn" as const] : []));
    return clickable(fit([label], width), { type: "item", index: number });
  });
  const all = [...rows, [span(`     ${progressOf(review.game)}`, "dim")]];
  const first = scrollTo(shown, all.length, height);
  return all.slice(first, first + height);
}
