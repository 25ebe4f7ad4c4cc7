import { setTimeout as sleep } from "node:timers/promises";
import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import type { Client } from "../api/client.js";
import { isRefusal } from "../api/errors.js";

const POLL_MS = 500;
/** How long a game that has been seen to move may stand still before a livelier one takes its place. */
const PATIENCE_MS = 15_000;

/** Watches live games one after another, until the signal. Yields each room as it starts to follow it. */
export async function* liveGames(client: Client, signal?: AbortSignal): AsyncGenerator<RoomSnapshot> {
  let current: RoomSnapshot | undefined;
  let changedAt = 0;
  for (; !signal?.aborted; await sleep(POLL_MS)) {
    const latest = current && client.room(current.code);
    if (latest?.version !== current?.version) changedAt = Date.now();
    current = latest;
    if (current?.game?.turn && Date.now() - changedAt < PATIENCE_MS) continue;

    const [next] = await client.list(1);
    if (signal?.aborted || !next?.game?.turn || next.code === current?.code) continue;
    if (current) await client.leave(current.code);
    current = await client.watch(next.code).catch((error) => {
      if (!isRefusal(error, "room_not_found")) throw error;
      return undefined;
    });
    // It may have been abandoned, so it earns no patience until it moves.
    changedAt = 0;
    if (current) yield current;
  }
}
