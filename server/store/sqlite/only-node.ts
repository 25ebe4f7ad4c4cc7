import * as z from "zod";
import type { Clock } from "../../support/clock.js";
import {
  addOutage,
  type NodePresence,
  type Outage,
  outageSchema,
  type Peers,
  type Report,
  type Stay,
  type StoreState,
} from "../peers.js";
import type { Uptime } from "../stopped-store.js";
import type { SqliteFile } from "./database.js";

const SQL = {
  nextClock: "SELECT min(clock_at) AS time FROM rooms WHERE clock_at IS NOT NULL",
  timedTournament: "SELECT 1 FROM tournaments WHERE clock_at IS NOT NULL LIMIT 1",
  hasRoom: "SELECT 1 FROM rooms WHERE code = ?",
};

/** How often the file is told that the server is alive. A crash gives clocks up to this much more than it took. */
const RECORD_MS = 1000;

/** The peers of a SQLite file's only node: there are none. It keeps the file's record of life, and the time. */
export class OnlyNode implements Peers {
  readonly node = "only";
  readonly #file: SqliteFile;
  readonly #clock: Clock;
  /** Game time less monotonic time. Game time starts at the system's time, unless the file has seen a later one. */
  readonly #offset: number;
  /** These need not outlive the process, because its end cuts every player off. */
  readonly #stays = new Map<string, readonly Stay[]>();
  #aliveAt: number;
  #outages: readonly Outage[];
  #recorded: Uptime;

  constructor(file: SqliteFile, clock: Clock) {
    this.#file = file;
    this.#clock = clock;
    this.#recorded = uptimeIn(file);
    this.#aliveAt = this.#recorded.aliveAt;
    this.#outages = this.#recorded.outages;
    this.#offset = Math.max(clock.now(), this.#aliveAt) - clock.monotonic();
  }

  listen(): void {}

  async subscribe(): Promise<void> {}

  unsubscribe(): void {}

  async sharePresence(): Promise<NodePresence[]> {
    return [];
  }

  async ask(): ReturnType<Peers["ask"]> {
    return { asked: 0, answers: [] };
  }

  async checkIn({ aliveAt, outages }: Report): Promise<StoreState> {
    const times = { wallTime: this.#clock.now(), gameTime: Math.floor(this.#clock.monotonic() + this.#offset) };
    const nextClockAt = (await this.#file.read(() => this.#file.get(SQL.nextClock).time)) ?? undefined;
    const isTimed = nextClockAt !== undefined || (await this.#file.read(() => this.#file.get(SQL.timedTournament)));
    const unheard = aliveAt === undefined ? this.#outages : [];
    this.#aliveAt = aliveAt ?? this.#aliveAt;
    this.#outages = outages.reduce(addOutage, this.#outages);
    // With no clock running, the record matters to nobody, and an idle server leaves its disk alone.
    // Either way it waits for the disk, so that a flush which hangs counts as an outage.
    await Promise.all([this.#file.commits.flushed(), isTimed && this.#record()]);
    return { ...times, storeAliveAt: this.#aliveAt, others: [], outages: unheard, nextClockAt };
  }

  async staysIn(code: string): Promise<readonly Stay[]> {
    return this.#stays.get(code) ?? [];
  }

  async saveStays(code: string, stays: readonly Stay[]): Promise<void> {
    if (await this.#file.read(() => this.#file.get(SQL.hasRoom, code))) this.#stays.set(code, stays);
  }

  /** Drops the stays of a room that is gone. */
  forget(code: string): void {
    this.#stays.delete(code);
  }

  async #record(): Promise<void> {
    const latest = { aliveAt: this.#aliveAt, outages: this.#outages };
    const hasNewOutage = latest.outages !== this.#recorded.outages;
    if (!hasNewOutage && latest.aliveAt < this.#recorded.aliveAt + RECORD_MS) return;
    try {
      await this.#file.commits.write(() => {
        this.#file.setServerValue("aliveAt", latest.aliveAt);
        if (hasNewOutage) this.#file.setServerValue("outages", latest.outages);
      });
      this.#recorded = latest;
    } catch {
      // The disk is full or failing, which requests report. An old record only gives clocks more time.
    }
  }
}

/** What a file records of when it was last served. */
export function uptimeIn(file: SqliteFile): Uptime {
  return {
    aliveAt: file.serverValue("aliveAt", z.number()) ?? 0,
    outages: file.serverValue("outages", z.array(outageSchema)) ?? [],
  };
}
