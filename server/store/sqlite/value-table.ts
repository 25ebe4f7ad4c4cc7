import type { DatabaseSyncInstance as Database } from "@photostructure/sqlite";
import type * as z from "zod";
import { parseValue } from "../stored-values.js";
import { prepareAll, type Statements } from "./statements.js";

const SQL = {
  get: "SELECT json FROM server_values WHERE name = ?",
  set: "REPLACE INTO server_values (name, json) VALUES (?, ?)",
};

type Name = "aliveAt" | "outages" | "lifetimes";

/** The statements on what the server keeps about itself. */
export class ValueTable {
  readonly #sql: Statements<typeof SQL>;

  constructor(db: Database) {
    this.#sql = prepareAll(db, SQL);
  }

  /** Returns nothing if the value is missing or damaged. */
  get<Value>(name: Name, schema: z.ZodType<Value>): Value | undefined {
    return parseValue(this.#sql.get.get(name)?.json, schema);
  }

  set(name: Name, value: unknown): void {
    this.#sql.set.run(name, JSON.stringify(value));
  }
}
