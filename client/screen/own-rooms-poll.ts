import { MAX_PAGE_SIZE } from "@tictactoe/shared/protocol";
import type { Client } from "../api/client.js";
import { isRequestFailure } from "../game/request-failure.js";
import type { Message } from "./messages.js";

const REFRESH_MS = 3000;

/** Sends the player's unfinished rooms now, and again every few seconds. Returns a function that stops it. */
export function pollOwnRooms(client: Client, send: (message: Message) => void): () => void {
  let isStopped = false;
  let timer: NodeJS.Timeout | undefined;
  const poll = async (): Promise<void> => {
    try {
      const rooms = await client.ownRooms(MAX_PAGE_SIZE);
      if (!isStopped) send({ type: "ownRooms", rooms });
    } catch (error) {
      // The list that is showing stays, and the header shows any trouble with the connection.
      if (!isRequestFailure(error)) throw error;
    }
    if (!isStopped) timer = setTimeout(poll, REFRESH_MS);
  };
  void poll();
  return () => {
    isStopped = true;
    clearTimeout(timer);
  };
}
