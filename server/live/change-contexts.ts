import type { ChangeContext } from "../model/play.js";
import { newGameId } from "./ids.js";
import type { StoreTime } from "./store-time.js";

/** A fraction of a millisecond that a double holds exactly. */
const TICK = 1 / 256;

/** Makes the context for each change. No two have the same time, so "most recent" always has one answer. */
export function changeContexts(time: StoreTime): () => ChangeContext {
  let last = 0;
  return () => {
    const now = time.wallTime();
    last = Math.floor(last) === now ? last + TICK : now;
    return { now: last, gameTime: time.gameTime(), random: Math.random, newGameId };
  };
}
