// What a lobby lists, in which order, and what it may say of each room.
import { MAX_PAGE_SIZE, type RoomOptions, type RoomSnapshot, type WaitingMatch } from "@tictactoe/shared/protocol";
import { SYMBOLS } from "@tictactoe/shared/rules";
import type { Client, LiveRooms } from "../api/client.js";

/** What the server says is on. */
export interface Lobby {
  /** The public rooms, live or not. */
  readonly rooms: readonly RoomSnapshot[];
  readonly live: LiveRooms;
}

/** A game that is not over is `live`, `abandoned`, or else `running`, where the server has not said which. */
export type GameStatus = "live" | "abandoned" | "running" | "finished";

/** A room, as a lobby lists it. */
export interface LobbyEntry {
  readonly room: RoomSnapshot;
  readonly status: GameStatus;
  /** Whether the viewer has a seat, and the game is not over. */
  readonly isOwn: boolean;
  /** How many other rooms of its players it stands for. */
  readonly others: number;
}

/** While a few players' rooms fill every page, up to `pages` are read, to find `players` different people. */
const SEARCH = { pages: 5, players: 20 };

/** How many of the viewer's unfinished games have an entry each. */
const MOST_OWN = 20;

/** Asks the server for the lobby. */
export async function loadLobby(client: Client): Promise<Lobby> {
  const [first, live] = await Promise.all([client.list(MAX_PAGE_SIZE), client.liveRooms(MAX_PAGE_SIZE)]);
  const rooms = [...first];
  for (let pages = 1; pages < SEARCH.pages && rooms.length === pages * MAX_PAGE_SIZE; pages++) {
    if (new Set(rooms.flatMap(playersIn)).size >= SEARCH.players) break;
    rooms.push(...(await client.list(MAX_PAGE_SIZE, rooms.at(-1)?.code)));
  }
  return { rooms, live };
}

/**
 * The live games, then the viewer's unfinished ones, then the rest. A room whose players all have `mostForEach`
 * entries already is only counted, so that one player's many rooms hide nobody else's.
 */
export function entriesOf(lobby: Lobby, viewerId: string, mostForEach = 1): LobbyEntry[] {
  const statusOf = statusIn(lobby);
  const all = roomsIn(lobby).map((room) => {
    const status = statusOf(room);
    return { room, status, isOwn: status !== "finished" && playersIn(room).includes(viewerId), others: 0 };
  });
  const rank = ({ status, isOwn }: LobbyEntry): number => (status === "live" ? 0 : isOwn ? 1 : 2);
  const byPlayer = new Map<string, { others: number }[]>();
  const entries: LobbyEntry[] = [];
  for (const entry of all.sort((a, b) => rank(a) - rank(b))) {
    const players = playersIn(entry.room);
    const earlier = players.map((id) => byPlayer.get(id) ?? []);
    const last = earlier[0]?.at(-1);
    if (last && earlier.every(({ length }) => length >= (entry.isOwn ? MOST_OWN : mostForEach))) {
      last.others++;
      continue;
    }
    entries.push(entry);
    for (const [at, id] of players.entries()) byPlayer.set(id, [...(earlier[at] ?? []), entry]);
  }
  return entries;
}

/** Whether the server may have more live games than it has listed. */
export function mayHaveMore(live: LiveRooms): boolean {
  return live.rooms.length >= MAX_PAGE_SIZE;
}

/** What to `create`, to play somebody who is waiting. */
export function optionsToPlay({ rules, turnSeconds }: WaitingMatch): RoomOptions {
  return { opponent: "anyone", rules, turnSeconds: turnSeconds ?? undefined };
}

/** Every room once: the live games, and then the rest in the server's order. */
function roomsIn({ rooms, live }: Lobby): RoomSnapshot[] {
  const byCode = new Map<string, RoomSnapshot>();
  for (const room of [...live.rooms, ...rooms]) if (!byCode.has(room.code)) byCode.set(room.code, room);
  return [...byCode.values()];
}

function statusIn({ live }: Lobby): (room: RoomSnapshot) => GameStatus {
  const codes = new Set(live.rooms.map(({ code }) => code));
  const listedPlayers = new Set(live.rooms.flatMap(playersIn));
  return (room) => {
    if (!room.game?.turn) return "finished";
    if (codes.has(room.code)) return "live";
    // Only one live game is listed for each player, who may be at another of theirs too.
    const isKnown = !mayHaveMore(live) && !playersIn(room).some((id) => listedPlayers.has(id));
    return isKnown ? "abandoned" : "running";
  };
}

function playersIn({ players }: RoomSnapshot): string[] {
  return SYMBOLS.flatMap((symbol) => players[symbol]?.id ?? []);
}
