// Key handling for finished games: the list of them, and a replay.
import { movesToKeep, nextMistake, playOn } from "../follow/past-games.js";
import { type Gesture, type HistoryPage, type Outcome, type ReplayPage, STEPS, type State } from "./state.js";

/** What a gesture does in the list of past games. */
export function onHistory(state: State, page: HistoryPage, gesture: Gesture): Outcome {
  if (gesture === "escape") return { state, action: { type: "home" } };
  const isClick = typeof gesture !== "string" && "row" in gesture;
  const selected = isClick ? gesture.row : page.selected + (STEPS.get(gesture)?.row ?? 0);
  const game = page.history.games[selected];
  if (!game) return { state };
  if (!isClick && gesture !== "enter") return { state: { ...state, page: { ...page, selected } } };
  return { state, action: { type: "replay", gameId: game.id, back: { type: "history", selected } } };
}

/** What a gesture does in a replay. */
export function onReplay(state: State, page: ReplayPage, gesture: Gesture): Outcome {
  const { review, shown } = page;
  const { length } = review.game.moves;
  const show = (number: number): Outcome => ({
    state: { ...state, page: { ...page, shown: Math.max(0, Math.min(length, number)) } },
  });
  if (typeof gesture !== "string") return "row" in gesture ? show(gesture.row) : { state };
  const step = STEPS.get(gesture === "enter" ? "right" : gesture);
  if (step) return show(shown + step.row + step.col);
  switch (gesture) {
    case "home":
      return show(0);
    case "end":
      return show(length);
    case "m":
      return show(nextMistake(review, shown) ?? shown);
    case "p":
      return { state, action: { type: "create", options: playOn(review, movesToKeep(review, shown), state.playerId) } };
    default:
      return { state, action: gesture === "escape" ? page.back : undefined };
  }
}
