import type { Level } from "@tictactoe/shared/protocol";
import {
  type Board,
  type Move,
  opposite,
  type PlayerSymbol,
  type RulesEngine,
  type Variant,
} from "@tictactoe/shared/rules";
import { bestMove } from "./analysis.js";
import { Position } from "./search/position.js";
import { searchTimeLimit } from "./search/time-limit.js";
import { isSolvable, solve } from "./solver.js";
import { easyMoves, mediumMoves } from "./ultimate/levels.js";
import { decode, type MoveCode, Position as UltimatePosition } from "./ultimate/position.js";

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

/** Of the best move's priority, how much a move needs for `medium` to play it. */
const GOOD_ENOUGH = 0.85;

/** On a big board a random move would be silly, so there it keeps near the play. It sees no threat coming. */
const easy: Strategy = (board, symbol, engine) => {
  if (isSolvable(engine)) return board.validMoves();
  const isNear = ({ row, col }: Move): boolean =>
    [-1, 0, 1].some((down) => [-1, 0, 1].some((across) => board.cellAt(row + down, col + across)));
  const near = board.validMoves().filter(isNear);
  return urgentMoves(board, symbol, engine) ?? (near.length > 0 ? near : promisingMoves(board, symbol, engine));
};

const classic: Strategy = (board) => {
  if (board.rows !== 3 || board.cols !== 3) throw new RangeError("The classic level plays on 3×3 only.");
  const move = CLASSIC_ORDER.find((cell) => board.isFree(cell));
  return move ? [move] : [];
};

/** Looks one move ahead, so a fork beats it. */
const medium: Strategy = (board, symbol, engine) =>
  urgentMoves(board, symbol, engine) ??
  (isSolvable(engine) ? board.validMoves() : promisingMoves(board, symbol, engine));

const hard: Strategy = (board, symbol, engine) =>
  isSolvable(engine)
    ? solve(board, symbol).best.map((prospect) => prospect.move)
    : [bestMove(board, symbol, engine, searchTimeLimit(), true).move];

/** The moves that win at once, or else those that stop the other side from doing so. */
function urgentMoves(board: Board, symbol: PlayerSymbol, engine: RulesEngine): Move[] | undefined {
  const free = board.validMoves();
  for (const side of [symbol, opposite(symbol)]) {
    const moves = free.filter((move) => engine.lineThrough(board, move, side));
    if (moves.length > 0) return moves;
  }
  return undefined;
}

function promisingMoves(board: Board, symbol: PlayerSymbol, engine: RulesEngine): Move[] {
  const position = new Position(board, engine.rules.inARow, symbol);
  const free = position.cells.filter((cell) => cell.isFree);
  const enough = GOOD_ENOUGH * Math.max(...free.map((cell) => position.priority(cell)));
  return free.filter((cell) => position.priority(cell) >= enough).map((cell) => cell.move);
}

/** Whether a level takes long enough over a move that a server must not wait for it. */
export function needsSearch(level: Level, engine: RulesEngine): boolean {
  return level === "hard" && !isSolvable(engine);
}

const onBitboards =
  (moves: (position: UltimatePosition) => MoveCode[]): Strategy =>
  (board, symbol) =>
    moves(UltimatePosition.of(board, symbol)).map(decode);

const STRATEGIES: Record<Variant | "standard", Record<Level, Strategy>> = {
  standard: { easy, classic, medium, hard },
  // `classic` refuses any board but 3×3.
  ultimate: { easy: onBitboards(easyMoves), classic, medium: onBitboards(mediumMoves), hard },
};

/** How a level plays under some rules. */
export function strategyFor(level: Level, { rules }: RulesEngine): Strategy {
  return STRATEGIES[rules.variant ?? "standard"][level];
}
