import type { RoomSnapshot, ServerMessage } from "@tictactoe/shared/protocol";
import { type PlayerSymbol, SYMBOLS } from "@tictactoe/shared/rules";
import { otherSymbols, type Viewpoint } from "./viewpoint.js";

/** Which of a room's players are not connected, and how many people are watching. */
export interface Presence {
  /** Player ids rather than symbols, because a rematch swaps the symbols. */
  readonly away: readonly string[];
  readonly spectators: number;
}

/** A room as one person sees it, with who has left and who has come back. */
export interface PresenceView extends Viewpoint {
  readonly presence: Presence;
  /** The ids of the players who have come back since the latest move. */
  readonly returned: readonly string[];
}

/** What is assumed until the server's first `presence` message. */
export const NOBODY_AWAY: Presence = { away: [], spectators: 0 };

/** Reads a `presence` message. `room` is the latest snapshot at the time it arrived. */
export function readPresence({ connected, spectators }: ServerMessage<"presence">, room: RoomSnapshot): Presence {
  const away = SYMBOLS.flatMap((symbol) => (connected.includes(symbol) ? [] : (room.players[symbol]?.id ?? [])));
  return { away, spectators };
}

/** Whether the player of a symbol is not connected. */
export function isAway({ away }: Presence, room: RoomSnapshot, symbol: PlayerSymbol): boolean {
  return away.includes(room.players[symbol]?.id ?? "");
}

/** The ids of the players who have come back since the latest move, after a change of presence. */
export function returnedAfter({ returned }: PresenceView, before: Presence, after: Presence): string[] {
  return [...returned, ...before.away].filter((id) => !after.away.includes(id));
}

/** The symbols of the players, other than the viewer, who are not connected. */
export function absentSymbols(view: PresenceView): PlayerSymbol[] {
  return otherSymbols(view).filter((symbol) => isAway(view.presence, view.room, symbol));
}

/** The symbol of a player, other than the viewer, who has come back since the latest move. */
export function returnedSymbol(view: PresenceView): PlayerSymbol | undefined {
  return otherSymbols(view).find((symbol) => view.returned.includes(view.room.players[symbol]?.id ?? ""));
}
