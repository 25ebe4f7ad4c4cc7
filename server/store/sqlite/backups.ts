import { randomUUID } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { messageOf } from "@tictactoe/shared/text";
import { AttachedDatabase, closeAfter, pragma, SCHEMA } from "./database.js";
import { explain, keepsNoLog, lock, readFormat } from "./open-database.js";
import { APPLICATION_ID } from "./schema.js";

/** What is added to a database's name for each of its files. */
const PARTS = ["", "-wal", "-shm"];

/** Writes a whole, consistent copy of a file that a server may be using. It never replaces a file. */
export function backUp(store: string, target: string): void {
  if (store.includes("://")) throw new Error("backup copies a SQLite file. For Redis, see docs/redis.md.");
  if (!fs.existsSync(store)) throw new Error(`There is no database at ${store}. Name it with --store.`);
  if (fs.existsSync(target)) throw new Error(`${target} exists already. Choose a new name.`);
  // A copy that is cut short never has the backup's name.
  const draft = `${target}.${randomUUID()}.partial`;
  try {
    fs.writeFileSync(draft, "", { mode: 0o600 });
    closeAfter(new AttachedDatabase(store, { readOnly: true, timeout: 5000 }), (db) => {
      if (pragma(db, "application_id") !== APPLICATION_ID) throw new Error("it is not a tictactoe database");
      db.prepare(`VACUUM ${SCHEMA} INTO ?`).run(draft);
    });
    flush(draft);
    fs.renameSync(draft, target);
    flushFolderOf(target);
  } catch (error) {
    if (fs.existsSync(draft)) fs.rmSync(draft);
    throw new Error(`Cannot back up ${store} to ${target}: ${messageOf(error)}.`);
  }
}

/** Puts a checked copy of a backup, or of stdin for `-`, in a store's place. Returns the old store's new name, if any. */
export async function restore(
  backup: string,
  store: string,
  stdin: NodeJS.ReadableStream,
): Promise<string | undefined> {
  if (store.includes("://") || store === ":memory:") {
    throw new Error("restore replaces a SQLite file. Name it with --store. For Redis, see docs/redis.md.");
  }
  if (backup !== "-" && !fs.statSync(backup, { throwIfNoEntry: false })?.isFile()) {
    throw new Error(`There is no file at ${backup}.`);
  }
  const file = fs.existsSync(store) ? fs.realpathSync(store) : store;
  if (fs.statSync(file, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(`${store} is a folder. Give --store a file, such as ${path.join(store, "rooms.db")}.`);
  }
  const held = lockForRestore(file);
  const draft = `${file}.${randomUUID()}.partial`;
  try {
    const source = backup === "-" ? stdin : fs.createReadStream(backup);
    await pipeline(source, fs.createWriteStream(draft, { mode: 0o600 }));
    // A store that was copied whole, or kept by an earlier restore, has its latest writes in its log.
    if (fs.existsSync(`${backup}-wal`) && !keepsNoLog(draft))
      fs.writeFileSync(`${draft}-wal`, fs.readFileSync(`${backup}-wal`));
    check(draft, backup === "-" ? "The input" : backup);
    flush(draft);
    const kept = `${file}.replaced-${new Date().toISOString().replace(/[-:]/g, "")}`;
    const parts = PARTS.filter((part) => fs.existsSync(file + part));
    for (const part of parts) fs.renameSync(file + part, kept + part);
    fs.renameSync(draft, file);
    flushFolderOf(file);
    return parts.includes("") ? kept : undefined;
  } finally {
    for (const part of PARTS) fs.rmSync(draft + part, { force: true });
    held.close();
  }
}

function lockForRestore(file: string): { close(): void } {
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    return lock(file);
  } catch (error) {
    const refusal = explain(error, file);
    throw refusal.code === "EBUSY" ? new Error(`${file} is in use by a server. Stop that first.`) : refusal;
  }
}

/** Refuses a draft that a server could not use, and otherwise makes it one file. */
function check(draft: string, name: string): void {
  const unfit = new Error(`${name} is empty, damaged, or not a backup of tictactoe-rooms. Nothing was changed.`);
  try {
    closeAfter(new AttachedDatabase(draft, {}), (db) => {
      if (pragma(db, "application_id") !== APPLICATION_ID || pragma(db, "integrity_check(1)") !== "ok") throw unfit;
      readFormat(db, name);
      db.exec("PRAGMA journal_mode = DELETE");
    });
  } catch (error) {
    throw /not a database|malformed/.test(messageOf(error)) ? unfit : error;
  }
}

function flush(file: string, flags = "r+"): void {
  const descriptor = fs.openSync(file, flags);
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Makes a file's new name last. Windows cannot flush a folder. */
function flushFolderOf(file: string): void {
  if (os.platform() !== "win32") flush(path.dirname(file), "r");
}
