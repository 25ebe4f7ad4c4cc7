import { newGameId } from "./ids.js";
import type { Moment } from "./play.js";

/** A fraction of a millisecond that a double holds exactly. */
const TICK = 1 / 256;
let last = 0;

/** The real time and real chance. No two moments are equal, so "most recent" always has one answer. */
export function thisMoment(): Moment {
  const wall = Date.now();
  last = Math.floor(last) === wall ? last + TICK : wall;
  return { now: last, random: Math.random, newGameId };
}
