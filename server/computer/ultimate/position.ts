import {
  type Board,
  cellIn,
  type Move,
  type PlayerSymbol,
  placeOf,
  smallBoardOf,
  type Tiebreak,
} from "@tictactoe/shared/rules";

// A 3×3 board is nine bits, in reading order. The same tables serve a small board's cells and the big board's boards.

/** All nine bits. */
const FULL = 0b111_111_111;

const LINES = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
const PLACES = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const MASKS = Array.from({ length: FULL + 1 }, (_, mask) => mask);

const HAS_LINE = Uint8Array.from(MASKS, (mask) => Number(LINES.some((line) => (mask & line) === line)));
const COMPLETIONS = Uint16Array.from(MASKS, (mask) =>
  PLACES.reduce((found, place) => (hasLine(mask | (1 << place)) ? found | (1 << place) : found), 0),
);
const COUNTS = Uint8Array.from(MASKS, (mask) => placesIn(mask).length);
const NTH = new Uint8Array(MASKS.length << 4);
for (const mask of MASKS) NTH.set(placesIn(mask), mask << 4);

/** Whether a mask holds three in a line. */
function hasLine(mask: number): boolean {
  return HAS_LINE[mask] === 1;
}

/** The places that would each give a mask a line. */
function completions(mask: number): number {
  return COMPLETIONS[mask] ?? 0;
}

/** A mask, or another if it is empty. Unlike `||`, it has no branch for the processor to guess wrong. */
export function orElse(mask: number, other: number): number {
  return mask | (other & ((mask - 1) >> 31));
}

/** How many bits are set. */
export function count(mask: number): number {
  return COUNTS[mask] ?? 0;
}

/** The place of a mask's set bit number `n`, counting from 0. */
export function nth(mask: number, n: number): number {
  return NTH[(mask << 4) | n] ?? 0;
}

function placesIn(mask: number): number[] {
  return PLACES.filter((place) => mask & (1 << place));
}

/** A move as a number: its small board times 16, plus its cell there. Both count in reading order. */
export type MoveCode = number;

/** The code of a move on the 9×9 grid. */
export function encode(move: Move): MoveCode {
  const index = ({ row, col }: Move): number => row * 3 + col;
  return (index(smallBoardOf(move)) << 4) | index(placeOf(move));
}

/** The reverse of `encode`. */
export function decode(code: MoveCode): Move {
  const at = (index: number): Move => ({ row: Math.floor(index / 3), col: index % 3 });
  return cellIn(at(code >> 4), at(code & 15));
}

/** An Ultimate position on bitboards, changed in place. "Own" is the side to move, and "other" has just moved. */
export class Position {
  /** For each small board: the first side's cells in the low 16 bits, and the second's in the high. */
  readonly #cells = new Int32Array(9);
  /** Where the side to move has its cells: 0 or 16. */
  #shift = 0;
  /** Whether a game with no line goes to whoever has won more boards. */
  #countsBoards = false;
  /** The boards that each side has won. */
  ownBoards = 0;
  otherBoards = 0;
  /** The open boards that each side could win with one move. */
  ownThreats = 0;
  otherThreats = 0;
  /** The boards that are won or full. */
  closed = 0;
  /** The boards that may be played in. None, once the game is over. */
  allowed = FULL;

  /** The position on a board, with a given side to move. */
  static of(board: Board, symbol: PlayerSymbol, tiebreak?: Tiebreak): Position {
    const position = new Position();
    position.#countsBoards = tiebreak === "boards";
    for (const [row, cells] of board.cells.entries()) {
      for (const [col, cell] of cells.entries()) {
        const code = encode({ row, col });
        if (cell) position.#mark(code >> 4, 1 << ((code & 15) + (cell === symbol ? 0 : 16)));
      }
    }
    position.#sendTo(board.lastMove ? 1 << (encode(board.lastMove) & 15) : FULL);
    return position;
  }

