import { type Board, type Move, opposite, type PlayerSymbol, RulesEngine, rulesKey } from "@tictactoe/shared/rules";

/** What a move leads to, for the side that makes it. */
interface Prospect {
  readonly move: Move;
  /** With best play on both sides: above 0 wins, 0 draws, below 0 loses. Further from 0 is sooner. */
  readonly score: number;
  /** The chance of winning if the opponent plays at random from here, and we play our best moves. */
  readonly chance: number;
}

interface Solution {
  readonly all: readonly Prospect[];
  readonly best: readonly Prospect[];
}

const engine = new RulesEngine();
const KEY = rulesKey(engine.rules);
const solutions = { X: new Map<string, Solution>(), O: new Map<string, Solution>() };

/** Chances are sums of fractions, so two equal ones may differ in their last bits. */
const ROUNDING = 1e-9;

/** Whether the solver covers a game. It knows the default one, whose every position fits in memory. */
export function isSolvable({ rules }: RulesEngine): boolean {
  return rulesKey(rules) === KEY;
}

/** Every move of a running game, and the best: by score, then by the room left for the opponent to go wrong. */
export function solve(board: Board, symbol: PlayerSymbol): Solution {
  const key = board.toRows().join("");
  let solution = solutions[symbol].get(key);
  if (!solution) {
    const all = board.validMoves().map((move) => prospectOf(board, move, symbol));
    const score = Math.max(...all.map((prospect) => prospect.score));
    const sound = all.filter((prospect) => prospect.score === score);
    const chance = Math.max(...sound.map((prospect) => prospect.chance));
    solution = { all, best: sound.filter((prospect) => prospect.chance > chance - ROUNDING) };
    solutions[symbol].set(key, solution);
  }
  return solution;
}

function prospectOf(board: Board, move: Move, symbol: PlayerSymbol): Prospect {
  if (engine.lineThrough(board, move, symbol)) return { move, score: board.validMoves().length, chance: 1 };
  const next = board.applyMove(move, symbol);
  if (next.isFull()) return { move, score: 0, chance: 0 };

  const replies = solve(next, opposite(symbol)).all;
  const chances = replies.map((reply) => chanceAfter(next, reply.move, symbol));
  return {
    move,
    score: 0 - Math.max(...replies.map((reply) => reply.score)),
    chance: chances.reduce((sum, chance) => sum + chance) / chances.length,
  };
}

/** Our chance against random play once the opponent has made `reply`. */
function chanceAfter(board: Board, reply: Move, symbol: PlayerSymbol): number {
  if (engine.lineThrough(board, reply, opposite(symbol))) return 0;
  const next = board.applyMove(reply, opposite(symbol));
  return next.isFull() ? 0 : (solve(next, symbol).best[0]?.chance ?? 0);
}
