// Taking a seat, and finding one's own again when both seats of a game belong to names on this device.
import { MAX_PAGE_SIZE, type RoomSnapshot, type SeatSnapshot } from "@tictactoe/shared/protocol";
import { type PlayerSymbol, SYMBOLS } from "@tictactoe/shared/rules";
import { deferred, within } from "../api/async.js";
import { Client } from "../api/client.js";
import { isRequestFailure } from "./model.js";

/** Connects as one of this device's players, to the server in use unless a URL is given. */
export interface Connector {
  connect(name: string, server?: string): Promise<Client>;
}

/** A seat that has just been taken, and the connection that holds it. */
export interface TakenSeat {
  readonly client: Client;
  readonly room: RoomSnapshot;
  /** Set after joining one's own waiting room, whose other seat could be taken under another name. */
  readonly offersOtherSeat?: boolean;
}

/** Joins a room. If it still has no game afterwards, the player has come back to their own waiting room. */
export async function joinRoom(client: Client, code: string): Promise<TakenSeat> {
  const room = await client.join(code);
  return { client, room, offersOtherSeat: room.game === null };
}

/** Takes the other seat of one's own room as the player of another name, and closes the first connection. */
export async function takeOtherSeat(
  connector: Connector,
  { client, room }: TakenSeat,
  name: string,
): Promise<TakenSeat> {
  const other = await connector.connect(name, client.url);
  const joined = await other.join(room.code).catch(async (error: unknown) => {
    await other.close();
    throw error;
  });
  await client.close();
  return { client: other, room: joined };
}

/** A `Connector` that knows this device's players. */
export interface Device extends Connector {
  /** Whether the person has said who they are. Otherwise the name is only the one that was used last. */
  readonly isNameChosen: boolean;
  /** Whether this device has the token for a seat. It asks no server. */
  hasTokenFor(seat: SeatSnapshot, server: string): boolean;
  proxyFor?(server: string): string | undefined;
}

/** A game in which either seat may be the person's, since both are empty or neither is. */
export interface SeatQuestion {
  readonly room: RoomSnapshot;
  /** The symbols whose players are not connected. */
  readonly empty: readonly PlayerSymbol[];
}

/** How long to wait to hear who is connected. */
const PRESENCE_MS = 5000;
/** How long an unclear answer may take to clear up: the other terminal reconnects if the closed one was the host. */
const RECONNECT_MS = 1000;

/** Joins a room. If both of its seats are this device's, it takes the empty one, or returns a question if it cannot tell. */
export async function findSeat(device: Device, client: Client, code: string): Promise<TakenSeat | SeatQuestion> {
  const rooms = device.isNameChosen ? [] : await client.ownRooms(MAX_PAGE_SIZE);
  const room = rooms.find((each) => each.code === code);
  const { X, O } = room?.players ?? {};
  const isShared = X && O && X.id !== O.id && [X, O].every((seat) => device.hasTokenFor(seat, client.url));
  if (!room || !isShared) return joinRoom(client, code);
  const empty = await emptySeats(device, client.url, code);
  const [symbol] = empty;
  return symbol && empty.length === 1 ? takeSeatOf(device, client, room, symbol) : { room, empty };
}

/** Takes one of the two seats that this device has in a room. For the other name's, `client` is closed and replaced. */
export async function takeSeatOf(
  connector: Connector,
  client: Client,
  room: RoomSnapshot,
  symbol: PlayerSymbol,
): Promise<TakenSeat> {
  const seat = room.players[symbol];
  if (seat && seat.id !== client.player.id) return takeOtherSeat(connector, { client, room }, seat.name);
  return { client, room: await client.join(room.code) };
}

/** Looks as a guest, so that what the player's client follows stays as it is. If it cannot, none is known to be empty. */
async function emptySeats(device: Device, server: string, code: string): Promise<PlayerSymbol[]> {
  let guest: Client | undefined;
  let empty: PlayerSymbol[] = [];
  const [heard, cleared] = [deferred<true>(), deferred<true>()];
  try {
    guest = await Client.connect({ server, proxy: device.proxyFor?.(server) });
    guest.on("presence", ({ connected }) => {
      empty = SYMBOLS.filter((symbol) => !connected.includes(symbol));
      heard.resolve(true);
      if (empty.length === 1) cleared.resolve(true);
    });
    guest.watch(code).catch(heard.reject);
    if (await within(PRESENCE_MS, heard.promise)) await within(RECONNECT_MS, cleared.promise);
  } catch (error) {
    if (!isRequestFailure(error)) throw error;
  } finally {
    await guest?.close();
  }
  return empty;
}
