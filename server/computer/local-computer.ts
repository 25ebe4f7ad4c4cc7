// The computer for a command that runs no server, such as `match`.
import { availableParallelism } from "node:os";
import type { Analysis } from "@tictactoe/shared/protocol";
import { type Game, type GameState, type Pair, type RulesEngine, toPair } from "@tictactoe/shared/rules";
import { forEnding } from "./analysis.js";
import { openings } from "./openings.js";
import { type Owner, SearchPool } from "./search-pool.js";

const OWNER: Owner = { address: undefined, playerId: "" };

/** Openings and reviews. A review searches in a worker thread. */
export interface LocalComputer {
  /** Short, even openings, all different. The same seed gives the same ones. They end on a small board. */
  openings(engine: RulesEngine, seed: number): Iterable<Pair[]>;
  /** A verdict on each move. */
  review(game: Game, state: GameState): Promise<Analysis>;
  /** Ends the threads. The searches in progress reject. */
  close(): Promise<void>;
}

/** A computer that starts no thread until its first search. */
export function localComputer(): LocalComputer {
  let crash: unknown;
  const pool = new SearchPool({ searchThreads: availableParallelism(), maxSearches: Infinity }, (error) => {
    crash = error;
  });
  // For a worker that died, the pool says only that it is busy.
  const withCause = (refusal: unknown): never => {
    throw crash ?? refusal;
  };
  return {
    openings,
    review: async ({ engine, moves }, state) =>
      forEnding(await pool.run("review", engine, moves.map(toPair), OWNER).catch(withCause), state),
    close: () => pool.close(),
  };
}
