// One table over several tournaments.
import type { TournamentSnapshot } from "@tictactoe/shared/protocol";

/** A player's points in each event, `undefined` where they did not enter, and in all. */
interface SeasonRow {
  readonly rank: number;
  readonly id: string;
  readonly name: string;
  readonly events: readonly (number | undefined)[];
  readonly points: number;
}

/** The events in the order given, and a row for each player, best first. */
export interface Season {
  readonly events: readonly Pick<TournamentSnapshot, "code" | "title" | "state">[];
  readonly standings: readonly SeasonRow[];
}

/** An erased player's id gives only their number in one event. */
const ERASED_ID = /^removed-\d+$/;

/** Joins by player, under their name in the last event. One who took over a place is the player who had it. */
export function seasonOf(tournaments: readonly TournamentSnapshot[]): Season {
  const entries = tournaments.flatMap(({ standings }, event) => standings.map((row) => ({ ...row, event })));
  const successors = new Map<string, string>();
  const latest = (id: string): string => {
    const next = successors.get(id);
    return next ? latest(next) : id;
  };
  for (const { id, formerIds = [] } of entries) {
    if (ERASED_ID.test(id)) continue;
    for (const former of formerIds) if (latest(former) !== latest(id)) successors.set(latest(former), latest(id));
  }
  const players = new Map<string, Omit<SeasonRow, "rank">>();
  for (const { id: enteredAs, name, points, event } of entries) {
    const id = latest(enteredAs);
    const key = ERASED_ID.test(id) ? `${id} ${event}` : id;
    const before = players.get(key);
    const events = tournaments.map((_, index) => before?.events[index]);
    events[event] = (events[event] ?? 0) + points;
    players.set(key, { id, name, events, points: (before?.points ?? 0) + points });
  }
  const rows = [...players.values()].sort((a, b) => b.points - a.points);
  return {
    events: tournaments.map(({ code, title, state }) => ({ code, title, state })),
    standings: rows.map((row) => ({ rank: 1 + rows.findIndex(({ points }) => points === row.points), ...row })),
  };
}
