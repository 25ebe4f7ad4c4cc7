import { cellIn, isSameCell, type Move, opposite, type PlayerSymbol, THREE } from "@tictactoe/shared/rules";
import { winningBoards } from "../../../game/ultimate.js";
import { isPlayable, positionOf } from "../../../game/ultimate-position.js";
import { type BoardPicture, type Cell, cellsOf } from "../cells.js";
import type { Glyphs, Symbols } from "../glyphs.js";
import type { Style } from "../layout.js";

/** One of the nine boards of a picture of Ultimate. */
export interface SmallBoard {
  /** As `cells[row][col]`. */
  readonly cells: Cell[][];
  /** Who won it, or that it is drawn; `undefined` while it is open. */
  readonly result: PlayerSymbol | "drawn" | undefined;
  /** Whether the next move may be in it. */
  readonly isPlayable: boolean;
  /** Whether it is one of the three that won the game. */
  readonly isWinning: boolean;
  /** Whether three other boards won the game. */
  readonly isDimmed: boolean;
  /** The opponent, if the move under the cursor would let them play in it. */
  readonly next: PlayerSymbol | undefined;
}

const RESULTS: Record<string, SmallBoard["result"]> = { X: "X", O: "O", "-": "drawn" };

/** A picture's small boards, as `boards[row][col]`. */
export function smallBoardsOf(picture: BoardPicture, glyphs: Glyphs): SmallBoard[][] {
  const { game, preview, isViewersTurn } = picture;
  const position = positionOf(game);
  // Here `line` stands for whole boards, so it is not left to `cellsOf`.
  const cells = cellsOf({ ...picture, game: { ...game, line: undefined } }, glyphs);
  const winning = winningBoards(game);

  const smallBoard = (small: Move): SmallBoard => {
    const mayPlay = game.turn !== null && isPlayable(position, small);
    const isWinning = winning.some((each) => isSameCell(each, small));
    const isDimmed = winning.length > 0 && !isWinning;
    const shown = (cell: Cell): Cell => {
      if (winning.length > 0) return { ...cell, tint: undefined, styles: ["dim"] };
      if (!mayPlay || cell.mark !== glyphs.free) return cell;
      return {
        ...cell,
        mark: position.target ? glyphs.playable : cell.mark,
        styles: isViewersTurn ? ["good"] : [],
      };
    };
    const corner = cellIn(small, { row: 0, col: 0 });
    return {
      cells: cells.slice(corner.row, corner.row + 3).map((row) => row.slice(corner.col, corner.col + 3).map(shown)),
      result: RESULTS[position.boards[small.row]?.[small.col] ?? ""],
      isPlayable: mayPlay,
      isWinning,
      isDimmed,
      next: game.turn && preview && isPlayable(preview, small) ? opposite(game.turn) : undefined,
    };
  };
  return THREE.map((row) => THREE.map((col) => smallBoard({ row, col })));
}

/** What covers a closed board, at the size of some symbols, and its style. An open board has no rows. */
export function coverOf(
  { result, isDimmed }: SmallBoard,
  symbols: Symbols,
  shade: string,
): { rows: readonly string[]; style: Style } {
  if (result === "X" || result === "O") return { rows: symbols[result], style: isDimmed ? "dim" : result };
  const drawn = symbols.X.map((text, y) => (y === symbols.X.length >> 1 ? "drawn" : shade.repeat(text.length)));
  return { rows: result ? drawn : [], style: "dim" };
}
