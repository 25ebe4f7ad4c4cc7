import type { Request, ServerMessage } from "@tictactoe/shared/protocol";
import { messageOf, parseJson } from "@tictactoe/shared/text";
import { type Deferred, deferred } from "./async.js";
import { ConnectionError, cannotConnect, RequestError } from "./errors.js";

const OPEN_TIMEOUT_MS = 10_000;
const CLOSE_TIMEOUT_MS = 500;
const PROBE_TIMEOUT_MS = 3000;

/**
 * How a server is reached. `routeTo` makes one. It is imported from `#socket` (see package.json), which is
 * node-socket.ts under Node, and browser-socket.ts anywhere else.
 */
export interface Route {
  readonly url: string;
  /** What errors call the server: its URL, and any proxy on the way. */
  readonly target: string;
  open(listener: SocketListener): Socket;
  /** The message that an object from the server holds; `undefined` if this client cannot read it. */
  read(json: object): ServerMessage | undefined;
}

/** What a socket reports. None of these is called before `open` has returned. */
export interface SocketListener {
  opened(): void;
  /** Followed by `closed`. It means nothing once the socket has opened. */
  failed(error: ConnectionError): void;
  message(text: string): void;
  /** A ping or pong frame has arrived. */
  controlFrame(): void;
  /** Called once, and last, however the socket ended. */
  closed(): void;
}

/** What the client needs from a WebSocket. */
export interface Socket {
  readonly isOpen: boolean;
  send(text: string): void;
  /** Sends a ping frame. It is missing where the platform cannot. */
  ping?(): void;
  /** Starts the closing handshake. */
  close(): void;
  /** Ends the socket without waiting for the server. */
  terminate(): void;
}

/** One WebSocket to a server. It pairs replies with requests and drops a silent server, but does not reconnect. */
export class Connection {
  readonly #route: Route;
  readonly #socket: Socket;
  readonly #opened = deferred<void>();
  readonly #closed = deferred<void>();
  /** Rejects with `ConnectionError` if the socket never opens. */
  readonly opened: Promise<void> = this.#opened.promise;
  /** Resolves when the socket has closed, whatever the reason. */
  readonly closed: Promise<void> = this.#closed.promise;
  /** The replies that have not come yet, by request id. */
  readonly #pending = new Map<unknown, Deferred<ServerMessage>>();
  #lastId = 0;
  #silentHeartbeats = 0;

  /** `onMessage` sees every message that is understood, replies too, in the order sent. */
  constructor(route: Route, heartbeatMs: number, onMessage: (message: ServerMessage) => void) {
    this.#route = route;
    let heartbeat: ReturnType<typeof setInterval> | undefined;
    this.#socket = openOrThrow(route, {
      opened: () => {
        clearTimeout(openTimeout);
        heartbeat = setInterval(() => this.#checkForSilence(), heartbeatMs);
        this.#opened.resolve();
      },
      failed: (error) => this.#opened.reject(error),
      message: (text) => {
        this.#silentHeartbeats = 0;
        this.#receive(text, onMessage);
      },
      controlFrame: () => {
        this.#silentHeartbeats = 0;
      },
      closed: () => {
        clearTimeout(openTimeout);
        clearInterval(heartbeat);
        for (const pending of [this.#opened, ...this.#pending.values()]) pending.reject(connectionLost(route));
        this.#closed.resolve();
      },
    });
    const openTimeout = setTimeout(() => {
      this.#opened.reject(cannotConnect(route.target, "Opening handshake has timed out"));
      this.#socket.terminate();
    }, OPEN_TIMEOUT_MS);
  }

  get isOpen(): boolean {
    return this.#socket.isOpen;
  }

  /** Sends a request. Rejects with `RequestError` if refused, and `ConnectionError` if the socket closes first. */
  async request<Type extends string>(request: Request, expected: Type): Promise<ServerMessage<Type>> {
    if (!this.isOpen) {
      await this.closed;
      throw connectionLost(this.#route);
    }
    const id = ++this.#lastId;
    const pending = deferred<ServerMessage>();
    this.#socket.send(JSON.stringify({ ...request, id }));
    this.#pending.set(id, pending);
    const reply = await pending.promise;
    if (reply.type === "error") throw new RequestError(reply.code, reply.message, reply.retryAfterMs, reply.storeDown);
    if (!isOfType(reply, expected)) throw unreadableReply();
    return reply;
  }

  /** Drops the socket unless the server answers soon. After a device has slept, a dead socket may still look open. */
  probe(): void {
    if (!this.isOpen) return;
    const timeout = setTimeout(() => this.#socket.terminate(), PROBE_TIMEOUT_MS);
    const stop = (): void => clearTimeout(timeout);
    this.request({ type: "ping" }, "ok").then(stop, stop);
  }

  /** Closes the socket, without waiting long for a server that does not answer. */
  async close(): Promise<void> {
    this.#socket.close();
    const timeout = setTimeout(() => this.#socket.terminate(), CLOSE_TIMEOUT_MS);
    await this.closed;
    clearTimeout(timeout);
  }

  #receive(text: string, onMessage: (message: ServerMessage) => void): void {
    const json: { id?: unknown } = Object(parseJson(text));
    const message = this.#route.read(json);
    const pending = this.#pending.get(json.id);
    this.#pending.delete(json.id);
    if (message) {
      pending?.resolve(message);
      onMessage(message);
    } else {
      pending?.reject(unreadableReply());
    }
  }

  /** Pings a server that has been silent for a whole heartbeat, and drops it if it stays silent for another. */
  #checkForSilence(): void {
    this.#silentHeartbeats++;
    if (this.#silentHeartbeats === 2) this.#ping();
    if (this.#silentHeartbeats > 2) this.#socket.terminate();
  }

  #ping(): void {
    if (this.#socket.ping) this.#socket.ping();
    // Any reply shows that the server is alive, even a refusal.
    else this.request({ type: "ping" }, "ok").catch(() => {});
  }
}

function openOrThrow(route: Route, listener: SocketListener): Socket {
  try {
    return route.open(listener);
  } catch (error) {
    throw cannotConnect(route.target, messageOf(error));
  }
}

function isOfType<Type extends string>(message: ServerMessage, type: Type): message is ServerMessage<Type> {
  return message.type === type;
}

function unreadableReply(): RequestError {
  return new RequestError("internal", "The server sent a reply that this client cannot read. Try upgrading it.");
}

function connectionLost({ url }: Route): ConnectionError {
  return new ConnectionError(`The connection to ${url} was lost. Try again.`);
}
