import { openSqlite } from "../../../server/store/sqlite/sqlite-store.js";
import { StoreFailure } from "../../../server/support/errors.js";
import { SILENT } from "../../../server/support/log.js";

const WRITES = ["save", "reschedule", "remove"];

/** The simulation opens no tournament. */
export const NO_TOURNAMENTS = { due: async () => [], requeue: async () => {} };

/** An object whose every method goes through `call(name, args)`, apart from those in `own`. */
export function forwarding(call, own) {
  return new Proxy(own, { get: (_, name) => own[name] ?? ((...args) => call(name, args)) });
}

/** A lone node's way to its real SQLite file. Each call takes no virtual time, and writes fail with the disk. */
export class FileLink {
  #opening;

  constructor(process, file, referee) {
    const { machine, timeline } = process;
    this.#opening = openSqlite(file, { sync: "normal", log: SILENT, clock: process });
    const callOn = (part) => (name, args) =>
      new Promise((resolve, reject) => {
        timeline.after(0, async () => {
          if (!process.isAlive) return;
          if (machine.refusals > 0 && WRITES.includes(name)) return reject(new StoreFailure("the disk is full"));
          const sqlite = await this.#opening;
          const result = await (sqlite[part] ?? sqlite)[name](...args);
          if (name === "save" && result) referee.noteSaved(args[0]);
          process.run(() => resolve(result));
        });
      });
    this.store = forwarding(callOn(), {
      peers: forwarding(callOn("peers"), { node: "only" }),
      rooms: forwarding(callOn("rooms"), { kind: "room" }),
      games: forwarding(callOn("games"), {}),
      tournaments: NO_TOURNAMENTS,
    });
  }

  async close() {
    await (await this.#opening).close();
  }
}
