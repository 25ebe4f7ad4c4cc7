import type { LockedRoom } from "../live/locked-room.js";
import type { RoomHub } from "../live/room-hub.js";
import type { StoreTime } from "../live/store-time.js";
import { DAY_MS, expiresAt, nextExpiryCheck } from "../model/expiry.js";
import type { ComputerTurns } from "../rooms/computer-turns.js";
import type { RoomStore } from "../store/room-store.js";
import { BATCH, SWEEP_PAUSE_MS } from "../support/batches.js";
import type { Settings } from "../support/settings.js";
import type { TournamentResults } from "../tournaments/results.js";

/** What `ExpirySweep` works with. */
interface ExpirySweepDependencies {
  readonly hub: RoomHub;
  readonly store: RoomStore;
  readonly time: StoreTime;
  readonly settings: Settings;
  readonly computer: ComputerTurns;
  readonly results: TournamentResults;
  readonly onFault: (error: unknown) => void;
}

/** Closes the rooms that have expired, and deletes old games. It adds nothing to the store, so it works on a full one. */
export class ExpirySweep {
  /** How long to wait before the next run. */
  pauseMs: number = SWEEP_PAUSE_MS.idle;
  readonly #with: ExpirySweepDependencies;

  constructor(dependencies: ExpirySweepDependencies) {
    this.#with = dependencies;
  }

  /** Does one batch of each. */
  async run(): Promise<void> {
    const { hub, store, time, settings } = this.#with;
    this.pauseMs = SWEEP_PAUSE_MS.idle;
    const keepMs = settings.keepGamesDays * DAY_MS;
    const pruned = keepMs > 0 ? await store.pruneGames(time.wallTime() - keepMs, BATCH) : 0;
    const codes = await hub.dueBatch((limit) => store.due("expiry", time.wallTime(), limit));
    await hub.withEachLock(codes, (locked) => this.#check(locked));
    if (Math.max(pruned, codes.length) === BATCH) this.pauseMs = SWEEP_PAUSE_MS.backlog;
  }

  async #check(locked: LockedRoom): Promise<void> {
    const { store, time, settings, computer, results, onFault } = this.#with;
    const room = await locked.closeIf(async (room) => {
      if (expiresAt(room, settings) > time.wallTime()) return undefined;
      // A full store cannot record a result, but must lose the room. The tournament's sweep then uses the archive.
      await results.record(room).catch(onFault);
      return "expired";
    });
    if (!room) return;
    // A store of format 1 kept its computer turns in this queue.
    computer.playIfDue(room);
    await store.reschedule("expiry", room, nextExpiryCheck(room, settings, time.wallTime()));
  }
}
