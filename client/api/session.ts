import type { Request, ServerMessage } from "@tictactoe/shared/protocol";
import { toServerUrl } from "./address.js";
import { backoffMs } from "./backoff.js";
import { ConnectionError, isRefusal, RequestError } from "./errors.js";
import { Link } from "./link.js";
import { sleep } from "./sleep.js";

/** How to reach a server, and who to be there. */
export interface ClientOptions {
  /** `host`, `host:port`, or a `ws`, `wss`, `http` or `https` URL; `localhost` by default. */
  server?: string;
  name?: string;
  /** The player's secret. Without one the server makes a new player; keep `client.token` to come back. */
  token?: string;
  /** Called when nothing listens at the address, before one more try: a chance to start a server. */
  whenRefused?: () => Promise<void>;
  /** A server that is silent for two to three times this long is taken to be gone; 5000 by default. */
  heartbeatMs?: number;
  /**
   * Told of every change of status, even before `Client.connect` resolves. With `delayed` comes the refusal that is
   * being waited out: its `storeDown` tells a store that is down from a server that is busy.
   */
  onStatus?: (status: ConnectionStatus, refusal?: RequestError) => void;
}

/** Whether requests are getting through. `delayed` is connected, but waiting because the server asked. */
export type ConnectionStatus = "connected" | "delayed" | "reconnecting" | "closed";

/** How long to keep at a request that a limit refuses. A limit on a count may never lift by itself. */
const LIMIT_PATIENCE_MS = 30_000;
const LONGEST_WAIT_MS = 60_000;
const FOLLOW_RETRY_MS = 1000;
/** These can find a server full or busy, and no game waits on them. */
const MAY_GIVE_UP = ["create", "hint", "review"];
/** How long to stay with a node whose store is down. Behind a balancer, another may be well. */
const NODE_PATIENCE_MS = 1500;

interface Listener {
  message(message: ServerMessage): void;
  status(status: ConnectionStatus): void;
}

/** A conversation with a server that outlives its sockets. */
export class Session {
  readonly url: string;
  /** The rooms to follow again on each new socket. */
  readonly following = new Set<string>();
  welcome: Pick<ServerMessage<"welcome">, "player" | "token" | "rooms">;
  status: ConnectionStatus = "connected";
  readonly #options: ClientOptions;
  readonly #listener: Listener;
  readonly #closing = new AbortController();
  #dialled: Link | undefined;
  /** The last link that was closed in order to try another. That is no lost connection, so it is not announced. */
  #abandoned: Link | undefined;
  #hasStarted = false;
  #asking = 0;
  /** The link in use, or the next one while reconnecting. */
  #ready: Promise<Link>;

  constructor(options: ClientOptions, listener: Listener) {
    this.url = toServerUrl(options.server ?? "localhost");
    this.welcome = { player: { id: "", name: "" }, token: options.token ?? "", rooms: [] };
    this.#options = options;
    this.#listener = listener;
    this.#ready = this.#open();
  }

  /** Waits for the first link, which alone is allowed to fail. */
  async start(): Promise<void> {
    void this.#stayConnected(await this.#ready);
    this.#hasStarted = true;
  }

  /** Sends a request on one link after another, until the server answers it. */
  async ask<Type extends string>(request: (isRetry: boolean) => Request, expected: Type): Promise<ServerMessage<Type>> {
    const askedAt = Date.now();
    this.#asking++;
    try {
      for (let isRetry = false; ; isRetry = true) {
        const link = await this.#ready;
        try {
          return await this.#insist(link, request(isRetry), expected, askedAt);
        } catch (error) {
          if (!(error instanceof ConnectionError)) throw error;
          this.#throwIfClosed();
        }
      }
    } finally {
      this.#asking--;
    }
  }

  async close(): Promise<void> {
    this.#closing.abort();
    this.#setStatus("closed");
    await this.#dialled?.close();
  }

