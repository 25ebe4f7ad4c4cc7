// What is said about the settings for a game, and about a player's unfinished games.
import type { Level, RoomOptions, RoomSnapshot } from "@tictactoe/shared/protocol";
import { opposite, type Rules } from "@tictactoe/shared/rules";
import { plainText } from "@tictactoe/shared/text";
import type { Opponent } from "../game/choices.js";
import type { SeatQuestion } from "../game/own-seat.js";
import { ownSymbols, type Viewpoint } from "../game/viewpoint.js";
import { boardNameOf, nameOf } from "./room.js";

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
  return rules.variant && level === "medium" ? "Medium is a fair game for a newcomer." : ABOUT_LEVEL[level];
}

/** What a board's game is, in a sentence. */
export function aboutBoard(rules: Rules): string {
  if (rules.variant) return "Nine small boards. Your cell sends the other player to the matching one.";
  return `Get ${rules.inARow} in a row to win.`;
}

/** Such as `30 s`, `5 min` or `none`. */
export function clockNameOf(seconds: number | null | undefined): string {
  if (!seconds) return "none";
  return seconds % 60 === 0 ? `${seconds / 60} min` : `${seconds} s`;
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

/** Whom the viewer plays in a room of their own, such as `Grace` or `Computer (hard)`. */
export function opponentOf(viewpoint: Viewpoint): string {
  const { room } = viewpoint;
  const [own = "X", second] = ownSymbols(viewpoint);
  if (second) return namesOf(room);
  const level = room.players[opposite(own)]?.level;
  return nameOf(room, opposite(own)) + (level ? ` (${plainText(level)})` : "");
}

/** Whose turn it is in a room of the viewer's own, in at most ten characters. */
export function turnOf(viewpoint: Viewpoint): string {
  const turn = viewpoint.room.game?.turn;
  const own = ownSymbols(viewpoint);
  if (!turn) return "waiting";
  if (own.length > 1) return `${turn} to move`;
  return own.includes(turn) ? "your move" : "their move";
}

/** Such as `You have 2 more unfinished games`, with no full stop. */
export function moreGamesOf(count: number): string {
  return `You have ${count} more unfinished ${count === 1 ? "game" : "games"}`;
}

/** Why the person is asked which player they are. */
export function seatQuestionOf({ room, empty }: SeatQuestion): string {
  const seats = empty.length > 0 ? "both seats are empty" : "neither seat looks empty";
  return `${namesOf(room)} both play on this computer, and ${seats}.`;
}

function namesOf(room: RoomSnapshot): string {
  return `${nameOf(room, "X")} and ${nameOf(room, "O")}`;
}

/** Said when a seat was taken under another name than the one that the run began with. */
export function emptySeatOf(name: string): string {
  return `You are ${plainText(name)}, whose seat was empty.`;
}
