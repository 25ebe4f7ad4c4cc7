// What the pages for past games ask of the server, and where each answer leads.
import type { Move } from "@tictactoe/shared/rules";
import type { Client } from "../api/client.js";
import {
  type Attempt,
  type Practice,
  type PracticeStep,
  type Puzzle,
  stepPractice,
  tryMove,
} from "../game/practice.js";
import { GAMES_TO_LOAD, latestGames, type PastGames } from "../game/record.js";
import type { Review } from "../game/review.js";
import { openPage } from "./navigation.js";
import { receiveAttempt, receivePracticeStep } from "./pages/practice.js";
import { type Origin, openReplay } from "./pages/replay.js";
import type { Next, State } from "./state.js";

/** A request about the player's past games. */
export type CoachRequest =
  | { type: "loadHistory"; selected: number }
  | { type: "loadReview"; gameId: string; origin: Origin }
  | { type: "stepPractice"; practice: Practice }
  | { type: "tryMove"; puzzle: Puzzle; move: Move };

/** The answer to one. */
export type CoachAnswer =
  | { type: "history"; history: PastGames; selected: number }
  | { type: "review"; review: Review; origin: Origin }
  | { type: "practiceStep"; step: PracticeStep }
  | { type: "attempt"; attempt: Attempt };

/** Sends a request, and returns its answer. */
export async function askCoach(client: Client, request: CoachRequest): Promise<CoachAnswer> {
  switch (request.type) {
    case "loadHistory":
      return { type: "history", history: await latestGames(client, GAMES_TO_LOAD), selected: request.selected };
    case "loadReview":
      return { type: "review", review: await client.review(request.gameId), origin: request.origin };
    case "stepPractice":
      return { type: "practiceStep", step: await stepPractice(client, request.practice) };
    case "tryMove":
      return { type: "attempt", attempt: await tryMove(client, request.puzzle, request.move) };
  }
}

/** Opens the page that an answer is for. */
export function receiveCoachAnswer(state: State, answer: CoachAnswer): Next {
  switch (answer.type) {
    case "history":
      return openPage(state, { type: "history", history: answer.history, selected: answer.selected });
    case "review":
      return openReplay(state, answer.review, answer.origin);
    case "practiceStep":
      return receivePracticeStep(state, answer.step);
    case "attempt":
      return receiveAttempt(state, answer.attempt);
  }
}
