import { MOST_OUTAGES } from "../../../server/store/peers.js";
import { openSqlite } from "../../../server/store/sqlite/sqlite-store.js";
import { SILENT } from "../../../server/support/log.js";

/** Stands in for Redis. Rooms are in a real SQLite store, and the rest follows `store/redis/scripts.ts`. */
export class SharedStore {
  links = new Set();
  #referee;
  #opening;
  #time = { last: 0, skew: 0, aliveAt: 0 };
  #nodes = new Map();
  #outages = [];
  #stays = new Map();
  #turnSavedAt = new Map();

  constructor(machine, referee) {
    const clock = { now: () => 0, monotonic: () => 0 };
    this.machine = machine;
    this.#opening = openSqlite(":memory:", { sync: "normal", log: SILENT, clock });
    this.#referee = referee;
  }

  /** Calls a method of a part of the SQLite store, or with no part, of the store itself. */
  async call(part, name, ...args) {
    const sqlite = await this.#opening;
    return (sqlite[part] ?? sqlite)[name](...args);
  }

  async save(write) {
    if (!(await this.call("rooms", "save", write))) return false;
    if (write.startsTurn) this.#turnSavedAt.set(write.code, this.#time.last);
    this.#referee.noteSaved(write);
    for (const link of this.links) link.publish(write);
    return true;
  }

  async load(code) {
    const row = await this.call("rooms", "load", code);
    return row && { ...row, turnSavedAt: this.#turnSavedAt.get(code) };
  }

  async checkIn(node, report, heardAt) {
    const wallTime = this.machine.systemTime();
    const aliveAt = Math.max(this.#time.aliveAt, report.aliveAt ?? 0);
    const gameTime = Math.max(wallTime + this.#time.skew, this.#time.last, aliveAt);
    this.#time = { last: gameTime, skew: gameTime - wallTime, aliveAt };

    this.#outages = this.#outages.slice(-MOST_OUTAGES);
    const outages = this.#outages.filter(({ at }) => at >= heardAt).map(({ text }) => JSON.parse(text));
    for (const text of report.outages.map((outage) => JSON.stringify(outage))) {
      if (!this.#outages.some((known) => known.text === text)) this.#outages.push({ at: gameTime, text });
    }
    for (const dead of report.deadNodes) this.#nodes.delete(dead);
    this.#nodes.set(node, report.aliveAt ?? gameTime);

    const isConnected = (id) => [...this.links].some((link) => link.node === id && link.isSubscribed);
    const others = [...this.#nodes]
      .filter(([id]) => id !== node)
      .map(([id, aliveAt]) => ({ id, aliveAt, isConnected: isConnected(id) }));
    const { nextClockAt } = await this.call("peers", "checkIn", { outages: [] });
    return { wallTime, gameTime, storeAliveAt: aliveAt, others, outages, nextClockAt };
  }

  staysIn(code) {
    return Object.values(this.#stays.get(code) ?? {}).flat();
  }

  saveStays(code, node, stays) {
    this.#stays.set(code, { ...this.#stays.get(code), [node]: stays });
  }
}
