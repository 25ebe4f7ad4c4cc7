// What a player's past games add up to: their record, and the offer of another level.
import {
  countsInTotals,
  type GameRecord,
  type Level,
  levelsFor,
  MAX_PAGE_SIZE,
  type ServerMessage,
} from "@tictactoe/shared/protocol";
import { opposite, type Rules, rulesKey } from "@tictactoe/shared/rules";
import type { Client } from "../api/client.js";
import { ownResult, type Result, resultFor, soleSymbol } from "./game.js";
import { ignoreFailure } from "./model.js";

/** How many games, from the newest, a record covers. */
export const RECORD_GAMES = 1000;
/** How many games to load for a record. The extra one shows whether any are left out. */
export const GAMES_TO_LOAD = RECORD_GAMES + 1;

/** Some of a player's games, newest first, and their totals over all games. */
export type PastGames = Pick<ServerMessage<"games">, "games" | "totals">;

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

function rankOf({ level, rules }: RecordRow): number {
  const order: (string | undefined)[] = [...levelsFor(rules), undefined];
  return order.indexOf(level);
}

/** Loads the player's record, for a menu. After a failure it is empty. */
export async function loadRecord(client: Client): Promise<RecordRow[]> {
  const past = await latestGames(client, RECORD_GAMES).catch(ignoreFailure);
  return recordOf(past?.games ?? [], client.player.id);
}

/** The levels that a record has a win against, on one board. */
export function levelsBeaten(record: readonly RecordRow[], rules: Rules): Level[] {
  const wins = record.filter((row) => row.won > 0 && rulesKey(row.rules) === rulesKey(rules));
  return levelsFor(rules).filter((level) => wins.some((row) => row.level === level));
}

export const LOSSES_FOR_LEVEL_BELOW = 3;

/**
 * The level to offer after the first of `games`, which are a player's latest, newest first: the next after a win that
 * counts, and the one below after a run of losses to the same level on the same board.
 */
export function levelToOffer(games: readonly GameRecord[], playerId: string): Level | undefined {
  const levelOf = ({ players }: GameRecord): string | undefined => players.X.level ?? players.O.level;
  const [latest] = games;
  const name = latest && levelOf(latest);
  if (!name) return undefined;
  const levels = levelsFor(latest.rules);
  const at = levels.map(String).indexOf(name);
  if (ownResult(latest, playerId) === "won") return countsInTotals(latest) ? levels[at + 1] : undefined;
  const losses = games
    .filter((game) => levelOf(game) === name && rulesKey(game.rules) === rulesKey(latest.rules))
    .slice(0, LOSSES_FOR_LEVEL_BELOW)
    .filter((game) => ownResult(game, playerId) === "lost");
  return losses.length === LOSSES_FOR_LEVEL_BELOW ? levels[at - 1] : undefined;
}
