import type { IncomingMessage } from "node:http";
import { type Request, type ServerMessage, serverMessageSchema } from "@tictactoe/shared/protocol";
import { codeOf, messageOf } from "@tictactoe/shared/text";
import type { WebSocket } from "ws";
import { ConnectionError, RequestError } from "./errors.js";

// `import` would first scan each of its CommonJS files for exports, which slows a start.
import ws = require("ws");

const HANDSHAKE_MS = 10_000;
const MAX_MESSAGE_BYTES = 4 * 1024 * 1024;

const REFUSALS = new Map([
  [429, "Your address has too many connections to it. Close one."],
  [503, "It is full, or not ready. Try again shortly."],
]);

interface Waiter {
  resolve(reply: ServerMessage): void;
  reject(error: Error): void;
}

/** One WebSocket's life: it pairs replies with requests, and knows nothing of reconnecting. */
export class Link {
  /** Resolves when the socket has gone, whatever the reason. */
  readonly closed: Promise<void>;
  /** Rejects with `ConnectionError` if the socket never opens. */
  readonly opened: Promise<void>;
  readonly #socket: WebSocket;
  readonly #waiting = new Map<unknown, Waiter>();
  #lastId = 0;

  /** `onMessage` sees every message that is understood, replies too, in the order sent. */
  constructor(url: string, heartbeatMs: number, onMessage: (message: ServerMessage) => void) {
    // Trying every address of a name is what reaches an IPv4 server when `localhost` is `::1` first.
    const dialling = { autoSelectFamily: true, autoSelectFamilyAttemptTimeout: 2000 };
    const socket = new ws.WebSocket(url, {
      ...dialling,
      handshakeTimeout: HANDSHAKE_MS,
      maxPayload: MAX_MESSAGE_BYTES,
    });
    this.#socket = socket;
    this.opened = new Promise((resolve, reject) => {
      socket.on("open", resolve);
      socket.on("unexpected-response", (_, response) => {
        reject(turnedAway(url, response));
        socket.terminate();
      });
      socket.on("error", (error) => reject(cannotConnect(url, error)));
    });
    this.closed = new Promise((resolve) => {
      socket.on("close", () => {
        for (const waiter of this.#waiting.values()) waiter.reject(lost(url));
        resolve();
      });
    });
    socket.on("message", (data) => this.#receive(data.toString(), onMessage));
    socket.on("open", () => dropWhenSilent(socket, heartbeatMs));
  }

  get isOpen(): boolean {
    return this.#socket.readyState === this.#socket.OPEN;
  }

  /** Sends a request. Rejects with `RequestError` if refused, and `ConnectionError` if the socket goes first. */
  async ask<Type extends string>(request: Request, expected: Type): Promise<ServerMessage<Type>> {
    if (!this.isOpen) {
      await this.closed;
      throw lost(this.#socket.url);
    }
    const id = ++this.#lastId;
    this.#socket.send(JSON.stringify({ ...request, id }));
    const reply = await new Promise<ServerMessage>((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
    if (reply.type === "error") throw new RequestError(reply.code, reply.message, reply.retryAfterMs, reply.storeDown);
    if (!isOfType(reply, expected)) throw unreadable();
    return reply;
  }

  /** Says goodbye, without waiting long for a server that does not answer. */
  async close(): Promise<void> {
    this.#socket.close(1000);
    const impatience = setTimeout(() => this.#socket.terminate(), 500);
    await this.closed;
    clearTimeout(impatience);
  }

  #receive(text: string, onMessage: (message: ServerMessage) => void): void {
    const json = parseObject(text);
    const message = serverMessageSchema.safeParse(json).data;
    const waiter = this.#waiting.get(json.id);
    this.#waiting.delete(json.id);
    if (message) {
      waiter?.resolve(message);
      onMessage(message);
    } else {
      waiter?.reject(unreadable());
    }
  }
}

/** Pings a server that has been quiet for a beat, and gives it up if it stays quiet for another. */
function dropWhenSilent(socket: WebSocket, beatMs: number): void {
  let quietBeats = 0;
  const heard = (): void => {
    quietBeats = 0;
  };
  const timer = setInterval(() => {
    quietBeats++;
    if (quietBeats === 2) socket.ping();
    if (quietBeats > 2) socket.terminate();
  }, beatMs);
  socket
    .on("message", heard)
    .on("ping", heard)
    .on("pong", heard)
    .on("close", () => clearInterval(timer));
}

function turnedAway(url: string, { statusCode = 0, headers }: IncomingMessage): ConnectionError {
  const why = REFUSALS.get(statusCode) ?? "Check the address, and that a tictactoe server is there.";
  const retryAfterMs = Number(headers["retry-after"]) * 1000 || undefined;
  return new ConnectionError(`${url} refused the connection (HTTP ${statusCode}). ${why}`, undefined, retryAfterMs);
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

function unreadable(): RequestError {
  return new RequestError("internal", "The server sent a reply that this client cannot read. Try upgrading it.");
}

function lost(url: string): ConnectionError {
  return new ConnectionError(`The connection to ${url} was lost. Try again.`);
}

function cannotConnect(url: string, error: unknown): ConnectionError {
  const code = codeOf(error);
  if (code === "ECONNREFUSED") {
    return new ConnectionError(
      `Nothing is listening at ${url}. Check the address, or start a server there with: tictactoe serve`,
      code,
    );
  }
  const cause = code === "ENOTFOUND" || code === "EAI_AGAIN" ? "no such host" : (code ?? messageOf(error));
  return new ConnectionError(
    `Cannot connect to ${url} (${cause}). Check the address, and that a tictactoe server is there.`,
    code,
  );
}
