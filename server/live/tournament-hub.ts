import { isTournamentCode } from "@tictactoe/shared/protocol";
import { Hub } from "../core/hub.js";
import type { Refusal } from "../support/refusal.js";
import type { Tournament } from "../tournaments/tournament.js";
import { EncodedTournament } from "./encoded-tournament.js";
import type { LiveTournament } from "./live-tournament.js";
import type { LiveValues } from "./live-values.js";
import {
  type BatchResult,
  LockedTournament,
  type Submission,
  type TournamentDependencies,
} from "./locked-tournament.js";
import { noSuchTournament } from "./unknown-codes.js";

/** Submissions that are waiting for a tournament's lock, and will share one write. */
interface Batch {
  readonly submissions: Submission[];
  readonly result: Promise<BatchResult>;
}

/** The hub for tournaments. A task that holds a room's lock may wait for a tournament's, so never do the reverse. */
export class TournamentHub extends Hub<Tournament, LiveTournament, LockedTournament> {
  readonly #with: TournamentDependencies;
  readonly #batches = new Map<string, Batch>();

  constructor(tournaments: LiveValues<LiveTournament>, dependencies: TournamentDependencies) {
    super(tournaments);
    this.#with = dependencies;
  }

  /** Like `change`, but it shares a write with the others that wait. Every game makes three changes. */
  async submit(code: string, submission: Submission): Promise<Tournament> {
    const refusal = this.refusalOf(code);
    if (refusal) throw refusal;
    const batch = this.#batches.get(code) ?? this.#startBatch(code);
    batch.submissions.push(submission);
    const { tournament, errors } = await batch.result;
    if (errors.has(submission)) throw errors.get(submission);
    return tournament;
  }

  protected refusalOf(code: string): Refusal | undefined {
    return isTournamentCode(code) ? undefined : noSuchTournament(code);
  }

  protected locked(live: LiveTournament): LockedTournament {
    return new LockedTournament(live, this.#with);
  }

  protected encode(tournament: Tournament): EncodedTournament {
    return new EncodedTournament(tournament, this.#with.time);
  }

  #startBatch(code: string): Batch {
    const submissions: Submission[] = [];
    const result = this.withLock(code, async (locked) => {
      // A free lock is taken at once, before the batch has its first submission.
      await Promise.resolve();
      this.#batches.delete(code);
      return locked.changeTogether(submissions);
    });
    const batch = { submissions, result };
    this.#batches.set(code, batch);
    return batch;
  }
}
