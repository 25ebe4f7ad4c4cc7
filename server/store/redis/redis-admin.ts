import { isSeated } from "../../rooms/room.js";
import type { AdminStore, GameEdit, ScanStep } from "../admin-store.js";
import { type Row, roomIn } from "../damage.js";
import { toStored } from "../stored-room.js";
import type { RedisConnection } from "./connection.js";
import { unlessWrongType } from "./damaged-keys.js";
import { type Keys, startingWith } from "./keys.js";
import { HOLDING, REPLACE_IF_SAME } from "./scripts.js";

/** About how many keys Redis looks at in one step, of any kind. */
const STEP_KEYS = 500;
const FIRST_CURSOR = "0";
const LAST_CURSOR = 2n ** 64n - 1n;

/** What `admin` does to a Redis. */
export class RedisAdmin implements AdminStore {
  readonly #connection: RedisConnection;
  readonly #keys: Keys;

  constructor(connection: RedisConnection, keys: Keys) {
    this.#connection = connection;
    this.#keys = keys;
  }

  async scan(kind: Row["kind"], text: string, cursor = FIRST_CURSOR): Promise<ScanStep> {
    if (!/^\d+$/.test(cursor) || BigInt(cursor) > LAST_CURSOR) return { names: [], next: undefined };
    const start = this.#keys[kind]("");
    const { names, next } = await this.#step(start, text, cursor);
    return { names: names.map((key) => key.slice(start.length)), next };
  }

  async eraseFromGame(gameId: string, playerId: string, edit: GameEdit): Promise<boolean> {
    const { game: keyOf, games } = this.#keys;
    const key = keyOf(gameId);
    for (;;) {
      const data = await this.#connection.use((redis) => redis.get(key).catch(unlessWrongType));
      if (data === null) return false;
      const game = roomIn({ kind: "game", name: gameId, data });
      if (!game) return (await this.#connection.use((redis) => redis.del(key))) > 0;
      if (!isSeated(game, playerId)) return false;
      const edited = edit(game);
      const args = [gameId, data, edited ? toStored(edited) : ""];
      if (await this.#connection.run(REPLACE_IF_SAME, [key, games], args)) return true;
    }
  }

  async eraseRecords(playerId: string): Promise<number> {
    const { roomsOf, gamesOf, totalsOf, presence, stays, damagedPrefix } = this.#keys;
    let count = await this.#delete([roomsOf, gamesOf, totalsOf].map((keyOf) => keyOf(playerId)));
    // Presence and stays go with their room, unless Redis has evicted that.
    for (const start of [damagedPrefix, presence(""), stays("")]) {
      for (let cursor: string | undefined = FIRST_CURSOR; cursor !== undefined; ) {
        const step: ScanStep = await this.#step(start, playerId, cursor);
        count += await this.#delete(step.names);
        cursor = step.next;
      }
    }
    return count;
  }

  async clearDeleted(): Promise<string> {
    return "Redis's own files keep the old values until it next rewrites them. See docs/admin.md.";
  }

  /** Finds the keys that begin with `start`, and hold `text` in their name or their value. */
  async #step(start: string, text: string, from: string): Promise<ScanStep> {
    const options = { MATCH: startingWith(start), COUNT: STEP_KEYS };
    const { keys, cursor } = await this.#connection.use((redis) => redis.scan(from, options));
    const names = text && keys.length > 0 ? await this.#connection.run<string[]>(HOLDING, keys, [text]) : keys;
    return { names, next: cursor === FIRST_CURSOR ? undefined : cursor };
  }

  async #delete(keys: readonly string[]): Promise<number> {
    return keys.length > 0 ? this.#connection.use((redis) => redis.del([...keys])) : 0;
  }
}
