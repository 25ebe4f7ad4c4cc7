import type { Rules } from "@tictactoe/shared/rules";
import type { Choices } from "./state.js";

/** The boards that the home page offers, by size. */
export const BOARD_CHOICES: readonly Choices["board"][] = [3, 4, 5, "ultimate", 15];

/** The rules that one of them asks for. */
export function rulesFor(board: Choices["board"]): Partial<Rules> {
  return typeof board === "number" ? { rows: board, cols: board } : { variant: board };
}
