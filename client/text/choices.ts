// What is said about what a player chooses: a name and the settings for a game. The rules are here too.
import { LEVELS, type Level, levelName, nameRuleBrokenBy, type RoomOptions } from "@tictactoe/shared/protocol";
import { type Rules, variantOf } from "@tictactoe/shared/rules";
import { type Choices, type Opponent, type Picker, pickersFor, rulesFor } from "../view-models/choices.js";
import { describeTiming } from "./phrases.js";
import { boardNameOf, fullBoardNameOf, levelNameOf } from "./room.js";

const ABOUT_LEVEL: Partial<Record<Level, string>> = {
  easy: "Easy sees little coming.",
  classic: "Classic likes the centre, then corners.",
  medium: "Medium sees a threat, but can be outplanned.",
  hard: "Hard plays as well as it can.",
};

export const WAYS_TO_PLAY: Record<Opponent, string> = {
  computer: "Play the computer",
  friend: "Play a friend",
  anyone: "Quick match",
  local: "Two at one keyboard",
};

/** A level's place among the ten, such as `4` for medium. `classic` has only its name. */
export function levelNumberOf(level: Level): string {
  return LEVELS.find((each) => levelName(each) === level) ?? level;
}

export function aboutLevel(level: Level): string {
  return ABOUT_LEVEL[level] ?? `Level ${level} of 10.`;
}

/** Such as `Beaten on 15x15: 1, 2, 4.` */
export function beatenOf(levels: readonly Level[], rules: Rules): string {
  return `Beaten on ${fullBoardNameOf(rules)}: ${levels.map(levelNumberOf).join(", ") || "none yet"}.`;
}

/** A `Picker`, in words. */
export interface Setting<Value, Name = string> extends Picker<Value> {
  readonly label: string;
  /** A sentence on the chosen value. */
  readonly about?: string;
  nameOf(value: Value): Name;
}

/** The choice of a board, and of a tie-break on a board that has one. */
export function boardSettings(choices: Choices, choose: (changes: Partial<Choices>) => void): Setting<unknown>[] {
  const rules = rulesFor(choices);
  const pickers = pickersFor(choices, choose);
  const boards: Setting<Choices["board"]> = {
    ...pickers.board,
    label: "Board",
    about: variantOf(rules).summary,
    nameOf: (board) => boardNameOf(rulesFor({ ...choices, board })),
  };
  const ties: Setting<Choices["tiebreak"]> = {
    ...pickers.tiebreak,
    label: "Ties",
    about: "A game with no line is a draw, or goes to whoever won more boards.",
    nameOf: (tiebreak) => (tiebreak ? `by ${tiebreak}` : "drawn"),
  };
  return rules.variant === "ultimate" ? [boards, ties] : [boards];
}

/** The settings that a new room will really have, such as `3x3, medium, you are X, no clock.` */
export function settingsOf({ opponent, level, symbol, ...timing }: RoomOptions, rules: Rules): string {
  const parts = [
    fullBoardNameOf(rules),
    level && levelNameOf(level),
    opponent !== "local" && symbol && (symbol === "random" ? "X or O by chance" : `you are ${symbol}`),
    describeTiming(timing),
  ];
  return `${parts.filter(Boolean).join(", ")}.`;
}

/** A heading, its paragraphs, and perhaps a small picture made of `X`, `O` and `.` for a free cell. */
export interface Topic {
  readonly heading: string;
  readonly paragraphs: readonly string[];
  readonly picture?: readonly string[];
}

export const RULES: readonly Topic[] = [
  {
    heading: "Three in a row",
    paragraphs: [
      "Take turns to put your mark in a free cell. X goes first. Three of your marks in a line win: across, down or corner to corner. If the board fills up first, it is a draw.",
    ],
    picture: ["X O .", ". X O", ". . X"],
  },
  {
    heading: "Five in a row",
    paragraphs: [
      "On 15x15 you need five in a line, anywhere on the board. More than five wins too. Block a line of three while both of its ends are open, or it will be too late.",
      "On 4x4 and 5x5 you need four.",
    ],
    picture: [". O O . O . .", "O X X X X X ."],
  },
  {
    heading: "Ultimate",
    paragraphs: [
      "Nine small boards make one big one. Three in a row wins a small board, and three small boards in a line win the game.",
      "The cell you pick sends the other player to the matching board. Pick the top right cell of any small board, and they must play in the top right board.",
      "A board that is won or full is closed. If you are sent there, play in any open board.",
      "With no board open and no line, it is a draw. With the tie-break, whoever has won more small boards wins.",
    ],
  },
  {
    heading: "Clocks",
    paragraphs: [
      "A clock gives you the same time for every move, or a time for the whole game: 3+2 is 3 minutes each, and 2 seconds more for each move. If it runs out, you lose. It waits until you have come to the game, and keeps running if you then leave. A quick match always has a clock.",
    ],
  },
];

/** What is wrong with a name, as a sentence; `undefined` if it will do. `taken` is a name that it must not be. */
export function nameProblem(text: string, taken?: string): string | undefined {
  const name = text.trim();
  const rule = nameRuleBrokenBy(name);
  if (rule) return `A name ${rule}.`;
  return name.normalize() === taken?.normalize() ? "That name has the first seat. Choose another." : undefined;
}

/** A name for a second player on the same device, which differs from the first player's. */
export function suggestName(own: string): string {
  return own === "Player 2" ? "Player 1" : "Player 2";
}
