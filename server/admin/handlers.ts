// What the host may ask of a running server. `shared/protocol/admin.ts` has the schemas of the results.

import type { ParsedRequest } from "@tictactoe/shared/protocol";
import type { AdminResult, AdminRoom, AdminTournament, AdminType } from "@tictactoe/shared/protocol/admin";
import type { Caller, Handlers } from "../core/followers.js";
import type { Hub } from "../core/hub.js";
import { ownGames, ownRooms } from "../rooms/lists.js";
import { isRunning, type Room, type Seat } from "../rooms/room.js";
import type { NodePresence } from "../store/peers.js";
import { walk } from "../store/reader.js";
import type { Versioned } from "../store/store.js";
import { unlessNewer } from "../support/errors.js";
import { BATCH, inBatches } from "../support/tasks.js";
import type { Tournament } from "../tournaments/tournament.js";
import type { AdminServices } from "./connected-players.js";
import { closeByCodes, closeRoomsOf, closeTournamentsOf, erasePlayer } from "./removing.js";

/** A page takes at most this many steps. In a Redis, most keys are games, and most steps find no room. */
const MOST_STEPS = 100;

export const ADMIN_HANDLERS: Handlers<AdminType, AdminServices> = {
  "admin.challenge": async (_, caller, { adminAccess }) =>
    caller.reply({ type: "ok", result: { challenge: adminAccess.challenge(caller) } }),

  async "admin.login"({ proof }, caller, { adminAccess }) {
    adminAccess.logIn(caller, proof);
    caller.reply({ type: "ok", result: {} });
  },

  "admin.players": forHost<"admin.players">(({ after }, { connected }) => connected.page(after)),

  "admin.rooms": forHost<"admin.rooms">(async ({ after }, { rooms }) => {
    const { values, next } = await pageOf(rooms.hub, after);
    const views: AdminRoom[] = [];
    await inBatches(values, async (room) => views.push(adminRoomView(room, await rooms.presence.inRoom(room.code))));
    return { rooms: views, next };
  }),

  "admin.tournaments": forHost<"admin.tournaments">(async ({ after }, { tournaments }) => {
    const { values, next } = await pageOf(tournaments.hub, after);
    return { tournaments: values.map(adminTournamentView), next };
  }),

  "admin.close": forHost<"admin.close">(({ codes }, services) => closeByCodes(codes, services)),

  "admin.closePlayer": forHost<"admin.closePlayer">(async ({ player }, services) => {
    // Finished tournaments that have results stay.
    const isUnsettled = ({ state, played }: Tournament): boolean => state !== "finished" || played === 0;
    const tournaments = await closeTournamentsOf(player, isUnsettled, services);
    return { rooms: await closeRoomsOf(player, services), tournaments };
  }),

  "admin.name": forHost<"admin.name">(async ({ player }, services) => ({ name: await nameOf(player, services) })),

  "admin.erase": forHost<"admin.erase">(async ({ player }, services) => {
    const result = await erasePlayer(player, services);
    services.log.info({ player, ...result }, "player erased");
    return result;
  }),
};

/** An action is logged before it starts, so that one which fails half-way is there too. A list is logged once. */
function forHost<Type extends AdminType>(
  act: (request: ParsedRequest<Type>, services: AdminServices) => Promise<AdminResult<Type>>,
) {
  return async (request: ParsedRequest<Type>, caller: Caller, services: AdminServices): Promise<void> => {
    services.adminAccess.requireAdmin(caller);
    const { type, id: _id, after, ...fields }: Record<string, unknown> = request;
    if (!after) services.log.info({ action: type, ...fields, address: caller.address }, "admin action");
    caller.reply({ type: "ok", result: await act(request, services) });
  };
}

/** A page of every value of a kind, private ones too, in no order. `after` is the last page's `next`. */
async function pageOf<Value extends Versioned>(
  { kind, reader }: Hub<Value>,
  after: string | undefined,
): Promise<{ values: Value[]; next: string | undefined }> {
  const values: Value[] = [];
  let next = after;
  for (let steps = 0; steps < MOST_STEPS && values.length < BATCH; steps++) {
    const step = await kind.collection.scan("", next);
    await inBatches(step.names, async (code) => {
      const value = await reader.load(code).catch(unlessNewer);
      if (value) values.push(value);
    });
    next = step.next;
    if (next === undefined) break;
  }
  return { values, next };
}

/** A name that a player goes by. It looks where it is quickest first, since no record holds a name by itself. */
async function nameOf(playerId: string, services: AdminServices): Promise<string | undefined> {
  const { connected, store, tournaments } = services;
  const nameAmong = (people: readonly ({ id: string | null; name: string } | null)[]): string | undefined =>
    people.find((each) => each?.id === playerId)?.name;
  const nameIn = ([room]: readonly Room[]): string | undefined => room && nameAmong([room.players.X, room.players.O]);
  const name =
    nameAmong((await connected.page(playerId)).players) ??
    nameIn(await ownRooms(playerId, 1, services)) ??
    nameIn(await ownGames(playerId, 1, undefined, services));
  if (name !== undefined) return name;
  for await (const codes of walk(store.tournaments, playerId)) {
    for (const code of codes) {
      const entered = nameAmong((await tournaments.hub.reader.load(code))?.entrants ?? []);
      if (entered !== undefined) return entered;
    }
  }
  return undefined;
}

/** `present` is who follows the room, on all nodes. */
function adminRoomView(room: Room, present: NodePresence): AdminRoom {
  const seatView = (seat: Seat | null): AdminRoom["players"]["X"] =>
    seat && { id: seat.id, name: seat.name, connected: seat.id === null || present.players.includes(seat.id) };
  return {
    code: room.code,
    state: room.game ? (isRunning(room) ? "running" : "finished") : "waiting",
    opponent: room.opponent,
    private: room.private,
    tournament: room.tournament,
    players: { X: seatView(room.players.X), O: seatView(room.players.O) },
    spectators: present.spectators,
    updatedAt: new Date(room.updatedAt).toISOString(),
  };
}

/** The entrants are only counted, to keep a page small. `tournament.watch` names them. */
function adminTournamentView(tournament: Tournament): AdminTournament {
  const { code, state, settings, entrants, played, updatedAt } = tournament;
  return {
    code,
    state: state === "finishing" ? "running" : state,
    title: settings.title,
    organiser: settings.organiser,
    entrants: entrants.length,
    played,
    updatedAt: new Date(updatedAt).toISOString(),
  };
}
