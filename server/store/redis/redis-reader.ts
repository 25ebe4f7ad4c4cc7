import { withTurnFrom } from "../../clocks/deadlines.js";
import type { Room } from "../../rooms/room.js";
import type { Log } from "../../support/log.js";
import type { Tournament } from "../../tournaments/tournament.js";
import { logDamage, type Row, roomIn, tournamentIn, type VersionedRow } from "../damage.js";
import type { RedisConnection } from "./connection.js";
import { unlessWrongType } from "./damaged-keys.js";
import type { Keys } from "./keys.js";
import { SET_ASIDE } from "./scripts.js";

/** Reads rooms, tournaments and finished games, and sets aside those that are damaged. */
export class RedisReader {
  readonly #connection: RedisConnection;
  readonly #keys: Keys;
  readonly #log: Log;

  constructor(connection: RedisConnection, keys: Keys, log: Log) {
    this.#connection = connection;
    this.#keys = keys;
    this.#log = log;
  }

  room(code: string): Promise<Room | undefined> {
    const { presence, stays, expiry, clocks } = this.#keys;
    return this.#versioned("room", code, [expiry, clocks, presence(code), stays(code)], (row, { turnSavedAt }) => {
      const found = roomIn(row);
      return found && withTurnFrom(found, Number(turnSavedAt));
    });
  }

  tournament(code: string): Promise<Tournament | undefined> {
    return this.#versioned("tournament", code, Object.values(this.#keys.tournamentQueues), tournamentIn);
  }

  async game(id: string): Promise<Room | undefined> {
    const key = this.#keys.game(id);
    const data = await this.#connection.use((redis) => redis.get(key).catch(unlessWrongType));
    if (data === null) return undefined;
    const row: Row = { kind: "game", name: id, data };
    const found = roomIn(row);
    if (!found) await this.#setAside(key, row);
    return found;
  }

  /** `related` is what `SET_ASIDE` takes after the two names. */
  async #versioned<Value>(
    kind: VersionedRow["kind"],
    code: string,
    related: string[],
    decode: (row: VersionedRow, fields: Record<string, string>) => Value | undefined,
  ): Promise<Value | undefined> {
    const key = this.#keys[kind](code);
    for (;;) {
      const fields = await this.#connection.use((redis) => redis.hGetAll(key).catch(unlessWrongType));
      if (fields && Object.keys(fields).length === 0) return undefined;
      const { version = "", data = "" } = fields || {};
      const row: VersionedRow = { kind, name: code, version: Number(version), data };
      // Writes compare the version as text, so none would ever match one such as "01".
      const found = fields && version === String(row.version) ? decode(row, fields) : undefined;
      if (found) return found;
      if (await this.#setAside(key, row, related, version)) return undefined;
    }
  }

  async #setAside(key: string, row: Row, related: string[] = [], version = ""): Promise<boolean> {
    const place = this.#keys.damaged(row.kind, row.name);
    const isDone = (await this.#connection.run(SET_ASIDE, [key, place, ...related], [row.name, version])) === 1;
    if (isDone) logDamage(this.#log, row, `the key ${place}`);
    return isDone;
  }
}
