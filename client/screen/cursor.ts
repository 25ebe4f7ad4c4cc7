// Aiming a move: with the arrows, by typing a coordinate such as `c2` one key at a time, or by a cell's digit.
import type { GameSnapshot } from "@tictactoe/shared/protocol";
import {
  cellIn,
  columnLabel,
  formatMove,
  isThreeByThree,
  type Move,
  type Rules,
  variantOf,
} from "@tictactoe/shared/rules";
import { centreOf, forcedBoard, nearestTo, validMovesIn } from "../view-models/game.js";
import type { RoomEvent } from "../view-models/room-events.js";
import { symbolToPlay } from "../view-models/viewpoint.js";
import type { Aim, RoomPage } from "./state.js";
import type { Input } from "./widgets/layout.js";
import { ARROWS } from "./widgets/list.js";

/** `h`, `j`, `k` and `l` reach a page as arrows, so a number after an arrow may be the rest of a coordinate. */
const ARROW_LETTERS = new Map(Object.entries({ left: "h", down: "j", up: "k", right: "l" }));
/** Letters that do something else too. */
const COMMAND_LETTERS = /^[hjklru]$/;
const LONGEST = 4;
const MIDDLE_CELL = 5;

/**
 * Applies an input to an aim. Returns the cell that it plays, or something to say, or `undefined` if there is neither.
 * `game` is needed only for the digits of Ultimate.
 */
export function aimWith(
  aim: Aim,
  { key = "", cell }: Input,
  rules: Rules,
  game?: GameSnapshot,
): Move | string | undefined {
  if (cell || key === "enter") {
    const problem = cell ? undefined : whyNotACell(aim.typed, rules);
    // Space counts as Enter, so a lone letter is kept for `b 2`.
    if (!problem || /\d/.test(aim.typed)) aim.typed = "";
    return problem ?? cell ?? aim.cursor;
  }
  aim.typed = typedAfter(aim.typed, key, rules);
  const typed = typedCell(aim.typed, rules);
  if (typed) {
    aim.cursor = typed;
    return isThreeByThree(rules) ? typed : `Press Enter to play ${formatMove(typed)}.`;
  }
  const problem = whyNotACell(aim.typed, rules);
  if (problem) return problem;
  const arrow = ARROWS.get(key) ?? { row: 0, col: 0 };
  const [row, col] = [aim.cursor.row + arrow.row, aim.cursor.col + arrow.col];
  if (row >= 0 && row < rules.rows && col >= 0 && col < rules.cols) aim.cursor = { row, col };
  return /^[1-9]$/.test(key) ? numberedCell(Number(key), game, rules) : undefined;
}

/** Moves a room's cursor to where an event leaves the play. */
export function moveCursorAfter(page: RoomPage, event: RoomEvent): void {
  const { rules } = page.room;
  if (event.type === "hint") page.cursor = { row: event.hint.row, col: event.hint.col };
  if (event.type === "started") Object.assign(page, { cursor: centreOf(rules), typed: "" });
  const game = ["started", "moved", "rewound"].includes(event.type) && ultimateToPlay(page);
  // A cell that was typed ahead keeps the cursor.
  if (!game || typedCell(page.typed, rules)) return;
  const from = numberedCell(MIDDLE_CELL, game, rules) ?? page.cursor;
  page.cursor = nearestTo(from, validMovesIn(game)) ?? page.cursor;
}

/** The game as drawn, if it is Ultimate and the viewer is to move in it. */
export function ultimateToPlay(page: RoomPage): GameSnapshot | undefined {
  const { game } = page.room;
  return game?.boards && !page.closeReason && symbolToPlay(page) ? game : undefined;
}

/** What has been typed after one more key; empty if that key is no part of a coordinate. */
function typedAfter(typed: string, key: string, rules: Rules): string {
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
function whyNotACell(typed: string, rules: Rules): string | undefined {
  if (typed === "" || typedCell(typed, rules)) return undefined;
  if (/^\d/.test(typed)) return "Type a letter and then a number, such as c2.";
  if (typed.length > 1) return `${typed} is not on the board.`;
  return COMMAND_LETTERS.test(typed) || columnOf(typed, rules) < 0
    ? undefined
    : `Column ${typed}. Now type the row's number.`;
}

/** The cell that a digit from 1 to 9 names: on 3×3, or in the small board that is due in Ultimate. */
export function numberedCell(digit: number, game: GameSnapshot | undefined, rules: Rules): Move | undefined {
  const place = { row: Math.floor((digit - 1) / 3), col: (digit - 1) % 3 };
  const target = game && forcedBoard(game);
  if (target) return cellIn(target, place);
  return isThreeByThree(rules) ? place : undefined;
}

function columnOf(letter: string, { cols }: Rules): number {
  return Array.from({ length: cols }, (_, col) => columnLabel(col)).indexOf(letter);
}
