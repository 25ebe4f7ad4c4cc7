import type { Duplex } from "node:stream";
import type { ParsedRequest, RequestId, ServerMessage } from "@tictactoe/shared/protocol";
import type { WebSocket } from "ws";
import type { Metrics } from "../metrics.js";
import { Refusal } from "../refusal.js";
import type { Coach } from "../rooms/coach.js";
import type { News } from "../rooms/live-room.js";
import type { Identity } from "../rooms/room.js";
import type { RoomService } from "../rooms/room-service.js";
import type { Snapshot } from "../rooms/snapshot.js";
import type { Settings } from "../settings.js";
import { StoreFailure } from "../store/room-store.js";
import type { Allowance } from "./admission.js";
import { type Caller, dispatch } from "./dispatch.js";
import { identify, newToken } from "./identity.js";
import { Outbox } from "./outbox.js";
import { type BadFrame, parseRequest } from "./parse-request.js";
import { checkGuessing, checkRoomQuotas } from "./quotas.js";
import { TokenBucket } from "./token-bucket.js";

/** What all the connections of a node share. */
export interface Services {
  readonly rooms: RoomService;
  readonly coach: Coach;
  readonly settings: Settings;
  readonly metrics: Metrics;
  /** Logs what was not a refusal. */
  readonly onFault: (error: unknown) => void;
}

const STORE_RETRY_MS = 500;
const BACKLOG_RETRY_MS = 100;
/** A flood is this many seconds' worth of requests, refused faster than they are allowed. */
const FLOOD_SECONDS = 10;

/** One client's socket. Its requests take effect in order, and each gets exactly one reply. */
export class Connection implements Caller {
  mayGreet = true;
  readonly following = new Set<string>();
  readonly #socket: WebSocket;
  readonly #outbox: Outbox;
  readonly #services: Services;
  readonly #allowance: Allowance | undefined;
  readonly #rate: TokenBucket | undefined;
  #patience: TokenBucket | undefined;
  #player: Identity | undefined;
  /** The first is in hand. */
  readonly #requests: (ParsedRequest | BadFrame)[] = [];
  #working: Promise<void> | undefined;
  #isClosing = false;
  #wasHeard = true;

  constructor(socket: WebSocket, stream: Duplex, services: Services, allowance: Allowance | undefined) {
    const { rateLimits, maxRequestsPerSecond, maxRequestBurst } = services.settings;
    this.#socket = socket;
    this.#outbox = new Outbox(socket, stream);
    this.#services = services;
    this.#allowance = allowance;
    this.#rate = rateLimits ? new TokenBucket(maxRequestsPerSecond, maxRequestBurst) : undefined;
  }

  /** A guest is made up only if it acts without a greeting. */
  get player(): Identity {
    this.#player ??= identify(newToken());
    return this.#player;
  }

  set player(player: Identity) {
    this.#player = player;
  }

  get isOpen(): boolean {
    return this.#socket.readyState === this.#socket.OPEN;
  }

  /** Takes a frame's text, or `null` for a binary frame. */
  receive(text: string | null): void {
    let waitMs = this.#charge();
    if (this.#isClosing) return;
    if (this.#requests.length >= this.#services.settings.maxPendingRequests) {
      // What has been read already is refused, and no more is read until the backlog is gone.
      this.#socket.pause();
      waitMs ||= BACKLOG_RETRY_MS;
    }
    const request = parseRequest(text);
    const refusal =
      waitMs > 0 && new Refusal("rate_limited", "You are sending requests too fast. Wait a moment.", waitMs);
    this.#requests.push(refusal ? { type: "bad", id: request.id, refusal } : request);
    if (this.#requests.length === 1) this.#working = this.#work();
  }

  /** Takes a ping, with its data, or a pong. */
  receiveControl(ping?: Buffer): void {
    this.#charge();
    if (ping && !this.#outbox.isBackedUp) this.#socket.pong(ping);
  }

  /** Drops a peer that has been silent since the last beat, and pings any other. */
  beat(): void {
    if (this.#wasHeard) this.#outbox.ping();
    else this.terminate();
    this.#wasHeard = false;
  }

  /** Closes the socket, after answering the request in hand. Those behind it never happen. */
  close(code: number, reason: string): void {
    this.#isClosing = true;
    void Promise.resolve(this.#working).then(() => this.#socket.close(code, reason));
  }

  dismiss(): void {
    this.#isClosing = true;
    this.#socket.close(1012, "Connect again.");
  }

  /** Drops the socket without a closing handshake. */
  terminate(): void {
    this.#socket.terminate();
  }

  /** Lets go of the rooms, once the requests that arrived before the socket closed are done. */
  async closed(): Promise<void> {
    await this.#working;
    await this.#services.rooms.disconnect(this).catch(this.#services.onFault);
  }

  reply(message: ServerMessage): void {
    this.#outbox.reply(JSON.stringify({ ...message, id: this.#requestId }));
  }

  replyWithRoom(snapshot: Snapshot): void {
    this.#outbox.drop("room", snapshot.room.code);
    this.#outbox.reply(snapshot.toMessage(this.#requestId));
  }

  push(news: News): void {
    this.#outbox.push(news);
  }

  get #requestId(): RequestId | undefined {
    return this.#requests[0]?.id;
  }

  /** Counts a frame against the rate. Returns how long its sender should have waited. */
  #charge(): number {
    this.#wasHeard = true;
    const waitMs = this.#rate?.take() ?? 0;
    if (waitMs === 0 || this.#isClosing) return waitMs;
    const { maxRequestsPerSecond } = this.#services.settings;
    this.#patience ??= new TokenBucket(maxRequestsPerSecond, FLOOD_SECONDS * maxRequestsPerSecond);
    if (this.#patience.take() > 0) this.close(1008, "Too many requests.");
    return waitMs;
  }

  async #work(): Promise<void> {
    for (let request = this.#requests[0]; request && !this.#isClosing; request = this.#requests[0]) {
      if (this.#outbox.isBackedUp) await this.#outbox.drained();
      const startedAt = performance.now();
      try {
        await this.#carryOut(request);
        if (request.type === "move") this.#services.metrics.moved(performance.now() - startedAt);
      } catch (error) {
        this.#refuse(error);
      }
      this.#requests.shift();
    }
    if (this.#socket.isPaused) this.#socket.resume();
  }

  #carryOut(request: ParsedRequest | BadFrame): Promise<unknown> {
    if (request.type === "bad") return Promise.reject(request.refusal);
    const { rooms, coach, settings } = this.#services;
    const proceed = (): Promise<unknown> => {
      checkRoomQuotas(request, this, settings, this.#allowance);
      return dispatch(request, this, rooms, coach);
    };
    const waitMs = this.#allowance?.unknownCodes.waitMs;
    return waitMs && "room" in request ? checkGuessing(request.room, this, rooms, waitMs).then(proceed) : proceed();
  }

  #refuse(error: unknown): void {
    const { code, message, retryAfterMs } = this.#refusalFor(error);
    if (code === "room_not_found") this.#allowance?.unknownCodes.take();
    this.#services.metrics.refused(code);
    this.reply({ type: "error", code, message, retryAfterMs, storeDown: error instanceof StoreFailure || undefined });
  }

  #refusalFor(error: unknown): Refusal {
    if (error instanceof Refusal) return error;
    this.#services.onFault(error);
    return error instanceof StoreFailure
      ? new Refusal("unavailable", "The server cannot use its store. Try again shortly.", STORE_RETRY_MS)
      : new Refusal("internal", "The server met a bug, and has logged it. Try something else.");
  }
}
