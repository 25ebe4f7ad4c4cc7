import type { CheckIns } from "../clocks/clocks.js";
import { isCutOff, judgeClock, nextClockCheck } from "../clocks/deadlines.js";
import type { LockedRoom } from "../live/locked-room.js";
import type { RoomHub } from "../live/room-hub.js";
import type { StoreTime } from "../live/store-time.js";
import { expiresAt, type Lifetimes } from "../model/expiry.js";
import type { ComputerTurns } from "../rooms/computer-turns.js";
import { humansIn, type Room } from "../rooms/room.js";
import { type RoomStore, StoreFailure } from "../store/room-store.js";
import { BATCH, readSockets } from "../support/batches.js";
import type { TournamentResults } from "../tournaments/results.js";
import { hasShownEnd } from "../tournaments/rooms.js";
import type { QuickMatch } from "./quick-match.js";

/** How long the sweep rests after the store has failed it. */
const FAILURE_PAUSE_MS = 500;
/** How long a room is put off if looking at it met a bug, so that it does not hold up the rest. */
const BUG_PAUSE_MS = 60_000;

/** What `ClockSweep` works with. */
interface ClockSweepDependencies {
  readonly hub: RoomHub;
  readonly store: RoomStore;
  readonly time: StoreTime;
  readonly lifetimes: Lifetimes;
  readonly checkIns: CheckIns;
  readonly quickMatch: QuickMatch;
  readonly computer: ComputerTurns;
  readonly results: TournamentResults;
  readonly onFault: (error: unknown) => void;
}

/**
 * Serves the clock queue: it judges turns that are due, restarts lost searches, cancels deserted quick matches, and
 * closes the rooms of tournaments' finished games. Nothing else calls a timeout, so a move that arrives before the sweep
 * counts.
 */
export class ClockSweep {
  readonly #with: ClockSweepDependencies;
  #running: Promise<void> | undefined;
  #restUntil = 0;
  #isStopped = false;

  constructor(dependencies: ClockSweepDependencies) {
    this.#with = dependencies;
  }

  /** Starts on the rooms that are due, unless it is at work already. */
  wake(): void {
    const { checkIns, time, onFault } = this.#with;
    if (this.#running || !checkIns.isClockDue || time.gameTime() < this.#restUntil) return;
    this.#running = this.#run()
      .catch((error) => {
        if (error instanceof StoreFailure) this.#restUntil = time.gameTime() + FAILURE_PAUSE_MS;
        onFault(error);
      })
      .finally(() => {
        this.#running = undefined;
      });
  }

  /** Starts no further batch. Resolves when the current one is over. */
  async stop(): Promise<void> {
    this.#isStopped = true;
    await this.#running;
  }

  async #run(): Promise<void> {
    const { hub, store, checkIns } = this.#with;
    while (!this.#isStopped) {
      const codes = await hub.dueBatch((limit) => store.due("clock", checkIns.asOf, limit));
      await hub.withEachLock(codes, (locked) => this.#check(locked));
      if (codes.length < BATCH) return;
      await readSockets();
    }
  }

  async #check(locked: LockedRoom): Promise<void> {
    const { store, time, checkIns, computer } = this.#with;
    const loaded = await locked.closeIf((room) => this.#reasonToClose(room));
    if (!loaded) return;
    try {
      const evidence = checkIns.evidence(loaded.turnEndsAt ? await store.peers.staysIn(loaded.code) : []);
      let checkAt: number | undefined;
      const room = await locked.changeIfCurrent(loaded, (context) => {
        const judgement = judgeClock(loaded, evidence, context);
        checkAt = judgement.checkAt;
        return judgement.room;
      });
      if (!room) return;
      computer.playIfDue(room);
      await store.reschedule("clock", room, checkAt ?? nextClockCheck(room, time.gameTime()));
    } catch (error) {
      if (!(error instanceof StoreFailure)) await store.reschedule("clock", loaded, time.gameTime() + BUG_PAUSE_MS);
      throw error;
    }
  }

  async #reasonToClose(room: Room): Promise<string | undefined> {
    const { store, time, lifetimes, checkIns, quickMatch, results } = this.#with;
    // A result that is recorded only now was delayed by a crash, and its players may still be on their way back.
    if (await results.record(room)) return undefined;
    if (hasShownEnd(room, time.wallTime())) return "finished";
    if (expiresAt(room, lifetimes) <= time.wallTime()) return "expired";
    if (!(await quickMatch.isDeserted(room))) return undefined;
    const evidence = checkIns.evidence(await store.peers.staysIn(room.code));
    return humansIn(room).some((player) => isCutOff(player, evidence)) ? undefined : "cancelled";
  }
}
