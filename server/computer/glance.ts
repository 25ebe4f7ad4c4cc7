// How the weak levels choose a move with no search. Each takes a small fraction of a millisecond, and builds no table.
import {
  type Board,
  DIRECTIONS,
  type Move,
  opposite,
  type PlayerSymbol,
  type RulesEngine,
} from "@tictactoe/shared/rules";
import { decode, Position as UltimatePosition } from "./ultimate/position.js";

/** A source of numbers from 0 up to 1, like `Math.random`. */
export type Random = () => number;

/** Each stone in a line multiplies what the line is worth by this. */
const PER_STONE = 7;
/** Building a line is worth this many times as much as spoiling one. */
const OWN_LINE = 2.2;
/** It puts a win before a block, and a block before all else. */
const LAST_STONE = { own: 1e8, other: 1e4 };

/** How well a player sees a standard board. */
export interface Sight {
  /** The chance, at each move and for each direction, that it looks at the opponent's lines. */
  readonly notices: number;
  /** It may take a cell to be worth up to this many times what it is. */
  readonly misjudges: number;
}

/** The cells beside a stone that seem to build and spoil the most lines. It always wins or blocks in one. */
export function byLines(board: Board, symbol: PlayerSymbol, inARow: number, sight: Sight, random: Random): Move[] {
  const free = board.validMoves();
  if (free.length === board.rows * board.cols) return free.filter((move) => isCentral(board, move));
  const worth = new Float64Array(board.rows * board.cols);
  for (const { row: down, col: across } of DIRECTIONS) {
    const isNoticed = random() < sight.notices;
    for (let row = 0; row < board.rows; row++) {
      for (let col = 0; col < board.cols; col++) {
        const [lastRow, lastCol] = [row + (inARow - 1) * down, col + (inARow - 1) * across];
        if (lastRow < 0 || lastRow >= board.rows || lastCol < 0 || lastCol >= board.cols) continue;
        let [own, other] = [0, 0];
        for (let step = 0; step < inARow; step++) {
          const stone = board.cellAt(row + step * down, col + step * across);
          if (stone === symbol) own++;
          else if (stone) other++;
        }
        const value = lineValue(own, other, inARow, isNoticed);
        for (let step = 0; step < inARow; step++) {
          const cell = (row + step * down) * board.cols + col + step * across;
          worth[cell] = (worth[cell] ?? 0) + value;
        }
      }
    }
  }
  return bestBy(
    free.filter((move) => isBesideStone(board, move)),
    ({ row, col }) => (worth[row * board.cols + col] ?? 0) * sight.misjudges ** random(),
  );
}

/** What it is worth to play in a stretch of `inARow` cells that holds some stones. */
function lineValue(own: number, other: number, inARow: number, isNoticed: boolean): number {
  if (other === 0) return PER_STONE ** own * (own === inARow - 1 ? LAST_STONE.own : OWN_LINE);
  if (own > 0) return 0;
  if (other === inARow - 1) return PER_STONE ** other * LAST_STONE.other;
  return isNoticed ? PER_STONE ** other : 0;
}

function isCentral({ rows, cols }: Board, { row, col }: Move): boolean {
  const isNearMiddle = (at: number, side: number): boolean => Math.abs(at - (side - 1) / 2) <= (side > 7 ? 1 : 0.5);
  return isNearMiddle(row, rows) && isNearMiddle(col, cols);
}

function isBesideStone(board: Board, { row, col }: Move): boolean {
  return DIRECTIONS.some(
    ({ row: down, col: across }) => board.cellAt(row + down, col + across) || board.cellAt(row - down, col - across),
  );
}

/** What a player of Ultimate looks for, besides a move that wins the game. */
export interface Attention {
  /** A small board that it can take. */
  readonly takes: boolean;
  /** A move that lets the opponent take a small board, or win the game, at once. */
  readonly gives: boolean;
}

/** The moves in Ultimate that lead to the best next position. */
export function bySmallBoards(board: Board, symbol: PlayerSymbol, { rules }: RulesEngine, sees: Attention): Move[] {
  const [before, next] = [UltimatePosition.of(board, symbol, rules.tiebreak), new UltimatePosition()];
  return bestBy(before.moves(), (move) => {
    next.copyFrom(before).play(move);
    if (next.isLost) return 100;
    if (sees.gives && (next.winningBoards || next.isWon)) return -100;
    const takesBoard = sees.takes && next.otherBoards !== before.ownBoards;
    const givesBoard = sees.gives && (next.allowed & next.ownThreats) !== 0;
    return 2 * Number(takesBoard) - Number(givesBoard);
  }).map(decode);
}

/** The moves on 3×3 that win, or else those that block if it looks for them. It does not lose by its own move. */
export function byNextMove(board: Board, symbol: PlayerSymbol, engine: RulesEngine, blocks: boolean): Move[] {
  return bestBy(engine.validMoves(board), (move) => {
    const winner = engine.winnerAfter(board, move, symbol);
    if (winner) return winner === symbol ? 2 : -1;
    return Number(blocks && engine.winnerAfter(board, move, opposite(symbol)) === opposite(symbol));
  });
}

/** The choices that share the highest score. */
function bestBy<Choice>(choices: readonly Choice[], scoreOf: (choice: Choice) => number): Choice[] {
  const scores = choices.map(scoreOf);
  const highest = Math.max(...scores);
  return choices.filter((_, at) => scores[at] === highest);
}
