import type { Duplex } from "node:stream";
import { isTournamentCode, type ParsedRequest, type RequestId, type ServerMessage } from "@tictactoe/shared/protocol";
import type { WebSocket } from "ws";
import type { AdminServices } from "../admin/connected-players.js";
import type { Broadcast, Caller, Identity } from "../core/followers.js";
import { findRoom } from "../rooms/lists.js";
import { isSeated } from "../rooms/room.js";
import { Refusal, StoreFailure } from "../support/errors.js";
import { Account } from "../support/fair-queue.js";
import { TokenBucket } from "../support/token-bucket.js";
import type { Admission } from "./admission.js";
import { disconnect, dispatch, identify, newToken } from "./handlers.js";
import { parseRequest } from "./parse-request.js";
import { type AddressUsage, ConnectionQuotas } from "./quotas.js";
import { rowsFor, type Scheduler, type Start } from "./scheduler.js";
import { Inbox, Outbox } from "./streams.js";

/** What all the connections of a node share. */
export interface ConnectionServices extends AdminServices {
  readonly admission: Admission;
  readonly scheduler: Scheduler;
}

/** A frame that has yet to be answered. It is parsed only in its turn, since that takes time too. */
interface Frame {
  /** `null` for a binary frame. */
  readonly text: string | null;
  /** How long its sender should have waited. It is refused unless this is 0. */
  readonly waitMs: number;
}

const STORE_RETRY_MS = 500;
const BACKLOG_RETRY_MS = 100;
/** No more is read from a connection while this many characters of its frames wait. */
const MOST_WAITING_TEXT = 64 * 1024;
/** A flood is this many seconds' worth of requests, refused faster than they are allowed. */
const FLOOD_SECONDS = 10;
const FLOODING = "Too many requests.";

/** One client's socket. Its requests take effect in order, and each gets exactly one reply. */
export class Connection implements Caller {
  mayGreet = true;
  isHidden = false;
  readonly following = new Set<string>();
  readonly quotas: ConnectionQuotas;
  readonly #socket: WebSocket;
  readonly #inbox: Inbox;
  readonly #outbox: Outbox;
  readonly #usage: AddressUsage;
  readonly #account: Account<Start>;
  readonly #services: ConnectionServices;
  readonly #rate: TokenBucket | undefined;
  #floodLimit: TokenBucket | undefined;
  #player: Identity | undefined;
  /** The first is the one in progress. */
  readonly #frames: Frame[] = [];
  #waitingText = 0;
  #requestId: RequestId | undefined;
  #working: Promise<void> | undefined;
  #isClosing = false;
  #wasHeard = true;

  constructor(socket: WebSocket, stream: Duplex, usage: AddressUsage, services: ConnectionServices) {
    const { rateLimits, maxRequestsPerSecond, maxRequestBurst, maxFollowedRooms } = services.settings;
    this.#socket = socket;
    this.#usage = usage;
    this.#account = new Account(usage.accounts);
    this.#inbox = new Inbox(stream, services.scheduler, this.#account);
    this.#outbox = new Outbox(socket, stream);
    this.#services = services;
    this.quotas = new ConnectionQuotas(this, maxFollowedRooms, rateLimits ? usage : undefined);
    this.#rate = rateLimits ? new TokenBucket(maxRequestsPerSecond, maxRequestBurst, services.clock) : undefined;
  }

  /** A connection that acts without saying `hello` becomes a new guest. */
  get player(): Identity {
    this.#player ??= identify(newToken());
    return this.#player;
  }

  set player(player: Identity) {
    this.#player = player;
  }

  get address(): string {
    return this.#usage.key;
  }

  get isOpen(): boolean {
    return this.#socket.readyState === this.#socket.OPEN;
  }

