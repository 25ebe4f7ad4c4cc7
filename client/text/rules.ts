// The rules, for somebody who has never played.

/** A heading, its paragraphs, and perhaps a small picture made of `X`, `O` and `.` for a free cell. */
export interface Topic {
  readonly heading: string;
  readonly paragraphs: readonly string[];
  readonly picture?: readonly string[];
}

/** The rules of every kind of game. */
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
    ],
  },
  {
    heading: "Clocks",
    paragraphs: [
      "With a clock you have the same time for every move. If it runs out, you lose. It keeps running when you leave the game. A quick match always has a clock.",
    ],
  },
];
