import type { GameRecord } from "@tictactoe/shared/protocol";
import type { Client } from "../../../api/client.js";
import { isRefusal } from "../../../api/errors.js";
import type { Review } from "../../../game/review.js";
import { useLoaded } from "../../shell/requests.js";

/** A game's review, as far as it has come. */
export interface LoadingReview {
  /** Until `isReviewed`, it has no verdicts. It is missing while not even the game is known. */
  readonly review?: Review;
  readonly isReviewed: boolean;
  /** Whether the server has no such game. */
  readonly isMissing: boolean;
  readonly failure?: string;
  reload(): void;
}

let offered: GameRecord | undefined;

/** Hands over a game whose replay is about to open. The server sends a game only with its review, which takes time. */
export function offerRecord(game: GameRecord): void {
  offered = game;
}

/** Asks for a game's review. */
export function useReview(client: Client, id: string): LoadingReview {
  const load = (): Promise<Review | null> =>
    client.review(id).catch((error: unknown) => {
      if (isRefusal(error, "game_not_found") || isRefusal(error, "bad_request")) return null;
      throw error;
    });
  const { value, failure, reload } = useLoaded(load, [client, id]);
  const early: Review | undefined = offered?.id === id ? { type: "review", game: offered, verdicts: [] } : undefined;
  return { review: value ?? early, isReviewed: Boolean(value), isMissing: value === null, failure, reload };
}
