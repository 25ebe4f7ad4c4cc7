import { Board, type Size } from "./board.js";
import { GameState } from "./game-state.js";
import type { Move } from "./move.js";
import type { PlayerSymbol } from "./player.js";
import { Standard } from "./standard.js";
import { Ultimate } from "./ultimate.js";

/** The games besides the standard one. */
export const VARIANTS = ["ultimate"] as const;

/** The name of a game besides the standard one. */
export type Variant = (typeof VARIANTS)[number];

/** A board's size, how many symbols in a line win on it, and the variant if there is one. */
export interface Rules extends Size {
  readonly inARow: number;
  readonly variant?: Variant;
}

const ULTIMATE: Rules = { rows: 9, cols: 9, inARow: 3, variant: "ultimate" };

/** A text that two sets of rules share only if they are the same. Stores keep it, so it must not change. */
export function rulesKey({ rows, cols, inARow, variant }: Partial<Rules>): string {
  return `${rows}x${cols}:${inARow}${variant ? `:${variant}` : ""}`;
}

/** Judges moves and boards under one set of rules. */
export class RulesEngine {
  readonly rules: Rules;
  /** The board that a game starts on. */
  readonly emptyBoard: Board;
  readonly #variant: Standard;

  /** 3×3 by default. `inARow` defaults to the shorter side up to 4, and to 5 from side 7. A variant fixes all three. */
  constructor(given: Partial<Rules> = {}) {
    this.rules = given.variant === undefined ? standardRules(given) : variantRules(given);
    this.emptyBoard = new Board(this.rules.rows, this.rules.cols);
    this.#variant = new (this.rules.variant ? Ultimate : Standard)(this.rules.inARow);
  }

  /** The moves that may be made next on a board that has no line, in reading order. */
  validMoves(board: Board): Move[] {
    return this.#variant.validMoves(board);
  }

  /** Whether any move is left. */
  hasValidMove(board: Board): boolean {
    return this.#variant.hasValidMove(board);
  }

  /** Whether a move may be made next. */
  isValidMove(board: Board, move: Move): boolean {
    return this.#variant.isValidMove(board, move);
  }

  /** Throws `IllegalMoveException` unless the move is valid. */
  validateMove(board: Board, move: Move): void {
    this.#variant.validateMove(board, move);
  }

  /** Whether the symbol has a line in a row, a column or either diagonal. */
  checkWin(board: Board, symbol: PlayerSymbol): boolean {
    return board.cells.some((cells, row) =>
      cells.some((cell, col) => cell === symbol && this.lineThrough(board, { row, col }, symbol) !== null),
    );
  }

  /** Whether no move is left and nobody has a line. */
  checkDraw(board: Board): boolean {
    return this.stateOf(board) === GameState.DRAW;
  }

  /** Judges a whole board. */
  stateOf(board: Board): GameState {
    if (this.checkWin(board, "X")) return GameState.X_WON;
    if (this.checkWin(board, "O")) return GameState.O_WON;
    return this.hasValidMove(board) ? GameState.PLAYING : GameState.DRAW;
  }

  /**
   * The winning line that the symbol has through a cell, or would have by playing there.
   * A line longer than `inARow` wins too, and is given whole.
   */
  lineThrough(board: Board, cell: Move, symbol: PlayerSymbol): Move[] | null {
    return this.#variant.lineThrough(board, cell, symbol);
  }
}

function standardRules({ rows, cols, inARow }: Partial<Rules>): Rules {
  const board = new Board(rows ?? cols, cols);
  const shorter = Math.min(board.rows, board.cols);
  const length = inARow ?? (shorter >= 7 ? 5 : Math.min(shorter, 4));
  if (!Number.isInteger(length) || length < 1 || length > Math.max(board.rows, board.cols)) {
    throw new RangeError(`${length} in a row does not fit a board of ${board.rows} by ${board.cols}.`);
  }
  return { rows: board.rows, cols: board.cols, inARow: length };
}

function variantRules({ rows = 9, cols = 9, inARow = 3, variant }: Partial<Rules>): Rules {
  if (variant !== "ultimate")
    throw new RangeError(`There is no variant "${variant}". Choose from: ${VARIANTS.join(", ")}.`);
  if (rulesKey({ rows, cols, inARow, variant }) === rulesKey(ULTIMATE)) return { ...ULTIMATE };
  throw new RangeError("Ultimate is played on 9 by 9 with 3 in a row. Give the variant alone.");
}
