// What the pages for past games ask of the server, and where each answer leads.
import { MAX_PAGE_SIZE, type ServerMessage } from "@tictactoe/shared/protocol";
import type { Client } from "../api/client.js";
import type { Review } from "../game/review.js";
import { openPage } from "./navigation.js";
import { type Origin, openReplay } from "./pages/replay.js";
import type { Next, State } from "./state.js";

/** A request about the player's past games. */
export type CoachRequest =
  { type: "loadHistory"; selected: number } | { type: "loadReview"; gameId: string; origin: Origin };

/** The answer to one. */
export type CoachAnswer =
  | { type: "history"; history: ServerMessage<"games">; selected: number }
  | { type: "review"; review: Review; origin: Origin };

/** Sends a request, and returns its answer. */
export async function askCoach(client: Client, request: CoachRequest): Promise<CoachAnswer> {
  switch (request.type) {
    case "loadHistory":
      return { type: "history", history: await client.history({ limit: MAX_PAGE_SIZE }), selected: request.selected };
    case "loadReview":
      return { type: "review", review: await client.review(request.gameId), origin: request.origin };
  }
}

/** Opens the page that an answer is for. */
export function receiveCoachAnswer(state: State, answer: CoachAnswer): Next {
  switch (answer.type) {
    case "history":
      return openPage(state, { type: "history", history: answer.history, selected: answer.selected });
    case "review":
      return openReplay(state, answer.review, answer.origin);
  }
}
