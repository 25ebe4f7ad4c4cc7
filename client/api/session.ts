import { isTournamentCode, type Request, type ServerMessage } from "@tictactoe/shared/protocol";
import { messageOf } from "@tictactoe/shared/text";
import { toServerUrl } from "./address.js";
import { sleep } from "./async.js";
import { Connection } from "./connection.js";
import { ConnectionError, isRefusal, noAnswer, RequestError } from "./errors.js";
import { backoffMs, FOLLOW_RETRY_MS, LONGEST_WAIT_MS, retryDelayMs, shouldChangeNode } from "./retry-policy.js";

const DEFAULT_HEARTBEAT_MS = 5000;
/** A review may wait its turn behind those of a whole class. */
const REVIEW_TIMEOUT_FACTOR = 20;

/** Whether requests are getting through. `delayed` is connected, but waiting because the server asked. */
export type ConnectionStatus = "connected" | "delayed" | "reconnecting" | "closed";

/** How to reach a server, and who to be there. */
export interface ClientOptions {
  /** `host`, `host:port`, or a `ws`, `wss`, `http` or `https` URL; `localhost` by default. */
  server?: string;
  /** An HTTP proxy to connect through, as `http://[USER:PASSWORD@]HOST:PORT` or with `https`. Node only. */
  proxy?: string;
  name?: string;
  /** The player's secret. Without one the server makes a new player; keep `client.token` to come back. */
  token?: string;
  /** Called when nothing listens at the address, before one more try: a chance to start a server. Node only. */
  whenRefused?: () => Promise<void>;
  /** A server that is silent for two to three times this long is taken to be gone; 5000 by default. */
  heartbeatMs?: number;
  /**
   * If connecting or a request takes this long, the client closes, and they reject with a `ConnectionError`. A review
   * has twenty times as long. By default it waits for as long as it takes.
   */
  timeoutMs?: number;
  /**
   * Told of every change of status, even before `Client.connect` resolves. With `delayed` comes the refusal that is
   * being waited out: its `storeDown` tells a store that is down from a server that is busy. `delayed` is told again
   * if one of those gives way to the other.
   */
  onStatus?: (status: ConnectionStatus, refusal?: RequestError) => void;
  /**
   * Called each time a socket has opened, just before the token is sent. If it throws, the token is not sent and the
   * client closes: `connect` and every request reject with a `ConnectionError` that has the same message.
   */
  beforeHello?: () => void;
}

/** How a room is followed. */
export interface WatchOptions {
  /** Count as a spectator even where the player has a seat, until this client joins the room or plays in it. */
  readonly spectate?: boolean;
}

/**
 * Makes a request, each time that it is to be sent; or throws, to give it up. `isRepeat` is true if an earlier send
 * may have taken effect: its connection was lost, or it was answered with `unavailable`.
 */
export type RequestMaker = (isRepeat: boolean) => Request;

/** One player's use of a server, over one connection after another: it reconnects, follows again and resends. */
export class Session {
  readonly url: string;
  /** The rooms and tournaments to follow again on each new connection, by code. */
  readonly following = new Map<string, WatchOptions>();
  welcome: Pick<ServerMessage<"welcome">, "player" | "token" | "rooms" | "web" | "webUrl">;
  status: ConnectionStatus = "connected";
  /** Whether the status is `delayed` because the server's store is down. */
  #isStoreDown = false;
  readonly #options: ClientOptions;
  readonly #onMessage: (message: ServerMessage) => void;
  /** Aborted when the session closes. Its reason is the error that requests then reject with. */
  readonly #closing = new AbortController();
  /** The newest connection, which may not have been welcomed yet. */
  #newest: Connection | undefined;
  /** A connection that has just been closed in order to try another node. That is not announced as `reconnecting`. */
  #closedToChangeNode: Connection | undefined;
  #hasStarted = false;
  #isHidden = false;
  #pendingCount = 0;
  /** Aborted to end the wait before the next try to reconnect. */
  #backoff = new AbortController();
  /** The connection in use, or the next one while reconnecting. */
  #ready: Promise<Connection>;

