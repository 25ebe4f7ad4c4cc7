// Rooms made with the model alone, for the tests of the model and the stores.
import * as changes from "../../server/rooms/changes.js";
import { planWrite } from "../../server/rooms/write.js";
import { seeded } from "./cells.js";

export const ADA = { id: "ada", name: 'Ada "the" 伯爵 \\' };
export const GRACE = { id: "grace", name: "Grace" };
export const LIFETIMES = { idleSeconds: 100, abandonedSeconds: 1000 };

const CHANGES = { ...changes, join: changes.joinMatch };

const random = seeded(7333);
let games = 0;
let time = Date.now();

/** The context of a change: at a given time, or else later than the one before. */
export function context(now = ++time) {
  return { now, gameTime: now, random, newGameId: () => `game${++games}` };
}

/** The write that opens a room, by default one with Ada in both seats. */
export function opened(code, request = {}, player = ADA, at = context()) {
  return planWrite(undefined, changes.open(code, player, { opponent: "local", ...request }, at), at, LIFETIMES);
}

/** The write that follows another, through the change of that name. */
export function next({ room }, name, player = ADA, request = {}, at = context()) {
  return planWrite(room, CHANGES[name](room, player, request, at), at, LIFETIMES);
}
