// What a player's past games add up to: their record, and the offer of a stronger level.
import {
  countsInTotals,
  type GameRecord,
  type GameSnapshot,
  LEVELS,
  type Level,
  levelsFor,
  MAX_PAGE_SIZE,
  type RoomOptions,
  type RoomSnapshot,
  type Totals,
} from "@tictactoe/shared/protocol";
import { opposite, type Rules, rulesKey } from "@tictactoe/shared/rules";
import type { Client } from "../api/client.js";
import { ownResult, type Result, resultFor, soleSymbol } from "./game.js";
import { hasWon, type Viewpoint } from "./viewpoint.js";

/** How many games, from the newest, a record covers. */
export const RECORD_GAMES = 1000;
/** How many games to load for a record. The extra one shows whether any are left out. */
export const GAMES_TO_LOAD = RECORD_GAMES + 1;

/** Some of a player's games, newest first, and their totals over all games. */
export interface PastGames {
  readonly games: readonly GameRecord[];
  readonly totals: Totals;
}

/** The results on one board against one level, or against people if there is no `level`. */
export interface RecordRow extends Record<Result, number> {
  readonly rules: Rules;
  readonly level: string | undefined;
}

/** Loads up to `limit` games, a page at a time. */
export async function latestGames(client: Pick<Client, "history">, limit: number): Promise<PastGames> {
  const games: GameRecord[] = [];
  for (;;) {
    const page = await client.history({
      limit: Math.min(MAX_PAGE_SIZE, limit - games.length),
      before: games.at(-1)?.id,
    });
    games.push(...page.games);
    if (page.games.length < MAX_PAGE_SIZE || games.length >= limit) return { games, totals: page.totals };
  }
}

/** The record over the latest games that count, from the smallest board and the weakest level. */
export function recordOf(games: readonly GameRecord[], playerId: string): RecordRow[] {
  const rows = new Map<string, RecordRow>();
  for (const game of games.slice(0, RECORD_GAMES)) {
    const own = soleSymbol(game, playerId);
    if (!own || !countsInTotals(game)) continue;
    const { level } = game.players[opposite(own)];
    const key = `${rulesKey(game.rules)} ${level ?? ""}`;
    const row = rows.get(key) ?? { rules: game.rules, level, won: 0, lost: 0, drawn: 0 };
    row[resultFor(game, own)]++;
    rows.set(key, row);
  }
  return [...rows.values()].sort((a, b) => compareBoards(a.rules, b.rules) || rankOf(a) - rankOf(b));
}

function compareBoards(a: Rules, b: Rules): number {
  const byVariant =
    (a.variant ?? "").localeCompare(b.variant ?? "") || (a.tiebreak ?? "").localeCompare(b.tiebreak ?? "");
  return byVariant || a.rows * a.cols - b.rows * b.cols || a.rows - b.rows || a.inARow - b.inARow;
}

function rankOf({ level }: RecordRow): number {
  const order: (string | undefined)[] = [...LEVELS, undefined];
  return order.indexOf(level);
}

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
