// The questions that can be asked about a game. These run to the end in the caller's thread.
import type { Outcome, Verdict } from "@tictactoe/shared/protocol";
import { type Board, type Game, type PlayerSymbol, type RulesEngine, symbolAtPly } from "@tictactoe/shared/rules";
import { Position } from "./search/position.js";
import { Search, type SearchResult, type TimeLimit } from "./search/search.js";
import { isSolvable, solve } from "./solver.js";
import { Position as UltimatePosition } from "./ultimate/position.js";
import { TreeSearch } from "./ultimate/tree-search.js";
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
  if (engine.rules.variant === "ultimate") {
    return new TreeSearch(UltimatePosition.of(board, symbol)).run(() => timeLimit.isUp(), moveOnly);
  }
  if (!isSolvable(engine)) return new Search(new Position(board, engine.rules.inARow, symbol), timeLimit).run(moveOnly);
  const [best] = solve(board, symbol).best;
  if (!best) throw new RangeError("The board is full, so there is no move to make.");
  return { move: best.move, outcome: best.score === 0 ? "draw" : best.score > 0 ? "win" : "loss" };
}

/** A verdict on each move of a game, which may have been cut short. */
export function review(game: Game, msLeft: () => number): Verdict[] {
  const { engine, moves, board, winningLine } = game;
  let endsAt = 0;
  const isUp = (): boolean => performance.now() > endsAt;
  const timeLimit = { isUp, isUpForFours: isUp };
  const searchAt =
    isSolvable(engine) || engine.rules.variant ? searchesApart(game, timeLimit) : oneSearch(game, timeLimit);
  const examine = (ply: number): SearchResult => {
    endsAt = performance.now() + msLeft() * Math.max(SHARE, 1 / (ply + 1));
    return searchAt(ply);
  };

  const last: Outcome = winningLine ? "loss" : engine.hasValidMove(board) ? examine(moves.length).outcome : "draw";
  const results: SearchResult[] = [];
  for (let ply = moves.length - 1; ply >= 0; ply--) results[ply] = examine(ply);
  return judge(moves, results, last);
}

/** Searches the position after some of a game's moves. It is called from the last position backwards. */
type SearchAt = (ply: number) => SearchResult;

function searchesApart({ engine, moves }: Game, timeLimit: TimeLimit): SearchAt {
  return (ply) => {
    const board = moves
      .slice(0, ply)
      .reduce((each, move, i) => each.applyMove(move, symbolAtPly(i)), engine.emptyBoard);
    return bestMove(board, symbolAtPly(ply), engine, timeLimit);
  };
}

/** One search serves every position, so what it proves of later ones shortens the earlier. */
function oneSearch({ engine, moves, board }: Game, timeLimit: TimeLimit): SearchAt {
  const position = new Position(board, engine.rules.inARow, symbolAtPly(moves.length));
  const search = new Search(position, timeLimit);
  return (ply) => {
    const undone = moves[ply];
    const cell = undone && position.cellAt(undone.row, undone.col);
    if (cell) position.takeBack(cell);
    return search.run();
  };
}
