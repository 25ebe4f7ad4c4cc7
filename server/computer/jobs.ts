// What the pool's workers do. A job is plain data, since it crosses between threads.
import type { Analysis, Level, Verdict } from "@tictactoe/shared/protocol";
import {
  type Game,
  type Move,
  type Pair,
  type Rules,
  RulesEngine,
  replay,
  symbolAtPly,
  toMove,
} from "@tictactoe/shared/rules";
import { judge as judgeMove, review as reviewGame } from "./analysis.js";
import { levelMove } from "./computer-player.js";
import { bestMove, type SearchResult, searchTime } from "./search.js";

/** A game to think about. */
export interface Job {
  readonly rules: Rules;
  readonly moves: readonly Pair[];
  /** The level of a `reply`. */
  readonly level?: Level;
  readonly askedAt: number;
  readonly threads: number;
  /** The job is due one part in this many of the pool. The pool updates it as other jobs come and go. */
  readonly parts: Int32Array;
}

/** The computer's move. */
export function reply(job: Job): Move {
  return levelMove(gameOf(job), job.level ?? "hard", timeFor(job));
}

/** The best move, and its outcome if that can be proved. */
export function hint(job: Job): SearchResult {
  const { board, engine, moves } = gameOf(job);
  const msLeft = timeFor(job);
  return bestMove(board, symbolAtPly(moves.length), engine, { work: 0, isUp: () => msLeft() <= 0 });
}

/** A verdict on each move, and the turning point. */
export function review(job: Job): Analysis {
  return reviewGame(gameOf(job));
}

/** A verdict on the last move alone. */
export function judge(job: Job): Verdict {
  const last = job.moves.at(-1);
  if (!last) throw new RangeError("There is no move to judge.");
  return judgeMove(gameOf(job, job.moves.slice(0, -1)), toMove(last));
}

function gameOf(job: Job, moves: readonly Pair[] = job.moves): Game {
  return replay(new RulesEngine(job.rules), moves);
}

function timeFor({ askedAt, threads, parts }: Job): () => number {
  return searchTime(askedAt, () => Atomics.load(parts, 0) / threads);
}
