import { messageOf } from "@tictactoe/shared/text";
import { type Log, SILENT } from "../../support/log.js";
import { logDamage } from "../reader.js";
import type { Row, ScanStep, Table } from "../store.js";
import type { RedisConnection } from "./connection.js";
import type { DamagedKind, Keys } from "./keys.js";
import { HOLDING, PAGE, TRANSACT } from "./scripts.js";

/** A Redis command, with its arguments. */
export type Command = (string | number)[];

/** A read, and what it must give. The reply is empty for a missing value, and a key of another type matches nothing. */
export type Condition = readonly [read: Command, reply: string | number];

export const exists = (key: string): Condition => [["EXISTS", key], 1];
export const isMissing = (key: string): Condition => [["EXISTS", key], 0];
export const holds = (key: string, text: string): Condition => [["GET", key], text];

/** Sets a string. Deleting it first lets this work on a full Redis. */
export const replaceCommands = (key: string, text: string): Command[] => [
  ["DEL", key],
  ["SET", key, text],
];

/** Some keys, by the type that each should have. */
type KeyTypes = Partial<Record<"string" | "hash" | "zset", readonly string[]>>;

/** About how many keys Redis looks at in one step of a scan, of any kind. */
const STEP_KEYS = 500;
const FIRST_CURSOR = "0";
const LAST_CURSOR = 2n ** 64n - 1n;

/** Our keys in one Redis, and the ways to read and write them that survive a damaged key. */
export class Keyspace {
  constructor(
    readonly connection: RedisConnection,
    readonly keys: Keys,
    readonly log: Log = SILENT,
  ) {}

  send<Reply>(...command: Command): Promise<Reply> {
    return this.connection.use((redis) => redis.sendCommand<Reply>(command.map(String)));
  }

  /** The text of a string. A key of another type is set aside. */
  async text(key: string): Promise<string | undefined> {
    return (await this.guard({ string: [key] }, () => this.send<string | null>("GET", key))) ?? undefined;
  }

  /** The fields of a hash. A key of another type gives `null`. */
  fieldsOf(key: string): Promise<Record<string, string> | null> {
    return this.connection.use((redis) => redis.hGetAll(key).catch((error) => ifWrongType(error, null)));
  }

  /** Runs commands atomically, and sets aside any damaged key that they meet. Returns false if a condition stops them. */
  async transact(conditions: readonly Condition[], commands: readonly Command[]): Promise<boolean> {
    const args: Command = [this.keys.damaged("key", "")];
    for (const [read, reply] of conditions) args.push(read.length + 2, "EXPECT", reply, ...read);
    for (const command of commands) args.push(command.length, ...command);
    const damaged = await this.connection.run<string[] | null>(TRANSACT, [], args);
    for (const name of damaged ?? []) this.#logDamage("key", name);
    return damaged !== null;
  }

  /** Runs a task that is safe to repeat. If it meets a key of the wrong type, sets that aside and runs it again. */
  async guard<Result>({ string = [], hash = [], zset = [] }: KeyTypes, task: () => Promise<Result>): Promise<Result> {
    try {
      return await task();
    } catch (error) {
      ifWrongType(error, undefined);
      // Only a key of another type refuses its read.
      const reads = [
        ...string.map((key) => ["GET", key]),
        ...hash.map((key) => ["HEXISTS", key, ""]),
        ...zset.map((key) => ["ZCARD", key]),
      ];
      await this.transact([], reads);
      return task();
    }
  }

  /** Renames a damaged key, and then runs more commands, unless it has gone or a condition stops that. */
  async setAside(key: string, kind: DamagedKind, name: string, conditions: Condition[] = [], more: Command[] = []) {
    const commands = [["RENAME", key, this.keys.damaged(kind, name)], ...more];
    if (await this.transact([exists(key), ...conditions], commands)) this.#logDamage(kind, name);
  }

  /** One step through the keys that begin with `start`. It gives the rest of each that has `text` in its name or value. */
  async scan(start: string, text: string, from = FIRST_CURSOR): Promise<ScanStep> {
    if (!/^\d+$/.test(from) || BigInt(from) > LAST_CURSOR) return { names: [], next: undefined };
    const pattern = `${start.replace(/[\\*?[\]]/g, "\\$&")}*`;
    const [cursor, keys] = await this.send<[string, string[]]>("SCAN", from, "MATCH", pattern, "COUNT", STEP_KEYS);
    const found = text && keys.length > 0 ? await this.connection.run<string[]>(HOLDING, keys, [text]) : keys;
    return { names: found.map((key) => key.slice(start.length)), next: cursor === FIRST_CURSOR ? undefined : cursor };
  }

  /** A page of an index, from its highest score, starting below the member `after` if it is given. */
  page(table: Table, index: string, limit: number, after = ""): Promise<Row[]> {
    return this.rowsIn(table, [index], () => this.connection.run(PAGE, [index], [limit, after]));
  }

  /** The rows that some indexes name. Names that lead nowhere are taken out, and the page is read again to fill it. */
  rowsIn(table: Table, indexes: readonly string[], names: () => Promise<string[]>): Promise<Row[]> {
    return this.guard({ zset: indexes }, async () => {
      for (;;) {
        const page = await names();
        const rows = await Promise.all(page.map((name) => table.load(name)));
        const missing = page.filter((_, at) => !rows[at]);
        if (missing.length === 0) return rows.filter((row) => row !== undefined);
        await Promise.all(indexes.map((index) => this.send("ZREM", index, ...missing)));
      }
    });
  }

  #logDamage(kind: DamagedKind, name: string): void {
    logDamage(this.log, kind, name, `the key ${this.keys.damaged(kind, name)}`);
  }
}

/** Gives `instead` if a command, or a script's, was refused because its key has another type. Throws any other error. */
export function ifWrongType<Instead>(error: unknown, instead: Instead): Instead {
  if (messageOf(error).includes("WRONGTYPE")) return instead;
  throw error;
}
