import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import { sleep } from "../api/async.js";
import type { Client } from "../api/client.js";
import { isRefusal } from "../api/errors.js";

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
