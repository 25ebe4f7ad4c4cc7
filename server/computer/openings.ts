// Short openings that are about even, for games that are played in pairs. No search is run, so they suit the event loop.
import { hash } from "node:crypto";
import {
  Board,
  cellIn,
  DIRECTIONS,
  isSameCell,
  type Move,
  type Pair,
  placeOf,
  type Rules,
  type RulesEngine,
  smallBoardOf,
  symbolAtPly,
  toPair,
} from "@tictactoe/shared/rules";
import type { Random } from "./computer-player.js";
import { isSolvable, solve } from "./solver.js";

/** Each opening is the most even of this many. Some boards have no even position, so no bound would do for all. */
const CANDIDATES = 8;
/** The openings have run out when this many draws give no new one. */
const MOST_DRAWS = 200;
const MOST_PLIES = 4;
/** On a standard board, they lie in the middle square of this side. */
const MIDDLE = 7;
/** What having the move is worth, in symbols on the board. */
const WORTH_OF_MOVE = 0.6;

/** Openings that each lead to a different position. The same seed gives the same ones. They end on a small board. */
export function* openings(engine: RulesEngine, seed: number | string): Generator<Pair[]> {
  const random = seeded(seed);
  const used = new Set<string>();
  for (;;) {
    const candidates: { moves: Move[]; imbalance: number }[] = [];
    for (let draws = 0; draws < MOST_DRAWS && candidates.length < CANDIDATES; draws++) {
      const moves = drawMoves(engine, random);
      const imbalance = used.has(positionKey(moves)) ? Infinity : imbalanceOf(engine, moves);
      if (imbalance < Infinity) candidates.push({ moves, imbalance });
    }
    const [best] = candidates.sort((a, b) => a.imbalance - b.imbalance);
    if (!best) return;
    used.add(positionKey(best.moves));
    yield best.moves.map(toPair);
  }
}

/** A few legal moves, at random. They are too few to make a line, or to close a small board. */
function drawMoves({ rules, variant }: RulesEngine, random: Random): Move[] {
  const within = (side: number, span: number): number => Math.floor((side - span) / 2) + Math.floor(random() * span);
  const inMiddle = (side: number): number => within(side, Math.min(side, MIDDLE));
  const anyPlace = (): Move => ({ row: within(3, 3), col: within(3, 3) });
  const plies = variant.hasSmallBoards ? MOST_PLIES : Math.min(rules.inARow, MOST_PLIES) - Math.round(random());
  const moves: Move[] = [];
  while (moves.length < plies) {
    const last = moves.at(-1);
    const move = variant.hasSmallBoards
      ? cellIn(last ? placeOf(last) : anyPlace(), anyPlace())
      : { row: inMiddle(rules.rows), col: inMiddle(rules.cols) };
    if (!moves.some((played) => isSameCell(played, move))) moves.push(move);
  }
  return moves;
}

/** How far a position is from even. It is infinite if one side is known to win. */
function imbalanceOf(engine: RulesEngine, moves: readonly Move[]): number {
  if (engine.variant.hasSmallBoards) return ultimateImbalance(moves);
  if (!isSolvable(engine)) return standardImbalance(engine.rules, moves);
  const board = moves.reduce((each, move, ply) => each.applyMove(move, symbolAtPly(ply)), new Board());
  return solve(board, symbolAtPly(moves.length), engine).best[0]?.score === 0 ? 0 : Infinity;
}

/** Weighs the lines that each side could still complete. The side to move should be a little behind. */
function standardImbalance({ rows, cols, inARow }: Rules, moves: readonly Move[]): number {
  const isOnBoard = (row: number, col: number): boolean => row >= 0 && row < rows && col >= 0 && col < cols;
  let [lead, total] = [0, 0];
  for (const [ply, { row, col }] of moves.entries()) {
    for (const step of DIRECTIONS) {
      for (let first = 1 - inARow; first <= 0; first++) {
        const last = first + inARow - 1;
        if (!isOnBoard(row + first * step.row, col + first * step.col)) continue;
        if (!isOnBoard(row + last * step.row, col + last * step.col)) continue;
        // A line is worth double for each other symbol of this side in it, and nothing with one of the other side's.
        const worth = moves.reduce((product, other, otherPly) => {
          const at = step.row ? other.row - row : other.col - col;
          const isInLine = other.col === col + at * step.col && other.row === row + at * step.row;
          if (!isInLine || at < first || at > last || otherPly === ply) return product;
          return (ply - otherPly) % 2 === 0 ? 2 * product : 0;
        }, 1);
        lead += (moves.length - ply) % 2 === 0 ? worth : -worth;
        total += worth;
      }
    }
  }
  return Math.abs((lead * moves.length) / Math.max(1, total) + WORTH_OF_MOVE);
}

/** Weighs each symbol by the lines through its cell and those through its small board. */
function ultimateImbalance(moves: readonly Move[]): number {
  const lines = ({ row, col }: Move): number => 2 + Number(row === col) + Number(row + col === 2);
  const worth = (move: Move): number => lines(placeOf(move)) * lines(smallBoardOf(move));
  return Math.abs(moves.reduce((lead, move, ply) => lead + (ply % 2 === 0 ? worth(move) : -worth(move)), 0));
}

/** The same for the same symbols in the same cells, in whatever order they came. */
function positionKey(moves: readonly Move[]): string {
  return String(moves.map(({ row, col }, ply) => `${symbolAtPly(ply)}${row}:${col}`).sort());
}

/** A linear congruential generator. The seed is hashed, so that neighbouring seeds give unrelated numbers. */
function seeded(seed: number | string): Random {
  let state = hash("sha256", String(seed), "buffer").readUInt32LE();
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
}
