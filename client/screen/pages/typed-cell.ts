// Typing a coordinate such as `c2`, one key at a time, or a cell's digit.
import type { GameSnapshot } from "@tictactoe/shared/protocol";
import { cellIn, columnLabel, isThreeByThree, type Move, type Rules, variantOf } from "@tictactoe/shared/rules";
import { forcedBoard } from "../../view-models/game.js";

/** `h`, `j`, `k` and `l` reach a page as arrows, so a number after an arrow may be the rest of a coordinate. */
const ARROW_LETTERS = new Map(Object.entries({ left: "h", down: "j", up: "k", right: "l" }));
/** Letters that do something else too. */
const COMMAND_LETTERS = /^[hjklru]$/;
const LONGEST = 4;

/** What has been typed after one more key; empty if that key is no part of a coordinate. */
export function typedAfter(typed: string, key: string, rules: Rules): string {
  if (/^\d$/.test(key)) {
    const digitsPlay = isThreeByThree(rules) || variantOf(rules).hasSmallBoards;
    return digitsPlay && !/^[a-z]$/.test(typed) ? "" : (typed + key).slice(0, LONGEST);
  }
  const letter = ARROW_LETTERS.get(key) ?? key;
  if (!/^[a-z]$/.test(letter) || (COMMAND_LETTERS.test(letter) && columnOf(letter, rules) < 0)) return "";
  return /^\d+$/.test(typed) ? letter + typed : letter;
}

/** The cell that has been typed, if it is whole and on the board. */
export function typedCell(typed: string, rules: Rules): Move | undefined {
  const [col, row] = [columnOf(typed.charAt(0), rules), Number(typed.slice(1)) - 1];
  return col >= 0 && row >= 0 && row < rules.rows ? { row, col } : undefined;
}

/** Why what has been typed is not a cell; `undefined` if it is one, or may not have been meant as one. */
export function whyNotACell(typed: string, rules: Rules): string | undefined {
  if (typed === "" || typedCell(typed, rules)) return undefined;
  if (/^\d/.test(typed)) return "Type a letter and then a number, such as c2.";
  if (typed.length > 1) return `${typed} is not on the board.`;
  return COMMAND_LETTERS.test(typed) || columnOf(typed, rules) < 0
    ? undefined
    : `Column ${typed}. Now type the row's number.`;
}

/** The cell that a digit from 1 to 9 names: on 3×3, or in the small board that is due in Ultimate. */
export function numberedCell(digit: number, game: GameSnapshot | null, rules: Rules): Move | undefined {
  const place = { row: Math.floor((digit - 1) / 3), col: (digit - 1) % 3 };
  const target = forcedBoard(game);
  if (target) return cellIn(target, place);
  return isThreeByThree(rules) ? place : undefined;
}

function columnOf(letter: string, { cols }: Rules): number {
  return Array.from({ length: cols }, (_, col) => columnLabel(col)).indexOf(letter);
}
