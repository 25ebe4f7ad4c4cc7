import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import type { Client } from "../api/client.js";
import { isRefusal } from "../api/errors.js";
import { sleep } from "../api/sleep.js";

const POLL_MS = 500;
/** How long a game may go without a move before a more recently active one replaces it. */
const IDLE_LIMIT_MS = 15_000;

/**
 * Watches live games one after another, and yields each room as the client starts to follow it.
 * Once the signal is aborted it sends no further request, and throws the signal's reason.
 */
export async function* liveGames(client: Client, signal?: AbortSignal): AsyncGenerator<RoomSnapshot> {
  let current: RoomSnapshot | undefined;
  let changedAt = 0;
  for (; ; await sleep(POLL_MS, signal)) {
    const latest = current && client.room(current.code);
    if (latest?.version !== current?.version) changedAt = Date.now();
    current = latest;
    if (current?.game?.turn && Date.now() - changedAt < IDLE_LIMIT_MS) continue;

    const [next] = await client.list(1);
    if (!next?.game?.turn || next.code === current?.code) continue;
    signal?.throwIfAborted();
    if (current) await client.leave(current.code);
    signal?.throwIfAborted();
    current = await client.watch(next.code, { spectate: true }).catch((error: unknown) => {
      if (!isRefusal(error, "room_not_found")) throw error;
      return undefined;
    });
    // The game may have been abandoned, so it counts as idle until it is seen to move.
    changedAt = 0;
    if (current) yield current;
  }
}
