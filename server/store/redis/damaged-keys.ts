import { messageOf } from "@tictactoe/shared/text";
import type { Log } from "../../support/log.js";
import { logDamage } from "../damage.js";
import type { RedisConnection } from "./connection.js";
import type { Keys } from "./keys.js";
import { SET_ASIDE_IF_REFUSED } from "./scripts.js";

/** Some keys, by the type that each should have. */
type KeyTypes = Partial<Record<"string" | "hash" | "zset", readonly string[]>>;

/** For each type, a read that only a key of another type refuses. */
const PROBES = [
  ["string", ["GET"]],
  ["hash", ["HEXISTS", ""]],
  ["zset", ["ZCARD"]],
] as const;

/** Sets aside damaged keys other than rooms and games: indexes, totals, claims and the like. Each starts again empty. */
export class DamagedKeys {
  readonly #connection: RedisConnection;
  readonly #keys: Keys;
  readonly #log: Log;

  constructor(connection: RedisConnection, keys: Keys, log: Log) {
    this.#connection = connection;
    this.#keys = keys;
    this.#log = log;
  }

  /** Runs a task that is safe to repeat. If it meets a key of the wrong type, sets that aside and runs it again. */
  async guard<Result>(types: KeyTypes, task: () => Promise<Result>): Promise<Result> {
    try {
      return await task();
    } catch (error) {
      if (!isWrongType(error)) throw error;
      for (const [type, probe] of PROBES)
        for (const key of types[type] ?? []) await this.#setAsideIfRefused(key, probe);
      return task();
    }
  }

  /** Sets a key aside if a command, given without its key, fails because of what the key holds. */
  async #setAsideIfRefused(key: string, command: readonly string[]): Promise<void> {
    const place = this.#keys.damaged("key", key);
    if (await this.#connection.run(SET_ASIDE_IF_REFUSED, [key, place], [...command])) this.report(key);
  }

  /** Logs a key that a script has set aside. */
  report(key: string): void {
    logDamage(this.#log, { kind: "key", name: key }, `the key ${this.#keys.damaged("key", key)}`);
  }
}

/** Whether a command, or a script's, was refused because its key has another type. */
export function isWrongType(error: unknown): boolean {
  return messageOf(error).includes("WRONGTYPE");
}

/** A `catch` handler by which a key of the wrong type reads as empty text, which is damaged. */
export function unlessWrongType(error: unknown): "" {
  if (isWrongType(error)) return "";
  throw error;
}
