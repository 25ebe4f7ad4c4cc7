// Turning rows into values. A row that cannot be read is set aside, and from then on is missing.

import type { Totals } from "@tictactoe/shared/protocol";
import { TIEBREAKS, VARIANTS } from "@tictactoe/shared/rules";
import * as z from "zod";
import { NewerValue, StartupError, unlessNewer } from "../support/errors.js";
import { compiled } from "../support/json.js";
import type { Log } from "../support/log.js";
import { BATCH, forAll, readSockets } from "../support/tasks.js";
import type { Row, RowKind, Table } from "./store.js";

const LATEST_DATE = 8.64e15;
const side = z.int().min(1).max(99);

/** The fields to which a later version may add values or keys. */
const OPEN_ENDED: readonly unknown[] = [
  "format",
  "rules",
  "variant",
  "tiebreak",
  "level",
  "opponent",
  "fault",
  "openings",
];

/** The schemas of fields that stored rooms and tournaments both have. */
export const STORED = {
  word: z.string().regex(/^\w+$/),
  wallTime: z.number().min(0).max(LATEST_DATE),
  rules: z.strictObject({
    rows: side,
    cols: side,
    inARow: side,
    variant: z.enum(VARIANTS).optional(),
    tiebreak: z.enum(TIEBREAKS).optional(),
  }),
};

/** Gives the value in a row, or nothing if the row is damaged. Throws `NewerValue`. */
export type Decode<Value> = (row: Row) => Value | undefined;

/** Makes a `Decode` from the schema of a row's JSON. `build` may throw, or give nothing, for a value that makes no sense. */
export function decoder<Stored, Value>(
  what: string,
  schema: z.ZodType<Stored>,
  build: (stored: Stored, row: Row) => Value | undefined,
): Decode<Value> {
  const checker = compiled(schema);
  return (row) => {
    try {
      return build(checker().parse(JSON.parse(row.data), { reportInput: true }), row);
    } catch (error) {
      if (error instanceof z.ZodError && error.issues.some(isFromLaterVersion)) throw new NewerValue(what);
      return undefined;
    }
  };
}

function isFromLaterVersion({ code, path, input }: z.core.$ZodIssue): boolean {
  const isUnknown = code === "unrecognized_keys" || (code === "invalid_value" && Boolean(input));
  return isUnknown && OPEN_ENDED.includes(path.at(-1));
}

/** The totals in a row. */
export function totalsIn({ data }: Row): Totals | undefined {
  const [wins = 0, losses = 0, draws = 0] = data.split(" ").map(Number);
  return /^\d{1,15} \d{1,15} \d{1,15}$/.test(data) ? { wins, losses, draws } : undefined;
}

/** Reads the values of one table. */
export class Reader<Value> {
  readonly #table: Table;
  readonly #decode: Decode<Value>;

  constructor(table: Table, decode: Decode<Value>) {
    this.#table = table;
    this.#decode = decode;
  }

  /** Rejects with `NewerValue` for what a later version wrote. */
  async load(name: string): Promise<Value | undefined> {
    for (let row = await this.#table.load(name); row; row = await this.#table.load(name)) {
      const value = this.#decode(row);
      if (value) return value;
      await this.#table.setAside(row);
    }
    return undefined;
  }

  /** Runs a query, and again if it met damage, so that the page is full. It leaves out what a later version wrote. */
  async page(query: () => Promise<readonly Row[]>): Promise<Value[]> {
    for (;;) {
      const values: Value[] = [];
      const damaged: Row[] = [];
      for (const row of await query()) {
        try {
          const value = this.#decode(row);
          if (value) values.push(value);
          else damaged.push(row);
        } catch (error) {
          unlessNewer(error);
        }
      }
      if (damaged.length === 0) return values;
      await forAll(damaged, (row) => this.#table.setAside(row));
    }
  }
}

/** Yields the names of all the rows that hold some text, a batch at a time. Play goes on between batches. */
export async function* walk(table: Pick<Table, "scan">, text = ""): AsyncGenerator<readonly string[]> {
  let cursor: string | undefined;
  do {
    const { names, next } = await table.scan(text, cursor);
    for (let at = 0; at < names.length; at += BATCH) {
      yield names.slice(at, at + BATCH);
      await readSockets();
    }
    await readSockets();
    cursor = next;
  } while (cursor !== undefined);
}

/** Rejects if a store has any row. One that a server has only started on has none. */
export async function requireEmpty(name: string, tables: readonly Table[]): Promise<void> {
  for (const table of tables) {
    if (!(await walk(table).next()).done) throw new StartupError(`${name} is not empty. Copy into a new store.`);
  }
}

/** Says that a row or a key has been set aside, and where it now is. */
export function logDamage(log: Log, kind: RowKind | "key", name: string, place: string): void {
  log.error({ [kind]: name }, `${kind} ${name} is damaged, and has been set aside in ${place}`);
}
