import type { AdminStore } from "../store/admin-store.js";
import type { Row } from "../store/damage.js";
import { BATCH, readSockets } from "../support/batches.js";

/** Yields the names of everything of a kind that holds some text, a batch at a time. Play goes on between batches. */
export async function* walk(store: AdminStore, kind: Row["kind"], text: string): AsyncGenerator<readonly string[]> {
  let cursor: string | undefined;
  do {
    const { names, next } = await store.scan(kind, text, cursor);
    for (let at = 0; at < names.length; at += BATCH) {
      yield names.slice(at, at + BATCH);
      await readSockets();
    }
    await readSockets();
    cursor = next;
  } while (cursor !== undefined);
}
