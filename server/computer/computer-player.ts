import type { Level } from "@tictactoe/shared/protocol";
import { type Board, type Move, Player, type PlayerSymbol, RulesEngine } from "@tictactoe/shared/rules";
import { pick, type Random } from "./random.js";
import { strategyFor } from "./strategies.js";
import { TAUNTS } from "./taunts.js";

/** The name on the computer's seat. */
export const COMPUTER_NAME = "Computer";

/** A player whose moves come from one of the levels. */
export class ComputerPlayer extends Player {
  readonly #random: Random;

  /** Give a seeded `random` to make its play repeatable. */
  constructor(
    symbol: PlayerSymbol,
    readonly level: Level = "medium",
    random: Random = Math.random,
  ) {
    super(COMPUTER_NAME, symbol);
    this.#random = random;
  }

  /**
   * Chooses a legal move in a running game. Without an engine, the board's default rules apply.
   * On a bigger board than 3×3, `hard` holds the thread for up to a second.
   */
  generateMove(board: Board, engine: RulesEngine = new RulesEngine(board)): Move {
    if (!engine.hasValidMove(board)) throw new RangeError("The board is full, so there is no move to make.");
    return pick(strategyFor(this.level, engine)(board, this.symbol, engine), this.#random);
  }

  /** Something good-natured to say on winning. */
  taunt(): string {
    return pick(TAUNTS, this.#random);
  }
}
