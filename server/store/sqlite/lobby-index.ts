import type { DatabaseSyncInstance as Database } from "@photostructure/sqlite";
import type { Variant } from "@tictactoe/shared/rules";
import type { Room } from "../../rooms/room.js";
import { RUNNING_FIRST } from "../../rooms/write.js";
import { RecencyMap } from "../../support/recency-map.js";
import type { GroupCommit } from "./group-commit.js";
import { decodeAll, prepareAll, ROOM_COLUMNS, type Statements } from "./statements.js";

/** A listed room's `lobbyRank`, from the columns that every write sets. After a crash, only they are up to date. */
const RANK = `updated_at + unfinished * ${RUNNING_FIRST}`;
const SQL = {
  rerank: `UPDATE rooms SET rank = ${RANK} WHERE code = ? AND rank IS NOT NULL`,
  rerankAll: `UPDATE rooms SET rank = ${RANK} WHERE variant IS ? AND rank <> ${RANK}`,
  top: `SELECT ${ROOM_COLUMNS} FROM rooms WHERE variant IS ? AND rank IS NOT NULL ORDER BY rank DESC LIMIT +?`,
  below: `SELECT ${ROOM_COLUMNS} FROM rooms WHERE variant IS ? AND rank < ? ORDER BY rank DESC LIMIT +?`,
  one: `SELECT ${ROOM_COLUMNS} FROM rooms WHERE code = ? AND rank IS NOT NULL`,
};

/** How long a room must go unchanged before its place in the index is written. */
const UNCHANGED_MS = 10_000;

/** The order of one variant's lobby. Rooms in play keep their place in memory, so that a move writes no index. */
export class LobbyIndex {
  readonly #sql: Statements<typeof SQL>;
  readonly #commits: GroupCommit;
  readonly #variant: Variant | undefined;
  /** The true ranks of rooms whose `rank` is behind, by last change. Each changed later than any room not here. */
  readonly #recent = new RecencyMap<number>();

  constructor(db: Database, commits: GroupCommit, variant?: Variant) {
    this.#sql = prepareAll(db, SQL);
    this.#commits = commits;
    this.#variant = variant;
    this.#sql.rerankAll.run(variant ?? null);
  }

  note(code: string, rank: number | null): void {
    if (rank === null) this.#recent.delete(code);
    else this.#recent.set(code, rank);
  }

  /** The top of the lobby, if the rooms in play are enough to fill it. */
  topFromMemory(limit: number): Room[] | undefined {
    const running: string[] = [];
    for (const [code, rank] of this.#recent.newestFirst()) {
      if (rank > RUNNING_FIRST && running.push(code) === limit) break;
    }
    if (running.length < limit) return undefined;
    const rows = running.map((code) => this.#sql.one.get(code));
    return rows.includes(undefined) ? undefined : decodeAll(rows);
  }

  /** The top of the index, or of its part below a rank. That is the lobby's once the index has caught up. */
  top(limit: number, below?: number): Room[] {
    const variant = this.#variant ?? null;
    const rows = below === undefined ? this.#sql.top.all(variant, limit) : this.#sql.below.all(variant, below, limit);
    return decodeAll(rows);
  }

  /** Writes the places of the rooms that had gone unchanged long enough at `now`; by default, of all. */
  async catchUp(now = Infinity): Promise<void> {
    const behind: [string, number][] = [];
    for (const [code, rank] of this.#recent.oldestFirst()) {
      if ((rank % RUNNING_FIRST) + UNCHANGED_MS > now) break;
      behind.push([code, rank]);
    }
    if (behind.length === 0) return;
    await this.#commits.write(() => {
      for (const [code] of behind) this.#sql.rerank.run(code);
    });
    for (const [code, rank] of behind) if (this.#recent.get(code) === rank) this.#recent.delete(code);
  }
}
