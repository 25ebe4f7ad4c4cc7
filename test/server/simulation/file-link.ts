import { SqliteStore } from "../../../server/store/sqlite/sqlite-store.js";
import { StoreFailure } from "../../../server/support/errors.js";
import { SILENT } from "../../../server/support/log.js";

const WRITES = ["save", "reschedule", "remove"];

/** The simulation opens no tournament. */
export const NO_TOURNAMENTS = { due: async () => [] };

/** An object whose every method goes through `call(name, args)`, apart from those in `own`. */
export function forwarding(call, own) {
  return new Proxy(own, { get: (_, name) => own[name] ?? ((...args) => call(name, args)) });
}

/** A lone node's way to its real SQLite file. Each call takes no virtual time, and writes fail with the disk. */
export class FileLink {
  #sqlite;

  constructor(process, file, referee) {
    const { machine, timeline } = process;
    const sqlite = new SqliteStore(file, { sync: "normal", log: SILENT, clock: process });
    const callOn = (target) => (name, args) =>
      new Promise((resolve, reject) => {
        timeline.after(0, async () => {
          if (!process.isAlive) return;
          if (machine.refusals > 0 && WRITES.includes(name)) return reject(new StoreFailure("the disk is full"));
          const result = await target[name](...args);
          if (name === "save" && result) referee.noteSaved(args[0].room);
          process.run(() => resolve(result));
        });
      });
    const peers = forwarding(callOn(sqlite.peers), { node: sqlite.peers.node });
    this.store = forwarding(callOn(sqlite), { peers, tournaments: NO_TOURNAMENTS });
    this.#sqlite = sqlite;
  }

  close() {
    return this.#sqlite.close();
  }
}
