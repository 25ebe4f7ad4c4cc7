import type { Room } from "../rooms/room.js";
import type { RoomStore } from "../store/room-store.js";
import type { ConnectedPlayers } from "./connected-players.js";
import { walk } from "./walk.js";

/** A name that a player goes by. It looks where it is quickest first, since no record holds a name by itself. */
export async function nameOf(
  playerId: string,
  store: RoomStore,
  connected: ConnectedPlayers,
): Promise<string | undefined> {
  const nameAmong = (people: readonly ({ id: string | null; name: string } | null)[]): string | undefined =>
    people.find((each) => each?.id === playerId)?.name;
  const nameIn = (room: Room | undefined): string | undefined => room && nameAmong([room.seats.X, room.seats.O]);
  const name =
    nameAmong((await connected.page(playerId)).players) ??
    nameIn((await store.roomsOf(playerId, 1))[0]) ??
    nameIn((await store.history(playerId, 1)).games[0]);
  if (name !== undefined) return name;
  for await (const codes of walk(store.admin, "tournament", playerId)) {
    for (const code of codes) {
      const entered = nameAmong((await store.tournaments.load(code))?.entrants ?? []);
      if (entered !== undefined) return entered;
    }
  }
  return undefined;
}
