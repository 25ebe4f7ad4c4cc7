// Rooms made with the model alone, for the tests of the model and the stores.

import { onTestFinished } from "vitest";
import { nextVersion } from "../../server/core/hub.js";
import * as changes from "../../server/rooms/changes.js";
import { pruneGames } from "../../server/rooms/due.js";
import { decodeGame, decodeRoom, roomWrite } from "../../server/rooms/stored.js";
import { openStore } from "../../server/store/open-store.js";
import { Reader } from "../../server/store/reader.js";
import { SYSTEM_CLOCK } from "../../server/support/clock.js";
import { SILENT } from "../../server/support/log.js";
import { decodeTournament } from "../../server/tournaments/stored.js";
import { seeded } from "./cells.js";

export const ADA = { id: "ada", name: 'Ada "the" 伯爵 \\' };
export const GRACE = { id: "grace", name: "Grace" };
export const LIFETIMES = { idleSeconds: 100, abandonedSeconds: 1000 };

const CHANGES = { ...changes, join: changes.joinMatch };

let games = 0;
let time = 0;

function nextTime() {
  time = Math.max(time + 1, Date.now());
  return time;
}

/** The context of a change: at a given time, or else later than the one before. */
export function context(now = nextTime()) {
  return { now, gameTime: now, random: seeded(7333), newGameId: () => `game${++games}` };
}

/** The write that replaces `before`, with the `room` that it stores. */
function written(before, changed, at) {
  const room = nextVersion(before, changed, at);
  return { ...roomWrite(before, room, at, LIFETIMES), room };
}

/** The write that opens a room, by default one with Ada in both seats. */
export function opened(code, request = {}, player = ADA, at = context()) {
  return written(undefined, changes.open(code, player, { opponent: "local", ...request }, at), at);
}

/** The write that follows another, through the change of that name. */
export function next({ room }, name, player = ADA, request = {}, at = context()) {
  return written(room, CHANGES[name](room, player, request, at), at);
}

/** The row that holds a room or a tournament, given its text. */
export function rowOf({ code, version }, data) {
  return { name: code, version, data };
}

/** Opens a store until the test ends, with `read`, whose functions give values in place of rows. */
export async function openForTest(place) {
  const store = await openStore(place, { sync: "normal", log: SILENT, clock: SYSTEM_CLOCK });
  onTestFinished(() => store.close());
  const [rooms, games] = [new Reader(store.rooms, decodeRoom), new Reader(store.games, decodeGame)];
  const read = {
    room: (code) => rooms.load(code),
    game: (id) => games.load(id),
    tournament: (code) => new Reader(store.tournaments, decodeTournament).load(code),
    lobby: (limit) => rooms.page(() => store.lobby(limit)),
    roomsOf: (id, limit) => rooms.page(() => store.roomsOf(id, limit)),
    gamesOf: (id, limit, after) => games.page(() => store.games.ofPlayer(id, limit, after?.game.id)),
    gamesIn: (code, limit, after) => games.page(() => store.games.inTournament(code, limit, after?.game.id)),
  };
  return { ...store, read, prune: (before, limit) => pruneGames(store.games, before, Infinity, limit) };
}
