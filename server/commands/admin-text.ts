// What `admin` prints for a person. Names come last in a row, since their width on a terminal varies.
import type { AdminResult, AdminRoom, AdminTournament, ConnectedPlayer } from "@tictactoe/shared/protocol/admin";

/** How one kind of list is printed. */
export interface Table<Row> {
  readonly heading: string;
  readonly empty: string;
  /** What makes a row the same as another. A store that changes during a list may give one twice. */
  keyOf(row: Row): string;
  line(row: Row): string;
}

const columns =
  (...widths: number[]) =>
  (...cells: (string | number)[]): string =>
    cells.map((cell, at) => String(cell).padEnd(widths[at] ?? 0)).join("  ");

const playerRow = columns(22, 24, 11);
const roomRow = columns(6, 8, 8);
const tournamentRow = columns(7, 8, 8, 6, 22);

export const PLAYERS: Table<ConnectedPlayer> = {
  heading: playerRow("Id", "Address", "Connections", "Name"),
  empty: "Nobody is connected.",
  keyOf: ({ id, address, name }) => `${id} ${address} ${name}`,
  line: ({ id, address, connections, name }) => playerRow(id, address, connections, name),
};

export const ROOMS: Table<AdminRoom> = {
  heading: roomRow("Room", "State", "Watching", "Players"),
  empty: "There are no rooms.",
  keyOf: ({ code }) => code,
  line: ({ code, state, spectators, players }) =>
    roomRow(code, state, spectators, [players.X, players.O].flatMap(describeSeat).join(" vs ")),
};

export const TOURNAMENTS: Table<AdminTournament> = {
  heading: tournamentRow("Code", "State", "Entrants", "Played", "Organiser", "Title"),
  empty: "There are no tournaments.",
  keyOf: ({ code }) => code,
  line: ({ code, state, entrants, played, organiser, title = "" }) =>
    tournamentRow(code, state, entrants, played, organiser, title).trimEnd(),
};

/** Such as `Closed 3 rooms and 0 tournaments.` */
export function describeClosing({ rooms, tournaments }: AdminResult<"admin.closePlayer">): string {
  return `Closed ${count(rooms, "room")} and ${count(tournaments, "tournament")}.`;
}

/** What is asked before an erase. A nameless id may still be an organiser's, or be in a damaged row. */
export function erasureQuestion(id: string, name: string | undefined): string {
  const who = name === undefined ? "has no name on this server. Check the id" : `is "${name}"`;
  return `${id} ${who}. Erase their rooms, history and totals? This cannot be undone.`;
}

/** What an erase did, and what it could not reach. */
export function describeErasure(id: string, result: AdminResult<"admin.erase">): string[] {
  const { rooms, games, tournaments, records, remains } = result;
  const done = `closed ${count(rooms, "room")}, and took them out of ${count(games, "game")} and ${count(tournaments, "tournament")}`;
  return [
    rooms + games + tournaments + records > 0 ? `Erased ${id}: ${done}.` : `Nothing is stored about ${id}.`,
    ...(remains ? [remains] : []),
    "Backups and logs are not changed.",
  ];
}

function describeSeat(seat: AdminRoom["players"]["X"]): string[] {
  if (!seat) return [];
  return [seat.id ? `${seat.name} (${seat.id}, ${seat.connected ? "here" : "away"})` : seat.name];
}

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
