import type { Room } from "../rooms/room.js";
import type { Log } from "../support/log.js";
import type { Tournament } from "../tournaments/tournament.js";
import { isConsistent } from "./consistency.js";
import { fromStored } from "./stored-room.js";
import { fromStoredTournament } from "./stored-tournament.js";

/** A room or a tournament, as a store holds it. */
export interface VersionedRow {
  readonly kind: "room" | "tournament";
  readonly name: string;
  readonly version: number;
  readonly data: string;
}

/** A room, a tournament or a finished game, as a store holds it. */
export type Row = VersionedRow | { readonly kind: "game"; readonly name: string; readonly data: string };

/** The room in a row; nothing if its text is damaged, or is not that of the room or game that the row stands for. */
export function roomIn(row: Row): Room | undefined {
  const room = fromStored(row.data);
  const matches =
    row.kind === "room"
      ? room?.code === row.name && room.version === row.version
      : room?.gameId === row.name && room.game?.isOver;
  return room && matches && isConsistent(room) ? room : undefined;
}

/** The tournament in a row; nothing if its text is damaged, or is not that of the one that the row stands for. */
export function tournamentIn({ name, version, data }: VersionedRow): Tournament | undefined {
  const tournament = fromStoredTournament(data);
  return tournament?.code === name && tournament.version === version ? tournament : undefined;
}

/** Says that a row or a key has been set aside, and where it now is. */
export function logDamage(log: Log, { kind, name }: { kind: Row["kind"] | "key"; name: string }, place: string): void {
  log.error({ [kind]: name }, `${kind} ${name} is damaged, and has been set aside in ${place}`);
}
