import type { RequestId, ServerMessage } from "@tictactoe/shared/protocol";
import { Serial } from "@tictactoe/shared/serial";
import type { WebSocket } from "ws";
import type { Log } from "../log.js";
import { Refusal } from "../refusal.js";
import type { News } from "../rooms/live-room.js";
import type { RoomService } from "../rooms/room-service.js";
import type { Snapshot } from "../rooms/snapshot.js";
import { StoreFailure } from "../store/room-store.js";
import { type Caller, dispatch } from "./dispatch.js";
import { identify, newToken } from "./identity.js";
import { parseRequest } from "./parse-request.js";

/** What all the connections of a node share. */
export interface Services {
  readonly rooms: RoomService;
  readonly log: Log;
}

const AS_TEXT = { binary: false };
const STORE_RETRY_MS = 500;

/** One client's socket. Its requests take effect in order, and each gets exactly one reply. */
export class Connection implements Caller {
  player = identify(newToken());
  mayGreet = true;
  readonly following = new Set<string>();
  readonly #socket: WebSocket;
  readonly #services: Services;
  readonly #requests = new Serial();
  #requestId: RequestId | undefined;

  constructor(socket: WebSocket, services: Services) {
    this.#socket = socket;
    this.#services = services;
  }

  get isOpen(): boolean {
    return this.#socket.readyState === this.#socket.OPEN;
  }

  /** Takes a frame's text, or `null` for a binary frame. */
  receive(text: string | null): void {
    void this.#requests.run(() => this.#answer(text));
  }

  /** Lets go of the rooms, once the requests that arrived before the socket closed are done. */
  closed(): Promise<void> {
    const { rooms, log } = this.#services;
    return this.#requests
      .run(() => rooms.disconnect(this))
      .catch((error) => log.error({ err: error }, "disconnect failed"));
  }

  /** Closes the socket, after answering the requests in hand. */
  close(code: number, reason: string): void {
    void this.#requests.run(async () => this.#socket.close(code, reason));
  }

  /** Drops the socket without a closing handshake. */
  terminate(): void {
    this.#socket.terminate();
  }

  reply(message: ServerMessage): void {
    this.#socket.send(JSON.stringify({ ...message, id: this.#requestId }));
  }

  replyWithRoom(snapshot: Snapshot): void {
    this.#socket.send(snapshot.toMessage(this.#requestId));
  }

  push(news: News): void {
    this.#socket.send(news.frame, AS_TEXT);
  }

  async #answer(text: string | null): Promise<void> {
    try {
      const request = parseRequest(text);
      this.#requestId = request.id;
      if (request.type === "bad") throw request.refusal;
      await dispatch(request, this, this.#services.rooms);
    } catch (error) {
      const { code, message, retryAfterMs } = this.#refusalFor(error);
      this.reply({ type: "error", code, message, retryAfterMs });
    }
  }

  #refusalFor(error: unknown): Refusal {
    if (error instanceof Refusal) return error;
    this.#services.log.error({ err: error }, "request failed");
    return error instanceof StoreFailure
      ? new Refusal("unavailable", "The server cannot reach its store. Try again shortly.", STORE_RETRY_MS)
      : new Refusal("internal", "The server met a bug, and has logged it. Try something else.");
  }
}
