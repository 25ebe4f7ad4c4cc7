import { punishmentOf } from "../../game/judged-move.js";
import { judgedMove, movesToKeep, nextMistake, playOn, type Review, turningPoint } from "../../game/review.js";
import { replayLinkOf } from "../../terminal/share-links.js";
import { REVIEWING } from "../../text/review.js";
import type { PageMessage } from "../messages.js";
import { ARROWS, openHome, request, resume, showPage } from "../navigation.js";
import type { Next, State } from "../state.js";
import { showTournament } from "./tournament/current.js";
import type { GamesPage } from "./tournament/games.js";

/** Where a replay was opened from, which is where Escape returns to. */
export type Origin =
  | { readonly type: "home" }
  | { readonly type: "history"; readonly selected: number }
  | { readonly type: "tournament"; readonly games?: GamesPage }
  | { readonly type: "playing" | "watching"; readonly code: string };

/** A finished game, one move at a time. */
export interface ReplayPage {
  readonly type: "replay";
  readonly review: Review;
  /** How many moves are on the board. */
  readonly shown: number;
  /** How many moves of the last one's punishment follow them. While any do, the real game is set aside. */
  readonly punished?: number;
  readonly origin: Origin;
}

/** Asks the server to review a game. The answer opens the replay. */
export function requestReplay(state: State, gameId: string, origin: Origin): Next {
  return request({ ...state, notice: REVIEWING }, { type: "loadReview", gameId, origin });
}

/**
 * Opens a replay at the move, or the fault, that decided the game. Unlike other pages it does not leave the room that was
 * showing, because the opponent would then be told that the player had gone.
 */
export function openReplay(state: State, review: Review, origin: Origin): Next {
  const shown = review.game.fault ? review.game.moves.length : (turningPoint(review) ?? 0);
  const page: ReplayPage = { type: "replay", review, shown, origin };
  return showPage({ ...state, notice: undefined }, page, { type: "cancelPending" });
}

/** Steps through the moves, or starts a new game from the position shown. */
export function updateReplay(state: State, page: ReplayPage, message: PageMessage): Next {
  const { review, shown } = page;
  const { length } = review.game.moves;
  const show = (number: number): Next => showPage(state, { ...page, shown: Math.max(0, Math.min(length, number)) });
  if (page.punished) return message.type === "key" ? stepPunishment(state, page, message.key) : { state };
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
    case "w":
      return stepPunishment(state, page, "enter");
    case "m":
      return show(nextMistake(review, shown) ?? shown);
    case "p": {
      const options = playOn(review, movesToKeep(review, shown), state.connection.playerId);
      return request(state, { type: "create", options });
    }
    case "s": {
      const { pageUrl } = state.sharing;
      return { state: { ...state, notice: pageUrl && replayLinkOf(pageUrl, review.game.id) } };
    }
    case "escape":
      return returnTo(state, page.origin);
    default:
      return { state };
  }
}

/** Steps through the moves that punish the one shown. Stepping back from the first returns to the real game. */
function stepPunishment(state: State, page: ReplayPage, key: string): Next {
  const judged = judgedMove(page.review, page.shown);
  const length = judged ? punishmentOf(judged).length : 0;
  const arrow = ARROWS.get(key === "enter" || key === "w" ? "right" : key);
  const step = (page.punished ?? 0) + (arrow ? arrow.row + arrow.col : 0);
  const jumps: Record<string, number> = { escape: 0, home: 1, end: length };
  return showPage(state, { ...page, punished: Math.min(length, jumps[key] ?? step) });
}

function returnTo(state: State, origin: Origin): Next {
  switch (origin.type) {
    case "home":
      return openHome(state);
    case "history":
      return request(state, { type: "loadHistory", selected: origin.selected });
    case "tournament":
      return origin.games ? showPage(state, origin.games) : showTournament(state);
    case "playing":
      return resume(state, origin.code);
    case "watching":
      return request(state, { type: "watch", code: origin.code });
  }
}
