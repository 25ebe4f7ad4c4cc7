import { Board, isThreeByThree } from "./board.js";
import type { Move } from "./move.js";
import { type PlayerSymbol, SYMBOLS } from "./player.js";
import { type Dimensions, type Ending, Standard } from "./standard.js";
import { TIEBREAKS, type Tiebreak, Ultimate } from "./ultimate.js";

/** Where a game stands. The values are the ones sent on the wire. */
export enum GameState {
  PLAYING = "PLAYING",
  DRAW = "DRAW",
  X_WON = "X_WON",
  O_WON = "O_WON",
}

/** The state of a finished game with this winner, or with none. */
export function finalState(winner: PlayerSymbol | null): GameState {
  if (!winner) return GameState.DRAW;
  return winner === "X" ? GameState.X_WON : GameState.O_WON;
}

/** The games besides the standard one. */
export const VARIANTS = ["ultimate"] as const;

/** The name of a game besides the standard one. */
export type Variant = (typeof VARIANTS)[number];

const VARIANT_CLASSES: Record<Variant, new (rules: Partial<Rules>) => Standard> = { ultimate: Ultimate };

/** A board's size, how many symbols make a line on it, and the variant's name if there is one. */
export interface Rules extends Dimensions {
  readonly variant?: Variant;
  /** Only for Ultimate. */
  readonly tiebreak?: Tiebreak;
}

/** The object that holds the legal moves, the outcome, the title and the layout of the game that some rules name. */
export function variantOf(rules: Rules): Standard {
  return rules.variant ? new VARIANT_CLASSES[rules.variant](rules) : new Standard(rules);
}

/** Whether some rules are the standard game on 3×3, which a heading or a command need not name. */
export function isDefaultGame(rules: Rules): boolean {
  return !rules.variant && isThreeByThree(rules);
}

/** A text that two sets of rules share only if they are the same. Stores keep it, so it must not change. */
export function rulesKey({ rows, cols, inARow, variant, tiebreak }: Partial<Rules>): string {
  return `${rows}x${cols}:${inARow}${variant ? `:${variant}` : ""}${tiebreak ? `:${tiebreak}` : ""}`;
}

/** Judges moves and boards under one set of rules. */
export class RulesEngine {
  readonly rules: Rules;
  /** The board that a game starts on. */
  readonly emptyBoard: Board;
  /** What `variantOf` gives for these rules. */
  readonly variant: Standard;

  /** 3×3 by default. `inARow` defaults to the shorter side up to 4, and to 5 from side 7. A variant fixes all three. */
  constructor(given: Partial<Rules> = {}) {
    const rules = given.variant === undefined ? standardRules(given) : variantRules(given.variant, given);
    this.rules = given.tiebreak === undefined ? rules : withTiebreak(rules, given.tiebreak);
    this.emptyBoard = new Board(this.rules.rows, this.rules.cols);
    this.variant = variantOf(this.rules);
  }

  /** The moves that may be made next on a board that has no line, in reading order. */
  validMoves(board: Board): Move[] {
    return this.variant.validMoves(board);
  }

  /** Whether any move is left. */
  hasValidMove(board: Board): boolean {
    return this.variant.hasValidMove(board);
  }

  /** Whether a move may be made next. */
  isValidMove(board: Board, move: Move): boolean {
    return this.variant.isValidMove(board, move);
  }

  /** Throws `IllegalMoveException` unless the move is valid. */
  validateMove(board: Board, move: Move): void {
    this.variant.validateMove(board, move);
  }

  /** Who would win at once if a symbol took a free cell; `null` if nobody would. */
  winnerAfter(board: Board, move: Move, symbol: PlayerSymbol): PlayerSymbol | null {
    return this.variant.outcome(board.applyMove(move, symbol), move, symbol)?.winner ?? null;
  }

  /** Whether the symbol has won: in the standard game, by a line in a row, a column or either diagonal. */
  checkWin(board: Board, symbol: PlayerSymbol): boolean {
    return this.#endingsOn(board).some(({ winner }) => winner === symbol);
  }

  /** Whether no move is left and nobody has won. */
  checkDraw(board: Board): boolean {
    return this.stateOf(board) === GameState.DRAW;
  }

  /** Judges a whole board. */
  stateOf(board: Board): GameState {
    const [ending] = this.#endingsOn(board);
    return ending ? finalState(ending.winner) : GameState.PLAYING;
  }

  /**
   * The line that the symbol has through a cell, or would have by playing there.
   * A line longer than `inARow` counts too, and is given whole.
   */
  lineThrough(board: Board, cell: Move, symbol: PlayerSymbol): Move[] | null {
    return this.variant.lineThrough(board, cell, symbol);
  }

  /** How the game has ended, taking each symbol on the board in turn as the last move. A line outranks a full board. */
  #endingsOn(board: Board): Ending[] {
    const cells = board.cells.flatMap((symbols, row) => symbols.map((_, col) => ({ row, col })));
    const endings = SYMBOLS.flatMap((symbol) =>
      cells
        .filter(({ row, col }) => board.cellAt(row, col) === symbol)
        .flatMap((cell) => this.variant.outcome(board, cell, symbol) ?? []),
    );
    return endings.some(({ line }) => line) ? endings.filter(({ line }) => line) : endings;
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

function withTiebreak(rules: Rules, tiebreak: Tiebreak): Rules {
  if (!TIEBREAKS.includes(tiebreak)) {
    throw new RangeError(`There is no tiebreak "${tiebreak}". Choose from: ${TIEBREAKS.join(", ")}.`);
  }
  if (rules.variant !== "ultimate") throw new RangeError("Only Ultimate has a tiebreak.");
  return { ...rules, tiebreak };
}

function variantRules(variant: Variant, given: Partial<Rules>): Rules {
  if (!VARIANTS.includes(variant)) {
    throw new RangeError(`There is no variant "${variant}". Choose from: ${VARIANTS.join(", ")}.`);
  }
  const { title, dimensions: fixed } = new VARIANT_CLASSES[variant](given);
  const { rows = fixed.rows, cols = fixed.cols, inARow = fixed.inARow } = given;
  if (rulesKey({ rows, cols, inARow }) === rulesKey(fixed)) return { ...fixed, variant };
  throw new RangeError(
    `${title} is played on ${fixed.rows} by ${fixed.cols} with ${fixed.inARow} in a row. Give the variant alone.`,
  );
}
