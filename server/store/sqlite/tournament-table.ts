import type { DatabaseSyncInstance as Database } from "@photostructure/sqlite";
import type { Tournament } from "../../tournaments/tournament.js";
import type { TournamentRemoval, TournamentWrite } from "../../tournaments/write.js";
import { tournamentIn } from "../damage.js";
import { toStoredTournament } from "../stored-tournament.js";
import { Queues } from "./queues.js";
import { DamagedRow, prepareAll, type Statements } from "./statements.js";

const SQL = {
  load: "SELECT 'tournament' AS kind, code AS name, version, data FROM tournaments WHERE code = ?",
  insert: `INSERT INTO tournaments (version, updated_at, data, code, due_at, claim)
           VALUES (1, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
  update: "UPDATE tournaments SET version = version + 1, updated_at = ?, data = ? WHERE code = ? AND version = ?",
  remove: "DELETE FROM tournaments WHERE code = ? AND version = ?",
  copyToDamaged: "INSERT INTO damaged SELECT 'tournament', code, data FROM tournaments WHERE code = ? AND version = ?",
  releaseClaim: "UPDATE tournaments SET claim = NULL WHERE claim = ?",
  findClaim: "SELECT code FROM tournaments WHERE claim = ?",
};

/** The statements on tournaments. */
export class TournamentTable {
  readonly queues: Queues;
  readonly #sql: Statements<typeof SQL>;

  constructor(db: Database) {
    this.#sql = prepareAll(db, SQL);
    this.queues = new Queues(db, "tournaments");
  }

  /** Throws `DamagedRow`. */
  load(code: string): Tournament | undefined {
    const row = this.#sql.load.get(code);
    const tournament = row && tournamentIn(row);
    if (row && !tournament) throw new DamagedRow(row);
    return tournament;
  }

  /** Writes the tournament, but not its rooms. Returns false, with nothing written, on a conflict. */
  save({ tournament, takes, releases, expiryCheckAt = 0, clockCheckBy }: TournamentWrite): boolean {
    const { code, version, updatedAt } = tournament;
    const row = [updatedAt, toStoredTournament(tournament), code];
    const { changes } =
      version === 1
        ? this.#sql.insert.run(...row, expiryCheckAt, takes[0] ?? null)
        : this.#sql.update.run(...row, version - 1);
    if (changes === 0) return false;
    if (clockCheckBy !== undefined) this.queues.checkClockBy(code, clockCheckBy);
    for (const claim of releases) this.#sql.releaseClaim.run(claim);
    return true;
  }

  remove({ code, version }: TournamentRemoval): boolean {
    return this.#sql.remove.run(code, version).changes > 0;
  }

  /** Moves a damaged tournament to the table of those. Returns false if it has changed since it was read. */
  setAside(code: string, version: number): boolean {
    this.#sql.copyToDamaged.run(code, version);
    return this.#sql.remove.run(code, version).changes > 0;
  }

  findClaim(claim: string): string | undefined {
    return this.#sql.findClaim.get(claim)?.code;
  }
}
