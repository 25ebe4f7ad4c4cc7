// The requests that enter, leave and change a room. Each but `leave` and `discard` replies with the room.

import type { ParsedRequest } from "@tictactoe/shared/protocol";
import type { Caller, Follower, Handlers } from "../core/followers.js";
import { type Change, type Locked, unchanged } from "../core/hub.js";
import type { Collection } from "../store/store.js";
import { allowing, Refusal } from "../support/errors.js";
import { readSockets } from "../support/tasks.js";
import * as changes from "./changes.js";
import { isRunning, isSeated, isTimed, isWaitingForMatch, keyClaim, matchClaim, type Room } from "./room.js";
import type { RoomServices, Rooms } from "./rooms.js";

/** How many of a player's rooms are searched for a quick match that they already have. */
export const OWN_ROOMS = 100;

type RoomRequestType =
  "create" | "join" | "watch" | "leave" | "move" | "resign" | "rematch" | "undo" | "offer" | "decline" | "discard";

export const ROOM_HANDLERS: Handlers<RoomRequestType, RoomServices> = {
  move(request, caller, services) {
    services.log.debug({ room: request.room, player: caller.player.id, row: request.row, col: request.col }, "move");
    const change: Change<Room> = (room, context) => changes.move(room, caller.player, request, context);
    return play(request, caller, services, change, (ended) => changes.isRepeatedMove(ended, caller.player, request));
  },

  resign: (request, caller, services) =>
    play(request, caller, services, (room, context) => changes.resign(room, caller.player, request, context)),

  undo: (request, caller, services) =>
    play(request, caller, services, (room, context) => changes.undo(room, caller.player, request, context)),

  offer: (request, caller, services) =>
    play(request, caller, services, (room, context) => changes.offer(room, caller.player, request, context)),

  decline: (request, caller, services) =>
    play(request, caller, services, (room) => changes.decline(room, caller.player, request)),

  async rematch(request, caller, services) {
    const change = await services.rooms.starting(request.room, caller, (room, context) => {
      const after = changes.rematch(room, caller.player, request, context);
      if (after.game?.id !== room.game?.id) caller.quotas.countGame();
      return after;
    });
    return play(request, caller, services, change);
  },

  async create(request, caller, services) {
    const { rooms, store } = services;
    const claim = request.key === undefined ? undefined : keyClaim(caller.player.id, request.key);
    const room = await openOnce(caller, store.rooms, claim, (code) => {
      if (code) return follow(code, unchanged, caller, rooms).catch(allowing("room_not_found"));
      if (request.opponent !== "anyone") return rooms.open(request, caller);
      return rooms.matchQueue.run(() => quickMatch(request, caller, services));
    });
    rooms.computer.playIfDue(room, caller);
  },

  async join({ room: code }, caller, { rooms }) {
    caller.quotas.checkFollowing(code);
    const change = await rooms.starting(code, caller, (room, context) => changes.join(room, caller.player, context));
    await follow(code, change, caller, rooms);
    caller.mayGreet = false;
  },

  async watch({ room: code, spectate }, caller, { rooms }) {
    caller.quotas.checkFollowing(code);
    await follow(code, unchanged, caller, rooms, spectate);
  },

  /** It closes the player's waiting room, or ends any offer, unless the caller was only spectating. */
  async leave({ room: code, spectate }, caller, { rooms }) {
    await rooms.hub.withLock(code, async (locked) => {
      const wasPlaying = !spectate && !locked.live.followers.get(caller)?.isSpectating;
      const isPlayer = (room: Room): boolean => wasPlaying && isSeated(room, caller.player.id);
      locked.live.remove(caller);
      const room = await locked.closeIf(async (room) => (!room.game && isPlayer(room) ? "cancelled" : undefined));
      if (!room || !isSeated(room, caller.player.id)) return;
      const decline = (each: Room): Room => changes.decline(each, caller.player);
      if (wasPlaying && decline(room) !== room) await locked.change(decline);
      if (mayStartClock(room)) await rooms.presence.inRoom(code);
    });
    caller.reply({ type: "ok" });
  },

  async discard({ room: code, game }, caller, { rooms }) {
    await rooms.hub.withLock(code, (locked) =>
      locked.closeIf(async (room) => {
        changes.checkDiscard(room, caller.player, game, (await rooms.presence.inRoom(code)).shown);
        return "discarded";
      }),
    );
    caller.reply({ type: "ok" });
  },
};

