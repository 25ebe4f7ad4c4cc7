/** A cell to play in. Rows and columns count from 0, from the top left. */
export interface Move {
  readonly row: number;
  readonly col: number;
}

/** Whether two cells are the same one. It serves for small boards too, which also have a row and a column. */
export function isSameCell(one: Move, other: Move): boolean {
  return one.row === other.row && one.col === other.col;
}

const LETTERS = "abcdefghijklmnopqrstuvwxyz";

/** A column's label: `a` to `z`, then `aa`, `ab` and so on. */
export function columnLabel(col: number): string {
  const prefix = col < LETTERS.length ? "" : columnLabel(Math.floor(col / LETTERS.length) - 1);
  return prefix + LETTERS.charAt(col % LETTERS.length);
}

/** A move in the short form that `parseMove` reads, such as `c2`. */
export function formatMove({ row, col }: Move): string {
  return `${columnLabel(col)}${row + 1}`;
}

/** A move in words, counting from 1, to open a sentence: `Row 2, column 3`. */
export function describeMove({ row, col }: Move): string {
  return `Row ${row + 1}, column ${col + 1}`;
}

/** A cell as `[row, col]`, which is how the wire and the stores hold it. */
export type Pair = [number, number];

/** A move as a pair. */
export function toPair({ row, col }: Move): Pair {
  return [row, col];
}

/** The reverse of `toPair`. */
export function toMove([row, col]: Readonly<Pair>): Move {
  return { row, col };
}

/** Thrown for a move that the rules refuse. Its message is fit to show to the player. */
export class IllegalMoveException extends Error {
  override readonly name = "IllegalMoveException";

  /** `why` finishes the sentence "Row 2, column 3 …". */
  constructor(
    readonly move: Move,
    why: string,
  ) {
    super(`${describeMove(move)} ${why}.`);
  }
}
