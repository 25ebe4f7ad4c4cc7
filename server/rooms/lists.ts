// The requests that list rooms and finished games. They take no lock.

import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import { quote } from "@tictactoe/shared/text";
import { listedEnd } from "../clocks/deadlines.js";
import type { Handlers } from "../core/followers.js";
import { Reader, totalsIn } from "../store/reader.js";
import { Refusal, unlessNewer } from "../support/errors.js";
import { isRoomCode, isRunning, isSeated, type Room, type StartedRoom, turnOf } from "./room.js";
import type { RoomServices } from "./rooms.js";
import { lobbyRankOf } from "./stored.js";
import { recordView, roomView } from "./view.js";

/** How many of a player's rooms `welcome` names. */
export const ROOMS_IN_WELCOME = 20;

export const LIST_HANDLERS: Handlers<"list" | "history", RoomServices> = {
  async list({ limit, own, live, before }, caller, services) {
    const { time, clocks } = services;
    const { id } = caller.player;
    const activity = live ? await services.rooms.activity.onAllNodes(id, limit) : undefined;
    let rooms: readonly Room[];
    if (activity) rooms = await runningRooms(activity.codes, services);
    else if (own) rooms = await ownRooms(id, limit, services);
    else rooms = await publicRooms(limit, before, services);
    const { outages } = clocks.served;
    const view = (room: Room): RoomSnapshot => {
      const turn = turnOf(room);
      const updatedAt = own ? new Date(room.updatedAt).toISOString() : undefined;
      return Object.assign(roomView(room, time.gameTime(), turn && listedEnd(turn, outages)), { updatedAt });
    };
    caller.reply({ type: "rooms", rooms: rooms.map(view), waiting: activity?.waiting });
  },

  async history({ limit, before }, caller, services) {
    const { id } = caller.player;
    if (before !== undefined && !isSeated(await findGame(before, services), id)) {
      throw new Refusal("game_not_found", `"before" must be the id of a game of your own.`);
    }
    const totals = new Reader(services.store.totals, totalsIn).load(id);
    const [games, known] = await Promise.all([ownGames(id, limit, before, services), totals]);
    caller.reply({ type: "games", games: games.map(recordView), totals: known ?? { wins: 0, losses: 0, draws: 0 } });
  },
};

/** A player's latest waiting or running rooms. */
export function ownRooms(playerId: string, limit: number, { rooms, store }: RoomServices): Promise<Room[]> {
  return rooms.hub.reader.page(() => store.roomsOf(playerId, limit));
}

/** A page of a player's finished games. */
export async function ownGames(
  playerId: string,
  limit: number,
  after: string | undefined,
  { rooms, store }: RoomServices,
): Promise<StartedRoom[]> {
  const games = await rooms.games.page(() => store.games.ofPlayer(playerId, limit, after));
  return games.filter((game) => isSeated(game, playerId));
}

/** A finished game, as its room stood when it ended. */
export async function findGame(gameId: string, { rooms }: RoomServices): Promise<StartedRoom> {
  const found = await rooms.games.load(gameId);
  if (found) return found;
  throw new Refusal("game_not_found", `There is no finished game ${quote(gameId)}. Your history lists their ids.`);
}

/** The room with a code, if there is one. */
export async function findRoom(code: string, { rooms }: RoomServices): Promise<Room | undefined> {
  return isRoomCode(code) ? rooms.hub.reader.load(code) : undefined;
}

async function publicRooms(limit: number, before: string | undefined, services: RoomServices): Promise<Room[]> {
  const last = before === undefined ? undefined : await findRoom(before, services);
  const below = (last && lobbyRankOf(last)) ?? undefined;
  if (before !== undefined && below === undefined) return [];
  return services.rooms.hub.reader.page(() => services.store.lobby(limit, below));
}

async function runningRooms(codes: readonly string[], { rooms }: RoomServices): Promise<Room[]> {
  const loaded = await Promise.all(codes.map((code) => rooms.hub.reader.load(code).catch(unlessNewer)));
  return loaded.filter((room) => room !== undefined).filter(isRunning);
}
