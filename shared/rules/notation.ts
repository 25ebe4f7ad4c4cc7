import { asciiDigit, quote } from "../text.js";
import { Board, isThreeByThree, type Size } from "./board.js";
import { columnLabel, type Move } from "./move.js";
import { cellIn } from "./ultimate.js";

/** Thrown for text that names no cell of the board. Its message quotes the text and gives the cause. */
export class MoveNotationError extends Error {
  override readonly name = "MoveNotationError";

  constructor(text: string, why: string) {
    super(`${quote(text.trim())} ${why}.`);
  }
}

const PAIRS = [
  /^(?<row>-?\d+)(?: | ?[,;:/x×*|-] ?)(?<col>-?\d+)$/,
  /^r(?:ow)?[ :=]*(?<row>\d+)[ ,;]*c(?:ol|olumn)?[ :=]*(?<col>\d+)$/,
  /^c(?:ol|olumn)?[ :=]*(?<col>\d+)[ ,;]*r(?:ow)?[ :=]*(?<row>\d+)$/,
];
const LETTERED = [/^(?<letters>[a-z]{1,2})[ ,;:-]*(?<row>\d+)$/, /^(?<row>\d+)[ ,;:-]*(?<letters>[a-z]{1,2})$/];
const NO_SUCH_LETTER = Number.POSITIVE_INFINITY;
const LONGEST_MOVE = 60;

const ROW_WORDS = new Map(Object.entries({ top: 0, upper: 0, bottom: 2, lower: 2 }));
const COLUMN_WORDS = new Map(Object.entries({ left: 0, right: 2 }));
const PLACE_WORD = /top|upper|bottom|lower|left|right|middle|mid|centre|center/g;

/**
 * Reads a move as people type it: `2 3`, `2,3` or `c2`, and on 3×3 also `23`, `6` or `middle right`.
 * In Ultimate, give the small board that is due as `target`, and `1` to `9` name its cells.
 * Throws `MoveNotationError` for anything that is not a cell of the board.
 */
export function parseMove(text: string, size: Size = new Board(), target: Move | null = null): Move {
  const refuse = (why: string): never => {
    throw new MoveNotationError(text, why);
  };
  const small = isThreeByThree(size);
  const typed = normalise(text);

  if ((small || target) && /^(-?\d|10|-?\d{3,})$/.test(typed)) {
    const cell = Number(typed) - 1;
    if (cell < 0 || cell >= 9) refuse("is not a cell: the cells are numbered 1 to 9");
    const place = { row: Math.floor(cell / 3), col: cell % 3 };
    return target ? cellIn(target, place) : place;
  }

  const move = readPair(typed) ?? readLettered(typed, size) ?? (small ? readSmall(typed) : undefined);
  if (!move) return refuse(whyUnreadable(typed, small));
  if (move.row < 0 || move.col < 0) refuse("is off the board: rows and columns start at 1");
  const columns = `1 to ${size.cols} (a to ${columnLabel(size.cols - 1)})`;
  if (move.col === NO_SUCH_LETTER) refuse(`has a letter that names no column: the columns are ${columns}`);
  if (move.row >= size.rows || move.col >= size.cols) {
    refuse(`is off the board: the rows are 1 to ${size.rows} and the columns ${columns}`);
  }
  return move;
}

/** Undoes what keyboards, editors and spreadsheets do to a move, leaving single spaces and ASCII. */
function normalise(text: string): string {
  const spaced = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\p{Cf}"'`‘’“”]/gu, "")
    .replace(/[\s()[\]{}]+/g, " ");
  if (spaced.length > LONGEST_MOVE) return "";
  return spaced
    .replace(/\p{Nd}/gu, asciiDigit)
    .replace(/[\p{Pd}−]/gu, "-")
    .replace(/[،、]/g, ",")
    .replace(/^[ ,;]+|[ ,;.!。]+$/g, "")
    .replace(/^(\d+)\.0+$/, "$1");
}

function firstMatch(patterns: RegExp[], typed: string): Record<string, string> | undefined {
  return patterns.find((pattern) => pattern.test(typed))?.exec(typed)?.groups;
}

function readPair(typed: string): Move | undefined {
  const found = firstMatch(PAIRS, typed);
  return found && { row: Number(found.row) - 1, col: Number(found.col) - 1 };
}

function readLettered(typed: string, size: Size): Move | undefined {
  const found = firstMatch(LETTERED, typed);
  if (!found) return undefined;
  let col = 0;
  while (col < size.cols && columnLabel(col) !== found.letters) col++;
  return { row: Number(found.row) - 1, col: col < size.cols ? col : NO_SUCH_LETTER };
}

/** The forms that only 3×3 has: two digits run together, and words. */
function readSmall(typed: string): Move | undefined {
  if (/^\d\d$/.test(typed)) return { row: Number(typed[0]) - 1, col: Number(typed[1]) - 1 };
  const words = typed.match(PLACE_WORD) ?? [];
  if (words.length < 1 || words.length > 2 || /[^ ,_-]/.test(typed.replace(PLACE_WORD, ""))) return undefined;
  const rows = words.flatMap((word) => ROW_WORDS.get(word) ?? []);
  const cols = words.flatMap((word) => COLUMN_WORDS.get(word) ?? []);
  return rows.length > 1 || cols.length > 1 ? undefined : { row: rows[0] ?? 1, col: cols[0] ?? 1 };
}

function whyUnreadable(typed: string, small: boolean): string {
  const forms = small ? "a cell from 1 to 9, or a row and column such as 2 3" : "a row and column, such as 2 3 or c2";
  if (/^-?\d*\.\d+$/.test(typed)) return `is not a whole number: type ${forms}`;
  if (/^\d+$/.test(typed)) return `is only one number: type ${forms}`;
  return `is not a move: type ${forms}`;
}
