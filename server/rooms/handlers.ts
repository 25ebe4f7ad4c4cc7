// The requests that enter, leave and change a room. Each but `leave` and `discard` replies with the room.

import type { ParsedRequest } from "@tictactoe/shared/protocol";
import type { Caller, Follower, Handlers, Identity } from "../core/followers.js";
import { type Change, unchanged } from "../core/hub.js";
import type { ChangeContext } from "../core/services.js";
import type { Collection } from "../store/store.js";
import { allowing, Refusal } from "../support/errors.js";
import { readSockets } from "../support/tasks.js";
import * as changes from "./changes.js";
import { isRunning, isSeated, isTimed, isWaitingForMatch, keyClaim, matchClaim, type Room } from "./room.js";
import type { RoomServices, Rooms } from "./rooms.js";
import { awaitAbsent } from "./timing.js";

/** How many of a player's rooms are searched for a quick match that they already have. */
export const OWN_ROOMS = 100;

type RoomRequestType =
  "create" | "join" | "watch" | "leave" | "move" | "resign" | "rematch" | "undo" | "offer" | "decline" | "discard";

export const ROOM_HANDLERS: Handlers<RoomRequestType, RoomServices> = {
  move(request, caller, services) {
    services.log.debug({ room: request.room, player: caller.player.id, row: request.row, col: request.col }, "move");
    return play(request, caller, services, changes.move, changes.isRepeatedMove);
  },

  resign: (request, caller, services) => play(request, caller, services, changes.resign),
  undo: (request, caller, services) => play(request, caller, services, changes.undo),
  offer: (request, caller, services) => play(request, caller, services, changes.offer),
  decline: (request, caller, services) => play(request, caller, services, changes.decline),

  async rematch(request, caller, services) {
    const present = await services.rooms.presentIn(request.room, caller);
    return play(request, caller, services, (room, player, _, context) => {
      const after = changes.rematch(room, player, request, context);
      if (after.game?.id !== room.game?.id) caller.quotas.countGame();
      return awaitAbsent(room, after, present, context);
    });
  },

  async create(request, caller, services) {
    const { rooms, store } = services;
    const claim = request.key === undefined ? undefined : keyClaim(caller.player.id, request.key);
    const room = await openOnce(caller, store.rooms, claim, (code) => {
      if (code) return rooms.follow(code, unchanged, caller).catch(allowing("room_not_found"));
      if (request.opponent !== "anyone") return rooms.open(request, caller);
      return rooms.matchQueue.run(() => quickMatch(request, caller, services));
    });
    rooms.computer.playIfDue(room, caller);
  },

  async join({ room: code }, caller, { rooms }) {
    caller.quotas.checkFollowing(code);
    await seat(code, caller, rooms, (room, context) => changes.join(room, caller.player, context));
    caller.mayGreet = false;
  },

  async watch({ room: code, spectate }, caller, { rooms }) {
    caller.quotas.checkFollowing(code);
    await rooms.follow(code, unchanged, caller, spectate);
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
    await (isWaitingForMatch(room) ? cancelIfDeserted(room.code, rooms) : rooms.presence.inRoom(room.code));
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
async function play<Request extends { room: string; game?: string }>(
  request: Request,
  caller: Caller,
  { rooms }: RoomServices,
  change: (room: Room, player: Identity, request: Request, context: ChangeContext) => Room,
  wasDone: (ended: Room, player: Identity, request: Request) => boolean = () => true,
): Promise<void> {
  const { room: code, game } = request;
  try {
    const room = await rooms.play(code, (before, context) => change(before, caller.player, request, context), caller);
    rooms.computer.playIfDue(room, caller);
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "stale" && game)) throw error;
    const ended = await rooms.games.load(game);
    if (ended?.code !== code || !wasDone(ended, caller.player, request)) throw error;
    await rooms.hub.change(code, unchanged, caller);
  }
  return rooms.noteAction(code, caller);
}

/** Seats the caller by a change that may start the game. */
async function seat(code: string, caller: Caller, rooms: Rooms, join: Change<Room>): Promise<Room> {
  const present = await rooms.presentIn(code, caller);
  return rooms.follow(code, (room, context) => awaitAbsent(room, join(room, context), present, context), caller);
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
  const claim = matchClaim(changes.emptyRoom("", request));
  const unfinished = await rooms.hub.reader.page(() => store.roomsOf(caller.player.id, OWN_ROOMS));
  const own = unfinished.find((room) => room.opponent === "anyone" && matchClaim(room) === claim);
  const code = own?.code ?? (await store.rooms.findClaim(claim));
  if (!code) return rooms.open(request, requireOpen(caller));
  // If the waiting player hung up right after asking, that is still unread.
  await readSockets();
  if (!own) await cancelIfDeserted(code, rooms);
  const join: Change<Room> = (room, context) => changes.joinMatch(room, requireOpen(caller).player, request, context);
  return seat(code, caller, rooms, join).catch(allowing("room_full", "room_not_found"));
}

function cancelIfDeserted(code: string, { hub, presence }: Rooms): Promise<unknown> {
  return hub.closeEach([code], async (room) => ((await presence.isDeserted(room)) ? "cancelled" : undefined));
}

function requireOpen(caller: Caller): Caller {
  if (caller.isOpen) return caller;
  throw new Refusal("not_allowed", "This connection is closing.");
}
