// Solves every game on 3×3 from its variant's legal moves and outcome.
import {
  type Board,
  isThreeByThree,
  type Move,
  opposite,
  type PlayerSymbol,
  type RulesEngine,
  rulesKey,
} from "@tictactoe/shared/rules";

/** What a move leads to, for the side that makes it. */
interface Prospect {
  readonly move: Move;
  /** With best play on both sides: above 0 wins, 0 draws, below 0 loses. Further from 0 is sooner. */
  readonly score: number;
  /** The chance of winning if the opponent plays at random from here, and we play our best moves. */
  readonly chance: number;
  /** The same chance for the opponent, if we are the one who plays at random. */
  readonly otherChance: number;
}

interface Solution {
  readonly all: readonly Prospect[];
  readonly best: readonly Prospect[];
}

/** A question about a running game, in which `symbol` is to move. */
export type Question<Answer> = (board: Board, symbol: PlayerSymbol, engine: RulesEngine) => Answer;

/** Chances are sums of fractions, so two equal ones may differ in their last bits. */
const ROUNDING = 1e-9;

/** Whether the solver covers a game. On 3×3 every position fits in memory. */
export function isSolvable({ rules }: RulesEngine): boolean {
  return isThreeByThree(rules);
}

/** Keeps the answer for each position of a solvable game. It must not depend on the order of the moves so far. */
export function remembered<Answer>(question: Question<Answer>): Question<Answer> {
  const answers = new Map<string, Answer>();
  return (board, symbol, engine) => {
    const key = `${rulesKey(engine.rules)} ${symbol} ${board.toRows().join("")}`;
    let answer = answers.get(key);
    if (answer === undefined) {
      answer = question(board, symbol, engine);
      answers.set(key, answer);
    }
    return answer;
  };
}

/** Every move of a running game, and the best: by score, then by the room left for the opponent to go wrong. */
export const solve: Question<Solution> = remembered((board, symbol, engine) => {
  const all = engine.validMoves(board).map((move) => prospectOf(board, move, symbol, engine));
  const score = Math.max(...all.map((prospect) => prospect.score));
  const sound = all.filter((prospect) => prospect.score === score);
  const chance = Math.max(...sound.map((prospect) => prospect.chance));
  return { all, best: sound.filter((prospect) => prospect.chance > chance - ROUNDING) };
});

function prospectOf(board: Board, move: Move, symbol: PlayerSymbol, engine: RulesEngine): Prospect {
  const next = board.applyMove(move, symbol);
  const ending = engine.variant.outcome(next, move, symbol);
  if (ending) {
    const [wins, loses] = [Number(ending.winner === symbol), Number(ending.winner === opposite(symbol))];
    return { move, score: (wins - loses) * board.validMoves().length, chance: wins, otherChance: loses };
  }
  const replies = solve(next, opposite(symbol), engine);
  return {
    move,
    score: 0 - Math.max(...replies.all.map((reply) => reply.score)),
    chance: replies.all.reduce((sum, reply) => sum + reply.otherChance, 0) / replies.all.length,
    otherChance: replies.best[0]?.chance ?? 0,
  };
}
