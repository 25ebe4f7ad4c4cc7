import type { DatabaseSyncInstance as Database } from "@photostructure/sqlite";
import type { Room } from "../../rooms/room.js";
import type { Snapshot } from "../../rooms/snapshot.js";
import { lobbyRank, RUNNING_FIRST } from "../lobby-rank.js";
import type { GroupCommit } from "./group-commit.js";
import { prepareAll, type Statements, snapshotIn } from "./statements.js";

/** `lobbyRank`, for a room that is listed. */
const RANK = `updated_at + unfinished * ${RUNNING_FIRST}`;
const SQL = {
  rerank: `UPDATE rooms SET rank = ${RANK} WHERE code = ? AND rank IS NOT NULL`,
  top: "SELECT data FROM rooms WHERE rank IS NOT NULL ORDER BY rank DESC LIMIT +?",
  one: "SELECT data FROM rooms WHERE code = ? AND rank IS NOT NULL",
};

/** How long a room must have stood still before its place in the index is written. */
const STILL_MS = 10_000;

/** The order of the lobby. Rooms that are in play keep their place in memory, so that a move writes no index. */
export class LobbyIndex {
  readonly #sql: Statements<typeof SQL>;
  readonly #commits: GroupCommit;
  /** The true ranks of rooms whose `rank` is behind, by last change. Each changed later than any room not here. */
  readonly #recent = new Map<string, number>();

  constructor(db: Database, commits: GroupCommit) {
    this.#sql = prepareAll(db, SQL);
    this.#commits = commits;
    db.exec(`UPDATE rooms SET rank = ${RANK} WHERE rank <> ${RANK}`);
  }

  note(room: Room): void {
    const rank = lobbyRank(room);
    this.#recent.delete(room.code);
    if (rank !== null) this.#recent.set(room.code, rank);
  }

  /** The top of the lobby, if the rooms in play are enough to fill it. */
  busiest(limit: number): Snapshot[] | undefined {
    const codes = [...this.#recent.keys()];
    const running: string[] = [];
    for (let code = codes.pop(); code && running.length < limit; code = codes.pop()) {
      if ((this.#recent.get(code) ?? 0) > RUNNING_FIRST) running.push(code);
    }
    if (running.length < limit) return undefined;
    const rows = running.map((code) => this.#sql.one.get(code));
    return rows.includes(undefined) ? undefined : rows.map(snapshotIn);
  }

  /** The top of the index, which is that of the lobby once it has caught up. */
  top(limit: number): Snapshot[] {
    return this.#sql.top.all(limit).map(snapshotIn);
  }

  /** Writes the places of the rooms that have stood still by `now`; by default, of all. */
  async catchUp(now = Infinity): Promise<void> {
    const behind: [string, number][] = [];
    for (const [code, rank] of this.#recent) {
      if ((rank % RUNNING_FIRST) + STILL_MS > now) break;
      behind.push([code, rank]);
    }
    if (behind.length === 0) return;
    await this.#commits.write(() => {
      for (const [code] of behind) this.#sql.rerank.run(code);
    });
    for (const [code, rank] of behind) if (this.#recent.get(code) === rank) this.#recent.delete(code);
  }
}