/** Notes that a connection has been hidden or shown. */
export async function noteVisibilityInRooms(follower: Follower, { rooms }: RoomServices): Promise<void> {
  const { hub, presence } = rooms;
  for (const code of [...follower.following]) {
    const room = hub.live.get(code)?.latest;
    if (!room || !isSeated(room, follower.player.id)) continue;
    presence.noteChange(code);
    await presence.startClocks(code);
    await presence.inRoom(code);
  }
}

/** Forgets a connection that has closed. Its player keeps every seat, except in a waiting quick match. */
export async function leaveRooms(follower: Follower, { rooms }: RoomServices): Promise<void> {
  const left = rooms.hub.unfollowAll(follower).filter((room) => isSeated(room, follower.player.id));
  for (const room of left.filter(mayStartClock)) {
    if (!isWaitingForMatch(room)) await rooms.presence.inRoom(room.code);
    else await rooms.hub.withEachLock([room.code], (locked) => cancelIfDeserted(locked, rooms));
  }
}

/** Whether a timed game may be about to start, so that the other nodes must know at once of a player who leaves. */
function mayStartClock(room: Room): boolean {
  return isTimed(room) && !isRunning(room) && !room.tournament;
}

/**
 * Opens a room or a tournament, or returns the caller to the one that holds the claim of their request's key.
 * `attempt` is given that one's code. It gives nothing, and is tried again, if another request got there first.
 */
export async function openOnce<Value>(
  caller: Caller,
  collection: Collection,
  claim: string | undefined,
  attempt: (code: string | undefined) => Promise<Value | undefined>,
): Promise<Value> {
  const find = async (): Promise<string | undefined> => claim && collection.findClaim(claim);
  const known = await find();
  caller.quotas.checkFollowing(known);
  // A repeated key opens nothing, so it does not count as a new room.
  if (!known) caller.quotas.countNewRoom();
  let value = await attempt(known);
  while (!value) value = await attempt(await find());
  caller.mayGreet = false;
  return value;
}

/** Changes a game. A request that is resent after a rematch succeeds if `wasDone` finds it in the archived game. */
async function play(
  { room: code, game }: { room: string; game?: string },
  caller: Caller,
  { rooms }: RoomServices,
  change: Change<Room>,
  wasDone: (ended: Room) => boolean = () => true,
): Promise<void> {
  try {
    rooms.computer.playIfDue(await rooms.play(code, change, caller), caller);
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "stale" && game)) throw error;
    const ended = await rooms.games.load(game);
    if (ended?.code !== code || !wasDone(ended)) throw error;
    await rooms.hub.change(code, unchanged, caller);
  }
  return rooms.noteAction(code, caller);
}

async function follow(
  code: string,
  change: Change<Room>,
  caller: Caller,
  rooms: Rooms,
  spectate = false,
): Promise<Room> {
  const room = await rooms.hub.withLock(code, (locked) => rooms.follow(locked, change, caller, spectate));
  rooms.computer.playIfDue(room, caller);
  return room;
}

/**
 * Returns the caller to their own quick match of that kind, seats them opposite whoever waits, or opens a waiting
 * room. At most one player waits for each kind of quick match, since the next to ask is seated with them.
 */
async function quickMatch(
  request: ParsedRequest<"create">,
  caller: Caller,
  { rooms, store }: RoomServices,
): Promise<Room | undefined> {
  const claim = matchClaim(changes.settingsFor("", request));
  const unfinished = await rooms.hub.reader.page(() => store.roomsOf(caller.player.id, OWN_ROOMS));
  const own = unfinished.find((room) => room.opponent === "anyone" && matchClaim(room) === claim);
  const code = own?.code ?? (await store.rooms.findClaim(claim));
  if (!code) return rooms.open(request, requireOpen(caller));
  // If the waiting player hung up right after asking, that is still unread.
  await readSockets();
  const change = await rooms.starting(code, caller, (room, context) =>
    changes.joinMatch(room, caller.player, request, context),
  );
  const seat = async (locked: Locked<Room>): Promise<Room | undefined> =>
    (own ?? (await cancelIfDeserted(locked, rooms))) && rooms.follow(locked, change, requireOpen(caller));
  return rooms.hub.withLock(code, seat).catch(allowing("room_full", "room_not_found"));
}

/** Returns the room if it stays open. */
function cancelIfDeserted(locked: Locked<Room>, { presence }: Rooms): Promise<Room | undefined> {
  return locked.closeIf(async (room) => ((await presence.isDeserted(room)) ? "cancelled" : undefined));
}

function requireOpen(caller: Caller): Caller {
  if (caller.isOpen) return caller;
  throw new Refusal("not_allowed", "This connection is closing.");
}
