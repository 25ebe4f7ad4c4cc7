import type { Move } from "./move.js";
import type { PlayerSymbol } from "./player.js";

/** Where a game stands. The values are the ones sent on the wire. */
export enum GameState {
  PLAYING = "PLAYING",
  DRAW = "DRAW",
  X_WON = "X_WON",
  O_WON = "O_WON",
}

/** How a game ended on the board. */
export interface Ending {
  /** `null` in a draw. */
  readonly winner: PlayerSymbol | null;
  /** The `reason` that is sent on the wire. */
  readonly reason: "line" | "full" | "boards";
  /** The cells of the line that ended the game, if one did. */
  readonly line: readonly Move[] | null;
}

/** The state of a finished game with this winner, or with none. */
export function finalState(winner: PlayerSymbol | null): GameState {
  if (!winner) return GameState.DRAW;
  return winner === "X" ? GameState.X_WON : GameState.O_WON;
}
