// The two ends of `copy`. It marks its target before the first write, and takes the mark off once it has checked the
// last. Every version of the server refuses a store with such a mark.

import { StartupError } from "../support/errors.js";
import type { Outage } from "./peers.js";
import { walk } from "./reader.js";
import type { Table, Tables } from "./store.js";

/** When a store last served, and its outages. With these, the time that a copy takes is charged to nobody's clock. */
export interface Uptime {
  readonly aliveAt: number;
  readonly outages: readonly Outage[];
}

/** A store of any format that no server is using. Reading never changes it. */
export interface Source {
  /** Which store this is. It holds no secret. */
  readonly name: string;
  /** Those that its format has. */
  readonly tables: readonly Table[];
  /** Every name in a table, in batches. Games come oldest first. */
  names(table: Table): AsyncIterable<readonly string[]>;
  /** How many rows or keys a server has set aside as damaged. */
  countSetAside(): Promise<number>;
  uptime(): Promise<Uptime>;
  /** Rejects with `StartupError` if a server has started on the store since it was opened. */
  requireUnused?(): Promise<void>;
  close(): void;
}

/** A store that was empty, and is marked as an unfinished copy. */
export interface Target extends Pick<Source, "name" | "requireUnused" | "close"> {
  readonly tables: Tables;
  /** What a server would say of the store until `finish`. */
  readonly unfinished: string;
  /** Stores the source's uptime, and takes the mark off. */
  finish(uptime: Uptime): Promise<void>;
}

/** The refusal of a marked file, or, given its prefix, of a marked Redis. */
export function unfinishedCopy(name: string, prefix?: string): StartupError {
  const parts = prefix === undefined ? "that file" : `its keys that start with "${prefix}" (see docs/redis.md)`;
  return new StartupError(`${name} holds an unfinished copy. Once no copy is running, delete ${parts} and copy again.`);
}

/** Rejects if a store has any row. One that a server has only started on has none. */
export async function requireEmpty(name: string, tables: readonly Table[]): Promise<void> {
  for (const table of tables) {
    if (!(await walk(table).next()).done) throw new StartupError(`${name} is not empty. Copy into a new store.`);
  }
}
