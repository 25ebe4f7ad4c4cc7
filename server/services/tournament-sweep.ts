import type { LockedTournament } from "../live/locked-tournament.js";
import { unchanged } from "../live/locked-value.js";
import type { RoomHub } from "../live/room-hub.js";
import type { StoreTime } from "../live/store-time.js";
import type { TournamentHub } from "../live/tournament-hub.js";
import type { TournamentStore } from "../store/tournament-store.js";
import { BATCH, forAll, SWEEP_PAUSE_MS } from "../support/batches.js";
import { passTime, stopPairing } from "../tournaments/changes.js";
import {
  expiryDue,
  nextTournamentCheck,
  nextTournamentExpiryCheck,
  type TournamentLifetimes,
} from "../tournaments/deadlines.js";
import type { TournamentResults } from "../tournaments/results.js";
import type { Tournament } from "../tournaments/tournament.js";
import { resignForWithdrawn } from "./resignations.js";

/** What `TournamentSweep` works with. */
interface TournamentSweepDependencies {
  readonly hub: TournamentHub;
  readonly roomHub: RoomHub;
  readonly store: TournamentStore;
  readonly time: StoreTime;
  readonly lifetimes: TournamentLifetimes;
  readonly results: TournamentResults;
}

/** Serves the tournaments' queues: it ends arenas, does what a crash or a full store left undone, and expires. */
export class TournamentSweep {
  /** How long to wait before the next run. */
  pauseMs: number = SWEEP_PAUSE_MS.idle;
  readonly #with: TournamentSweepDependencies;

  constructor(dependencies: TournamentSweepDependencies) {
    this.#with = dependencies;
  }

  /** Does one batch of each queue. */
  async run(): Promise<void> {
    this.pauseMs = SWEEP_PAUSE_MS.idle;
    await forAll([this.#serveExpiry(), this.#serveClocks()], async (serving) => {
      if ((await serving) === BATCH) this.pauseMs = SWEEP_PAUSE_MS.backlog;
    });
  }

  /** Returns how many were due. */
  async #serveExpiry(): Promise<number> {
    const { hub, store, time } = this.#with;
    const codes = await hub.dueBatch((limit) => store.due("expiry", time.wallTime(), limit));
    await hub.withEachLock(codes, (locked) => this.#expire(locked));
    return codes.length;
  }

  /** Returns how many were due. */
  async #serveClocks(): Promise<number> {
    const { hub, roomHub, store, time } = this.#with;
    const codes = await hub.dueBatch((limit) => store.due("clock", time.gameTime(), limit));
    const checked: Tournament[] = [];
    await hub.withEachLock(codes, async (locked) => void checked.push(await this.#check(locked)));
    await forAll(checked, (tournament) => resignForWithdrawn(roomHub, tournament));
    return codes.length;
  }

  async #check(locked: LockedTournament): Promise<Tournament> {
    const { store, time, results } = this.#with;
    const { playing } = await locked.change(unchanged);
    const settlements = await Promise.all(playing.map((pairing) => results.settlementOf(pairing)));
    const settled = await locked.change((before, context) =>
      [passTime, ...settlements].reduce((tournament, change) => change(tournament, context), before),
    );
    const tournament = await locked.pairWaiting(settled);
    await store.reschedule("clock", tournament, nextTournamentCheck(tournament, time.gameTime()));
    return tournament;
  }

  async #expire(locked: LockedTournament): Promise<void> {
    const { store, time, lifetimes } = this.#with;
    const due = (tournament: Tournament) => expiryDue(tournament, lifetimes, time.wallTime());
    await locked.change((before) => (due(before) === "finish" ? stopPairing(before) : before));
    const kept = await locked.closeIf(async (tournament) => (due(tournament) === "remove" ? "expired" : undefined));
    if (kept) await store.reschedule("expiry", kept, nextTournamentExpiryCheck(kept, lifetimes, time.wallTime()));
  }
}
