// How each level plays: on 3×3 in any variant, on a bigger standard board, and in Ultimate.
import type { Level } from "@tictactoe/shared/protocol";
import { type Board, type Move, opposite, type PlayerSymbol, type RulesEngine } from "@tictactoe/shared/rules";
import { Position } from "./five/position.js";
import { bestMove, searchTime, timeLimit } from "./search.js";
import { isSolvable, type Question, remembered, solve } from "./solver.js";
import { decode, Position as UltimatePosition } from "./ultimate/position.js";

/** The moves that a level likes equally well in a running game. The computer draws one of them. */
type Strategy = Question<readonly Move[]>;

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

/** How far below the best move's priority a move may be for `medium` to play it. */
const GOOD_ENOUGH = 100;

const classic: Strategy = (board, _, engine) => {
  if (!isSolvable(engine)) throw new RangeError("The classic level plays on 3×3 only.");
  const move = CLASSIC_ORDER.find((cell) => engine.isValidMove(board, cell));
  return move ? [move] : [];
};

const searched: Strategy = (board, symbol, engine) => [
  bestMove(board, symbol, engine, timeLimit(searchTime()), true).move,
];

const ON_THREE_BY_THREE: Record<Level, Strategy> = {
  easy: (board, _, engine) => engine.validMoves(board),
  classic,
  // It wins, or else blocks, and does not lose by its own move. It looks no further, so a fork beats it.
  medium: remembered((board, symbol, engine) =>
    bestBy(engine.validMoves(board), (move) => {
      const winner = engine.winnerAfter(board, move, symbol);
      if (winner) return winner === symbol ? 2 : -1;
      return Number(engine.winnerAfter(board, move, opposite(symbol)) === opposite(symbol));
    }),
  ),
  hard: (board, symbol, engine) => solve(board, symbol, engine).best.map((prospect) => prospect.move),
};

const ON_BIG_BOARD: Record<Level, Strategy> = {
  // A random move would be silly here, so it keeps near the play. It sees no threat coming.
  easy(board, symbol, engine) {
    const isNear = ({ row, col }: Move): boolean =>
      [-1, 0, 1].some((down) => [-1, 0, 1].some((across) => board.cellAt(row + down, col + across)));
    const near = board.validMoves().filter(isNear);
    return urgentMoves(board, symbol, engine) ?? (near.length > 0 ? near : promisingMoves(board, symbol, engine));
  },
  classic,
  medium: (board, symbol, engine) => urgentMoves(board, symbol, engine) ?? promisingMoves(board, symbol, engine),
  hard: searched,
};

const IN_ULTIMATE: Record<Level, Strategy> = {
  // It wins the game if one move does that, and otherwise plays anywhere.
  easy: byNextPosition((next) => Number(next.isLost)),
  classic,
  // It also takes small boards, and avoids a move that loses the game at once or lets the opponent take a board.
  medium: byNextPosition((next, before) => {
    if (next.isLost) return 100;
    if (next.winningBoards || next.isWon) return -100;
    const takesBoard = next.otherBoards !== before.ownBoards;
    const givesBoard = (next.allowed & next.ownThreats) !== 0;
    return 2 * Number(takesBoard) - Number(givesBoard);
  }),
  hard: searched,
};

/** How a level plays under some rules. */
export function strategyFor(level: Level, engine: RulesEngine): Strategy {
  if (isSolvable(engine)) return ON_THREE_BY_THREE[level];
  return (engine.rules.variant === "ultimate" ? IN_ULTIMATE : ON_BIG_BOARD)[level];
}

/** Whether a level takes long enough over a move that a server must not wait for it. */
export function needsSearch(level: Level, engine: RulesEngine): boolean {
  return level === "hard" && !isSolvable(engine);
}

/** The moves that complete a line, or else those that stop the other side from doing so. */
function urgentMoves(board: Board, symbol: PlayerSymbol, engine: RulesEngine): Move[] | undefined {
  const free = board.validMoves();
  for (const side of [symbol, opposite(symbol)]) {
    const moves = free.filter((move) => engine.lineThrough(board, move, side));
    if (moves.length > 0) return moves;
  }
  return undefined;
}

function promisingMoves(board: Board, symbol: PlayerSymbol, engine: RulesEngine): Move[] {
  const position = Position.of(board, engine.rules.inARow, symbol);
  const priorityOf = (move: Move): number => position.priorityOf(position.cellOf(move));
  const free = board.validMoves();
  const enough = Math.max(...free.map(priorityOf)) - GOOD_ENOUGH;
  return free.filter((move) => priorityOf(move) >= enough);
}

/** A strategy for Ultimate that scores the position after each move. */
function byNextPosition(scoreOf: (next: UltimatePosition, before: UltimatePosition) => number): Strategy {
  return (board, symbol, { rules }) => {
    const [before, next] = [UltimatePosition.of(board, symbol, rules.tiebreak), new UltimatePosition()];
    return bestBy(before.moves(), (move) => {
      next.copyFrom(before).play(move);
      return scoreOf(next, before);
    }).map(decode);
  };
}

/** The choices that share the highest score. */
function bestBy<Choice>(choices: readonly Choice[], scoreOf: (choice: Choice) => number): Choice[] {
  const scores = choices.map(scoreOf);
  const highest = Math.max(...scores);
  return choices.filter((_, at) => scores[at] === highest);
}
