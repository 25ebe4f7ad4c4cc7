// What somebody may do in a room. `playerId` is null for a spectator, even one who has a seat there.
import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import type { PlayerSymbol } from "@tictactoe/shared/rules";

/** Both symbols, in playing order. */
export const SYMBOLS: readonly PlayerSymbol[] = ["X", "O"];

/** A room, and who is looking at it. */
export interface Chair {
  readonly room: RoomSnapshot;
  readonly playerId: string | null;
}

/** The symbols that they play: none for a spectator, both at one keyboard. */
export function ownSymbols({ room, playerId }: Chair): PlayerSymbol[] {
  return SYMBOLS.filter((symbol) => playerId !== null && room.players[symbol]?.id === playerId);
}

/** The symbol that they should place now, if any. */
export function symbolToPlay(chair: Chair): PlayerSymbol | undefined {
  return ownSymbols(chair).find((symbol) => symbol === chair.room.game?.turn);
}

/** Whether the game is over, and they have yet to ask for another. */
export function mayAskRematch(chair: Chair): boolean {
  const { game } = chair.room;
  return game?.turn === null && ownSymbols(chair).some((symbol) => !game.rematch?.includes(symbol));
}

/** Whether hints and undo are on offer, which they never are against a human. */
export function hasCoach({ opponent }: RoomSnapshot): boolean {
  return opponent === "computer" || opponent === "local";
}

/** Whether they have a seat to come back to: in a running game, or waiting for a friend. */
export function mayResume(chair: Chair): boolean {
  const { game, opponent } = chair.room;
  return ownSymbols(chair).length > 0 && (game ? game.turn !== null : opponent !== "anyone");
}