  /** Takes a frame's text, or `null` for a binary frame. */
  receive(text: string | null): void {
    let waitMs = this.#charge();
    if (this.#isClosing) return;
    if (this.#frames.length >= this.#services.settings.maxPendingRequests) {
      // What has been read already is refused, and no more is read until the backlog is gone.
      this.#inbox.pause();
      waitMs ||= BACKLOG_RETRY_MS;
    }
    this.#waitingText += text?.length ?? 0;
    if (this.#waitingText > MOST_WAITING_TEXT) this.#inbox.pause();
    if (this.#frames.push({ text, waitMs }) === 1) this.#working = this.#work();
  }

  /** Takes a ping, with its data, or a pong. */
  receiveControl(ping?: Buffer): void {
    this.#charge();
    if (ping && !this.#isClosing && !this.#outbox.isBackedUp) this.#socket.pong(ping);
  }

  /** Drops a client that has been silent since the last heartbeat, and pings any other. */
  heartbeat(): void {
    if (this.#wasHeard) this.#socket.ping();
    else this.terminate();
    this.#wasHeard = false;
  }

  /** Closes the socket, after answering the request in progress. Those behind it never happen. */
  close(code: number, reason: string): void {
    this.#isClosing = true;
    void Promise.resolve(this.#working).then(() => this.#socket.close(code, reason));
  }

  askToReconnect(): void {
    this.#isClosing = true;
    this.#socket.close(1012, "Connect again.");
  }

  /** Drops the socket without a closing handshake. */
  terminate(): void {
    this.#socket.terminate();
  }

  /** Stops following anything, once the requests that arrived before the socket closed are done. */
  async closed(): Promise<void> {
    await this.#working;
    await disconnect(this, this.#services);
  }

  reply(message: ServerMessage, code?: string): void {
    if (code) this.#outbox.drop(message.type, code);
    message.id = this.#requestId;
    const text = JSON.stringify(message);
    this.#services.scheduler.replying(this.#account, text.length);
    this.#outbox.reply(text);
  }

  push(broadcast: Broadcast): void {
    this.#outbox.push(broadcast);
  }

  /** Counts a frame against the rate. Returns how long its sender should have waited. */
  #charge(): number {
    this.#wasHeard = true;
    const waitMs = this.#rate?.take() ?? 0;
    if (waitMs === 0 || this.#isClosing) return waitMs;
    const { settings, clock } = this.#services;
    const rate = settings.maxRequestsPerSecond;
    this.#floodLimit ??= new TokenBucket(rate, FLOOD_SECONDS * rate, clock);
    if (this.#floodLimit.take() > 0) {
      this.#noteLimit(FLOODING);
      this.close(1008, FLOODING);
    }
    return waitMs;
  }

  async #work(): Promise<void> {
    const { metrics, clock, scheduler } = this.#services;
    for (let frame = this.#frames[0]; frame && !this.#isClosing; frame = this.#frames[0]) {
      if (this.#outbox.isBackedUp) await this.#outbox.drained();
      const startedAt = metrics ? clock.monotonic() : 0;
      const turn = scheduler.turn(this.#account);
      if (turn) await turn;
      let request: ParsedRequest | undefined;
      try {
        request = this.#parse(frame);
        const rows = rowsFor(request, this.following);
        await (rows > 0 ? this.#readPage(request, rows) : this.#carryOut(request));
        if (request.type === "move") metrics?.moved(clock.monotonic() - startedAt);
      } catch (error) {
        this.#refuse(error, request);
      }
      scheduler.finished(this.#account);
      this.#waitingText -= frame.text?.length ?? 0;
      this.#frames.shift();
    }
    this.#inbox.resume();
  }

  /** Notes the id for the reply. Throws the refusal of a frame that came too fast, or is no request. */
  #parse({ text, waitMs }: Frame): ParsedRequest {
    const request = parseRequest(text);
    this.#requestId = request.id;
    if (waitMs > 0) throw new Refusal("rate_limited", "You are sending requests too fast. Wait a moment.", waitMs);
    if (request.type === "bad") throw request.refusal;
    return request;
  }

  #readPage(request: ParsedRequest, rows: number): Promise<unknown> {
    return this.#usage.pagedReads.run(rows, async () => {
      // If it had to wait for the address's other pages, its turn has passed.
      const turn = this.#services.scheduler.turn(this.#account);
      if (turn) await turn;
      return this.#carryOut(request);
    });
  }

  #carryOut(request: ParsedRequest): Promise<unknown> {
    const code = "room" in request ? request.room : "tournament" in request && request.tournament;
    const waitMs = code && this.quotas.guessWaitMs(code);
    if (!waitMs) return dispatch(request, this, this.#services);
    // The address has been guessing. A good code is refused too, or the answer would show which are good.
    return this.#takesPart(code).then((takesPart) => {
      if (takesPart) return dispatch(request, this, this.#services);
      throw new Refusal("rate_limited", "Your address has tried too many wrong codes. Wait a moment.", waitMs);
    });
  }

  async #takesPart(code: string): Promise<boolean> {
    if (isTournamentCode(code)) return this.#services.tournaments.takesPart(code, this.player.id);
    const room = await findRoom(code, this.#services);
    return room !== undefined && isSeated(room, this.player.id);
  }

  #refuse(error: unknown, request: ParsedRequest | undefined): void {
    const { code, message, retryAfterMs } = this.#refusalFor(error);
    if (request && code === "room_not_found" && "room" in request) this.quotas.countUnknownCode(request.room);
    if (request && code === "tournament_not_found" && "tournament" in request)
      this.quotas.countUnknownCode(request.tournament);
    if (error instanceof Refusal && (code === "rate_limited" || code === "unavailable")) this.#noteLimit(message);
    this.#services.metrics?.refused(code);
    this.reply({ type: "error", code, message, retryAfterMs, storeDown: error instanceof StoreFailure || undefined });
  }

  #noteLimit(limit: string): void {
    this.#services.admission.limitLog.note({ address: this.address, player: this.#player?.id, limit });
  }

  #refusalFor(error: unknown): Refusal {
    if (error instanceof Refusal) return error;
    this.#services.onFault(error);
    return error instanceof StoreFailure
      ? new Refusal("unavailable", "The server cannot use its store. Try again shortly.", STORE_RETRY_MS)
      : new Refusal("internal", "The server met a bug, and has logged it. Try something else.");
  }
}
