// Ultimate tic-tac-toe: nine small boards on a 9×9 grid. A small board is named by its row and column, from 0 to 2.
import { Board } from "./board.js";
import { formatMove, IllegalMoveException, isSameCell, type Move, toPair } from "./move.js";
import type { PlayerSymbol } from "./player.js";
import { type Details, type Ending, Standard } from "./standard.js";

const OPEN = ".";
const DRAWN = "-";
/** The rows, or the columns, of a small board or of the big one. */
export const THREE = [0, 1, 2];
/** The rows, columns and diagonals of a small board, whose cells count in reading order. */
const LINES = [
  [0, 1, 2],
  [3, 4, 5],
  [6, 7, 8],
  [0, 3, 6],
  [1, 4, 7],
  [2, 5, 8],
  [0, 4, 8],
  [2, 4, 6],
] as const;
const NAMES = [
  ["top left", "top middle", "top right"],
  ["middle left", "centre", "middle right"],
  ["bottom left", "bottom middle", "bottom right"],
];

/** The ways to decide a game that ends with no line. With `boards`, whoever has won more small boards wins. */
export const TIEBREAKS = ["boards"] as const;

/** A way to decide a game that ends with no line. */
export type Tiebreak = (typeof TIEBREAKS)[number];

/** A move's place in its small board names the board for the reply, and three small boards in a line win. */
export class Ultimate extends Standard {
  override readonly title = "Ultimate";
  override readonly summary = "Nine small boards. Your cell sends the other player to the matching one.";
  override readonly explanation: readonly string[];
  override readonly hasSmallBoards = true;
  override readonly allowsAnyFreeCell = false;
  readonly #tiebreak: Tiebreak | undefined;

  constructor({ tiebreak }: { readonly tiebreak?: Tiebreak }) {
    super({ rows: 9, cols: 9, inARow: 3 });
    this.#tiebreak = tiebreak;
    this.explanation = [
      "Win three small boards in a line, each with three in a row.",
      ...(tiebreak ? ["With no line, whoever has won more small boards wins."] : []),
      "The cell you pick sends your opponent to the matching small board.",
    ];
  }

  override validMoves(board: Board): Move[] {
    const [target, states] = [targetOf(board), smallBoards(board)];
    const isAllowed = (small: Move): boolean =>
      target ? isSameCell(small, target) : states[small.row]?.[small.col] === OPEN;
    return board.validMoves().filter((move) => isAllowed(smallBoardOf(move)));
  }

  override hasValidMove(board: Board): boolean {
    return THREE.some((row) => THREE.some((col) => stateOf(board, { row, col }) === OPEN));
  }

  override isValidMove(board: Board, move: Move): boolean {
    return this.validMoves(board).some((valid) => isSameCell(valid, move));
  }

  override validateMove(board: Board, move: Move): void {
    const [own, target] = [smallBoardOf(move), targetOf(board)];
    const isOnGrid = THREE.includes(own.row) && THREE.includes(own.col);
    if (isOnGrid && board.lastMove && target && !isSameCell(own, target)) {
      const due = describeSmallBoard(target);
      const cause = `the last move, ${formatMove(board.lastMove)}, was in the ${due} cell of its board`;
      const why = `is in the wrong board: play in the ${due} board (${cellRangeOf(target)}), because ${cause}`;
      throw new IllegalMoveException(move, why);
    }
    super.validateMove(board, move);
    const state = stateOf(board, own);
    if (state === OPEN) return;
    const why = `is in the ${describeSmallBoard(own)} board, which ${state} has won: play in any open board`;
    throw new IllegalMoveException(move, why);
  }

  override outcome(board: Board, move: Move, symbol: PlayerSymbol): Ending | null {
    const ending = super.outcome(board, move, symbol);
    if (ending?.reason !== "full" || !this.#tiebreak) return ending;
    const states = [...smallBoards(board).join("")];
    const lead = states.filter((state) => state === "X").length - states.filter((state) => state === "O").length;
    return lead === 0 ? ending : { winner: lead > 0 ? "X" : "O", reason: "boards", line: null };
  }

  override details(rows: readonly string[], lastMove: Move | null, isOver: boolean): Details {
    const board = Board.fromRows(rows, lastMove);
    const target = isOver ? null : targetOf(board);
    return { boards: smallBoards(board), target: target && toPair(target) };
  }

  /** The line is given as the centre cells of its three boards. */
  override lineThrough(board: Board, cell: Move, symbol: PlayerSymbol): Move[] | null {
    const own = smallBoardOf(cell);
    if (stateOf(board.isFree(cell) ? board.applyMove(cell, symbol) : board, own) !== symbol) return null;
    const big = Board.fromRows(smallBoards(board).map((row) => row.replaceAll(DRAWN, OPEN)));
    return super.lineThrough(big, own, symbol)?.map((small) => cellIn(small, { row: 1, col: 1 })) ?? null;
  }
}

/** The nine small boards, as three strings of `X`, `O`, `-` for drawn and `.` for open. */
export function smallBoards(board: Board): string[] {
  return THREE.map((row) => THREE.map((col) => stateOf(board, { row, col })).join(""));
}

/** The small board that the next move must be in; `null` if it may be in any open one. */
export function targetOf(board: Board): Move | null {
  const place = board.lastMove && placeOf(board.lastMove);
  return place && stateOf(board, place) === OPEN ? place : null;
}

/** The small board that holds a cell. */
export function smallBoardOf({ row, col }: Move): Move {
  return { row: Math.floor(row / 3), col: Math.floor(col / 3) };
}

/** A cell's place within its small board. */
export function placeOf({ row, col }: Move): Move {
  return { row: row % 3, col: col % 3 };
}

/** The cell at a place within a small board. */
export function cellIn(small: Move, place: Move): Move {
  return { row: small.row * 3 + place.row, col: small.col * 3 + place.col };
}

/** A small board's name, such as `top left` or `centre`. */
export function describeSmallBoard({ row, col }: Move): string {
  return NAMES[row]?.[col] ?? "";
}

/** A small board's cells, such as `d4 to f6`. */
export function cellRangeOf(small: Move): string {
  return `${formatMove(cellIn(small, { row: 0, col: 0 }))} to ${formatMove(cellIn(small, { row: 2, col: 2 }))}`;
}

function stateOf(board: Board, { row, col }: Move): string {
  const rows = board.toRows().slice(row * 3, row * 3 + 3);
  const cells = rows.map((text) => text.slice(col * 3, col * 3 + 3)).join("");
  const line = LINES.find(([a, b, c]) => cells[a] !== OPEN && cells[a] === cells[b] && cells[b] === cells[c]);
  if (line) return cells.charAt(line[0]);
  return cells.includes(OPEN) ? OPEN : DRAWN;
}
