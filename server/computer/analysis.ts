// The questions that can be asked about a game. These run to the end in the caller's thread.
import type { Outcome, Verdict } from "@tictactoe/shared/protocol";
import { type Board, type Game, type PlayerSymbol, type RulesEngine, symbolAtPly } from "@tictactoe/shared/rules";
import { Position } from "./search/position.js";
import { Search, type SearchResult, type TimeLimit } from "./search/search.js";
import { isSolvable, solve } from "./solver.js";
import { judge } from "./verdicts.js";

/** A review gives each position this share of the time left, from the last backwards: games are decided late. */
const SHARE = 1 / 6;

/** The best move for a symbol in a running game. With `moveOnly`, the outcome may go unproved. */
export function bestMove(
  board: Board,
  symbol: PlayerSymbol,
  engine: RulesEngine,
  timeLimit: TimeLimit,
  moveOnly = false,
): SearchResult {
  if (!isSolvable(engine)) return new Search(new Position(board, engine.rules.inARow, symbol), timeLimit).run(moveOnly);
  const [best] = solve(board, symbol).best;
  if (!best) throw new RangeError("The board is full, so there is no move to make.");
  return { move: best.move, outcome: best.score === 0 ? "draw" : best.score > 0 ? "win" : "loss" };
}

/** A verdict on each move of a game, which may have been cut short. */
export function review({ engine, moves, board, winningLine }: Game, msLeft: () => number): Verdict[] {
  let endsAt = 0;
  const isUp = (): boolean => performance.now() > endsAt;
  const timeLimit = { isUp, isUpForFours: isUp };
  const turn = symbolAtPly(moves.length);
  // One search serves every position, so what it proves of later ones shortens the earlier.
  const position = new Position(board, engine.rules.inARow, turn);
  const search = new Search(position, timeLimit);
  const examine = (ply: number): SearchResult => {
    endsAt = performance.now() + msLeft() * Math.max(SHARE, 1 / (ply + 1));
    if (!isSolvable(engine)) return search.run();
    const earlier = moves
      .slice(0, ply)
      .reduce((each, move, i) => each.applyMove(move, symbolAtPly(i)), engine.emptyBoard);
    return bestMove(earlier, symbolAtPly(ply), engine, timeLimit);
  };

  const last: Outcome = winningLine ? "loss" : board.isFull() ? "draw" : examine(moves.length).outcome;
  const results: SearchResult[] = [];
  for (const [ply, { row, col }] of [...moves.entries()].reverse()) {
    const cell = position.cellAt(row, col);
    if (cell) position.takeBack(cell);
    results[ply] = examine(ply);
  }
  return judge(moves, results, last);
}
