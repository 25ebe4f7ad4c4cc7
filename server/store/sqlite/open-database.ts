import fs from "node:fs";
import path from "node:path";
import { type DatabaseSyncInstance as Database, DatabaseSync } from "@photostructure/sqlite";
import { codeOf, messageOf } from "@tictactoe/shared/text";
import { StartupError } from "../../support/errors.js";
import type { Log } from "../../support/log.js";
import type { Settings } from "../../support/settings.js";
import { unfinishedCopy } from "../store.js";
import { AttachedDatabase, closeAfter, pragma, SCHEMA, SqliteFile } from "./database.js";
import { CHECKPOINT, FLUSHING, WriteAheadLog } from "./group-commit.js";
import { APPLICATION_ID, COPYING_ID, MIGRATIONS } from "./schema.js";

/** Long enough for a server that is stopping to release the file. */
export const WAIT_FOR_LOCK = { timeout: 1000 };
/** Once serving, a wait for another program's lock stops every room, so it is short. */
const BUSY_WAIT_MS = 20;
/** Reading a file of more pages than this (64 MiB) from end to end would hold up a restart. */
const MOST_PAGES_CHECKED = 16_384;
/** The byte of a file's header that is 1 unless the file has a write-ahead log. */
const WRITE_VERSION_AT = 18;

/** Opens and migrates a SQLite file, or `:memory:`, and locks it until `close`. A file that it refuses is left as it was. */
export function openDatabase(file: string, sync: Settings["sync"], userId?: number, log?: Log): SqliteFile {
  const { keep, close } = newHandles();
  try {
    if (file === ":memory:") {
      const db = keep(new DatabaseSync(file));
      db.exec(migrationFrom(0));
      return new SqliteFile(db, close, undefined, log);
    }
    const realPath = prepareFile(file);
    keep(lock(realPath));
    const format = inspect(realPath, file);
    const db = keep(new AttachedDatabase(realPath, WAIT_FOR_LOCK));
    // The switch changes one page, so it needs no journal file, which a power cut could bring back.
    if (pragma(db, "journal_mode") !== "wal") db.exec("PRAGMA journal_mode = MEMORY");
    db.exec(`PRAGMA journal_mode = WAL; ${FLUSHING}`);
    if (format < MIGRATIONS.length) migrate(realPath, format);
    db.exec(`PRAGMA busy_timeout = ${BUSY_WAIT_MS}; PRAGMA wal_autocheckpoint = 0`);
    // Without this, every old version of a row stays readable in the file until its space is used again.
    db.exec("PRAGMA secure_delete = ON");
    // A server that was killed may have left commits that were never flushed.
    unlessDiskFails(db, CHECKPOINT);
    // While another program has the file open, closing does not checkpoint the log.
    keep({ close: () => unlessDiskFails(db, "PRAGMA wal_checkpoint(TRUNCATE)") });
    return new SqliteFile(db, close, keep(new WriteAheadLog(realPath, sync)), log);
  } catch (error) {
    close();
    throw explain(error, path.resolve(file), userId);
  }
}

/** Collects what has been opened, so that `close` closes it all, last first. */
export function newHandles() {
  const handles: { close(): void }[] = [];
  return {
    keep<Handle extends { close(): void }>(handle: Handle): Handle {
      handles.push(handle);
      return handle;
    },
    close(): void {
      for (const handle of handles.splice(0).reverse()) handle.close();
    },
  };
}

/**
 * Takes the lock that keeps servers off a file. The system frees it when its process dies, however it dies. With
 * `readOnly` it creates nothing, and other readers may hold it too.
 */
