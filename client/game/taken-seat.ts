import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import type { Client } from "../api/client.js";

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
