import { count, nth } from "./bitboards.js";
import type { Position } from "./position.js";

const P = (globalThis as any).P ?? {
  freeCapture: 1,
  capture: 12,
  noFree: 12,
  noGift: 0,
  expand: 4,
  c: 0.5,
  prior: 1,
  base: 0.6,
  pCapture: 0,
  pFree: 0,
  pGift: 0,
};

/** Plays games out to their end, quickly and at random, but without the worst moves. */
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
    const board = anyOf((P.freeCapture && allowed & position.ownThreats) || allowed, bits);
    const free = position.free(board);
    const safe = (losingBoards && free & ~(losingBoards | closed)) || free;
    const dice = (bits >>> 20) & 15;
    const captures = dice < P.capture ? safe & position.captures(board) : 0;
    const quiet = ((bits >>> 24) & 15) < P.noFree ? safe & ~closed : 0;
    const quieter = bits >>> 28 < P.noGift ? quiet & ~position.otherThreats : 0;
    return (board << 4) | anyOf(captures || quieter || quiet || safe, bits >> 10);
  }
}

/** The place of one of a mask's set bits, chosen by ten random bits. */
function anyOf(mask: number, bits: number): number {
  return nth(mask, ((bits & 1023) * count(mask)) >> 10);
}
