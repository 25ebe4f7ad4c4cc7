import type { GameSnapshot } from "@tictactoe/shared/protocol";
import { type Move, type PlayerSymbol, type Rules, RulesEngine } from "@tictactoe/shared/rules";
import { boardOf } from "../../view-models/game.js";

/** A position in which a program is to move. */
export interface Turn {
  readonly game: GameSnapshot;
  readonly rules: Rules;
  readonly symbol: PlayerSymbol;
}

/** What a protocol talks to the running program through, for one turn. */
export interface Channel {
  /** Whether the program has yet to make its first move, in any game. */
  readonly isFresh: boolean;
  /** Whether it has yet to move in this game. */
  readonly isNewGame: boolean;
  /** Whether it knows every move of this game, but for the opponent's last. */
  readonly isUpToDate: boolean;
  /** The time that it has left to think about this move. */
  msLeft(): number;
  send(...lines: string[]): void;
  /** Its next line. Rejects with `BotFault` if none comes in time. */
  read(): Promise<string>;
  /** Starts it afresh. */
  restart(): Promise<void>;
  /** Tells the person who runs it something that is not a fault. */
  notify(message: string): void;
}

/** One way of speaking to a program. */
export interface Protocol {
  readonly lineEnding: string;
  /** Whether a program plays one game, and is then killed. */
  readonly isOneGame?: boolean;
  /** The line that tells a program to end. */
  readonly lastLine?: string;
  /** Lines that a program may print at any time, and that are no answer. */
  readonly ignored?: RegExp;
  /** What an answer looks like, for a message about a bad one. */
  readonly example: string;
  /** Asks for a move, and returns the answer. */
  ask(channel: Channel, turn: Turn): Promise<string>;
  /** The cell that an answer names. Throws `MoveNotationError` if it names none. */
  readMove(answer: string, turn: Turn): Move;
  /** A sentence on how to name a legal cell, for a program whose answer was not one. */
  adviceOn(answer: string, turn: Turn): string;
}

/** The legal moves in reading order, each as `[row, col]`. */
export function validMovesOf({ game, rules }: Turn): [number, number][] {
  return new RulesEngine(rules).validMoves(boardOf(game)).map(({ row, col }) => [row, col]);
}
