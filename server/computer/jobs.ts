// What the pool's workers do. A job is plain data, since it crosses between threads.
import type { Verdict } from "@tictactoe/shared/protocol";
import { Game, type Move, type Rules, RulesEngine, symbolAtPly } from "@tictactoe/shared/rules";
import { bestMove, review as reviewGame } from "./analysis.js";
import type { SearchResult } from "./search/search.js";
import { searchTimeLimit } from "./search/time-limit.js";

/** A game to think about. */
export interface Job {
  readonly rules: Rules;
  readonly moves: readonly Move[];
  readonly askedAt: number;
  readonly threads: number;
  /** Shared with the pool, which keeps in it the number of jobs running or waiting. */
  readonly load: Int32Array;
}

/** The computer's move. */
export function reply(job: Job): SearchResult {
  return think(job, true);
}

/** The best move, and its outcome if that can be proved. */
export function hint(job: Job): SearchResult {
  return think(job, false);
}

/** A verdict on each move. */
export function review(job: Job): Verdict[] {
  return reviewGame(gameOf(job), timeLimitFor(job).msLeft);
}

function think(job: Job, moveOnly: boolean): SearchResult {
  const { board, engine, moves } = gameOf(job);
  return bestMove(board, symbolAtPly(moves.length), engine, timeLimitFor(job), moveOnly);
}

function gameOf({ rules, moves }: Job): Game {
  return Game.start(undefined, undefined, new RulesEngine(rules)).playAll(moves);
}

function timeLimitFor({ askedAt, threads, load }: Job): ReturnType<typeof searchTimeLimit> {
  return searchTimeLimit(askedAt, () => Atomics.load(load, 0) / threads);
}
