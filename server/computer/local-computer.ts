// The computer for a command that runs no server, such as `match`.
import { availableParallelism } from "node:os";
import type { Level, Verdict } from "@tictactoe/shared/protocol";
import { type Game, type Move, type Pair, type RulesEngine, toPair } from "@tictactoe/shared/rules";
import { ComputerPlayer } from "./computer-player.js";
import { openings } from "./openings.js";
import { type Owner, SearchPool } from "./search-pool.js";
import { needsSearch } from "./strategies.js";

const OWNER: Owner = { address: undefined, playerId: "" };

/** Moves, openings and reviews. Searches run in worker threads, one for each core; any more share their time. */
export interface LocalComputer {
  /** A move for the side to move in a running game. */
  move(game: Game, level: Level): Promise<Move>;
  /** Short, even openings, all different. The same seed gives the same ones. They end on a small board. */
  openings(engine: RulesEngine, seed: number): Iterable<Pair[]>;
  /** A verdict on each move. */
  review(game: Game): Promise<Verdict[]>;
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
    async move(game, level) {
      const { engine, moves, turn } = game;
      if (!turn || !needsSearch(level, engine)) return new ComputerPlayer(turn ?? "X", level).generateMove(game);
      return pool.run("reply", engine, moves.map(toPair), OWNER, level).catch(withCause);
    },
    openings,
    review: async ({ engine, moves }) =>
      (await pool.run("review", engine, moves.map(toPair), OWNER).catch(withCause)).verdicts,
    close: () => pool.close(),
  };
}
