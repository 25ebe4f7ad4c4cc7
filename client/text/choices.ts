// What is said about the settings for a game.
import type { Level, RoomOptions } from "@tictactoe/shared/protocol";
import { type Rules, variantOf } from "@tictactoe/shared/rules";
import type { Opponent } from "../game/choices.js";
import { clockNameOf } from "./numbers.js";
import { boardNameOf } from "./room.js";

const ABOUT_LEVEL: Record<Level, string> = {
  easy: "Easy sees nothing coming.",
  classic: "Classic likes the centre, then corners.",
  medium: "Medium blocks, but can be forked.",
  hard: "Hard plays as well as it can.",
};

/** The name of each kind of game. */
export const WAYS_TO_PLAY: Record<Opponent, string> = {
  computer: "Play the computer",
  friend: "Play a friend",
  anyone: "Quick match",
  local: "Two at one keyboard",
};

/** How a level plays. */
export function aboutLevel(level: Level, rules: Rules): string {
  // What is said of medium on a standard board does not hold in a variant.
  return rules.variant && level === "medium" ? "Medium is a fair game for a newcomer." : ABOUT_LEVEL[level];
}

/** What a board's game is, in a sentence. */
export function aboutBoard(rules: Rules): string {
  return variantOf(rules).summary;
}

/** The settings that a new room will really have, such as `3x3, medium, you are X, no clock.` */
export function settingsOf({ opponent, level, symbol, turnSeconds }: RoomOptions, rules: Rules): string {
  const parts = [
    boardNameOf(rules),
    level,
    opponent !== "local" && symbol && (symbol === "random" ? "X or O by chance" : `you are ${symbol}`),
    turnSeconds ? `${clockNameOf(turnSeconds)} a move` : "no clock",
  ];
  return `${parts.filter(Boolean).join(", ")}.`;
}
