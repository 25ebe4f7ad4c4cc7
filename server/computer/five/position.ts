import { type Board, DIRECTIONS, type Move, type PlayerSymbol, type Size } from "@tictactoe/shared/rules";
import { cellTables, VALUE_BITS } from "./evaluation.js";
import { CLOSED_FOUR, CLOSED_THREE, CLOSED_TWO, LineClasses, Threat } from "./patterns.js";
import { WEIGHTS } from "./weights.js";

// Each ply has a frame of totals, so that taking a move back only steps to the frame before. For each side it holds how
// many free cells have each threat, its lead if it is to move, and a cell that it last came to be able to win in.
const LEAD = Threat.FIVE + 1;
const WINNING_CELL = LEAD + 1;
const SIDE = WINNING_CELL + 1;
const [KEY, CHECK, JOURNAL, LAST_CELL] = [2 * SIDE, 2 * SIDE + 1, 2 * SIDE + 2, 2 * SIDE + 3];
const FRAME = LAST_CELL + 1;

/**
 * A board for searching, on which moves are played and taken back in place. A cell is its index in reading order, and a
 * side is 0 for X and 1 for O. A move updates only the free cells that share a line with it.
 */
export class Position {
  readonly cells: number;
  readonly cols: number;
  turn = 0;
  stones = 0;
  readonly #tables = cellTables();
  readonly #classes: LineClasses;
  readonly #isTaken: Uint8Array;
  /** By `2 * cell + side`: the classes of what that side would make there. */
  readonly #codes: Uint16Array;
  /** By `4 * cell + direction`: the cell's line, and its bit in that line. */
  readonly #lineOf: Int16Array;
  readonly #bitOf: Uint8Array;
  /** By direction: how far it is to the next cell. */
  readonly #steps: Int32Array;
  /** By `2 * line + side`: that side's stones as bits. The bit past each end is in `#ends`. */
  readonly #lines: Int32Array;
  readonly #ends: Int32Array;
  readonly #frames: Int32Array;
  #frame = 0;
  /** The codes that moves have replaced, each with its index in the high half. */
  readonly #journal: Int32Array;

