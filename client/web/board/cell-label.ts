import { describeSmallBoard, formatMove, isSameCell, type Move, smallBoardOf } from "@tictactoe/shared/rules";
import { smallBoardState } from "../../game/ultimate.js";
import { lineNameOf } from "../../text/position.js";
import type { PictureProps } from "./picture.js";

const SMALL_BOARD_STATES: Record<string, string> = { X: " won by X", O: " won by O", "-": " drawn" };

/** A cell's accessible name: its coordinate, and then all that the picture shows of it, such as `b2, X, last move`. */
export function cellLabel({ game, hint, threats = [] }: PictureProps, cell: Move): string {
  const content = game.board[cell.row]?.[cell.col];
  const isHere = (other?: readonly number[]): boolean => other?.[0] === cell.row && other[1] === cell.col;
  const small = smallBoardOf(cell);
  return [
    formatMove(cell),
    content === "." ? "empty" : content,
    game.boards && `${describeSmallBoard(small)} board${SMALL_BOARD_STATES[smallBoardState(game, small)] ?? ""}`,
    isHere(game.moves.at(-1)) && "last move",
    !game.boards && game.line?.some(isHere) && lineNameOf(game).toLowerCase(),
    hint && isSameCell(hint, cell) && "best move",
    threats.some((threat) => isSameCell(threat, cell)) && "danger",
  ]
    .filter(Boolean)
    .join(", ");
}
