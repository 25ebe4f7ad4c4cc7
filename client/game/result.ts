import type { GameRecord, GameSnapshot } from "@tictactoe/shared/protocol";
import { GameState, type PlayerSymbol, SYMBOLS } from "@tictactoe/shared/rules";

/** How a finished game went for one side. */
export type Result = "won" | "lost" | "drawn";

/** The symbol that won, if one did. */
export function winnerOf({ state }: GameSnapshot): PlayerSymbol | undefined {
  if (state === GameState.X_WON) return "X";
  return state === GameState.O_WON ? "O" : undefined;
}

/** How a finished game went for the player of a symbol. */
export function resultFor(game: GameSnapshot, symbol: PlayerSymbol): Result {
  const winner = winnerOf(game);
  if (!winner) return "drawn";
  return winner === symbol ? "won" : "lost";
}

/** The symbol that a player had in a past game; `undefined` if they had neither, or both. */
export function soleSymbol({ players }: GameRecord, playerId: string): PlayerSymbol | undefined {
  const own = SYMBOLS.filter((symbol) => players[symbol].id === playerId);
  return own.length === 1 ? own[0] : undefined;
}

/** How a game went for a player; `undefined` if they played both sides. */
export function ownResult(game: GameRecord, playerId: string): Result | undefined {
  const own = soleSymbol(game, playerId);
  return own && resultFor(game, own);
}
