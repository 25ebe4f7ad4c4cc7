import { MAX_PAGE_SIZE, type RoomSnapshot } from "@tictactoe/shared/protocol";
import type { Client } from "../api/client.js";
import { ignoreFailure } from "./request-failure.js";

const REFRESH_MS = 3000;

/** Reports the player's unfinished rooms now, and again every few seconds. Returns a function that stops it. */
export function pollOwnRooms(client: Client, report: (rooms: RoomSnapshot[]) => void): () => void {
  let isStopped = false;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const poll = async (): Promise<void> => {
    // After a failure the list that is showing stays, and the header shows any trouble with the connection.
    const rooms = await client.ownRooms(MAX_PAGE_SIZE).catch(ignoreFailure);
    if (rooms && !isStopped) report(rooms);
    if (!isStopped) timer = setTimeout(poll, REFRESH_MS);
  };
  void poll();
  return () => {
    isStopped = true;
    clearTimeout(timer);
  };
}
