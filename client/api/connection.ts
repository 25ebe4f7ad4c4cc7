import type { Request, ServerMessage } from "@tictactoe/shared/protocol";
import { parseJson } from "@tictactoe/shared/text";
import { openSocket, read } from "#socket";
import { deferred } from "./async.js";
import { ConnectionError, RequestError } from "./errors.js";

const OPEN_TIMEOUT_MS = 10_000;
const CLOSE_TIMEOUT_MS = 500;
const PROBE_TIMEOUT_MS = 3000;

/** An open WebSocket. `#socket` (see package.json) is node-socket.ts under Node, and browser-socket.ts anywhere else. */
interface Socket {
  readonly readyState: number;
  readonly OPEN: number;
  addEventListener(type: "message", listener: (event: { data: unknown }) => void): void;
  addEventListener(type: "close", listener: () => void): void;
  send(text: string): void;
  close(code?: number): void;
  // A browser's lacks these.
  on?(type: "ping" | "pong", listener: () => void): void;
  ping?(): void;
  terminate?(): void;
}

interface ConnectionOptions {
  readonly proxy: string | undefined;
  readonly heartbeatMs: number;
  /** Gives up on a socket that has yet to open. */
  readonly signal?: AbortSignal;
  /** Sees every message that is understood, replies too, in the order sent. */
  readonly onMessage?: (message: ServerMessage) => void;
}

/** One WebSocket to a server. It pairs replies with requests and drops a silent server, but does not reconnect. */
export class Connection {
  readonly #url: string;
  readonly #socket: Socket;
  readonly #closed = deferred<void>();
  /** Resolves when the socket has closed, whatever the reason. */
  readonly closed: Promise<void> = this.#closed.promise;
  /** The replies that have not come yet, by request id. */
  readonly #pending = new Map<unknown, ReturnType<typeof deferred<ServerMessage>>>();
  readonly #heartbeat: ReturnType<typeof setInterval>;
  #lastId = 0;
  #silentHeartbeats = 0;

  /** Rejects with `ConnectionError` if the socket does not open. */
  static async open(url: string, options: ConnectionOptions): Promise<Connection> {
    const opening = new AbortController();
    const giveUp = (): void => opening.abort(new Error("Opening handshake has timed out"));
    const timeout = setTimeout(giveUp, OPEN_TIMEOUT_MS);
    options.signal?.addEventListener("abort", giveUp);
    try {
      return new Connection(url, await openSocket(url, options.proxy, opening.signal), options);
    } finally {
      clearTimeout(timeout);
      options.signal?.removeEventListener("abort", giveUp);
    }
  }

  private constructor(url: string, socket: Socket, { heartbeatMs, onMessage }: ConnectionOptions) {
    this.#url = url;
    this.#socket = socket;
    this.#heartbeat = setInterval(() => this.#checkForSilence(), heartbeatMs);
    const heard = (): void => {
      this.#silentHeartbeats = 0;
    };
    socket.on?.("ping", heard);
    socket.on?.("pong", heard);
    socket.addEventListener("message", ({ data }) => {
      heard();
      const message = this.#receive(String(data));
      if (message) onMessage?.(message);
    });
    socket.addEventListener("close", () => this.#end());
  }

  get isOpen(): boolean {
    return this.#socket.readyState === this.#socket.OPEN;
  }

  /** Sends a request. Rejects with `RequestError` if refused, and `ConnectionError` if the socket closes first. */
  async request<Type extends string>(request: Request, expected: Type): Promise<ServerMessage<Type>> {
    if (!this.isOpen) {
      await this.closed;
      throw connectionLost(this.#url);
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
    const timeout = setTimeout(() => this.#drop(), PROBE_TIMEOUT_MS);
    const stop = (): void => clearTimeout(timeout);
    this.request({ type: "ping" }, "ok").then(stop, stop);
  }

  /** Closes the socket, without waiting long for a server that does not answer. */
  async close(): Promise<void> {
    this.#socket.close(1000);
    const timeout = setTimeout(() => this.#drop(), CLOSE_TIMEOUT_MS);
    await this.closed;
    clearTimeout(timeout);
  }

  /** Settles the request that a text answers, if any. Returns its message, if this client can read it. */
  #receive(text: string): ServerMessage | undefined {
    const json: { id?: unknown } = Object(parseJson(text));
    const message = read(json);
    const pending = this.#pending.get(json.id);
    this.#pending.delete(json.id);
    if (message) pending?.resolve(message);
    else pending?.reject(unreadableReply());
    return message;
  }

  /** Pings a server that has been silent for a whole heartbeat, and drops it if it stays silent for another. */
  #checkForSilence(): void {
    this.#silentHeartbeats++;
    if (this.#silentHeartbeats === 2) this.#ping();
    if (this.#silentHeartbeats > 2) this.#drop();
  }

  #ping(): void {
    if (this.#socket.ping) this.#socket.ping();
    // Any reply shows that the server is alive, even a refusal.
    else this.request({ type: "ping" }, "ok").catch(() => {});
  }

  /** Ends the socket without waiting for the server. A browser can only start to close it, so it is abandoned. */
  #drop(): void {
    if (this.#socket.terminate) this.#socket.terminate();
    else this.#socket.close();
    this.#end();
  }

  #end(): void {
    clearInterval(this.#heartbeat);
    for (const pending of this.#pending.values()) pending.reject(connectionLost(this.#url));
    this.#closed.resolve();
  }
}

function isOfType<Type extends string>(message: ServerMessage, type: Type): message is ServerMessage<Type> {
  return message.type === type;
}

function unreadableReply(): RequestError {
  return new RequestError("internal", "The server sent a reply that this client cannot read. Try upgrading it.");
}

function connectionLost(url: string): ConnectionError {
  return new ConnectionError(`The connection to ${url} was lost. Try again.`);
}
