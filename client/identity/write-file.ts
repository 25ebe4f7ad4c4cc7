import { randomBytes } from "node:crypto";
import fs from "node:fs";

/** Writes JSON to a new file beside `file`, that only its owner can read, and gives `place` its path to put it in place. */
export function writeBeside(file: string, contents: object, place: (temporary: string) => void): void {
  const temporary = `${file}.${randomBytes(6).toString("hex")}`;
  try {
    fs.writeFileSync(temporary, `${JSON.stringify(contents, null, 2)}\n`, { mode: 0o600, flush: true });
    place(temporary);
  } finally {
    if (fs.existsSync(temporary)) fs.rmSync(temporary);
  }
}

/** Replaces a file with JSON, in one step. */
export function replaceFile(file: string, contents: object): void {
  writeBeside(file, contents, (temporary) => fs.renameSync(temporary, file));
}
