// What a lobby says.
import type { GameSnapshot, WaitingMatch } from "@tictactoe/shared/protocol";
import { isThreeByThree } from "@tictactoe/shared/rules";
import { type Lobby, type LobbyEntry, mayHaveMore } from "../view-models/lobby.js";
import { counted, describeTiming } from "./phrases.js";
import { boardNameOf, describeRules, progressOf } from "./room.js";

export const NO_GAMES = "No games are on.";

/** What marks an unfinished game in which the viewer has a seat. */
export const YOURS = "yours";

/** Headings for the games that follow the live ones. */
export const GROUP_HEADINGS = {
  running: "Other unfinished games:",
  abandoned: "Nobody is there:",
  finished: "Finished:",
} as const;

/** Such as `3 live games.` */
export function liveCountOf({ live }: Lobby): string {
  const { length } = live.rooms;
  if (length === 0) return "No game is live.";
  return `${mayHaveMore(live) ? "At least " : ""}${counted(length, "live game")}.`;
}

/** A word or two on a room, such as `live`, `nobody there` or `X won`. */
export function statusOf({ room, status }: LobbyEntry): string {
  return status === "live" ? "live" : status === "abandoned" ? "nobody there" : progressOf(room.game);
}

/** Such as `12 moves`. */
export function moveCountOf({ moves: { length } }: GameSnapshot): string {
  return counted(length, "move");
}

/** Such as `Not shown: 36 more rooms of theirs.` */
export function describeOthers({ others, isOwn }: LobbyEntry): string {
  return `Not shown: ${counted(others, "more room")} of ${isOwn ? "yours" : "theirs"}.`;
}

/** Such as `Somebody is waiting to play 15x15, 5 in a row, with 30 seconds a move.` */
export function describeWaiting({ rules, turnSeconds, clock }: WaitingMatch): string {
  const board = isThreeByThree(rules) ? boardNameOf(rules) : describeRules(rules);
  const timing = turnSeconds ? `${counted(turnSeconds, "second")} a move` : describeTiming({ clock });
  return `Somebody is waiting to play ${board}, with ${timing}.`;
}
