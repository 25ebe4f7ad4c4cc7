import { count, nth, orElse } from "./bitboards.js";
import type { Position } from "./position.js";

/**
 * Plays games out to their end at random, but takes a win and avoids handing one over. Some of the time it also takes a
 * small board, or denies a free choice of board. Always taking a board made the search weaker.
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
      if (position.allowed === 0) return 0.5;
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
    const safe = losingBoards ? orElse(free & ~(losingBoards | closed), free) : free;
    // Takes a board one time in four, and denies a free choice one time in two. The shifts turn random bits into
    // masks of all ones or none, which avoids branches.
    const captures = safe & position.captures(board) & ((bits & (bits << 1)) >> 31);
    const forcing = safe & ~closed & ((bits << 2) >> 31);
    return (board << 4) | anyOf(orElse(captures, orElse(forcing, safe)), bits >> 10);
  }
}

/** The place of one of a mask's set bits, chosen by ten random bits. */
function anyOf(mask: number, bits: number): number {
  return nth(mask, ((bits & 1023) * count(mask)) >> 10);
}
