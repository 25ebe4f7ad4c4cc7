import { cellIn, isSameCell, type Move, opposite, type PlayerSymbol, THREE } from "@tictactoe/shared/rules";
import { winningBoards } from "../../../game/ultimate.js";
import { isPlayable, positionOf } from "../../ultimate-position.js";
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
  /** The opponent, if the move under the cursor would let them play in it. */
  readonly next: PlayerSymbol | undefined;
}

const RESULTS: Record<string, SmallBoard["result"]> = { X: "X", O: "O", "-": "drawn" };

/** A picture's small boards, as `boards[row][col]`. */
export function smallBoardsOf(picture: BoardPicture, glyphs: Glyphs): SmallBoard[][] {
  const { game, preview, numbered } = picture;
  const position = positionOf(game);
  // Here `line` stands for whole boards, and the digits count within one, so neither is left to `cellsOf`.
  const cells = cellsOf({ ...picture, game: { ...game, line: undefined }, numbered: false }, glyphs);
  const winning = winningBoards(game);

  const smallBoard = (small: Move): SmallBoard => {
    const mayPlay = game.turn !== null && isPlayable(position, small);
    const offered = (cell: Cell, index: number): Cell => {
      if (!mayPlay || cell.mark !== glyphs.free) return cell;
      const dueMark = numbered ? String(index + 1) : glyphs.playable;
      return { ...cell, mark: position.target ? dueMark : cell.mark, styles: numbered ? ["good"] : [] };
    };
    const corner = cellIn(small, { row: 0, col: 0 });
    return {
      cells: cells
        .slice(corner.row, corner.row + 3)
        .map((row, y) => row.slice(corner.col, corner.col + 3).map((cell, x) => offered(cell, y * 3 + x))),
      result: RESULTS[position.boards[small.row]?.[small.col] ?? ""],
      isPlayable: mayPlay,
      isWinning: winning.some((each) => isSameCell(each, small)),
      next: game.turn && preview && isPlayable(preview, small) ? opposite(game.turn) : undefined,
    };
  };
  return THREE.map((row) => THREE.map((col) => smallBoard({ row, col })));
}

/** What covers a closed board, at the size of some symbols, and its style. An open board has no rows. */
export function coverOf(
  { result }: SmallBoard,
  symbols: Symbols,
  shade: string,
): { rows: readonly string[]; style: Style } {
  if (result === "X" || result === "O") return { rows: symbols[result], style: result };
  const drawn = symbols.X.map((text, y) => (y === symbols.X.length >> 1 ? "drawn" : shade.repeat(text.length)));
  return { rows: result ? drawn : [], style: "dim" };
}
