import type { RedisConnection } from "./connection.js";
import type { DamagedKeys } from "./damaged-keys.js";
import type { Keys } from "./keys.js";
import { IF_VERSION } from "./scripts.js";
import type { Command } from "./writes.js";

/** Makes the writes that count only while a room or a tournament is at a version. */
export class RedisWriter {
  readonly #connection: RedisConnection;
  readonly #keys: Keys;
  readonly #damaged: DamagedKeys;

  constructor(connection: RedisConnection, keys: Keys, damaged: DamagedKeys) {
    this.#connection = connection;
    this.#keys = keys;
    this.#damaged = damaged;
  }

  /** Runs commands atomically. Returns false, having run none, if `key` has another version or one of `absent` exists. */
  async ifVersion(key: string, version: number, commands: Command[], absent: string[] = []): Promise<boolean> {
    const args = [String(version), this.#keys.damaged("key", "")];
    for (const command of commands) args.push(String(command.length), ...command.map(String));
    const damaged = await this.#connection.run<string[] | null>(IF_VERSION, [key, ...absent], args);
    for (const name of damaged ?? []) this.#damaged.report(name);
    return damaged !== null;
  }
}
