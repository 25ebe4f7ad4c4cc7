// Prompts, and the words and names that can be typed at them.
import type { RoomSnapshot, Standing, TournamentSnapshot } from "@tictactoe/shared/protocol";
import { columnLabel, isThreeByThree, variantOf } from "@tictactoe/shared/rules";
import { didYouMean } from "@tictactoe/shared/suggest";
import { comparableName, plainText, quote } from "@tictactoe/shared/text";
import { RequestError } from "../api/errors.js";
import { boardText } from "../terminal/board-text.js";
import { plainKey } from "../terminal/keys.js";
import type { LineReader } from "../terminal/line-reader.js";
import type { Output } from "../terminal/output.js";
import {
  describeBoard,
  describeColumn,
  describeLastMove,
  describeMoves,
  describeRow,
  positionNotes,
  type Table,
} from "../text/position.js";
import { type Action, isRequestFailure } from "../view-models/model.js";

/** Shows a prompt, and waits for its answer. The end of the input answers `quit`. */
export async function ask(prompt: string, input: LineReader, output: Output): Promise<string> {
  output.prompt(prompt);
  const line = await input.next();
  if (line !== undefined) output.answered(line, input.isTyped);
  return line ?? "quit";
}

const WORDS = "help quit exit board grid row column last moves".split(" ");

const SMALL_BOARD_DIGITS = "When you are sent to one small board, 1 to 9 name its cells too.";
const CLOSED_BOARDS = "A board that is won or full is closed. Sent there, you may play in any open one.";

/** What `help` prints. */
export function helpFor(room: RoomSnapshot, actions: readonly Action[]): string[] {
  const { explanation, hasSmallBoards } = variantOf(room.rules);
  return [
    isThreeByThree(room.rules)
      ? "Type a cell's number (1 to 9), a row and column (2 3, or c2), or words (top left)."
      : "Type a column's letter and a row's number (c2), or a row and column (2 3).",
    ...(hasSmallBoards ? [SMALL_BOARD_DIGITS, ...explanation, CLOSED_BOARDS] : explanation),
    ...helpOn(actions, 9),
    "  board    show the board (with --brief, in words; grid draws it)",
    "  row 2    say what is in a row, or in a column: column b",
    "  last     say the last move",
    "  moves    say all the moves",
    "  quit     leave, and keep your seat for later",
    "  help     show this",
  ];
}

/** A line of help for each action that has one. Its word, with `suffix`, is padded to a width. */
export function helpOn(actions: readonly Action[], width: number, suffix = ""): string[] {
  return actions.flatMap(({ words: [word] = [], help }) =>
    word && help ? `  ${(word + suffix).padEnd(width)}${help}` : [],
  );
}

/** The action that a word names. */
export function actionFor(word: string, actions: readonly Action[]): Action | undefined {
  return actions.find(({ words }) => words?.includes(word));
}

/** The word that is shown for each action that has one. */
export function wordsOf(actions: readonly Action[]): string[] {
  return actions.flatMap(({ words }) => words?.[0] ?? []);
}

/** An action that somebody has typed, and has yet to say that they mean. */
export interface Unconfirmed {
  readonly action: Action;
  readonly prompt: string;
  /** The reply to a no. */
  readonly declined: string;
}

/** What to ask before an action, if anything. A script is not asked, since its next line is meant for the next prompt. */
export function confirmationOf(action: Action, { isTyped }: LineReader): Unconfirmed | undefined {
  const { question, refusal } = action;
  if (!isTyped || refusal || !question || question.inLines === false) return undefined;
  const { text, declined } = question.inLines ?? { text: question.text, declined: "Nothing has changed." };
  return { action, prompt: `${text} (yes/no)`, declined };
}

/** What to add to the refusal of a line in a game, if it may begin with a mistyped word. `expected` suit the prompt. */
export function wordMeantBy(line: string, expected: readonly string[], actions: readonly Action[]): string {
  return didYouMean(wordIn(line).replace(/\s.*/s, ""), [...expected, ...wordsOf(actions), ...WORDS]);
}

/** Prints a refusal, and rethrows a bug. A connection that has closed or failed for good is for the command to report. */
export function printRefusal(error: unknown, output: Pick<Output, "say">, preface = ""): undefined {
  if (!isRequestFailure(error)) throw error;
  if (error instanceof RequestError) output.say(preface + plainText(error.message));
}

/** A line as a word to compare: in lower case, without the spaces, quotes and stops around it. */
export function wordIn(line: string): string {
  return line
    .normalize("NFKC")
    .toLowerCase()
    .replace(/^[\s\p{Cf}"'“”‘’,;/:]+|[\s\p{Cf}"'“”‘’,;.!]+$/gu, "");
}

/** Whether a word means that the player wants to leave. */
export function meansQuit(word: string): boolean {
  return ["quit", "q", "exit"].includes(word);
}

/** `true` for yes, `false` for no, and `undefined` for anything else. */
export function yesOrNo(word: string): boolean | undefined {
  if (["yes", "y", "yeah", "yep", "sure", "ok"].includes(word)) return true;
  return ["no", "n", "nope"].includes(word) || meansQuit(word) ? false : undefined;
}

/** One row or column. With both, as in `row 2 col 3`, it is a move. */
const ONE_LINE = /^(?:(?<row>row)|col|column)(?:[\s:=]*(?<number>\p{Nd}+)|[\s:=]+(?<letter>[a-z]))?$/u;

/** The answer to a word, as `wordIn` gives it, that asks about the game; `undefined` for any other. */
export function answerAboutBoard(word: string, room: Table, output: Output): string[] | undefined {
  const { game, rules } = room;
  if (!["board", "grid", "last", "last move", "moves"].includes(word) && !ONE_LINE.test(word)) return undefined;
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

/** Ever looser ways to compare names: without case and spacing, and then without accents and punctuation too. */
const SPELLINGS = [
  comparableName,
  (name: string): string =>
    comparableName(name)
      .normalize("NFD")
      .replace(/[\u0300-\u036f\p{P}\s]/gu, ""),
];

/** The entrant whose name somebody has typed, or a sentence that says why there is none. Part of a name will not do. */
export function findEntrant({ code, standings }: TournamentSnapshot, typed: string): Standing | string {
  for (const spell of SPELLINGS) {
    const [found, ...others] = standings.filter(({ name }) => spell(name) === spell(typed));
    if (found && others.length === 0 && spell(typed) !== "") return found;
  }
  const near = standings.filter(({ name }) => SPELLINGS.some((spell) => spell(name).includes(spell(typed))));
  const names = (near.length > 0 ? near : standings).map(({ name }) => name).join(", ");
  const advice = near.length > 0 ? `Did you mean: ${names}?` : `Its entrants: ${names || "none"}.`;
  return plainText(`${code} has no entrant ${quote(typed)}. ${advice}`);
}
