// What is said about a game of Ultimate. A small board is named by its row and column, from 0 to 2.
import { describeSmallBoard, type Move } from "@tictactoe/shared/rules";

/** Beside a board, the rule is shown until each side has made three moves. */
export const RULE_PLIES = 6;

/** Such as `in the top right board`, or `in any open board` if none is forced. */
export function whereToPlay(target: Move | null): string {
  return target ? `in the ${describeSmallBoard(target)} board` : "in any open board";
}
