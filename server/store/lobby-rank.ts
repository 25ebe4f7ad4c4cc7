import { isRunning, type Room } from "../rooms/room.js";

/** More milliseconds than any date before the year 2109, and few enough that a sum keeps its fraction. */
export const RUNNING_FIRST = 2 ** 42;

/** A room's place in `list`, highest first; `null` if it is not listed. */
export function lobbyRank(room: Room): number | null {
  if (room.private || !room.game) return null;
  return room.updatedAt + (isRunning(room) ? RUNNING_FIRST : 0);
}
