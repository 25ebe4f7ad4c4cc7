// What a copy carries, and what it needs of the two stores. Indexes are not carried: the target builds its own.
import type { Totals } from "@tictactoe/shared/protocol";
import type { Outage } from "../../clocks/outages.js";
import type { Room } from "../../rooms/room.js";
import { StartupError } from "../../support/startup-error.js";
import type { Tournament } from "../../tournaments/tournament.js";
import { type Row, roomIn, tournamentIn } from "../damage.js";

/** The kinds of entry, in the order in which they are copied. */
export const KINDS = ["room", "tournament", "game", "totals"] as const;

export type Kind = (typeof KINDS)[number];

/** The most entries that are read or written at once. That bounds a copy's memory. */
export const COPY_BATCH = 500;

/** One thing in a store. Its name is a code, a game's id, or a player's id. */
export type Entry = { readonly name: string } & (
  | { readonly kind: "room"; readonly room: Room }
  | { readonly kind: "tournament"; readonly tournament: Tournament }
  | { readonly kind: "game"; readonly room: Room }
  | { readonly kind: "totals"; readonly totals: Totals }
);

/** What reading a name gives. */
export type Found = Entry | "damaged" | "missing";

/** When the store last served, and its outages. With these, the time that a move takes is charged to nobody's clock. */
export interface Uptime {
  readonly aliveAt: number;
  readonly outages: readonly Outage[];
}

/** A store of any format, which reading never changes. */
export interface Source {
  /** Which store this is. It holds no secret. */
  readonly name: string;
  /** About how many names `names` gives. */
  count(kind: Kind): Promise<number>;
  /** How many rows or keys a server has set aside as damaged. */
  countSetAside(): Promise<number>;
  /** Every name, in batches. Games come oldest first. */
  names(kind: Kind): AsyncIterable<string[]>;
  /** One result for each name, in the same order. */
  read(kind: Kind, names: string[]): Promise<Found[]>;
  uptime(): Promise<Uptime>;
  /** Rejects with `StartupError` if a server has started on the store since it was opened. */
  requireUnused?(): Promise<void>;
  close(): void;
}

/** A store that was empty, and is marked as an unfinished copy. */
export interface Target {
  /** Reads what has been written. Closing it closes the target. */
  readonly contents: Source;
  /** What a server would say of the store until `finish`. */
  readonly unfinished: string;
  write(entries: Entry[]): Promise<void>;
  /** Stores the source's uptime, and takes the mark off. */
  finish(uptime: Uptime): Promise<void>;
}

/** The room, tournament or game in a row. */
export function entryIn(row: Row): Found {
  const { name } = row;
  if (row.kind === "tournament") {
    const tournament = tournamentIn(row);
    return tournament ? { kind: row.kind, name, tournament } : "damaged";
  }
  const room = roomIn(row);
  return room ? { kind: row.kind, name, room } : "damaged";
}

/** A player's totals, from the stored wins, losses and draws. */
export function totalsIn(name: string, stored: readonly (string | number)[]): Found {
  if (!stored.every((count) => /^\d{1,15}$/.test(String(count)))) return "damaged";
  const [wins = 0, losses = 0, draws = 0] = stored.map(Number);
  // Somebody whose games never counted has a row of zeros in SQLite, and no key in Redis.
  return wins + losses + draws > 0 ? { kind: "totals", name, totals: { wins, losses, draws } } : "missing";
}

/** Rejects if a store has any entry. One that a server has only started on has none. */
export async function requireEmpty(store: Source): Promise<void> {
  for (const kind of KINDS) {
    if ((await store.count(kind)) > 0) throw new StartupError(`${store.name} is not empty. Copy into a new store.`);
  }
}