  constructor(options: ClientOptions, onMessage: (message: ServerMessage) => void) {
    this.url = toServerUrl(options.server ?? "localhost");
    this.welcome = { player: { id: "", name: "" }, token: options.token ?? "", rooms: [] };
    this.#options = options;
    this.#onMessage = onMessage;
    this.#ready = this.#connect();
  }

  /** Waits for the first connection, which alone is allowed to fail. */
  async start(): Promise<void> {
    const timeout = this.#startTimeout("welcome");
    try {
      void this.#stayConnected(await this.#ready);
      this.#hasStarted = true;
    } catch (error) {
      this.#closing.signal.throwIfAborted();
      throw error;
    } finally {
      clearTimeout(timeout);
    }
  }

  /** Sends a request on one connection after another, until the server answers it. */
  async request<Type extends string>(request: Request | RequestMaker, expected: Type): Promise<ServerMessage<Type>> {
    const make = typeof request === "function" ? request : () => request;
    const tries = noTries();
    const timeout = this.#startTimeout(expected);
    this.#pendingCount++;
    try {
      for (;;) {
        const connection = await this.#ready;
        try {
          return await this.#sendWithRetries(connection, make, expected, tries);
        } catch (error) {
          if (!(error instanceof ConnectionError)) throw error;
          this.#closing.signal.throwIfAborted();
        }
      }
    } finally {
      clearTimeout(timeout);
      this.#pendingCount--;
    }
  }

