import type { Level } from "@tictactoe/shared/protocol";
import { type Board, type Move, opposite, type PlayerSymbol, type RulesEngine } from "@tictactoe/shared/rules";
import { isSolvable, solve } from "./solver.js";

/** The moves that a level likes equally well in a running game. The computer draws one of them. */
type Strategy = (board: Board, symbol: PlayerSymbol, engine: RulesEngine) => readonly Move[];

const CLASSIC_ORDER: readonly Move[] = [
  { row: 1, col: 1 },
  { row: 0, col: 0 },
  { row: 0, col: 2 },
  { row: 2, col: 0 },
  { row: 2, col: 2 },
  { row: 0, col: 1 },
  { row: 1, col: 0 },
  { row: 1, col: 2 },
  { row: 2, col: 1 },
];

const easy: Strategy = (board) => board.validMoves();

const classic: Strategy = (board) => {
  if (board.rows !== 3 || board.cols !== 3) throw new RangeError("The classic level plays on 3×3 only.");
  const move = CLASSIC_ORDER.find((cell) => board.isFree(cell));
  return move ? [move] : [];
};

/** Looks one move ahead, so a fork beats it. */
const medium: Strategy = (board, symbol, engine) => {
  const free = board.validMoves();
  const wins = free.filter((move) => engine.lineThrough(board, move, symbol));
  if (wins.length > 0) return wins;
  const blocks = free.filter((move) => engine.lineThrough(board, move, opposite(symbol)));
  return blocks.length > 0 ? blocks : free;
};

const hard: Strategy = (board, symbol) => {
  if (!isSolvable(board)) throw new RangeError("The hard level plays on 3×3 only.");
  return solve(board, symbol).best.map((prospect) => prospect.move);
};

/** How each level plays. */
export const STRATEGIES: Record<Level, Strategy> = { easy, classic, medium, hard };
