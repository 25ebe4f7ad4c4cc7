// A player's results on each board against each level, worked out from their history.
import { countsInTotals, type GameRecord, LEVELS, MAX_PAGE_SIZE, type Totals } from "@tictactoe/shared/protocol";
import { opposite, type Rules, rulesKey } from "@tictactoe/shared/rules";
import type { Client } from "../api/client.js";
import { type Result, resultFor, soleSymbol } from "./result.js";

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
  const byVariant = (a.variant ?? "").localeCompare(b.variant ?? "");
  return byVariant || a.rows * a.cols - b.rows * b.cols || a.rows - b.rows || a.inARow - b.inARow;
}

function rankOf({ level }: RecordRow): number {
  const order: (string | undefined)[] = [...LEVELS, undefined];
  return order.indexOf(level);
}
