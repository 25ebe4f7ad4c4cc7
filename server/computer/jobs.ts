// What the pool's workers do. A job is plain data, since it crosses between threads.
import type { Verdict } from "@tictactoe/shared/protocol";
import { type Game, type Pair, type Rules, RulesEngine, replay, symbolAtPly, toMove } from "@tictactoe/shared/rules";
import { bestMove, judge as judgeMove, review as reviewGame } from "./analysis.js";
import type { SearchResult } from "./search/search.js";
import { searchTimeLimit } from "./search/time-limit.js";

/** A game to think about. */
export interface Job {
  readonly rules: Rules;
  readonly moves: readonly Pair[];
  readonly askedAt: number;
  readonly threads: number;
  /** The job is due one part in this many of the pool. The pool updates it as other jobs come and go. */
  readonly parts: Int32Array;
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

/** A verdict on the last move alone. */
export function judge(job: Job): Verdict {
  const last = job.moves.at(-1);
  if (!last) throw new RangeError("There is no move to judge.");
  return judgeMove(gameOf(job, job.moves.slice(0, -1)), toMove(last), timeLimitFor(job).msLeft);
}

function think(job: Job, moveOnly: boolean): SearchResult {
  const { board, engine, moves } = gameOf(job);
  return bestMove(board, symbolAtPly(moves.length), engine, timeLimitFor(job), moveOnly);
}

function gameOf(job: Job, moves: readonly Pair[] = job.moves): Game {
  return replay(new RulesEngine(job.rules), moves);
}

function timeLimitFor({ askedAt, threads, parts }: Job): ReturnType<typeof searchTimeLimit> {
  return searchTimeLimit(askedAt, () => Atomics.load(parts, 0) / threads);
}