  /** Sends a request on one link, and again after each `retryAfterMs`. */
  async #insist<Type extends string>(
    link: Link,
    request: Request,
    expected: Type,
    askedAt = Date.now(),
  ): Promise<ServerMessage<Type>> {
    const startedAt = Date.now();
    try {
      for (;;) {
        try {
          return await link.ask(request, expected);
        } catch (error) {
          if (!(error instanceof RequestError) || error.retryAfterMs === undefined) throw error;
          // A game in progress waits for a failing store for as long as it takes.
          const isOutage = error.code === "unavailable" && !MAY_GIVE_UP.includes(request.type);
          if (!isOutage && Date.now() - askedAt > LIMIT_PATIENCE_MS) throw error;
          if (this.status === "connected") this.#setStatus("delayed", error);
          await this.#wait(error.retryAfterMs * (1 + Math.random() / 4));
          // Only a new welcome shows whether a `create` took effect.
          const mustMoveOn = request.type === "create" || Date.now() - startedAt > NODE_PATIENCE_MS;
          if (error.storeDown && mustMoveOn && this.#hasStarted) await this.#abandon(link);
        }
      }
    } finally {
      if (this.status === "delayed" && link.isOpen && request.type !== "hello") this.#setStatus("connected");
    }
  }

  #abandon(link: Link): Promise<void> {
    this.#abandoned = link;
    return link.close();
  }

  async #stayConnected(first: Link): Promise<void> {
    for (let link: Link | undefined = first; link; link = await this.#ready.catch(() => undefined)) {
      await link.closed;
      this.#ready = this.#reopen();
    }
  }

  async #reopen(): Promise<Link> {
    let askedMs = 0;
    for (let attempt = 0; ; attempt++) {
      if (this.#dialled !== this.#abandoned) this.#setStatus("reconnecting");
      await this.#wait(askedMs + backoffMs(attempt));
      try {
        return await this.#open();
      } catch (error) {
        askedMs = (error instanceof ConnectionError && error.retryAfterMs) || 0;
      }
    }
  }

  /** Dials, greets, and follows again whatever was followed. */
  async #open(): Promise<Link> {
    const { name, whenRefused } = this.#options;
    const link = await this.#dial().catch(async (error) => {
      if (!whenRefused || !(error instanceof ConnectionError) || error.code !== "ECONNREFUSED") throw error;
      await whenRefused();
      return this.#dial();
    });
    try {
      this.welcome = await this.#insist(
        link,
        { type: "hello", name, token: this.welcome.token || undefined },
        "welcome",
      );
      // After a link was abandoned, the request that was delayed says when it has got through.
      if (this.status === "reconnecting" || this.#asking === 0) this.#setStatus("connected");
      // These go out ahead of any resent request, but a room that is refused holds up no other.
      for (const code of this.following) void this.#followAgain(link, code);
      return link;
    } catch (error) {
      await link.close();
      throw error;
    }
  }

  async #dial(): Promise<Link> {
    this.#throwIfClosed();
    const link = new Link(this.url, this.#options.heartbeatMs ?? 5000, this.#listener.message);
    this.#dialled = link;
    await link.opened;
    return link;
  }

  async #followAgain(link: Link, code: string): Promise<void> {
    while (link.isOpen && this.following.has(code)) {
      try {
        await link.ask({ type: "watch", room: code }, "room");
        return;
      } catch (error) {
        if (isRefusal(error, "room_not_found")) this.#listener.message({ type: "closed", room: code, reason: "gone" });
        else
          await Promise.allSettled([
            this.#wait((error instanceof RequestError && error.retryAfterMs) || FOLLOW_RETRY_MS),
          ]);
      }
    }
  }

  async #wait(ms: number): Promise<void> {
    await sleep(Math.min(ms, LONGEST_WAIT_MS), this.#closing.signal).catch(() => this.#throwIfClosed());
  }

  #throwIfClosed(): void {
    if (this.#closing.signal.aborted) throw new ConnectionError("The client has been closed.");
  }

  #setStatus(status: ConnectionStatus, refusal?: RequestError): void {
    if (this.status === status || this.status === "closed") return;
    this.status = status;
    this.#options.onStatus?.(status, refusal);
    this.#listener.status(status);
  }
}
