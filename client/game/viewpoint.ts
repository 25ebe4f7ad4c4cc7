// What a player or a spectator may do in a room.
import type { GameSnapshot, RoomSnapshot } from "@tictactoe/shared/protocol";
import { type PlayerSymbol, SYMBOLS } from "@tictactoe/shared/rules";
import { winnerOf } from "./result.js";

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

/** The symbols that somebody else plays. */
export function otherSymbols(viewpoint: Viewpoint): PlayerSymbol[] {
  return SYMBOLS.filter((symbol) => !ownSymbols(viewpoint).includes(symbol));
}
