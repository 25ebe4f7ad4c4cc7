// What is said about a player's unfinished games, and about going back to one.
import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import { opposite } from "@tictactoe/shared/rules";
import { plainText } from "@tictactoe/shared/text";
import type { SeatQuestion } from "../game/own-seat.js";
import { ownSymbols, type Viewpoint } from "../game/viewpoint.js";
import { counted } from "./numbers.js";
import { nameAndLevelOf, nameOf } from "./room.js";

/** Whom the viewer plays in a room of their own, such as `Grace` or `Computer (hard)`. */
export function opponentOf(viewpoint: Viewpoint): string {
  const { room } = viewpoint;
  const [own = "X", second] = ownSymbols(viewpoint);
  if (second) return namesOf(room);
  return nameAndLevelOf(room, opposite(own));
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
  return `You have ${counted(count, "more unfinished game")}`;
}

/** Why the person is asked which player they are. */
export function seatQuestionOf({ room, empty }: SeatQuestion): string {
  const seats = empty.length > 0 ? "both seats are empty" : "neither seat looks empty";
  return `${namesOf(room)} both play on this computer, and ${seats}.`;
}

/** Said when a seat was taken under another name than the one that the run began with. */
export function emptySeatOf(name: string): string {
  return `You are ${plainText(name)}, whose seat was empty.`;
}

function namesOf(room: RoomSnapshot): string {
  return `${nameOf(room, "X")} and ${nameOf(room, "O")}`;
}
