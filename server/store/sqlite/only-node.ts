import type { DatabaseSyncInstance as Database } from "@photostructure/sqlite";
import * as z from "zod";
import type { Report, StoreState } from "../../clocks/check-ins.js";
import { addOutage, type Outage, type Stay } from "../../clocks/outages.js";
import type { Activity } from "../../model/activity.js";
import type { Clock } from "../../support/clock.js";
import type { AdminAnswers, NodePresence, Peers } from "../peers.js";
import { outageSchema } from "../stored-values.js";
import type { GroupCommit } from "./group-commit.js";
import { prepareAll, read, type Statements } from "./statements.js";
import type { ValueTable } from "./value-table.js";

const SQL = {
  nextClock: "SELECT min(clock_at) AS time FROM rooms WHERE clock_at IS NOT NULL",
  hasRoom: "SELECT 1 FROM rooms WHERE code = ?",
};

/** How often the file is told that the server is alive. A crash gives clocks up to this much more than it took. */
const RECORD_MS = 1000;

/** The peers of a SQLite file's only node: there are none. It keeps the file's record of life, and the time. */
export class OnlyNode implements Peers {
  readonly node = "only";
  readonly #sql: Statements<typeof SQL>;
  readonly #values: ValueTable;
  readonly #commits: GroupCommit;
  readonly #clock: Clock;
  /** Game time less monotonic time. Game time starts at the system's time, unless the file has seen a later one. */
  readonly #offset: number;
  /** These need not outlive the process, because its end cuts every player off. */
  readonly #stays = new Map<string, readonly Stay[]>();
  #aliveAt: number;
  #outages: readonly Outage[];
  #recorded: { aliveAt: number; outages: readonly Outage[] };

  constructor(db: Database, values: ValueTable, commits: GroupCommit, clock: Clock) {
    this.#sql = prepareAll(db, SQL);
    this.#values = values;
    this.#commits = commits;
    this.#clock = clock;
    this.#aliveAt = values.get("aliveAt", z.number()) ?? 0;
    this.#outages = values.get("outages", z.array(outageSchema)) ?? [];
    this.#recorded = { aliveAt: this.#aliveAt, outages: this.#outages };
    this.#offset = Math.max(clock.now(), this.#aliveAt) - clock.monotonic();
  }

  listen(): void {}

  async subscribe(): Promise<void> {}

  unsubscribe(): void {}

  async sharePresence(): Promise<NodePresence[]> {
    return [];
  }

  async othersActivity(): Promise<Activity[]> {
    return [];
  }

  async askOthers(): Promise<AdminAnswers> {
    return { players: [], silentNodes: 0 };
  }

  async checkIn({ aliveAt, outages }: Report): Promise<StoreState> {
    const times = { wallTime: this.#clock.now(), gameTime: Math.floor(this.#clock.monotonic() + this.#offset) };
    const nextClockAt = (await read(() => this.#sql.nextClock.get().time)) ?? undefined;
    const unheard = aliveAt === undefined ? this.#outages : [];
    this.#aliveAt = aliveAt ?? this.#aliveAt;
    this.#outages = outages.reduce(addOutage, this.#outages);
    // With no clock running, the record matters to nobody, and an idle server leaves its disk alone.
    // Either way it waits for the disk, so that a flush which hangs counts as an outage.
    await Promise.all([this.#commits.flushed(), nextClockAt !== undefined && this.#record()]);
    return { ...times, storeAliveAt: this.#aliveAt, others: [], outages: unheard, nextClockAt };
  }

  async staysIn(code: string): Promise<readonly Stay[]> {
    return this.#stays.get(code) ?? [];
  }

  async saveStays(code: string, stays: readonly Stay[]): Promise<void> {
    if (await read(() => this.#sql.hasRoom.get(code))) this.#stays.set(code, stays);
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
      await this.#commits.write(() => {
        this.#values.set("aliveAt", latest.aliveAt);
        if (hasNewOutage) this.#values.set("outages", latest.outages);
      });
      this.#recorded = latest;
    } catch {
      // The disk is full or failing, which requests report. An old record only gives clocks more time.
    }
  }
}
