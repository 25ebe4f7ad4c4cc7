import { type Board, DIRECTIONS, type Move, type PlayerSymbol } from "@tictactoe/shared/rules";

/** X is 0, and O is 1. */
export type Side = 0 | 1;
type BySide = [number, number];

/** `inARow` consecutive cells. It is open to a side while the other has nothing in it. */
interface Window {
  readonly cells: Cell[];
  readonly stones: BySide;
}

/** A cell, with running totals over the open windows that pass through it. */
export class Cell {
  isFree = true;
  readonly windows: Window[] = [];
  readonly worth: BySide = [0, 0];
  /** The windows that playing here would complete. */
  readonly wins: BySide = [0, 0];
  /** The windows that playing here would bring within one of complete. Such a move is a "four". */
  readonly fours: BySide = [0, 0];
  /** A position's key is the sum of these. 400 of them still add up exactly. */
  readonly keys: BySide = [Math.floor(Math.random() * 2 ** 44), Math.floor(Math.random() * 2 ** 44)];

  constructor(readonly move: Move) {}
}

/** What an open window is worth, by how many symbols it lacks. */
const WORTH = [0, 600, 160, 45, 9];

/** The other side. */
export const opponentOf = (side: Side): Side => (side === 0 ? 1 : 0);

/** A board for searching: moves are played and taken back in place, and each touches only the windows through it. */
export class Position {
  readonly cells: Cell[] = [];
  readonly worth: BySide = [0, 0];
  turn: Side;
  stones = 0;
  key = 0;
  readonly #wins: BySide = [0, 0];
  readonly #fours: BySide = [0, 0];
  readonly #inARow: number;
  readonly #cols: number;

  constructor(board: Board, inARow: number, turn: PlayerSymbol) {
    this.#inARow = inARow;
    this.#cols = board.cols;
    this.turn = turn === "X" ? 0 : 1;
    for (let row = 0; row < board.rows; row++) {
      for (let col = 0; col < board.cols; col++) this.cells.push(new Cell({ row, col }));
    }
    for (const { move } of this.cells) for (const step of DIRECTIONS) this.#addWindow(move, step);
    for (const cell of this.cells) {
      const symbol = board.cellAt(cell.move.row, cell.move.col);
      if (symbol) this.#place(cell, symbol === "X" ? 0 : 1, 1);
    }
  }

  cellAt(row: number, col: number): Cell | undefined {
    return col >= 0 && col < this.#cols ? this.cells[row * this.#cols + col] : undefined;
  }

  play(cell: Cell): void {
    this.#place(cell, this.turn, 1);
    this.turn = opponentOf(this.turn);
  }

  takeBack(cell: Cell): void {
    this.turn = opponentOf(this.turn);
    this.#place(cell, this.turn, -1);
  }

  /** Where a side would win at once. */
  winningCells(side: Side): Cell[] {
    return this.#wins[side] === 0 ? [] : this.cells.filter((cell) => cell.isFree && cell.wins[side] > 0);
  }

  /** Where a side would threaten to win with its next move. */
  fourCells(side: Side): Cell[] {
    return this.#fours[side] === 0 ? [] : this.cells.filter((cell) => cell.isFree && cell.fours[side] > 0);
  }

  /** Where a side would threaten to win, after playing a four. */
  threatsAfter(four: Cell, side: Side): Cell[] {
    const threats: Cell[] = [];
    for (const { cells, stones } of four.windows) {
      if (stones[side] !== this.#inARow - 2 || stones[opponentOf(side)] > 0) continue;
      for (const cell of cells) if (cell.isFree && cell !== four && !threats.includes(cell)) threats.push(cell);
    }
    return threats;
  }

  /** How much the side to move would gain, and spoil, by playing a cell. */
  priority(cell: Cell): number {
    return 3 * cell.worth[this.turn] + 2 * cell.worth[opponentOf(this.turn)];
  }

  /** From 0 in the middle of the board to under 1 in a corner: enough to break a tie in `priority`. */
  offCentre({ move }: Cell): number {
    const rows = this.cells.length / this.#cols;
    return (Math.abs(2 * move.row + 1 - rows) + Math.abs(2 * move.col + 1 - this.#cols)) / (rows + this.#cols);
  }

  #addWindow({ row, col }: Move, step: Move): void {
    const window: Window = { cells: [], stones: [0, 0] };
    for (let i = 0; i < this.#inARow; i++) {
      const cell = this.cellAt(row + i * step.row, col + i * step.col);
      if (!cell) return;
      window.cells.push(cell);
    }
    for (const cell of window.cells) cell.windows.push(window);
    this.#tally(window, 0, 0, 1);
    this.#tally(window, 1, 0, 1);
  }

  /** Adds a symbol, or with a sign of -1 removes it. */
  #place(cell: Cell, side: Side, sign: 1 | -1): void {
    const opponent = opponentOf(side);
    cell.isFree = sign < 0;
    this.stones += sign;
    this.key += sign * cell.keys[side];
    for (const window of cell.windows) {
      const without = sign > 0 ? window.stones[side]++ : --window.stones[side];
      if (without === 0) this.#tally(window, opponent, window.stones[opponent], -sign);
      if (window.stones[opponent] > 0) continue;
      this.#tally(window, side, without, -sign);
      this.#tally(window, side, without + 1, sign);
    }
  }

  /** Counts an open window, with so many symbols in it, into the totals or out of them. */
  #tally(window: Window, side: Side, stones: number, sign: number): void {
    const lacking = this.#inARow - stones;
    const worth = sign * (1 + stones + (lacking < WORTH.length ? (WORTH[lacking] ?? 0) : 0));
    this.worth[side] += worth;
    for (const cell of window.cells) cell.worth[side] += worth;
    if (lacking === 1) {
      this.#wins[side] += sign;
      for (const cell of window.cells) cell.wins[side] += sign;
    } else if (lacking === 2) {
      this.#fours[side] += sign;
      for (const cell of window.cells) cell.fours[side] += sign;
    }
  }
}
