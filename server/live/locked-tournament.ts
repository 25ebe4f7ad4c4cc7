import type { ChangeContext } from "../model/play.js";
import { requireVisible } from "../model/variants.js";
import type { RoomStore } from "../store/room-store.js";
import type { Log } from "../support/log.js";
import type { TournamentLifetimes } from "../tournaments/deadlines.js";
import { canPair, pair } from "../tournaments/pairing.js";
import type { Tournament } from "../tournaments/tournament.js";
import { planTournamentRemoval, planTournamentWrite } from "../tournaments/write.js";
import { EncodedTournament } from "./encoded-tournament.js";
import { logEntry, logTournamentWrite } from "./event-log.js";
import type { Follower } from "./follower.js";
import { newRoomCode } from "./ids.js";
import type { LiveTournament } from "./live-tournament.js";
import { type Change, LockedValue } from "./locked-value.js";
import type { StoreTime } from "./store-time.js";
import { noSuchTournament } from "./unknown-codes.js";

/** What loading, saving and announcing a tournament take. */
export interface TournamentDependencies {
  readonly store: RoomStore;
  readonly time: StoreTime;
  readonly newContext: () => ChangeContext;
  readonly settings: TournamentLifetimes & { readonly maxRooms: number };
  readonly log: Log;
}

/** A change that may share its write with others. */
export interface Submission {
  readonly change: Change<Tournament>;
  /** Who gets the tournament as a reply, unless the change throws. */
  readonly asker?: Follower;
  /** Whether the asker follows the tournament from then on. */
  readonly follows?: boolean;
}

/** What came of some submissions: the tournament as it is then stored, and what each one that failed threw. */
export interface BatchResult {
  readonly tournament: Tournament;
  readonly errors: ReadonlyMap<Submission, unknown>;
}

/** A tournament whose lock is held. Every write of it also pairs whoever is ready, and opens their rooms. */
export class LockedTournament extends LockedValue<Tournament, LiveTournament> {
  readonly #with: TournamentDependencies;

  constructor(live: LiveTournament, dependencies: TournamentDependencies) {
    super(live, dependencies.newContext);
    this.#with = dependencies;
  }

  /** Applies changes in order, in one write. One that throws is left out. */
  async changeTogether(submissions: readonly Submission[]): Promise<BatchResult> {
    if (submissions.some(({ follows }) => follows)) await this.#with.store.peers.subscribe(this.live.code);
    const errors = new Map<Submission, unknown>();
    let loaded: Tournament | undefined;
    const after = await this.commit((before, context) => {
      loaded = before;
      let tournament = before;
      errors.clear();
      for (const submission of submissions) {
        try {
          if (submission.asker) requireVisible(tournament, submission.asker.variants);
          tournament = submission.change(tournament, context);
        } catch (error) {
          errors.set(submission, error);
        }
      }
      return tournament;
    });

    const answered: Follower[] = [];
    for (const submission of submissions) {
      const { asker, follows } = submission;
      if (!asker || errors.has(submission)) continue;
      if (loaded) logEntry(this.#with.log, loaded, after.value, asker);
      asker.replyWith(after);
      answered.push(asker);
      if (follows) this.live.add(asker);
    }
    this.live.announce(after, answered);
    return { tournament: after.value, errors };
  }

  /** Saves a new tournament, for its organiser to follow. Returns nothing if its code or its key is taken. */
  async open(
    make: (code: string, context: ChangeContext) => Tournament,
    asker: Follower,
  ): Promise<Tournament | undefined> {
    const { store, newContext } = this.#with;
    await store.peers.subscribe(this.live.code);
    const context = newContext();
    return this.create(make(this.live.code, context), context, asker);
  }

  /** Starts the games that were held back because the store had no space for their rooms, if it now has. */
  async pairWaiting(tournament: Tournament): Promise<Tournament> {
    if ((await this.#roomsAllowed(tournament)) <= 0) return tournament;
    // A copy counts as a change, and its write pairs.
    return this.change((latest) => ({ ...latest }));
  }

  /** Whether any connection of a player's follows it on this node. */
  isFollowedBy(playerId: string): boolean {
    return this.live.isFollowedBy(playerId);
  }

  protected async read(): Promise<EncodedTournament> {
    const { store, time } = this.#with;
    const tournament = await store.tournaments.load(this.live.code);
    if (tournament) return new EncodedTournament(tournament, time);
    // Another node may have closed it, and its message been missed.
    this.live.close("expired");
    throw noSuchTournament(this.live.code);
  }

  protected async write(
    before: Tournament | undefined,
    changed: Tournament,
    context: ChangeContext,
    asker: Follower | undefined,
  ): Promise<EncodedTournament | undefined> {
    const { store, time, settings, log } = this.#with;
    const supply = { limit: await this.#roomsAllowed(changed), newCode: newRoomCode };
    const write = planTournamentWrite(before, pair(changed, supply, context), context, settings);
    if (!(await store.tournaments.save(write))) return undefined;
    logTournamentWrite(log, before, write.tournament, asker);
    return new EncodedTournament(write.tournament, time);
  }

  protected async remove(tournament: Tournament, reason: string): Promise<boolean> {
    const isRemoved = await this.#with.store.tournaments.remove(planTournamentRemoval(tournament, reason));
    if (isRemoved) this.#with.log.info({ tournament: tournament.code, reason }, "tournament closed");
    return isRemoved;
  }

  /** How many rooms it may open. The store is asked only if it needs any. */
  async #roomsAllowed(tournament: Tournament): Promise<number> {
    const { store, settings } = this.#with;
    return canPair(tournament) ? settings.maxRooms - (await store.countRooms()) : 0;
  }
}