export function lock(realPath: string, options: { readOnly?: boolean; timeout: number } = WAIT_FOR_LOCK): Database {
  const db = new DatabaseSync(`${realPath}.lock`, options);
  try {
    db.exec(options.readOnly ? "BEGIN; SELECT 1 FROM sqlite_schema" : "PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** Whether a server holds a file's lock. */
export function isInUse(file: string): boolean {
  try {
    lock(fs.realpathSync(file), { readOnly: true, timeout: 0 }).close();
    return false;
  } catch (error) {
    return /database is locked/.test(messageOf(error));
  }
}

function unlessDiskFails(db: Database, checkpoint: string): void {
  try {
    db.exec(checkpoint);
  } catch {
    // The disk is full or failing, which the next write reports. The log stays whole.
  }
}

/** Makes sure that the file exists and can be written, and returns its real path. */
function prepareFile(file: string): string {
  const folder = path.dirname(file);
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  fs.accessSync(folder, fs.constants.W_OK);
  // Closing any descriptor drops this process's locks on the file, so an existing one is not opened here.
  if (fs.existsSync(file)) fs.accessSync(file, fs.constants.R_OK | fs.constants.W_OK);
  else fs.writeFileSync(file, "", { flag: "a", mode: 0o600 });
  if (fs.statSync(file).isDirectory()) {
    throw new StartupError(`${file} is a folder. Give --store a file, such as ${path.join(file, "rooms.db")}.`);
  }
  return fs.realpathSync(file);
}

/** Returns the file's format, or throws if it will not do. It changes nothing. */
function inspect(realPath: string, name: string): number {
  const hasLog = Boolean(fs.statSync(`${realPath}-wal`, { throwIfNoEntry: false })?.size);
  if (hasLog && keepsNoLog(realPath)) {
    throw new StartupError(
      `${name}-wal belongs to another database than ${name}. If that is a backup, move it away and give it to tictactoe restore.`,
    );
  }
  // A connection that can write moves the log into the file as it closes.
  return closeAfter(new AttachedDatabase(realPath, { ...WAIT_FOR_LOCK, readOnly: hasLog }), (db) => {
    const format = readFormat(db, name);
    const isChecked = Number(pragma(db, "page_count")) <= MOST_PAGES_CHECKED;
    if (isChecked && pragma(db, "quick_check(1)") !== "ok") throw new Error("malformed");
    return format;
  });
}

/** Whether a file's header says that it has no write-ahead log, as a backup's does. A log beside it is another file's. */
export function keepsNoLog(file: string): boolean {
  const [descriptor, byte] = [fs.openSync(file, "r"), Buffer.alloc(1)];
  fs.readSync(descriptor, byte, { position: WRITE_VERSION_AT });
  fs.closeSync(descriptor);
  return byte[0] === 1;
}

/** Throws `StartupError` unless the file is empty, or is ours and of a format that this version reads. */
export function readFormat(db: Database, file: string): number {
  const owner = pragma(db, "application_id");
  const format = Number(pragma(db, "user_version"));
  if (owner === COPYING_ID) throw unfinishedCopy(file);
  if (owner !== APPLICATION_ID && db.prepare(`SELECT 1 FROM ${SCHEMA}.sqlite_schema`).get()) {
    throw new StartupError(`${file} is another program's database. Choose another file with --store.`);
  }
  if (format > MIGRATIONS.length) {
    throw new StartupError(
      `${file} is from a newer version (format ${format}; this one reads up to ${MIGRATIONS.length}). Upgrade tictactoe-rooms.`,
    );
  }
  return format;
}

/** Uses a connection of its own, on which new tables go into the file. A prepared statement would keep it open. */
function migrate(file: string, format: number): void {
  closeAfter(new DatabaseSync(file, WAIT_FOR_LOCK), (db) => db.exec(`${FLUSHING}; ${migrationFrom(format)}`));
}

function migrationFrom(format: number): string {
  return `BEGIN; ${MIGRATIONS.slice(format).join(";")};
    PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${MIGRATIONS.length}; COMMIT`;
}

/** Says why a file would not open, and what to do about it. */
export function explain(error: unknown, file: string, userId?: number): StartupError {
  if (error instanceof StartupError) return error;
  const cause = messageOf(error);
  if (/database is locked/.test(cause)) {
    return new StartupError(
      `${file} is in use by another server. Stop that one, or choose another file with --store.`,
      "EBUSY",
    );
  }
  if (/not a database|malformed/.test(cause)) {
    return new StartupError(
      `${file} is damaged, or not a database. Restore a backup with tictactoe restore, or move it away to start afresh.`,
    );
  }
  if (/disk I\/O|is full|ENOSPC|EDQUOT|EFBIG|EIO/.test(cause)) {
    return new StartupError(`Cannot write ${file} (${cause}). Free some space on its disk, or check the disk.`);
  }
  const user = userId === undefined ? "this user" : `user id ${userId}`;
  return new StartupError(
    `Cannot write ${file} as ${user} (${codeOf(error)?.match(/^E[A-Z]+$/) ?? cause}). Let that user write to its folder (chown), or choose another place with --store or TICTACTOE_HOME.`,
  );
}
