import * as z from "zod";
import type { Clock } from "../../support/clock.js";
import { addOutage, outageSchema, type Peers, type Stay, type Uptime } from "../peers.js";
import type { SqliteFile } from "./database.js";

const SQL = {
  nextClock: "SELECT min(clock_at) AS time FROM rooms WHERE clock_at IS NOT NULL",
  timedTournament: "SELECT 1 FROM tournaments WHERE clock_at IS NOT NULL LIMIT 1",
  hasRoom: "SELECT 1 FROM rooms WHERE code = ?",
};

/** How often the file is told that the server is alive. A crash gives clocks up to this much more than it took. */
const RECORD_MS = 1000;

/** The peers of a SQLite file's only node: there are none. It keeps the file's record of life, and the time. */
export function onlyNode(file: SqliteFile, clock: Clock): Peers & { forget(room: string): void } {
  let recorded = uptimeIn(file);
  let { aliveAt, outages } = recorded;
  /** Game time less monotonic time. Game time starts at the system's time, unless the file has seen a later one. */
  const offset = Math.max(clock.now(), aliveAt) - clock.monotonic();
  /** By room. These need not outlive the process, because its end cuts every player off. */
  const stays = new Map<string, readonly Stay[]>();

  const record = async (latest: Uptime): Promise<void> => {
    const hasNewOutage = latest.outages !== recorded.outages;
    if (!hasNewOutage && latest.aliveAt < recorded.aliveAt + RECORD_MS) return;
    try {
      await file.commits.write(() => {
        file.setServerValue("aliveAt", latest.aliveAt);
        if (hasNewOutage) file.setServerValue("outages", latest.outages);
      });
      recorded = latest;
    } catch {
      // The disk is full or failing, which requests report. An old record only gives clocks more time.
    }
  };

  return {
    node: "only",
    listen() {},
    async subscribe() {},
    unsubscribe() {},
    sharePresence: async () => [],
    ask: async () => ({ asked: 0, answers: [] }),

    async checkIn(report) {
      const times = { wallTime: clock.now(), gameTime: Math.floor(clock.monotonic() + offset) };
      const nextClockAt = (await file.read(() => file.get(SQL.nextClock).time)) ?? undefined;
      const isTimed = nextClockAt !== undefined || (await file.read(() => file.get(SQL.timedTournament)));
      const unheard = report.aliveAt === undefined ? outages : [];
      aliveAt = report.aliveAt ?? aliveAt;
      outages = report.outages.reduce(addOutage, outages);
      // With no clock running, the record matters to nobody, and an idle server leaves its disk alone.
      // Either way it waits for the disk, so that a flush which hangs counts as an outage.
      await Promise.all([file.commits.flushed(), isTimed && record({ aliveAt, outages })]);
      return { ...times, storeAliveAt: aliveAt, others: [], outages: unheard, nextClockAt };
    },

    async saveStays(code, own) {
      if (await file.read(() => file.get(SQL.hasRoom, code))) stays.set(code, own);
    },
    staysIn: async (code) => stays.get(code) ?? [],
    forget: (code) => stays.delete(code),
  };
}

/** What a file records of when it was last served. */
export function uptimeIn(file: SqliteFile): Uptime {
  return {
    aliveAt: file.serverValue("aliveAt", z.number()) ?? 0,
    outages: file.serverValue("outages", z.array(outageSchema)) ?? [],
  };
}
