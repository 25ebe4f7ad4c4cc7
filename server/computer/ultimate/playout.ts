import { count, nth } from "./bitboards.js";
import type { Position } from "./position.js";

/**
 * Plays games out to their end at random, but takes a win and avoids handing one over. Some of the time it also takes a
 * small board, or denies a free choice of board. Doing either always lost matches against this.
 */
export class Playouts {
  /** The state of a xorshift generator. It is never 0. */
  #bits: number;

  constructor(seed: number) {
    this.#bits = seed | 1;
  }

  /** Plays a position out. Returns 1 if the side to move wins, 0 if it loses, and ½ for a draw. */
  run(position: Position): number {
    for (let win = 1; ; win = 1 - win) {
      if (position.winningBoards) return win;
      if (!position.canWin && !position.canLose) return 0.5;
      position.play(this.#choose(position));
    }
  }

  #choose(position: Position): number {
    let bits = this.#bits;
    bits ^= bits << 13;
    bits ^= bits >>> 17;
    bits ^= bits << 5;
    this.#bits = bits;

    const { allowed, closed, losingBoards } = position;
    const board = anyOf(allowed, bits);
    const free = position.free(board);
    const safe = (losingBoards && free & ~(losingBoards | closed)) || free;
    // These hold a quarter of the time, and five eighths.
    const captures = bits >>> 30 === 0 ? safe & position.captures(board) : 0;
    const forcing = ((bits >>> 24) & 7) < 5 ? safe & ~closed : 0;
    return (board << 4) | anyOf(captures || forcing || safe, bits >> 10);
  }
}

/** The place of one of a mask's set bits, chosen by ten random bits. */
function anyOf(mask: number, bits: number): number {
  return nth(mask, ((bits & 1023) * count(mask)) >> 10);
}
