import type { RoomSnapshot, ServerMessage } from "@tictactoe/shared/protocol";
import { type PlayerSymbol, SYMBOLS } from "@tictactoe/shared/rules";

/** Which of a room's players are not connected, and how many people are watching. */
export interface Presence {
  /** Player ids rather than symbols, because a rematch swaps the symbols. */
  readonly away: readonly string[];
  readonly spectators: number;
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
