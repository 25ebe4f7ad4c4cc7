import fs from "node:fs";
import { isIP } from "node:net";
import path from "node:path";
import { StartupError } from "../support/errors.js";
import { parsePath } from "../support/locations.js";
import { parseAddress } from "./redis/keys.js";
import type { Store, StoreOptions } from "./store.js";

const ALL_FORMS = "a SQLite file, :memory:, or a redis:// or rediss:// URL";
/** `localhost:6379`, `:password@host` or `redis//host`. */
const ADDRESS = /^[^/\\]*:\d+([/,?]|$)|^[^/\\]*:[^/\\]+@|^(localhost|valkey|rediss?)($|\/\/)/i;
/** `sqlite:club.db`, `:memory` or `memory`. A single letter before a colon is a Windows drive. */
const KIND_OF_STORE = /^([a-z]{2,}\d?)?:|^(memory|sqlite3?)$/i;

/** The store that a setting names. */
export interface StoreLocation {
  readonly kind: "file" | "memory" | "redis";
  /** The file's path, `:memory:` or the URL, which may hold a password. Parsing it again changes nothing. */
  readonly store: string;
}

/**
 * Reads a store setting, and refuses whatever would make a new file by mistake. Throws a `StartupError` that names
 * `subject`, and does not echo the text, since that may hold a password. `forms` is what it recommends instead.
 */
export function parseStore(setting: string, subject = "--store", forms = ALL_FORMS): StoreLocation {
  const text = setting.trim();
  if (text.toLowerCase() === ":memory:") return { kind: "memory", store: ":memory:" };
  if (/^rediss?:/i.test(text)) {
    parseAddress(text, subject);
    return { kind: "redis", store: text };
  }
  const file = parsePath(text, subject);
  if (text === "" || text.includes("://")) throw new StartupError(`${subject} takes ${forms}.`);
  if (ADDRESS.test(text) || isIP(text)) {
    throw new StartupError(
      `${subject} looks like a server's address. For Redis, write redis://HOST:PORT. For a file, start with ./`,
    );
  }
  if (KIND_OF_STORE.test(text)) {
    throw new StartupError(`${subject} takes ${forms}. If this is a file's name, start it with ./`);
  }
  if (!fs.existsSync(file)) refuseIfStoredLiterally(text, file);
  return { kind: "file", store: file };
}

/** Version 1.0.0 took `~` and quotes as part of the name. Its games must not seem to vanish in an upgrade. */
function refuseIfStoredLiterally(text: string, file: string): void {
  const literal = [text, `"${text}"`, `'${text}'`].find((name) => fs.existsSync(name));
  if (!literal) return;
  throw new StartupError(
    `There is no ${file}, but an earlier version kept its games in ${path.resolve(literal)}. Move that file there, with any -wal file beside it.`,
  );
}

/** Opens the store that a setting names, loading only its own driver. Rejects with `StartupError` if it cannot. */
export async function openStore(setting: string, options: StoreOptions): Promise<Store> {
  const { kind, store } = parseStore(setting);
  if (kind === "redis") return (await import("./redis/redis-store.js")).openRedis(store, options);
  return (await import("./sqlite/sqlite-store.js")).openSqlite(store, options);
}
