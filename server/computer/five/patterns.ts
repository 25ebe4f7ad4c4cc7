/**
 * The classes of a line, from the weakest. An open line can become an open one of the next size, and an open four can
 * be completed in two places. A closed line can only be blocked at each step. A wide one can grow in more ways.
 */
export const DEAD = 0;
/** Four classes, by how full it is, for a line that lacks more than four stones. Only six or more in a row has those. */
const DISTANT = 1;
export const CLOSED_ONE = 5;
const OPEN_ONE = 6;
export const CLOSED_TWO = 7;
const OPEN_TWO = 8;
const WIDE_TWO = 9;
export const CLOSED_THREE = 10;
export const OPEN_THREE = 11;
const WIDE_THREE = 12;
export const CLOSED_FOUR = 13;
export const OPEN_FOUR = 14;
const FIVE = 15;

/** What playing in a cell threatens, from the least. */
export const Threat = {
  /** No line through the cell can ever be completed. */
  DEAD: 0,
  NONE: 1,
  THREE: 2,
  DOUBLE_THREE: 3,
  /** A four whose other lines are too weak to lead anywhere. */
  LONE_FOUR: 4,
  FOUR: 5,
  FOUR_THREE: 6,
  /** An open four, or two fours. It cannot be blocked. */
  WINNING_FOUR: 7,
  FIVE: 8,
} as const;

/** A cell's code holds the classes of its four lines, in four bits each. */
export const CODES = 1 << 16;

/** The classes in a code, from the strongest. */
export function classesIn(code: number): [number, number, number, number] {
  const [a, b, c, d] = [code & 15, (code >> 4) & 15, (code >> 8) & 15, code >> 12];
  const [high, low] = [Math.min(Math.max(a, b), Math.max(c, d)), Math.max(Math.min(a, b), Math.min(c, d))];
  return [Math.max(a, b, c, d), Math.max(high, low), Math.min(high, low), Math.min(a, b, c, d)];
}

/** The threat of a cell with a code. */
export function threatOf(code: number): number {
  const [first, second] = classesIn(code);
  if (first === FIVE) return Threat.FIVE;
  if (first === OPEN_FOUR || second === CLOSED_FOUR) return Threat.WINNING_FOUR;
  if (first === CLOSED_FOUR && second >= OPEN_THREE) return Threat.FOUR_THREE;
  if (first === CLOSED_FOUR) return second >= CLOSED_TWO ? Threat.FOUR : Threat.LONE_FOUR;
  if (first >= OPEN_THREE) return second >= OPEN_THREE ? Threat.DOUBLE_THREE : Threat.THREE;
  return first === DEAD ? Threat.DEAD : Threat.NONE;
}

/** The most cells in a line of the board. */
const LONGEST_LINE = 20;

/** The classes of lines for one winning length. Each is worked out when it is first met. */
export class LineClasses {
  static #latest: LineClasses | undefined;
  /** Each class plus one, by stretch and place. The system gives memory only to the parts that are used. */
  readonly #known: Uint8Array;

  private constructor(readonly inARow: number) {
    this.#known = new Uint8Array(inARow << (Math.min(2 * inARow - 1, LONGEST_LINE) + 1));
  }

  /** Only the table of the latest length is kept, which bounds the memory. */
  static for(inARow: number): LineClasses {
    if (LineClasses.#latest?.inARow !== inARow) LineClasses.#latest = new LineClasses(inARow);
    return LineClasses.#latest;
  }

  /** What a side makes by playing bit `at` of a line. `blocked` has the other side's stones, and a bit past each end. */
  classAt(own: number, blocked: number, at: number): number {
    const { inARow } = this;
    const from = Math.max(32 - Math.clz32(blocked & ((1 << at) - 1)), at - inARow + 1);
    const above = blocked >> at;
    const length = Math.min(31 - Math.clz32(above & -above), inARow) + at - from;
    if (length < inARow) return DEAD;
    return this.#classOf(((own | (1 << at)) >> from) & ((1 << length) - 1), length, at - from);
  }

  /** The other bits of a line that could be in a win with bit `at`: those near enough, with nothing blocking between. */
  reachOf(blocked: number, at: number): number {
    const from = Math.max(32 - Math.clz32(blocked & ((1 << at) - 1)), at - this.inARow + 1);
    const above = blocked >> (at + 1);
    const to = at + Math.min(32 - Math.clz32(above & -above), this.inARow);
    return ((1 << to) - (1 << from)) ^ (1 << at);
  }

  /** The class of a stretch of cells that no stone blocks, for the lines through the stone at `at`. */
  #classOf(stones: number, length: number, at: number): number {
    const index = ((1 << length) | stones) * this.inARow + at;
    const known = this.#known[index] ?? 0;
    if (known > 0) return known - 1;
    const found = this.#workOut(stones, length, at);
    this.#known[index] = found + 1;
    return found;
  }

  /** A line's class follows from what one more stone could make of it. */
  #workOut(stones: number, length: number, at: number): number {
    const { inARow } = this;
    const gaps: number[] = [];
    for (let start = 0; start + inARow <= length; start++) gaps.push((((1 << inARow) - 1) << start) & ~stones);
    const lacking = Math.min(...gaps.map(bitCount));
    if (lacking === 0) return FIVE;
    if (lacking > 4) return DISTANT + Math.min(3, Math.floor((4 * (inARow - 1 - lacking)) / (inARow - 5)));

    const useful = gaps.reduce((all, gap) => (bitCount(gap) === lacking ? all | gap : all), 0);
    const next: number[] = [];
    for (let bit = 1; bit <= useful; bit <<= 1) if (useful & bit) next.push(this.#classOf(stones | bit, length, at));
    const waysTo = (least: number): number => next.filter((each) => each >= least).length;
    if (lacking === 1) return next.length > 1 ? OPEN_FOUR : CLOSED_FOUR;
    if (lacking === 2) return [CLOSED_THREE, OPEN_THREE][waysTo(OPEN_FOUR)] ?? WIDE_THREE;
    if (lacking === 3) return waysTo(OPEN_THREE) === 0 ? CLOSED_TWO : waysTo(OPEN_THREE) < 4 ? OPEN_TWO : WIDE_TWO;
    return waysTo(OPEN_TWO) > 0 ? OPEN_ONE : CLOSED_ONE;
  }
}

function bitCount(mask: number): number {
  let count = 0;
  for (let rest = mask; rest; rest &= rest - 1) count++;
  return count;
}
