// How each level plays: on 3×3 in any variant, on a bigger standard board, and in Ultimate. The figures were chosen by
// matches between neighbouring levels, which `npm run strength -- ladder` plays.
import { type Level, type LevelName, levelName } from "@tictactoe/shared/protocol";
import type { Board, Move, PlayerSymbol, RulesEngine } from "@tictactoe/shared/rules";
import { byLines, byNextMove, bySmallBoards, type Random } from "./glance.js";
import { bestMove } from "./search.js";
import { isSolvable, remembered, solve } from "./solver.js";

/** What a strategy has besides the position. */
interface Means {
  readonly random: Random;
  readonly msLeft: () => number;
}

/** The moves that a level likes equally well in a running game. The computer draws one of them. */
type Strategy = (board: Board, symbol: PlayerSymbol, engine: RulesEngine, means: Means) => readonly Move[];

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

/** The most work of level 9, and so the least of `hard`. */
const LEVEL_9 = { positions: 55_000, playouts: 60_000 };

/** How many of a game's first stones are varied, and not searched for. On a small board the second can lose. */
const variedStones = ({ rows, cols }: Board): number => (Math.min(rows, cols) > 7 ? 3 : 1);

const classic: Strategy = (board, _, engine) => {
  if (!isSolvable(engine)) throw new RangeError("The classic level plays on 3×3 only.");
  const move = CLASSIC_ORDER.find((cell) => engine.isValidMove(board, cell));
  return move ? [move] : [];
};

const wins = remembered((board, symbol, engine) => byNextMove(board, symbol, engine, false));
const winsAndBlocks = remembered((board, symbol, engine) => byNextMove(board, symbol, engine, true));
const perfect: Strategy = (board, symbol, engine) => solve(board, symbol, engine).best.map(({ move }) => move);

const ON_THREE_BY_THREE: Record<LevelName, Strategy> = {
  easy: (board, _, engine) => engine.validMoves(board),
  classic,
  2: wins,
  3: sometimes(0.6, winsAndBlocks, wins),
  medium: winsAndBlocks,
  5: sometimes(0.2, perfect, winsAndBlocks),
  6: sometimes(0.4, perfect, winsAndBlocks),
  7: sometimes(0.6, perfect, winsAndBlocks),
  8: sometimes(0.75, perfect, winsAndBlocks),
  9: sometimes(0.9, perfect, winsAndBlocks),
  hard: perfect,
};

const ON_BIG_BOARD: Record<LevelName, Strategy> = {
  easy: seeingLines(0.1, 40),
  classic,
  2: seeingLines(0.65, 7),
  3: seeingLines(0.93, 3),
  medium: seeingLines(1, 1.25),
  5: searchingPositions(30),
  6: searchingPositions(280),
  7: searchingPositions(1200),
  8: searchingPositions(6000),
  9: searchingPositions(LEVEL_9.positions),
  hard: searchingInTime(LEVEL_9.positions),
};

const IN_ULTIMATE: Record<LevelName, Strategy> = {
  easy: seeingSmallBoards(0, 0),
  classic,
  2: seeingSmallBoards(0.5, 0),
  3: seeingSmallBoards(0.9, 0.4),
  medium: seeingSmallBoards(1, 1),
  5: searchingPlayouts(30),
  6: searchingPlayouts(180),
  7: searchingPlayouts(1100),
  8: searchingPlayouts(7500),
  9: searchingPlayouts(LEVEL_9.playouts),
  hard: searchingInTime(LEVEL_9.playouts),
};

/** How a level plays under some rules. */
export function strategyFor(level: Level, engine: RulesEngine): Strategy {
  if (isSolvable(engine)) return ON_THREE_BY_THREE[levelName(level)];
  return (engine.variant.hasSmallBoards ? IN_ULTIMATE : ON_BIG_BOARD)[levelName(level)];
}

/** Whether a level is above `medium`. Those are the ones that search. */
export function looksAhead(level: Level): boolean {
  return level === "hard" || Number(level) > 4;
}

/** Whether a level takes long enough over a move that a server must not wait for it. */
export function needsSearch(level: Level, engine: RulesEngine): boolean {
  return looksAhead(level) && !isSolvable(engine);
}

/** Plays a share of its moves by one strategy, and the rest by another. */
function sometimes(share: number, careful: Strategy, hasty: Strategy): Strategy {
  return (board, symbol, engine, means) => (means.random() < share ? careful : hasty)(board, symbol, engine, means);
}

function seeingLines(notices: number, misjudges: number): Strategy {
  return (board, symbol, { rules }, { random }) => byLines(board, symbol, rules.inARow, { notices, misjudges }, random);
}

/** Each argument is the chance, at each move, that it looks for that. */
function seeingSmallBoards(takes: number, gives: number): Strategy {
  return (board, symbol, engine, { random }) =>
    bySmallBoards(board, symbol, engine, { takes: random() < takes, gives: random() < gives });
}

/** The search has no randomness, so its opening and its amount of work vary. Otherwise one win could be repeated. */
function searchingPositions(most: number): Strategy {
  return (board, symbol, engine, means) => {
    const work = Math.ceil(most * (1 - means.random() / 2));
    const { move, outcome } = bestMove(board, symbol, engine, { work }, true);
    const stones = board.rows * board.cols - board.validMoves().length;
    return stones < variedStones(board) && outcome === "unknown"
      ? ON_BIG_BOARD[3](board, symbol, engine, means)
      : [move];
  };
}

function searchingPlayouts(work: number): Strategy {
  return (board, symbol, engine, { random }) => [bestMove(board, symbol, engine, { work, seed: random() }, true).move];
}

function searchingInTime(work: number): Strategy {
  return (board, symbol, engine, { random, msLeft }) => [
    bestMove(board, symbol, engine, { work, isUp: () => msLeft() <= 0, seed: random() }, true).move,
  ];
}
