import { LiveValue } from "../core/followers.js";
import type { Clock } from "../support/clock.js";
import type { Tournament } from "../tournaments/tournament.js";
import type { Encoded } from "./encoded.js";
import { type Broadcast, broadcastOf, type Follower } from "./follower.js";

/** The least time between two pushes to all the followers. Quick bots make hundreds of versions a second. */
const PUSH_PAUSE_MS = 250;

/** A tournament in memory. Its followers may skip versions, but always end on the last. */
export class LiveTournament extends LiveValue<Tournament> {
  readonly #clock: Clock;
  /** The followers that have been sent `latest`. */
  #upToDate = new Set<Follower>();
  /** Set during the pause that follows a push to all. */
  #cancelPause: (() => void) | undefined;

  constructor(code: string, clock: Clock) {
    super(code);
    this.#clock = clock;
  }

  /** Whether any connection of a player's follows it on this node. */
  isFollowedBy(playerId: string): boolean {
    return [...this.followers].some(({ player }) => player.id === playerId);
  }

  /** A new follower has just had the latest version as its reply. */
  override add(follower: Follower): void {
    super.add(follower);
    this.#upToDate.add(follower);
  }

  override remove(follower: Follower): void {
    super.remove(follower);
    this.#upToDate.delete(follower);
    if (this.followers.size === 0) this.#endPause();
  }

  /** Those who have just been paired hear at once, since their clocks are running. So does everybody of a new state. */
  protected send(encoded: Encoded<Tournament>, before: Tournament | undefined, answered: readonly Follower[]): void {
    this.#upToDate = new Set(answered);
    if (!this.#cancelPause || before?.state !== encoded.value.state) {
      this.#pushToAll();
      return;
    }
    const paired = newlyPaired(before, encoded.value);
    if (paired.size > 0) this.#pushTo(({ player }) => paired.has(player.id));
  }

  #pushToAll(): void {
    this.#endPause();
    if (this.#pushTo(() => true)) this.#cancelPause = this.#clock.after(PUSH_PAUSE_MS, () => this.#pushToAll());
  }

  /** Returns whether any of the chosen followers lacked the latest version. */
  #pushTo(isChosen: (follower: Follower) => boolean): boolean {
    let broadcast: Broadcast | undefined;
    for (const follower of this.followers) {
      if (!this.latest || !isChosen(follower) || this.#upToDate.has(follower)) continue;
      broadcast ??= broadcastOf(this.latest);
      follower.push(broadcast);
      this.#upToDate.add(follower);
    }
    return broadcast !== undefined;
  }

  #endPause(): void {
    this.#cancelPause?.();
    this.#cancelPause = undefined;
  }
}

/** The ids of the players whose games are new in a version. */
function newlyPaired(before: Tournament, after: Tournament): Set<string> {
  const known = new Set(before.playing.map(({ game }) => game));
  return new Set(after.playing.filter(({ game }) => !known.has(game)).flatMap(({ X, O }) => [X, O]));
}
