import { messageOf } from "@tictactoe/shared/text";
import type { Room } from "../../model/room.js";
import type { Log } from "../../telemetry/log.js";
import { logDamage, type Row, roomIn } from "../damage.js";
import type { RedisConnection } from "./connection.js";
import type { Keys } from "./keys.js";
import { SET_ASIDE } from "./scripts.js";

/** Reads rooms and finished games, and sets aside those that are damaged. */
export class RedisReader {
  readonly #connection: RedisConnection;
  readonly #keys: Keys;
  readonly #log: Log;

  constructor(connection: RedisConnection, keys: Keys, log: Log) {
    this.#connection = connection;
    this.#keys = keys;
    this.#log = log;
  }

  readonly room = async (code: string): Promise<Room | undefined> => {
    const key = this.#keys.room(code);
    const fields = await this.#connection.use((redis) => redis.hGetAll(key).catch(unlessWrongType));
    if (fields && Object.keys(fields).length === 0) return undefined;
    const { version, data } = fields || {};
    return this.#decode(key, { kind: "room", name: code, version: Number(version), data: data ?? "" });
  };

  readonly game = async (id: string): Promise<Room | undefined> => {
    const key = this.#keys.game(id);
    const data = await this.#connection.use((redis) => redis.get(key).catch(unlessWrongType));
    return data === null ? undefined : this.#decode(key, { kind: "game", name: id, data });
  };

  /** A page of an index. Names that lead nowhere are taken out of the index, and the page is read again to fill it. */
  async page(
    index: string,
    names: () => Promise<string[]>,
    read: (name: string) => Promise<Room | undefined>,
  ): Promise<Room[]> {
    for (;;) {
      const page = await names();
      const rooms = await Promise.all(page.map(read));
      const missing = page.filter((_, at) => !rooms[at]);
      if (missing.length === 0) return rooms.filter((room) => room !== undefined);
      await this.#connection.use((redis) => redis.zRem(index, missing));
    }
  }

  async #decode(key: string, row: Row): Promise<Room | undefined> {
    const room = roomIn(row);
    if (room) return room;
    const { damaged, expiry, clocks } = this.#keys;
    const place = damaged(row.kind, row.name);
    const queues = row.kind === "room" ? [expiry, clocks] : [];
    if (await this.#connection.run(SET_ASIDE, [key, place, ...queues], [row.name])) {
      logDamage(this.#log, row, `the key ${place}`);
    }
    return undefined;
  }
}

/** A key of the wrong type reads as empty text, which is damaged. */
function unlessWrongType(error: unknown): "" {
  if (messageOf(error).startsWith("WRONGTYPE")) return "";
  throw error;
}