  /** Whether the side that has just moved has won. */
  get isLost(): boolean {
    return hasLine(this.otherBoards) || (this.closed === FULL && this.#outnumbers(this.otherBoards, this.ownBoards));
  }

  /** Whether it has lost, by closing the last board when it had won fewer. */
  get isWon(): boolean {
    return this.closed === FULL && !hasLine(this.otherBoards) && this.#outnumbers(this.ownBoards, this.otherBoards);
  }

  /** The boards in which the side to move can make a line of boards at once. */
  get winningBoards(): number {
    return this.allowed & this.ownThreats & completions(this.ownBoards);
  }

  /** The boards in which the other side could do so, if it were sent there. */
  get losingBoards(): number {
    return this.otherThreats & completions(this.otherBoards);
  }

  /** Whether the side to move could still win. */
  get canWin(): boolean {
    const most = this.ownBoards | (FULL & ~this.closed);
    return hasLine(most) || this.#outnumbers(most, this.otherBoards);
  }

  /** Whether the other side could. */
  get canLose(): boolean {
    const most = this.otherBoards | (FULL & ~this.closed);
    return hasLine(most) || this.#outnumbers(most, this.ownBoards);
  }

  /** A small board's free cells. */
  free(board: number): number {
    const cells = this.#cells[board] ?? 0;
    return FULL & ~(cells | (cells >> 16));
  }

  /** The free cells that would win a small board for the side to move. */
  captures(board: number): number {
    return this.free(board) & completions(((this.#cells[board] ?? 0) >> this.#shift) & FULL);
  }

  /** The legal moves. */
  moves(): MoveCode[] {
    const moves: MoveCode[] = [];
    for (let board = 0; board < 9; board++) {
      const free = this.allowed & (1 << board) ? this.free(board) : 0;
      for (let cell = 0; free >> cell; cell++) if (free & (1 << cell)) moves.push((board << 4) | cell);
    }
    return moves;
  }

  /** Plays a legal move. */
  play(move: MoveCode): void {
    const cell = 1 << (move & 15);
    this.#mark(move >> 4, cell << this.#shift);
    const { ownBoards, ownThreats } = this;
    this.ownBoards = this.otherBoards;
    this.otherBoards = ownBoards;
    this.ownThreats = this.otherThreats;
    this.otherThreats = ownThreats;
    this.#shift ^= 16;
    this.#sendTo(cell);
  }

  /** Makes this position the same as another, and returns it. */
  copyFrom(other: Position): this {
    for (let board = 0; board < 9; board++) this.#cells[board] = other.#cells[board] ?? 0;
    this.#shift = other.#shift;
    this.#countsBoards = other.#countsBoards;
    this.ownBoards = other.ownBoards;
    this.otherBoards = other.otherBoards;
    this.ownThreats = other.ownThreats;
    this.otherThreats = other.otherThreats;
    this.closed = other.closed;
    this.allowed = other.allowed;
    return this;
  }

  #outnumbers(boards: number, others: number): boolean {
    return this.#countsBoards && count(boards) > count(others);
  }

  #mark(board: number, mark: number): void {
    const cells = (this.#cells[board] ?? 0) | mark;
    this.#cells[board] = cells;
    const own = (cells >> this.#shift) & FULL;
    const other = (cells >> (16 - this.#shift)) & FULL;
    const bit = 1 << board;
    if (hasLine(own)) this.ownBoards |= bit;
    else if (hasLine(other)) this.otherBoards |= bit;
    const free = (this.ownBoards | this.otherBoards) & bit ? 0 : FULL & ~(own | other);
    if (free === 0) this.closed |= bit;
    // The sign bit of a negated mask says whether it is empty, with no branch for the processor to guess.
    this.ownThreats = (this.ownThreats & ~bit) | (bit & (-(completions(own) & free) >> 31));
    this.otherThreats = (this.otherThreats & ~bit) | (bit & (-(completions(other) & free) >> 31));
  }

  #sendTo(boards: number): void {
    this.allowed = hasLine(this.otherBoards) ? 0 : orElse(boards & ~this.closed, FULL & ~this.closed);
  }
}
