import { MAX_PAGE_SIZE, type RoomSnapshot } from "@tictactoe/shared/protocol";
import type { Client } from "../api/client.js";

/** What a lobby shows. */
export interface Lobby {
  readonly rooms: readonly RoomSnapshot[];
}

/** Asks the server for the lobby. */
export async function loadLobby(client: Client): Promise<Lobby> {
  return { rooms: await client.list(MAX_PAGE_SIZE) };
}
