import { type Request, type ServerMessage, serverMessageSchema } from "@tictactoe/shared/protocol";
import { messageOf } from "@tictactoe/shared/text";
import { openFailureError } from "#socket";
import { ConnectionError, RequestError } from "./errors.js";
import type { OpenSocket, Socket, SocketListener } from "./socket.js";

const OPEN_TIMEOUT_MS = 10_000;
const CLOSE_TIMEOUT_MS = 500;
const PROBE_TIMEOUT_MS = 3000;

interface Deferred<Value> {
  readonly promise: Promise<Value>;
  resolve(value: Value): void;
  reject(error: Error): void;
}

/** How a server is reached. */
interface Route {
  readonly url: string;
  readonly openSocket: OpenSocket;
  /** The proxy that `openSocket` goes through, for errors to name. */
  readonly proxy?: URL;
}

/** One WebSocket to a server. It pairs replies with requests and drops a silent server, but does not reconnect. */
export class Connection {
  readonly #url: string;
  readonly #socket: Socket;
  readonly #opened = deferred<void>();
  readonly #closed = deferred<void>();
  /** The replies that have not come yet, by request id. */
  readonly #pending = new Map<unknown, Deferred<ServerMessage>>();
  #lastId = 0;
  #silentHeartbeats = 0;

  /** `onMessage` sees every message that is understood, replies too, in the order sent. */
  constructor(route: Route, heartbeatMs: number, onMessage: (message: ServerMessage) => void) {
    const { url, proxy } = route;
    this.#url = url;
    let heartbeat: ReturnType<typeof setInterval> | undefined;
    this.#socket = openOrThrow(route, {
      opened: () => {
        clearTimeout(openTimeout);
        heartbeat = setInterval(() => this.#checkForSilence(), heartbeatMs);
        this.#opened.resolve();
      },
      failed: (failure) => this.#opened.reject(openFailureError(url, failure, proxy)),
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
        for (const pending of [this.#opened, ...this.#pending.values()]) pending.reject(connectionLost(url));
        this.#closed.resolve();
      },
    });
    const openTimeout = setTimeout(() => {
      this.#opened.reject(openFailureError(url, { kind: "network", detail: "Opening handshake has timed out" }, proxy));
      this.#socket.terminate();
    }, OPEN_TIMEOUT_MS);
  }

  /** Rejects with `ConnectionError` if the socket never opens. */
  get opened(): Promise<void> {
    return this.#opened.promise;
  }

  /** Resolves when the socket has closed, whatever the reason. */
  get closed(): Promise<void> {
    return this.#closed.promise;
  }

  get isOpen(): boolean {
    return this.#socket.isOpen;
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
    const json = parseObject(text);
    const message = serverMessageSchema.safeParse(json).data;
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

function openOrThrow({ url, openSocket, proxy }: Route, listener: SocketListener): Socket {
  try {
    return openSocket(url, listener);
  } catch (error) {
    throw openFailureError(url, { kind: "network", detail: messageOf(error) }, proxy);
  }
}

/** `Promise.withResolvers`, which Node 20 lacks. */
function deferred<Value>(): Deferred<Value> {
  let resolve: Deferred<Value>["resolve"] = () => {};
  let reject: Deferred<Value>["reject"] = () => {};
  const promise = new Promise<Value>((onValue, onError) => {
    resolve = onValue;
    reject = onError;
  });
  return { promise, resolve, reject };
}

function parseObject(text: string): { id?: unknown } {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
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
