// Moves as the wire and the stores hold them.
import { Game } from "./game.js";
import type { Move } from "./move.js";
import type { RulesEngine } from "./rules-engine.js";

/** A cell as `[row, col]`. */
export type Pair = [number, number];

/** A move as a pair. */
export function toPair({ row, col }: Move): Pair {
  return [row, col];
}

/** The reverse of `toPair`. */
export function toMove([row, col]: Readonly<Pair>): Move {
  return { row, col };
}

/** The game after some moves. Throws `IllegalMoveException` at the first that the rules refuse. */
export function replay(engine: RulesEngine, moves: readonly Pair[]): Game {
  return Game.start(undefined, undefined, engine).playAll(moves.map(toMove));
}
