// A room as one person sees it: what they may do, and who is there.
import type { GameSnapshot, RoomSnapshot, ServerMessage } from "@tictactoe/shared/protocol";
import { type PlayerSymbol, SYMBOLS } from "@tictactoe/shared/rules";
import { winnerOf } from "./game.js";

/** A room, and who is looking at it. */
export interface Viewpoint {
  readonly room: RoomSnapshot;
  /** `null` for a spectator, even one who has a seat in the room. */
  readonly playerId: string | null;
}

/** The symbols that the viewer plays: none for a spectator, both for two people at one keyboard. */
export function ownSymbols({ room, playerId }: Viewpoint): PlayerSymbol[] {
  return SYMBOLS.filter((symbol) => playerId !== null && room.players[symbol]?.id === playerId);
}

/** The viewer's symbol if they play against somebody else; `undefined` if they play neither side, or both. */
export function soleOwnSymbol(viewpoint: Viewpoint): PlayerSymbol | undefined {
  const own = ownSymbols(viewpoint);
  return own.length === 1 ? own[0] : undefined;
}

/** The symbol that the viewer should place now, if it is their turn. */
export function symbolToPlay(viewpoint: Viewpoint): PlayerSymbol | undefined {
  return ownSymbols(viewpoint).find((symbol) => symbol === viewpoint.room.game?.turn);
}

/** Whether the viewer has won a game against somebody else. */
export function hasWon(viewpoint: Viewpoint, game: GameSnapshot): boolean {
  const winner = winnerOf(game);
  return winner !== undefined && winner === soleOwnSymbol(viewpoint);
}

/** Whether the game is over, and the viewer is a player who has not yet asked for another. A tournament has none. */
export function mayAskRematch(viewpoint: Viewpoint): boolean {
  const { game, tournament } = viewpoint.room;
  if (tournament) return false;
  return game?.turn === null && ownSymbols(viewpoint).some((symbol) => !game.rematch?.includes(symbol));
}

/** Whether the viewer has a seat to come back to: in a running game, or in a room that waits for a friend. */
export function mayResume(viewpoint: Viewpoint): boolean {
  const { game, opponent } = viewpoint.room;
  return ownSymbols(viewpoint).length > 0 && (game ? game.turn !== null : opponent !== "anyone");
}

/** Whether the viewer has the one taken seat of a quick match. */
export function awaitsMatch(viewpoint: Viewpoint): boolean {
  const { game, opponent } = viewpoint.room;
  return !game && opponent === "anyone" && ownSymbols(viewpoint).length > 0;
}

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

/** Whether a player has yet to come to the game, so that their clock waits. */
export function isAwaited({ game }: RoomSnapshot, symbol: PlayerSymbol): boolean {
  return Boolean(game?.turn && game.awaited?.includes(symbol));
}