  async setHidden(isHidden: boolean): Promise<void> {
    this.#isHidden = isHidden;
    await this.request(this.#visibility, "ok");
  }

  wake(): void {
    this.#backoff.abort();
    this.#newest?.probe();
  }

  async close(reason: string = "The client has been closed."): Promise<void> {
    this.#closing.abort(new ConnectionError(reason));
    this.#backoff.abort();
    this.#setStatus("closed");
    await this.#newest?.close();
  }

  readonly #visibility: RequestMaker = () => ({ type: "visibility", hidden: this.#isHidden });

  /** Closes the session unless the timer is cleared within `timeoutMs`, if there is such a limit. */
  #startTimeout(expected: string): ReturnType<typeof setTimeout> | undefined {
    const ms = (this.#options.timeoutMs ?? 0) * (expected === "review" ? REVIEW_TIMEOUT_FACTOR : 1);
    return ms > 0 ? setTimeout(() => void this.close(noAnswer(this.url, ms, this.#isStoreDown)), ms) : undefined;
  }

  /** Sends a request on one connection, and again after each refusal that the retry policy waits out. */
  async #sendWithRetries<Type extends string>(
    connection: Connection,
    make: RequestMaker,
    expected: Type,
    tries = noTries(),
  ): Promise<ServerMessage<Type>> {
    const firstSentAt = Date.now();
    let request: Request | undefined;
    try {
      for (;;) {
        request = make(tries.mayHaveTakenEffect);
        const isSent = connection.isOpen;
        try {
          return await connection.request(request, expected);
        } catch (error) {
          tries.mayHaveTakenEffect ||= isSent && (error instanceof ConnectionError || isRefusal(error, "unavailable"));
          if (!(error instanceof RequestError)) throw error;
          const delayMs = retryDelayMs(request.type, error, Date.now() - tries.startedAt);
          if (delayMs === undefined) throw error;
          // A store that is down explains a slow reconnection too, so it replaces `reconnecting`.
          if (this.status !== "reconnecting" || error.storeDown) this.#setStatus("delayed", error);
          await this.#wait(delayMs);
          if (this.#hasStarted && shouldChangeNode(request.type, error, Date.now() - firstSentAt)) {
            this.#closedToChangeNode = connection;
            await connection.close();
          }
        }
      }
    } finally {
      if (this.status === "delayed" && connection.isOpen && request?.type !== "hello") this.#setStatus("connected");
    }
  }

  async #stayConnected(first: Connection): Promise<void> {
    let connection: Connection | undefined = first;
    while (connection) {
      await connection.closed;
      this.#ready = this.#reconnect();
      connection = await this.#ready.catch(() => undefined);
    }
  }

  /** Rejects only when the session is closed. */
  async #reconnect(): Promise<Connection> {
    let retryAfterMs = 0;
    for (let attempt = 0; ; attempt++) {
      if (this.#newest !== this.#closedToChangeNode) this.#setStatus("reconnecting");
      if (retryAfterMs > 0) await this.#wait(retryAfterMs);
      this.#closing.signal.throwIfAborted();
      this.#backoff = new AbortController();
      await sleep(backoffMs(attempt), this.#backoff.signal).catch(() => this.#closing.signal.throwIfAborted());
      try {
        return await this.#connect();
      } catch (error) {
        retryAfterMs = (error instanceof ConnectionError && error.retryAfterMs) || 0;
      }
    }
  }

  /** Opens a connection, says hello, and follows again whatever was followed. */
  async #connect(): Promise<Connection> {
    const { whenRefused } = this.#options;
    const connection = await this.#open().catch(async (error) => {
      if (!whenRefused || !(error instanceof ConnectionError) || error.code !== "ECONNREFUSED") throw error;
      await whenRefused();
      return this.#open();
    });
    try {
      this.welcome = await this.#sendWithRetries(connection, () => this.#hello(), "welcome");
      if (this.#isHidden) await this.#sendWithRetries(connection, this.#visibility, "ok");
      // After a change of node, the status stays `delayed` until the request that was delayed gets through.
      if (this.status === "reconnecting" || this.#pendingCount === 0) this.#setStatus("connected");
      // Requests are resent only after this, so that a `RequestMaker` can see what happened in the meantime.
      await Promise.all([...this.following.keys()].map((code) => this.#followAgain(connection, code)));
      return connection;
    } catch (error) {
      await connection.close();
      throw error;
    }
  }

  async #open(): Promise<Connection> {
    const { proxy, heartbeatMs = DEFAULT_HEARTBEAT_MS } = this.#options;
    const { signal } = this.#closing;
    signal.throwIfAborted();
    this.#closedToChangeNode = undefined;
    this.#newest = await Connection.open(this.url, { proxy, heartbeatMs, signal, onMessage: this.#onMessage });
    return this.#newest;
  }

  #hello(): Request {
    try {
      this.#options.beforeHello?.();
    } catch (error) {
      // The reason reaches only the requests in flight. To always learn it, the caller catches it inside `beforeHello`.
      void this.close(messageOf(error));
    }
    this.#closing.signal.throwIfAborted();
    return { type: "hello", name: this.#options.name, token: this.welcome.token || undefined };
  }

  /** Resolves after one try. If that is refused, later tries go on in the background and hold up no request. */
  async #followAgain(connection: Connection, code: string): Promise<void> {
    if (!connection.isOpen || !this.following.has(code)) return;
    try {
      if (isTournamentCode(code))
        await connection.request({ type: "tournament.watch", tournament: code }, "tournament");
      else await connection.request({ type: "watch", room: code, ...this.following.get(code) }, "room");
    } catch (error) {
      if (isRefusal(error, "room_not_found") || isRefusal(error, "tournament_not_found")) {
        this.#onMessage({ type: "closed", room: code, reason: "gone" });
      } else if (error instanceof RequestError) {
        this.#wait(error.retryAfterMs || FOLLOW_RETRY_MS).then(
          () => this.#followAgain(connection, code),
          () => {},
        );
      }
    }
  }

  /** Rejects with `ConnectionError` if the session closes meanwhile. */
  #wait(ms: number): Promise<void> {
    return sleep(Math.min(ms, LONGEST_WAIT_MS), this.#closing.signal);
  }

  #setStatus(status: ConnectionStatus, refusal?: RequestError): void {
    const isStoreDown = refusal?.storeDown === true;
    if (this.status === "closed" || (this.status === status && this.#isStoreDown === isStoreDown)) return;
    this.status = status;
    this.#isStoreDown = isStoreDown;
    this.#options.onStatus?.(status, refusal);
  }
}

/** What is remembered of a new request from one connection to the next. */
function noTries() {
  return { startedAt: Date.now(), mayHaveTakenEffect: false };
}
