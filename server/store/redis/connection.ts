import { codeOf, messageOf } from "@tictactoe/shared/text";
import { createClient } from "redis";
import { StoreFailure } from "../../support/errors.js";
import { tlsServerName } from "./keys.js";
import type { Script } from "./scripts.js";

const TICK_MS = 250;
/** The timeout is counted in ticks and not in time, so that a stall of this node is not taken for one of Redis. */
const TIMEOUT_TICKS = 8;
const TICKS_BETWEEN_PINGS = 4;

function newClient(url: string) {
  // Node sends no server name unless it is given one, and the library gives none.
  const servername = tlsServerName(url);
  const tls = servername === undefined ? undefined : ({ tls: true, servername } as const);
  const socket = { reconnectStrategy: false, connectTimeout: TICK_MS * TIMEOUT_TICKS * 2, ...tls } as const;
  // A command that waited offline would be applied late, and one already sent is beyond the library's timeout.
  return createClient({ url, RESP: 2, socket, disableOfflineQueue: true, commandOptions: { timeout: undefined } });
}

/** One connection of the `redis` package. */
export type RedisClient = ReturnType<typeof newClient>;

/** What to do each time that a connection is made. */
interface ConnectionHooks {
  /** Runs before any other command is sent. */
  prepare?(client: RedisClient): Promise<void>;
  /** Runs after reconnecting. */
  restored?(): void;
}

/** A connection to Redis that fails quickly while it is broken or silent, and reconnects by itself. */
export class RedisConnection {
  readonly #url: string;
  readonly #hooks: ConnectionHooks;
  #client: RedisClient | undefined;
  #state: "down" | "connecting" | "up" = "down";
  #cause = "not connected";
  #unanswered = 0;
  #quietTicks = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(url: string, hooks: ConnectionHooks = {}) {
    this.#url = url;
    this.#hooks = hooks;
  }

  /** Connects for the first time, which alone may fail. */
  async open(): Promise<void> {
    this.#timer = setInterval(() => this.#tick(), TICK_MS);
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
    if (this.#unanswered++ === 0) this.#quietTicks = 0;
    try {
      return await command(client);
    } catch (error) {
      // After a failover the old primary still answers pings, and the address leads elsewhere.
      if (messageOf(error).includes("READONLY")) this.#drop(client, messageOf(error));
      throw new StoreFailure(client === this.#client ? messageOf(error) : this.#cause);
    } finally {
      this.#unanswered--;
      this.#quietTicks = 0;
    }
  }

  /** Runs a script, by its digest, or by its source if Redis does not have it. */
  run<Reply>({ sha, source }: Script, keys: string[], args: readonly (string | number)[]): Promise<Reply> {
    const rest = [keys.length, ...keys, ...args].map(String);
    return this.use((client) =>
      client.sendCommand<Reply>(["EVALSHA", sha, ...rest]).catch((error) => {
        if (!messageOf(error).startsWith("NOSCRIPT")) throw error;
        return client.sendCommand<Reply>(["EVAL", source, ...rest]);
      }),
    );
  }

  /** Drops the connection, so that the next tick makes another. */
  reconnect(): void {
    this.#drop(this.#client, "reconnecting");
  }

  close(): void {
    clearInterval(this.#timer);
    this.#drop(this.#client, "closed");
  }

  async #connect(): Promise<void> {
    const client = newClient(this.#url).on("error", (error) => this.#drop(client, codeOf(error) ?? messageOf(error)));
    this.#client = client;
    this.#state = "connecting";
    this.#quietTicks = -TIMEOUT_TICKS;
    try {
      await client.connect();
      await this.#hooks.prepare?.(client);
    } catch (error) {
      if (client === this.#client) {
        this.#drop(client, messageOf(error));
        throw error;
      }
    }
    if (client !== this.#client) throw new StoreFailure(this.#cause);
    this.#state = "up";
  }

  #tick(): void {
    this.#quietTicks++;
    if (this.#state === "down") this.#connect().then(() => this.#hooks.restored?.(), ignore);
    else if (this.#quietTicks > TIMEOUT_TICKS) this.#drop(this.#client, "no answer");
    else if (this.#state === "up" && this.#unanswered === 0 && this.#quietTicks >= TICKS_BETWEEN_PINGS) {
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

/** For a failure that reconnecting will put right. */
export function ignore(): void {}
