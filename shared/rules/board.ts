import { columnLabel, IllegalMoveException, type Move } from "./move.js";
import type { PlayerSymbol } from "./player.js";

/** What a cell holds: a symbol, or `null` while it is free. */
export type Cell = PlayerSymbol | null;

/** The height and width of a board. */
export interface Size {
  readonly rows: number;
  readonly cols: number;
}

/** Whether a board is 3×3. Only that one has numbered cells and the `classic` level. */
export function isThreeByThree({ rows, cols }: Size): boolean {
  return rows === 3 && cols === 3;
}

const FREE = ".";

/** An immutable two-dimensional grid of cells. */
export class Board implements Size {
  // One string a row, as on the wire, so that a move copies one row and a snapshot copies none.
  #grid: readonly string[] | undefined;
  #lastMove: Move | null = null;

  /** An empty board: 3×3 by default, and square when given one side. */
  constructor(
    readonly rows: number = 3,
    readonly cols: number = rows,
  ) {
    if (!Number.isInteger(rows) || !Number.isInteger(cols) || rows < 1 || cols < 1) {
      throw new RangeError(`A board's sides are whole numbers from 1, not ${rows} by ${cols}.`);
    }
  }

  /** Reads rows such as `["O..", ".X.", "..."]`; the reverse of `toRows`. */
  static fromRows(rows: readonly string[], lastMove: Move | null = null): Board {
    const board = new Board(rows.length, rows[0]?.length ?? 0);
    if (rows.some((row) => row.length !== board.cols || /[^XO.]/.test(row))) {
      throw new RangeError('A board\'s rows are equally long, and hold only "X", "O" and ".".');
    }
    board.#grid = [...rows];
    board.#lastMove = lastMove;
    return board;
  }

  /** One string a row, with `.` for a free cell. */
  toRows(): readonly string[] {
    this.#grid ??= Array.from({ length: this.rows }, () => FREE.repeat(this.cols));
    return this.#grid;
  }

  /** The move that made this board, if that is known. In Ultimate it decides where the next may go. */
  get lastMove(): Move | null {
    return this.#lastMove;
  }

  /** A copy of every cell, as `cells[row][col]`. */
  get cells(): Cell[][] {
    return this.toRows().map((text, row) => Array.from(text, (_, col) => this.cellAt(row, col)));
  }

  /** The symbol in a cell; `null` if the cell is free or off the board. */
  cellAt(row: number, col: number): Cell {
    // Looking for a line runs off the edge all the time, and an index out of range is slow.
    const isOnBoard = row >= 0 && row < this.rows && col >= 0 && col < this.cols;
    const cell = isOnBoard && this.toRows()[row]?.[col];
    return cell === "X" || cell === "O" ? cell : null;
  }

  /** Whether a move names a cell of this board that nobody has taken. */
  isFree({ row, col }: Move): boolean {
    return this.toRows()[row]?.[col] === FREE;
  }

  /** Whether no cell is free. */
  isFull(): boolean {
    return !this.toRows().some((row) => row.includes(FREE));
  }

  /** The free cells, in reading order. */
  validMoves(): Move[] {
    const moves: Move[] = [];
    for (let row = 0; row < this.rows; row++) {
      for (let col = 0; col < this.cols; col++) {
        if (this.cellAt(row, col) === null) moves.push({ row, col });
      }
    }
    return moves;
  }

  /** Throws `IllegalMoveException` unless the move's cell is free. */
  requireFree(move: Move): void {
    if (this.isFree(move)) return;
    const holder = this.cellAt(move.row, move.col);
    const why = holder ? `is already taken by ${holder}` : `is off the board, which is ${this.rows} by ${this.cols}`;
    throw new IllegalMoveException(move, why);
  }

  /** A new board with the symbol placed. Throws `IllegalMoveException` unless the cell is free. */
  applyMove(move: Move, symbol: PlayerSymbol): Board {
    this.requireFree(move);
    const next = new Board(this.rows, this.cols);
    const text = this.toRows()[move.row] ?? "";
    next.#grid = this.toRows().with(move.row, text.slice(0, move.col) + symbol + text.slice(move.col + 1));
    next.#lastMove = { row: move.row, col: move.col };
    return next;
  }

  /** The grid under its column letters and beside its row numbers. */
  toString(): string {
    const margin = String(this.rows).length;
    const width = columnLabel(this.cols - 1).length;
    const line = (label: string, cells: string[]): string =>
      [label.padStart(margin), ...cells.map((cell) => cell.padStart(width))].join(" ");
    const letters = Array.from({ length: this.cols }, (_, col) => columnLabel(col));
    return [line("", letters), ...this.toRows().map((text, row) => line(String(row + 1), [...text]))].join("\n");
  }
}
