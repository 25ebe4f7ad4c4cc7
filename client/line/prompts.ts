import { allowsHelp, type RoomSnapshot } from "@tictactoe/shared/protocol";
import { isThreeByThree, type Player, type Size, variantOf } from "@tictactoe/shared/rules";
import { didYouMean } from "@tictactoe/shared/suggest";
import { quote } from "@tictactoe/shared/text";

/** The prompt for a move, which names the player and their symbol, and the time left if there is a clock. */
export function promptPlayerMove(player: Player, msLeft?: number): string {
  return `${player}, your move${msLeft === undefined ? "" : ` (${Math.ceil(msLeft / 1000)} s left)`}:`;
}

/** The prompt at the end of a game. */
export const PLAY_AGAIN = "Play again? (yes/no)";

/** The prompt after `resign`, for somebody who is typing. */
export const REALLY_RESIGN = "Give up this game? (yes/no)";

const WORDS = "help hint undo resign replay quit exit board grid row column last moves".split(" ");
const PLACE_WORDS = "top bottom left right middle centre center".split(" ");

const SMALL_BOARD_DIGITS = "When you are sent to one small board, 1 to 9 name its cells too.";
const CLOSED_BOARDS = "A board that is won or full is closed. Sent there, you may play in any open one.";

/** What `help` prints. */
export function helpFor(room: RoomSnapshot): string[] {
  const { explanation, hasSmallBoards } = variantOf(room.rules);
  return [
    isThreeByThree(room.rules)
      ? "Type a cell's number (1 to 9), a row and column (2 3, or c2), or words (top left)."
      : "Type a column's letter and a row's number (c2), or a row and column (2 3).",
    ...(hasSmallBoards ? [SMALL_BOARD_DIGITS, ...explanation, CLOSED_BOARDS] : explanation),
    ...(allowsHelp(room) ? ["  hint     show the best move", "  undo     take back your last move"] : []),
    "  board    show the board (with --brief, in words; grid draws it)",
    "  row 2    say what is in a row, or in a column: column b",
    "  last     say the last move",
    "  moves    say all the moves",
    "  resign   give up this game",
    "  replay   when the game is over, go through it",
    "  quit     leave, and keep your seat for later",
    "  help     show this",
  ];
}

/** What to add to the refusal of a move, if the line may be a mistyped word. */
export function wordMeantForMove(line: string, size: Size): string {
  return didYouMean(firstWordIn(line), isThreeByThree(size) ? [...WORDS, ...PLACE_WORDS] : WORDS);
}

/** The refusal of a line that is neither yes nor no. */
export function notYesOrNo(line: string): string {
  return `${quote(line.trim())} is not an answer: type yes or no.${didYouMean(firstWordIn(line), ["yes", "no", ...WORDS])}`;
}

function firstWordIn(line: string): string {
  return wordIn(line).replace(/\s.*/s, "");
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
