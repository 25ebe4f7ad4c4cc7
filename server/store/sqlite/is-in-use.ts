import fs from "node:fs";
import { DatabaseSync } from "@photostructure/sqlite";
import { messageOf } from "@tictactoe/shared/text";

/** Whether a server holds the lock that `openDatabase` takes on a file. It creates nothing. */
export function isInUse(file: string): boolean {
  let lock: InstanceType<typeof DatabaseSync> | undefined;
  try {
    lock = new DatabaseSync(`${fs.realpathSync(file)}.lock`, { readOnly: true, timeout: 0 });
    lock.exec("PRAGMA schema_version");
    return false;
  } catch (error) {
    return /database is locked/.test(messageOf(error));
  } finally {
    lock?.close();
  }
}
