// What a search remembers of positions, in a typed array of fixed size. A new entry replaces whatever was in its slot.
import type { Position } from "./position.js";

/** What an entry's score says of the true one. `EXACT` is both of the others. */
export const AT_LEAST = 1;
export const AT_MOST = 2;
export const EXACT = 3;

/** The depth of an entry that rests on no estimate. */
export const COMPLETE = 1000;

/** Depths are kept to this fraction of a ply. */
const DEPTH_UNITS = 8;

/** A table that is read through one cursor, so that a look allocates nothing. */
export class Table {
  /** What `find` last found. */
  score = 0;
  bound = 0;
  depth = 0;
  cell = 0;
  /** Four numbers an entry: the position's check, its score, its best cell, and its depth with its bound. */
  readonly #entries: Int32Array;

  /** It takes 16 bytes for each of `2 ** bits` entries. */
  constructor(bits: number) {
    this.#entries = new Int32Array(4 << bits);
  }

  find(position: Position): boolean {
    const entries = this.#entries;
    const slot = (position.key << 2) & (entries.length - 1);
    const packed = entries[slot + 3] ?? 0;
    if (packed === 0 || entries[slot] !== position.check) return false;
    this.score = entries[slot + 1] ?? 0;
    this.cell = entries[slot + 2] ?? 0;
    this.depth = (packed >> 2) / DEPTH_UNITS;
    this.bound = packed & EXACT;
    return true;
  }

  store(position: Position, score: number, bound: number, depth: number, cell: number): void {
    const entries = this.#entries;
    const slot = (position.key << 2) & (entries.length - 1);
    entries[slot] = position.check;
    entries[slot + 1] = score;
    entries[slot + 2] = cell;
    entries[slot + 3] = (Math.max(0, Math.floor(depth * DEPTH_UNITS)) << 2) | bound;
  }
}
