// Finds the best move on any board, by whichever search suits it. It runs to the end in the caller's thread.

import type { Outcome } from "@tictactoe/shared/protocol";
import type { Board, Move, PlayerSymbol, RulesEngine } from "@tictactoe/shared/rules";
import { POINTS_PER_LOGIT } from "./five/evaluation.js";
import { Position as FivePosition } from "./five/position.js";
import { Search as FiveSearch } from "./five/search.js";
import { isSolvable, solve } from "./solver.js";
import { Position as UltimatePosition } from "./ultimate/position.js";
import { TreeSearch } from "./ultimate/tree-search.js";

/** When a search stops. With no `isUp`, it gives the same result on any machine and under any load. */
export interface Limit {
  /** The least that it does: positions on a standard board, and playouts in Ultimate. */
  readonly work: number;
  /** If this is given, the search goes on past `work` until this is true. */
  readonly isUp?: () => boolean;
  /** From 0 up to 1. It chooses the playouts in Ultimate, which are otherwise the same each time. */
  readonly seed?: number;
}

/** What a search found, for the side to move. */
export interface SearchResult {
  readonly move: Move;
  /** What best play is proved to lead to. */
  readonly outcome: Outcome;
  /** The expected score, from 0 to 1. It is an estimate unless the outcome is known. */
  readonly chance: number;
}

/** A search's table has a few entries for each position that it visits, up to 4 MiB, which level 9 reaches. */
const MOST_TABLE_BITS = 18;

/** The best move for a symbol in a running game. With `moveOnly`, a forced move is not thought about. */
export function bestMove(
  board: Board,
  symbol: PlayerSymbol,
  engine: RulesEngine,
  { work, isUp, seed }: Limit,
  moveOnly = false,
): SearchResult {
  if (isSolvable(engine)) {
    const [best] = solve(board, symbol, engine).best;
    if (!best) throw new RangeError("The board is full, so there is no move to make.");
    return resultOf(best.move, best.score === 0 ? "draw" : best.score > 0 ? "win" : "loss");
  }
  if (engine.variant.hasSmallBoards) {
    const search = new TreeSearch(UltimatePosition.of(board, symbol, engine.rules.tiebreak), seed);
    const { move, outcome, chance } = search.run(work, isUp, moveOnly);
    return resultOf(move, outcome, chance);
  }
  const position = FivePosition.of(board, engine.rules.inARow, symbol);
  const tableBits = isUp ? MOST_TABLE_BITS : Math.min(MOST_TABLE_BITS, 34 - Math.clz32(work));
  const { cell, score, outcome } = new FiveSearch(position, tableBits).run({ nodes: work, isUp }, moveOnly);
  return resultOf(position.moveAt(cell), outcome, 1 / (1 + Math.exp(-score / POINTS_PER_LOGIT)));
}

function resultOf(move: Move, outcome: Outcome, estimate = 0.5): SearchResult {
  return { move, outcome, chance: { win: 1, draw: 0.5, loss: 0, unknown: estimate }[outcome] };
}

/** The longest search. It leaves room, within a second, for starting a worker and saving the move. */
const THINK_MS = 800;
/** What a search gets however busy the pool is. */
const LEAST_MS = 20;

/**
 * The time left to a search that starts now, and was asked for at `askedAt`. It is due one part in `partsOfThread` of a
 * thread. That is read as it goes, so one that began alone gets less time when others queue.
 */
export function searchTime(askedAt = Date.now(), partsOfThread = (): number => 1): () => number {
  const startedAt = Date.now();
  const endsAt = (): number => Math.min(askedAt + THINK_MS, startedAt + THINK_MS / Math.max(1, partsOfThread()));
  return () => Math.max(endsAt(), startedAt + LEAST_MS) - Date.now();
}
