import type { Level } from "@tictactoe/shared/protocol";
import { type Board, type Game, type Move, Player, type PlayerSymbol, RulesEngine } from "@tictactoe/shared/rules";
import type { Random } from "./glance.js";
import { searchTime } from "./search.js";
import { strategyFor } from "./strategies.js";

/** The name on the computer's seat. */
export const COMPUTER_NAME = "Computer";

/** What the computer says when it wins. */
export const TAUNTS: readonly string[] = [
  "Good game! I'd shake your hand, if I had one.",
  "I'd like to thank my parent process.",
  "That line was just too pretty to leave unfinished.",
  "Don't feel bad. I practise while you sleep.",
  "Beep boop. That's computer for 'well played'.",
  "You nearly had me. I even warmed up a fan.",
  "I'm putting this one on the fridge.",
  "Noughts, crosses, and a little bit of magic.",
  "Another? I promise to look surprised next time.",
  "I think outside the box, then play inside it.",
  "All my ducks, in a row.",
  "It was anyone's game. I just happened to be anyone.",
];

/** One of the choices, each as likely as the next. */
export function pick<Choice>(choices: readonly Choice[], random: Random): Choice {
  const choice = choices[Math.floor(random() * choices.length)];
  if (choice === undefined) throw new RangeError("There is nothing to choose from.");
  return choice;
}

/** A board, its rules, and the symbol to move; `null` if the game is over. */
export type Position = Pick<Game, "board" | "turn" | "engine">;

/** A level's move in a running game. Only `hard` looks at the time that is left. */
export function levelMove(position: Position, level: Level, msLeft = searchTime(), random: Random = Math.random): Move {
  const { board, turn, engine } = position;
  if (!turn) throw new RangeError("The game is over, so there is no move to make.");
  if (!engine.hasValidMove(board)) throw new RangeError("The board is full, so there is no move to make.");
  return pick(strategyFor(level, engine)(board, turn, engine, { random, msLeft }), random);
}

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
   * Chooses a legal move for the side to move in a running game. A board alone does not know its rules: give their
   * engine too, or those of its size apply. On a bigger board than 3×3, `hard` holds the thread for up to a second.
   */
  generateMove(position: Game | Board, engine?: RulesEngine): Move {
    if ("engine" in position) return levelMove(position, this.level, searchTime(), this.#random);
    const game = { board: position, turn: this.symbol, engine: engine ?? new RulesEngine(position) };
    return levelMove(game, this.level, searchTime(), this.#random);
  }

  /** Something good-natured to say on winning. */
  taunt(): string {
    return pick(TAUNTS, this.#random);
  }
}
