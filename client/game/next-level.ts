import {
  countsInTotals,
  type GameRecord,
  type GameSnapshot,
  type Level,
  levelsFor,
  type RoomOptions,
  type RoomSnapshot,
} from "@tictactoe/shared/protocol";
import { opposite, rulesKey } from "@tictactoe/shared/rules";
import { ownResult, soleSymbol } from "./result.js";
import { hasWon, type Viewpoint } from "./viewpoint.js";

/** How many wins in a row earn the offer of a stronger level. */
export const WINS_FOR_NEXT_LEVEL = 3;

/**
 * The level to offer after the first of `games`, which are a player's latest, newest first. Only the games against the
 * same level on the same board count, and a win with an undo or an opening ends a run like a draw or a loss.
 */
export function levelToOffer(games: readonly GameRecord[], playerId: string): Level | undefined {
  const levelOf = (game: GameRecord): string | undefined => {
    const own = soleSymbol(game, playerId);
    return own && game.players[opposite(own)].level;
  };
  const isOwnWin = (game: GameRecord): boolean => ownResult(game, playerId) === "won" && countsInTotals(game);
  const [latest] = games;
  if (!latest) return undefined;
  const [levels, name] = [levelsFor(latest.rules), levelOf(latest)];
  const run = games
    .filter((game) => levelOf(game) === name && rulesKey(game.rules) === rulesKey(latest.rules))
    .slice(0, WINS_FOR_NEXT_LEVEL);
  if (run.length < WINS_FOR_NEXT_LEVEL || !run.every(isOwnWin)) return undefined;
  return levels.find((_, index) => index > 0 && levels[index - 1] === name);
}

/** The options for a game like a room's, against another level. */
export function sameGameAt(level: Level, room: RoomSnapshot): RoomOptions {
  return { level, rules: room.rules, turnSeconds: room.turnSeconds ?? undefined, private: room.private };
}

/** Whether a finished game was a win that counts against the computer, so that `levelToOffer` is worth asking. */
export function mayEarnNextLevel(viewpoint: Viewpoint, game: GameSnapshot): boolean {
  const { opponent } = viewpoint.room;
  return opponent === "computer" && hasWon(viewpoint, game) && countsInTotals({ ...game, opponent });
}
