import type { Clock } from "../clock.js";
import type { Hub } from "../live/hub.js";
import type { LockedRoom } from "../live/locked-room.js";
import type { Outages } from "../live/outages.js";
import { expiresAt, nextCheck } from "../model/deadlines.js";
import { allowing } from "../refusal.js";
import type { Settings } from "../settings.js";
import type { RoomStore } from "../store/room-store.js";
import type { ComputerTurns } from "./computer-turns.js";
import type { QuickMatch } from "./quick-match.js";

/** The most rooms that one sweep looks at, so that a backlog does not hold up moves. */
const BATCH = 500;
const DAY_MS = 86_400_000;
/** How long after an outage a player who waits for a quick match has to reconnect. */
const RETURN_MS = 3000;

/** What `Sweep` works with. */
export interface SweepDependencies {
  readonly hub: Hub;
  readonly store: RoomStore;
  readonly clock: Clock;
  readonly settings: Settings;
  readonly outages: Outages;
  readonly quickMatch: QuickMatch;
  readonly computer: ComputerTurns;
}

/** Looks at the rooms whose next check is due. One sweep serves every deadline, so no room has a timer. */
export class Sweep {
  readonly #with: SweepDependencies;

  constructor(dependencies: SweepDependencies) {
    this.#with = dependencies;
  }

  async run(): Promise<void> {
    let isHealthy = false;
    try {
      await this.#with.outages.checkIn();
      isHealthy = true;
    } finally {
      // A store that is full refuses the check-in, and only deleting will cure it.
      await this.#checkDueRooms(isHealthy);
    }
  }

  async #checkDueRooms(isHealthy: boolean): Promise<void> {
    const { hub, store, clock, settings } = this.#with;
    if (settings.keepGamesDays > 0) await store.pruneGames(clock.now() - settings.keepGamesDays * DAY_MS, BATCH);
    const checks = (await store.due(clock.now(), BATCH)).map((code) =>
      hub.withLock(code, (locked) => this.#check(locked, isHealthy)).catch(allowing("room_not_found")),
    );
    for (const check of await Promise.allSettled(checks)) if (check.status === "rejected") throw check.reason;
  }

  /** Loading a room judges its clock. After that it either closes, or is given its next check. */
  async #check(locked: LockedRoom, isHealthy: boolean): Promise<void> {
    const { store, clock, settings, outages, quickMatch, computer } = this.#with;
    const open = await locked.closeIf(async (room) => {
      if (expiresAt(room, settings) <= clock.now()) return "expired";
      const hadTimeToReturn = isHealthy && clock.now() > outages.lastEndedAt + RETURN_MS;
      return hadTimeToReturn && (await quickMatch.isDeserted(room)) ? "cancelled" : undefined;
    });
    if (!open) return;
    computer.playIfDue(open);
    await store.postpone(open, nextCheck(open, settings, clock.now()));
  }
}
