import { codeOf, messageOf } from "@tictactoe/shared/text";
import { createClient } from "redis";
import { StoreFailure } from "../room-store.js";
import type { Script } from "./scripts.js";

const BEAT_MS = 250;
/** Patience is counted in beats and not in time, so that a node which stood still does not blame Redis. */
const BEATS_OF_PATIENCE = 8;
const BEATS_BETWEEN_PINGS = 4;

// A command that waited offline would be applied late, and one already sent is beyond the library's timeout.
const dial = (url: string) =>
  createClient({
    url,
    RESP: 2,
    disableOfflineQueue: true,
    commandOptions: { timeout: undefined },
    socket: { reconnectStrategy: false, connectTimeout: BEAT_MS * BEATS_OF_PATIENCE * 2 },
  });

/** One connection of the `redis` package. */
export type RedisClient = ReturnType<typeof dial>;

/** What the owner of a line does with each new connection. */
export interface LineOwner {
  /** Runs before the line uses it. */
  prepare(client: RedisClient): Promise<void>;
  /** Runs once the line is back, after a break. */
  restored(): void;
}

/** A connection to Redis that fails quickly while it is broken or silent, and mends itself. */
export class Line {
  readonly #url: string;
  readonly #owner: LineOwner;
  #client: RedisClient | undefined;
  #state: "down" | "dialling" | "up" = "down";
  #cause = "not connected";
  #unanswered = 0;
  #quietBeats = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(url: string, owner: LineOwner) {
    this.#url = url;
    this.#owner = owner;
  }

  /** Connects for the first time, which alone may fail. */
  async open(): Promise<void> {
    this.#timer = setInterval(() => this.#beat(), BEAT_MS);
    await this.#connect();
  }

  /** The connection. Throws `StoreFailure` while there is none. */
  requireUp(): RedisClient {
    if (this.#state !== "up" || !this.#client) throw new StoreFailure(this.#cause);
    return this.#client;
  }

  /** Awaits a reply. After a failure, the command may or may not have run. */
  async use<Reply>(command: (client: RedisClient) => Promise<Reply>): Promise<Reply> {
    const client = this.requireUp();
    if (this.#unanswered++ === 0) this.#quietBeats = 0;
    try {
      return await command(client);
    } catch (error) {
      // After a failover the old primary still answers pings, and the address leads elsewhere.
      if (messageOf(error).includes("READONLY")) this.#drop(client, messageOf(error));
      throw new StoreFailure(client === this.#client ? messageOf(error) : this.#cause);
    } finally {
      this.#unanswered--;
      this.#quietBeats = 0;
    }
  }

  /** Runs a script, and teaches it to a Redis that does not know it. */
  run<Reply>({ sha, source }: Script, keys: string[], args: string[]): Promise<Reply> {
    const rest = [String(keys.length), ...keys, ...args];
    return this.use((client) =>
      client.sendCommand<Reply>(["EVALSHA", sha, ...rest]).catch((error) => {
        if (!messageOf(error).startsWith("NOSCRIPT")) throw error;
        return client.sendCommand<Reply>(["EVAL", source, ...rest]);
      }),
    );
  }

  close(): void {
    clearInterval(this.#timer);
    this.#drop(this.#client, "closed");
  }

  async #connect(): Promise<void> {
    const client = dial(this.#url).on("error", (error) => this.#drop(client, codeOf(error) ?? messageOf(error)));
    this.#client = client;
    this.#state = "dialling";
    this.#quietBeats = -BEATS_OF_PATIENCE;
    try {
      await client.connect();
      await this.#owner.prepare(client);
    } catch (error) {
      if (client === this.#client) {
        this.#drop(client, messageOf(error));
        throw error;
      }
    }
    if (client !== this.#client) throw new StoreFailure(this.#cause);
    this.#state = "up";
  }

  #beat(): void {
    this.#quietBeats++;
    if (this.#state === "down") this.#connect().then(() => this.#owner.restored(), ignore);
    else if (this.#quietBeats > BEATS_OF_PATIENCE) this.#drop(this.#client, "no answer");
    else if (this.#state === "up" && this.#unanswered === 0 && this.#quietBeats >= BEATS_BETWEEN_PINGS) {
      this.use((client) => client.ping()).catch(ignore);
    }
  }

  /** Fails every command in flight. */
  #drop(client: RedisClient | undefined, cause: string): void {
    if (!client || client !== this.#client) return;
    this.#client = undefined;
    this.#state = "down";
    this.#cause = cause;
    if (client.isOpen) client.destroy();
  }
}

/** For a failure that the line mends by itself. */
export function ignore(): void {}
