// The files that a user names on the command line. Every failure is a sentence that names the file.

import fs from "node:fs";
import { buffer } from "node:stream/consumers";
import { codeOf, messageOf } from "@tictactoe/shared/text";
import { InvalidArgumentError } from "commander";

const MAX_BYTES = 1024 * 1024;
const CAUSES = new Map([
  ["ENOENT", "there is no such file or folder"],
  ["EISDIR", "it is a folder"],
  ["EEXIST", "it is a file, not a folder"],
  ["EACCES", "you have no permission"],
]);

/** The text of a file of up to 1 MiB. `what` is such as `a roster`. */
export async function readTextFile(file: string, what: string): Promise<string> {
  const bytes = await buffer(fs.createReadStream(file, { end: MAX_BYTES })).catch((error: unknown) => {
    throw new Error(`Cannot read ${file} as ${what}: ${causeOf(error)}.`);
  });
  if (bytes.length > MAX_BYTES) throw new InvalidArgumentError(`${file} is over 1 MiB, so it is not ${what}.`);
  // Loaded here, so that no other command waits for it. Its first two bytes show whether a file is UTF-16.
  const { decodeBuffer } = await import("encoding-sniffer");
  return decodeBuffer(bytes, { defaultEncoding: "utf-8", maxBytes: 2 });
}

/** Writes a file in UTF-8. */
export function writeTextFile(file: string, text: string): void {
  writing(file, () => fs.writeFileSync(file, text));
}

/** Throws now, and not after a long run, if a file cannot be written. What it holds stays. */
export function prepareFile(file: string): void {
  writing(file, () => fs.appendFileSync(file, ""));
}

/** The same for a folder, which it makes if need be. */
export function prepareFolder(folder: string): void {
  writing(folder, () => {
    fs.mkdirSync(folder, { recursive: true });
    fs.accessSync(folder, fs.constants.W_OK);
  });
}

function writing(target: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    throw new Error(`Cannot write to ${target}: ${causeOf(error)}.`);
  }
}

function causeOf(error: unknown): string {
  return CAUSES.get(codeOf(error) ?? "") ?? messageOf(error);
}
