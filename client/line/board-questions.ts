// The words that ask about the game, and change nothing in it.
import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import { columnLabel } from "@tictactoe/shared/rules";
import { boardText } from "../terminal/board-text.js";
import { plainKey } from "../terminal/keys.js";
import type { Output } from "../terminal/output.js";
import { describeBoard, describeColumn, describeLastMove, describeMoves, describeRow } from "../text/position.js";
import { positionNotes } from "../text/ultimate-position.js";

/** One row or column. With both, as in `row 2 col 3`, it is a move. */
const ONE_LINE = /^(?:(?<row>row)|col|column)(?:[\s:=]*(?<number>\p{Nd}+)|[\s:=]+(?<letter>[a-z]))?$/u;

/** Whether a word, as `wordIn` gives it, asks about the game. */
export function asksAboutBoard(word: string): boolean {
  return ["board", "grid", "last", "last move", "moves"].includes(word) || ONE_LINE.test(word);
}

/** The answer to a word that `asksAboutBoard`. */
export function answerAboutBoard(
  word: string,
  room: RoomSnapshot,
  output: Pick<Output, "colourise" | "isBrief">,
): string[] {
  const { game, rules } = room;
  if (!game) return ["The game has not begun yet."];
  if (word === "board" && output.isBrief) return [...describeBoard(game, rules), ...positionNotes(game)];
  if (word === "board" || word === "grid")
    return ["", ...boardText(game, output.colourise), "", ...positionNotes(game)];
  if (word === "moves") return describeMoves(game, rules);
  if (word.startsWith("last")) return [describeLastMove(room, game)];

  const { row, number = "", letter } = ONE_LINE.exec(word)?.groups ?? {};
  const index = Number(Array.from(number, plainKey).join("")) - 1;
  if (row) {
    const exists = index >= 0 && index < rules.rows;
    return [exists ? describeRow(game, rules, index) : `Say which row, from 1 to ${rules.rows}, such as row 2.`];
  }
  const labels = Array.from({ length: rules.cols }, (_, col) => columnLabel(col));
  const col = letter ? labels.indexOf(letter) : index;
  return [
    labels[col] ? describeColumn(game, rules, col) : `Say which column, from a to ${labels.at(-1)}, such as column b.`,
  ];
}
