import { customAlphabet } from "nanoid";
import type { Random } from "../computer/glance.js";
import type { Store } from "../store/store.js";
import type { Clock, StoreTime } from "../support/clock.js";
import type { Log } from "../support/log.js";
import type { Metrics } from "../support/metrics.js";
import type { Settings } from "../support/settings.js";

/** What every part of a node is given. */
export interface Services {
  readonly store: Store;
  readonly settings: Settings;
  readonly clock: Clock;
  readonly time: StoreTime;
  readonly log: Log;
  readonly metrics: Metrics | undefined;
  /** Makes the context for one change. */
  readonly newContext: () => ChangeContext;
  /** Logs an error that was not a refusal. */
  readonly onFault: (error: unknown) => void;
}

/** The time and the randomness that a change may use. They are handed in, so that changes are pure. */
export interface ChangeContext {
  /** The wall time. */
  readonly now: number;
  /** The time that turns are measured in. */
  readonly gameTime: number;
  readonly random: Random;
  readonly newGameId: (now: number) => string;
}

/** A fraction of a millisecond that a double holds exactly. */
const TICK = 1 / 256;

const randomPart = customAlphabet("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz", 17);

/** Makes the context for each change. No two have the same time, so "most recent" always has one answer. */
export function changeContexts(time: StoreTime): () => ChangeContext {
  let last = 0;
  return () => {
    const now = time.wallTime();
    last = Math.floor(last) === now ? last + TICK : now;
    return { now: last, gameTime: time.gameTime(), random: Math.random, newGameId };
  };
}

/** A game's id: the time, so that the archive's index grows at one end, and then 101 random bits. */
function newGameId(now: number): string {
  return Math.floor(now / 1000).toString(36) + randomPart();
}
