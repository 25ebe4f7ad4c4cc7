import type { Clock } from "../clock.js";
import type { ChangeContext } from "../model/play.js";
import { newGameId } from "./ids.js";

/** A fraction of a millisecond that a double holds exactly. */
const TICK = 1 / 256;

/** Makes the context for each change. No two have the same time, so "most recent" always has one answer. */
export function changeContexts(clock: Clock): () => ChangeContext {
  let last = 0;
  return () => {
    const now = clock.now();
    last = Math.floor(last) === now ? last + TICK : now;
    return { now: last, random: Math.random, newGameId };
  };
}
