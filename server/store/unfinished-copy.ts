// `copy` marks its target before the first write, and takes the mark off once it has checked the last. Every version of
// the server refuses a store with such a mark.
import { StartupError } from "../support/startup-error.js";

/** The mark of a SQLite file, in the header's `application_id`: "TTTC". */
export const COPYING_ID = 0x54545443;

/** The mark of a Redis, in the key of its format. */
export const COPYING_FORMAT = "copying";

/** The refusal of a marked file, or, given its prefix, of a marked Redis. */
export function unfinishedCopy(name: string, prefix?: string): StartupError {
  const parts = prefix === undefined ? "that file" : `its keys that start with "${prefix}" (see docs/moving.md)`;
  return new StartupError(`${name} holds an unfinished copy. Once no copy is running, delete ${parts} and copy again.`);
}
