// What is on: the rooms that a lobby lists, in which order, and how the lists are kept fresh.
import { MAX_PAGE_SIZE, type RoomOptions, type RoomSnapshot, type WaitingMatch } from "@tictactoe/shared/protocol";
import { SYMBOLS } from "@tictactoe/shared/rules";
import { sleep } from "../api/async.js";
import type { Client, LiveRooms } from "../api/client.js";
import { isRefusal } from "../api/errors.js";
import { timingOptions } from "./choices.js";
import { ignoreFailure } from "./model.js";

/** What the server says is on. */
export interface Lobby {
  /** The public rooms, live or not. */
  readonly rooms: readonly RoomSnapshot[];
  readonly live: LiveRooms;
}

/** A game that is not over is `live`, `abandoned`, or else `running`, where the server has not said which. */
export type GameStatus = "live" | "abandoned" | "running" | "finished";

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
  const rest = lobby.rooms.filter(({ code }) => !lobby.live.rooms.some((room) => room.code === code));
  // A room that changed while the pages were read may be on two of them.
  const once = new Map([...lobby.live.rooms, ...rest].map((room) => [room.code, room]));
  const all = [...once.values()].map((room) => {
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
export function optionsToPlay({ rules, ...timing }: WaitingMatch): RoomOptions {
  return { opponent: "anyone", rules, ...timingOptions(timing) };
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

/** Fresh entries in the order that they had before, with new rooms last, so that a list of boards holds still. */
export function inOrderOf(before: readonly LobbyEntry[], entries: LobbyEntry[]): LobbyEntry[] {
  const places = new Map(before.map(({ room }, index) => [room.code, index]));
  const placeOf = ({ room }: LobbyEntry): number => places.get(room.code) ?? places.size;
  return entries.sort((a, b) => placeOf(a) - placeOf(b));
}

const POLL_MS = 500;
/** How long a game may go without a move before a more recently active one replaces it. */
const IDLE_LIMIT_MS = 15_000;

/**
 * Watches live games one after another, and yields each room as the client starts to follow it.
 * With `onAbandoned`, it leaves a game whose players have gone even if there is no other, and then calls that.
 * Once the signal is aborted it sends no further request, and throws the signal's reason.
 */
export async function* liveGames(
  client: Client,
  signal?: AbortSignal,
  onAbandoned?: () => void,
): AsyncGenerator<RoomSnapshot> {
  let current: RoomSnapshot | undefined;
  let changedAt = 0;
  for (; ; await sleep(POLL_MS, signal)) {
    const latest = current && client.room(current.code);
    if (latest?.version !== current?.version) changedAt = Date.now();
    current = latest;
    const isAbandoned = current?.game?.turn && !hasPlayer(client, current);
    if (current?.game?.turn && !isAbandoned && Date.now() - changedAt < IDLE_LIMIT_MS) continue;

    const [next] = (await client.liveRooms(1)).rooms;
    signal?.throwIfAborted();
    if (current && isAbandoned && !next && onAbandoned) {
      await client.leave(current.code);
      current = undefined;
      onAbandoned();
    }
    if (!next?.game?.turn || next.code === current?.code) continue;
    if (current) await client.leave(current.code);
    signal?.throwIfAborted();
    current = await client.watch(next.code, { spectate: true }).catch((error: unknown) => {
      if (!isRefusal(error, "room_not_found")) throw error;
      return undefined;
    });
    // Its players may be connected and yet not playing, so it counts as idle until it is seen to move.
    changedAt = 0;
    if (current) yield current;
  }
}

/** Whether a person who has a seat is connected, as far as the client has heard. */
function hasPlayer(client: Client, { code, players }: RoomSnapshot): boolean {
  return client.presence(code)?.connected.some((symbol) => players[symbol]?.id) ?? true;
}

const REFRESH_MS = 3000;

/** Reports the player's unfinished rooms now, and again every few seconds. Returns a function that stops it. */
export function pollOwnRooms(client: Client, report: (rooms: RoomSnapshot[]) => void): () => void {
  return poll(REFRESH_MS, async (signal) => {
    // After a failure the list that is showing stays, and the header shows any trouble with the connection.
    const rooms = await client.ownRooms(MAX_PAGE_SIZE).catch(ignoreFailure);
    if (rooms && !signal.aborted) report(rooms);
  });
}

/** Runs a task now, and again `ms` after each time that it ends. Returns a function that stops it. */
export function poll(ms: number, task: (signal: AbortSignal) => Promise<void>): () => void {
  const stopping = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const run = async (): Promise<void> => {
    await task(stopping.signal);
    if (!stopping.signal.aborted) timer = setTimeout(run, ms);
  };
  void run();
  return () => {
    stopping.abort();
    clearTimeout(timer);
  };
}