  /** An empty board, with X to move. */
  constructor({ rows, cols }: Size, inARow: number) {
    const cells = rows * cols;
    this.cells = cells;
    this.cols = cols;
    this.#classes = LineClasses.for(inARow);
    this.#isTaken = new Uint8Array(cells);
    this.#codes = new Uint16Array(2 * cells);
    this.#lineOf = new Int16Array(4 * cells);
    this.#bitOf = new Uint8Array(4 * cells);
    this.#steps = Int32Array.from(DIRECTIONS, ({ row, col }) => row * cols + col);
    this.#lines = new Int32Array(6 * (rows + cols));
    this.#ends = new Int32Array(3 * (rows + cols));
    this.#frames = new Int32Array(FRAME * (cells + 1));
    this.#journal = new Int32Array(16 * inARow * cells);
    this.#layOutLines(rows, cols);
    for (const [index, code] of this.#codes.entries()) this.#tally(index & 1, code, 1);
  }

  /** The position on a board, with a given side to move. */
  static of(board: Board, inARow: number, turn: PlayerSymbol): Position {
    const position = new Position(board, inARow);
    for (let cell = 0; cell < position.cells; cell++) {
      const { row, col } = position.moveAt(cell);
      const symbol = board.cellAt(row, col);
      position.turn = Number(symbol === "O");
      if (symbol) position.play(cell);
    }
    position.turn = Number(turn === "O");
    return position;
  }

  cellOf({ row, col }: Move): number {
    return row * this.cols + col;
  }

  moveAt(cell: number): Move {
    return { row: Math.floor(cell / this.cols), col: cell % this.cols };
  }

  /** Two hashes of the stones: one finds a position in a table, and the other checks that it is the same. */
  get key(): number {
    return this.#frames[this.#frame + KEY] ?? 0;
  }

  get check(): number {
    return this.#frames[this.#frame + CHECK] ?? 0;
  }

  /** An estimate of how far ahead the side to move is. */
  get lead(): number {
    return ((this.#frames[this.#frame + this.turn * SIDE + LEAD] ?? 0) >> VALUE_BITS) + WEIGHTS.tempo;
  }

  isFree(cell: number): boolean {
    return this.#isTaken[cell] === 0;
  }

  /** The classes of what a side would make in a free cell. */
  codeAt(cell: number, side: number): number {
    return this.#codes[2 * cell + side] ?? 0;
  }

  /** What a side would threaten by playing in a cell. */
  threatAt(cell: number, side: number): number {
    return this.isFree(cell) ? (this.#tables.threat[this.codeAt(cell, side)] ?? 0) : Threat.DEAD;
  }

  /** In how many cells a side would make exactly this threat. */
  count(side: number, threat: number): number {
    return this.#frames[this.#frame + side * SIDE + threat] ?? 0;
  }

  /** In how many cells a side would make at least this threat. */
  countFrom(side: number, least: number): number {
    let count = 0;
    for (let threat = least; threat <= Threat.FIVE; threat++) count += this.count(side, threat);
    return count;
  }

  /** Whether a side could still complete a line. */
  canWin(side: number): boolean {
    return this.count(side, Threat.DEAD) < this.cells - this.stones;
  }

  /** A cell in which a side would complete a line. It must have one. */
  winningCell(side: number): number {
    let cell = this.#frames[this.#frame + side * SIDE + WINNING_CELL] ?? 0;
    while (this.threatAt(cell, side) !== Threat.FIVE) cell = (cell + 1) % this.cells;
    return cell;
  }

  /** How promising a free cell is for the side to move. */
  priorityOf(cell: number): number {
    const { ownPriority, otherPriority } = this.#tables;
    return (ownPriority[this.codeAt(cell, this.turn)] ?? 0) + (otherPriority[this.codeAt(cell, this.turn ^ 1)] ?? 0);
  }

  /** Writes the cells that share a line with one, within reach and with no stone of the other side's between. */
  cellsInLine(cell: number, side: number, into: Int32Array, from: number): number {
    let end = from;
    for (let direction = 0; direction < 4; direction++) {
      const at = this.#bitOf[4 * cell + direction] ?? 0;
      const blocked = this.#blockedFor(side, this.#lineOf[4 * cell + direction] ?? 0);
      const step = this.#steps[direction] ?? 0;
      for (let rest = this.#classes.reachOf(blocked, at); rest !== 0; rest &= rest - 1) {
        into[end++] = cell + (31 - Math.clz32(rest & -rest) - at) * step;
      }
    }
    return end;
  }

  /** Whether a four in a cell may leave the side to move another to play: on a three that it makes, or beside a two. */
  hasNextFour(cell: number): boolean {
    const { turn } = this;
    for (let direction = 0; direction < 4; direction++) {
      const made = (this.codeAt(cell, turn) >> (4 * direction)) & 15;
      if (made < CLOSED_TWO || made >= CLOSED_FOUR) continue;
      if (made >= CLOSED_THREE) return true;
      const at = this.#bitOf[4 * cell + direction] ?? 0;
      const blocked = this.#blockedFor(turn, this.#lineOf[4 * cell + direction] ?? 0);
      const step = this.#steps[direction] ?? 0;
      for (let rest = this.#classes.reachOf(blocked, at); rest !== 0; rest &= rest - 1) {
        if (this.threatAt(cell + (31 - Math.clz32(rest & -rest) - at) * step, turn) >= Threat.LONE_FOUR) return true;
      }
    }
    return false;
  }

  /** Whether the side to move, by playing `block`, would leave its opponent with no winning four in `four`. */
  stops(block: number, four: number): boolean {
    if (block === four) return true;
    const side = this.turn ^ 1;
    const code = this.codeAt(four, side);
    for (let direction = 0; direction < 4; direction++) {
      const line = this.#lineOf[4 * four + direction] ?? 0;
      const shift = 4 * direction;
      if (line !== this.#lineOf[4 * block + direction] || ((code >> shift) & 15) < CLOSED_FOUR) continue;
      const blocked = this.#blockedFor(side, line) | (1 << (this.#bitOf[4 * block + direction] ?? 0));
      const left = this.#classes.classAt(
        this.#lines[2 * line + side] ?? 0,
        blocked,
        this.#bitOf[4 * four + direction] ?? 0,
      );
      return (this.#tables.threat[(code & ~(15 << shift)) | (left << shift)] ?? 0) < Threat.WINNING_FOUR;
    }
    return false;
  }

  play(cell: number): void {
    const frames = this.#frames;
    const side = this.turn;
    const frame = this.#frame + FRAME;
    for (let at = frame; at < frame + FRAME; at++) frames[at] = frames[at - FRAME] ?? 0;
    this.#frame = frame;
    frames[frame + LAST_CELL] = cell;
    frames[frame + KEY] = this.key ^ scramble(4 * cell + side + 1);
    frames[frame + CHECK] = this.check ^ scramble(4 * cell + side + 3);
    this.#isTaken[cell] = 1;
    this.#tally(0, this.codeAt(cell, 0), -1);
    this.#tally(1, this.codeAt(cell, 1), -1);
    for (let direction = 0; direction < 4; direction++) {
      const own = 2 * (this.#lineOf[4 * cell + direction] ?? 0) + side;
      const at = this.#bitOf[4 * cell + direction] ?? 0;
      this.#lines[own] = (this.#lines[own] ?? 0) | (1 << at);
      this.#updateLine(cell, direction, side);
      this.#updateLine(cell, direction, side ^ 1);
    }
    this.stones++;
    this.turn = side ^ 1;
  }

  takeBack(): void {
    const frames = this.#frames;
    const cell = frames[this.#frame + LAST_CELL] ?? 0;
    const end = frames[this.#frame + JOURNAL] ?? 0;
    this.#frame -= FRAME;
    for (let at = frames[this.#frame + JOURNAL] ?? 0; at < end; at++) {
      const entry = this.#journal[at] ?? 0;
      this.#codes[entry >> 16] = entry;
    }
    this.#isTaken[cell] = 0;
    this.stones--;
    this.turn ^= 1;
    for (let direction = 0; direction < 4; direction++) {
      const own = 2 * (this.#lineOf[4 * cell + direction] ?? 0) + this.turn;
      this.#lines[own] = (this.#lines[own] ?? 0) ^ (1 << (this.#bitOf[4 * cell + direction] ?? 0));
    }
  }

  /** Gives a side's free cells, to either side of a new stone, their new class in one direction. */
  #updateLine(cell: number, direction: number, side: number): void {
    // Half of a search's time is spent here, so everything is read into locals first.
    const codes = this.#codes;
    const frames = this.#frames;
    const journal = this.#journal;
    const classes = this.#classes;
    const { threat, ownValue, otherValue } = this.#tables;
    const line = this.#lineOf[4 * cell + direction] ?? 0;
    const at = this.#bitOf[4 * cell + direction] ?? 0;
    const step = this.#steps[direction] ?? 0;
    const own = this.#lines[2 * line + side] ?? 0;
    const blocked = this.#blockedFor(side, line);
    const shift = 4 * direction;
    const frame = this.#frame;
    const totals = frame + side * SIDE;
    let length = frames[frame + JOURNAL] ?? 0;
    let ownGain = 0;
    let otherGain = 0;
    for (let rest = classes.reachOf(blocked, at) & ~own; rest !== 0; rest &= rest - 1) {
      const bit = 31 - Math.clz32(rest & -rest);
      const index = 2 * (cell + (bit - at) * step) + side;
      const before = codes[index] ?? 0;
      const after = (before & ~(15 << shift)) | (classes.classAt(own, blocked, bit) << shift);
      if (after === before) continue;
      journal[length++] = (index << 16) | before;
      codes[index] = after;
      ownGain += (ownValue[after] ?? 0) - (ownValue[before] ?? 0);
      otherGain += (otherValue[after] ?? 0) - (otherValue[before] ?? 0);
      const was = totals + (threat[before] ?? 0);
      const is = totals + (threat[after] ?? 0);
      frames[was] = (frames[was] ?? 0) - 1;
      frames[is] = (frames[is] ?? 0) + 1;
      if (is === totals + Threat.FIVE) frames[totals + WINNING_CELL] = index >> 1;
    }
    const others = frame + (side ^ 1) * SIDE;
    frames[frame + JOURNAL] = length;
    frames[totals + LEAD] = (frames[totals + LEAD] ?? 0) + ownGain;
    frames[others + LEAD] = (frames[others + LEAD] ?? 0) - otherGain;
  }

  /** Counts one of a side's codes into the totals, or with a sign of -1 out of them. */
  #tally(side: number, code: number, sign: number): void {
    const { threat, ownValue, otherValue } = this.#tables;
    const frames = this.#frames;
    const own = this.#frame + side * SIDE;
    const other = this.#frame + (side ^ 1) * SIDE;
    const count = own + (threat[code] ?? 0);
    frames[count] = (frames[count] ?? 0) + sign;
    frames[own + LEAD] = (frames[own + LEAD] ?? 0) + sign * (ownValue[code] ?? 0);
    frames[other + LEAD] = (frames[other + LEAD] ?? 0) - sign * (otherValue[code] ?? 0);
  }

  #blockedFor(side: number, line: number): number {
    return (this.#lines[2 * line + (side ^ 1)] ?? 0) | (this.#ends[line] ?? 0);
  }

  #layOutLines(rows: number, cols: number): void {
    const isOnBoard = (row: number, col: number): boolean => row >= 0 && row < rows && col >= 0 && col < cols;
    let line = 0;
    for (const [direction, { row: down, col: across }] of DIRECTIONS.entries()) {
      for (let first = 0; first < this.cells; first++) {
        const { row, col } = this.moveAt(first);
        if (isOnBoard(row - down, col - across)) continue;
        let length = 0;
        while (isOnBoard(row + length * down, col + length * across)) length++;
        const ends = 1 | (2 << length);
        for (let bit = 1; bit <= length; bit++) {
          const cell = first + (bit - 1) * (down * cols + across);
          this.#lineOf[4 * cell + direction] = line;
          this.#bitOf[4 * cell + direction] = bit;
          const code = this.codeAt(cell, 0) | (this.#classes.classAt(0, ends, bit) << (4 * direction));
          this.#codes.fill(code, 2 * cell, 2 * cell + 2);
        }
        this.#ends[line++] = ends;
      }
    }
  }
}

/** A fixed hash of a number, which stands in for a table of random ones. */
function scramble(value: number): number {
  const once = Math.imul(value ^ (value << 11), 0x9e3779b1);
  const twice = Math.imul(once ^ (once >>> 15), 0x85ebca6b);
  return Math.imul(twice ^ (twice >>> 13), 0xc2b2ae35) ^ (twice >>> 16);
}
