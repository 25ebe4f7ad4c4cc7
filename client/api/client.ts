import type {
  Fault,
  OfferKind,
  Request,
  RoomOptions,
  RoomSnapshot,
  ServerMessage,
  TournamentSnapshot,
  Verdict,
  WaitingMatch,
} from "@tictactoe/shared/protocol";
import type { Move } from "@tictactoe/shared/rules";
import { nanoid } from "nanoid";
import { Emitter } from "./async.js";
import { isRefusal, RequestError } from "./errors.js";
import { hasLostMoves, hasReturnedToPosition } from "./retry-policy.js";
import { type ClientOptions, type ConnectionStatus, type RequestMaker, Session, type WatchOptions } from "./session.js";
import { Tournaments } from "./tournaments.js";

export { ConnectionError } from "./errors.js";
export { type ClientOptions, type ConnectionStatus, RequestError };

/** What a `Client` tells its listeners. */
export interface ClientEvents {
  /** Every snapshot, pushed or in reply, in the order sent. */
  room: RoomSnapshot;
  /** The same, for tournaments. */
  tournament: TournamentSnapshot;
  /** A followed room or tournament has closed. The reason is `gone` if that happened while the client was away. */
  closed: ServerMessage<"closed">;
  presence: ServerMessage<"presence">;
  status: ConnectionStatus;
  /** The refusal that is being waited out. It comes just after each `delayed` status. */
  delay: RequestError;
}

/** What is going on now. */
export interface LiveRooms {
  /** Public, running games with a player connected: at most one for each player, by recent activity. */
  readonly rooms: readonly RoomSnapshot[];
  /** The quick matches that other players are waiting for, longest first. */
  readonly waiting: readonly WaitingMatch[];
}

/**
 * A player's connection to a server. It reconnects by itself, follows its rooms again, and resends
 * whatever was in flight, with the guards that make a request count once.
 */
export class Client extends Emitter<ClientEvents> {
  /** The requests about tournaments. */
  readonly tournaments: Tournaments;
  readonly #session: Session;
  readonly #latestTournaments = new Map<string, TournamentSnapshot>();
  readonly #latest = new Map<string, RoomSnapshot>();
  readonly #presence = new Map<string, ServerMessage<"presence">>();

  private constructor(options: ClientOptions) {
    super();
    const onStatus = (status: ConnectionStatus, refusal?: RequestError): void => {
      options.onStatus?.(status, refusal);
      this.emit("status", status);
      if (refusal) this.emit("delay", refusal);
    };
    this.#session = new Session({ ...options, onStatus }, (message) => this.#receive(message));
    this.tournaments = new Tournaments(this.#session, this.#latestTournaments);
  }

  /** Connects and says hello. Rejects with `ConnectionError` if the server cannot be reached at first. */
  static async connect(options: ClientOptions = {}): Promise<Client> {
    const client = new Client(options);
    await client.#session.start();
    return client;
  }

  /** The server's WebSocket URL. */
  get url(): string {
    return this.#session.url;
  }

  /** Whether the server serves the web page, so that a link to it opens in a browser. */
  get hasWebPage(): boolean {
    return this.#session.welcome.web === true;
  }

  /** The server's `--public-url`, if it has one. It ends with a slash. */
  get webUrl(): string | undefined {
    return this.#session.welcome.webUrl;
  }

  /** Who the server takes this client for. */
  get player(): { id: string; name: string } {
    return this.#session.welcome.player;
  }

  /** The secret that makes a later client the same player. */
  get token(): string {
    return this.#session.welcome.token;
  }

  /** The codes of the player's waiting or running rooms, latest first, as of the last time it connected. */
  get unfinishedRooms(): readonly string[] {
    return this.#session.welcome.rooms;
  }

  get status(): ConnectionStatus {
    return this.#session.status;
  }

  /** The latest snapshot of a room that this client follows. */
  room(code: string): RoomSnapshot | undefined {
    return this.#latest.get(code);
  }

  /** The latest report of who is in a room that this client follows. */
  presence(code: string): ServerMessage<"presence"> | undefined {
    return this.#presence.get(code);
  }

  /** Opens a room and takes a seat. A `key`, made here unless one is given, keeps a resend from opening another. */
  create(options: RoomOptions = {}): Promise<RoomSnapshot> {
    return this.#follow({ ...options, type: "create", key: options.key ?? nanoid() });
  }

  /** Takes the free seat, or returns to the player's own. */
  join(code: string): Promise<RoomSnapshot> {
    return this.#follow({ type: "join", room: code });
  }

  /** Follows a room. Where the player has a seat that counts as being there, unless `spectate` is set. */
  watch(code: string, { spectate }: WatchOptions = {}): Promise<RoomSnapshot> {
    return this.#follow({ type: "watch", room: code, spectate }, { spectate });
  }

  /** Stops following, and keeps the seat. Unless `spectate` is set, here or in `watch`, it ends any offer or waiting room. */
  async leave(code: string, options?: WatchOptions): Promise<void> {
    const room = code.trim().toUpperCase();
    const { spectate } = options ?? this.#session.following.get(room) ?? {};
    this.#session.following.delete(room);
    // `spectate` is repeated here, since this may go out on a new connection, which never watched the room.
    await this.#session.request({ type: "leave", room, spectate }, "ok").catch(unlessGone);
    if (!this.#session.following.has(room)) this.#forget(room);
  }

  /** Plays a cell on the board that `room` shows. It is refused as `stale` if that board has changed. */
  move(room: RoomSnapshot, { row, col }: Move): Promise<RoomSnapshot> {
    const known = this.#newestSnapshot(room);
    return this.#act((isRepeat) => {
      // The server would play the move a second time if it has been undone since, from another connection.
      if (isRepeat && hasReturnedToPosition(known, this.#newestSnapshot(room))) {
        throw new RequestError("stale", "A move was taken back while the connection was down. Look again, then move.");
      }
      // The snapshot of a waiting room has no game to guard a repeat with.
      const game = room.game ?? (isRepeat ? known.game : null);
      return { type: "move", room: room.code, row, col, game: game?.id, ply: game?.moves.length };
    });
  }

  /** Gives up the game that `room` shows. A `fault` says what a program did wrong, and is kept with the game. */
  resign(room: RoomSnapshot, fault?: Fault): Promise<RoomSnapshot> {
    return this.#act(() => ({ type: "resign", room: room.code, game: room.game?.id, fault }));
  }

  /** Asks for the game after the one that `room` shows. */
  rematch(room: RoomSnapshot): Promise<RoomSnapshot> {
    return this.#act(() => ({ type: "rematch", room: room.code, game: room.game?.id }));
  }

  /** Offers a draw or asks for a takeback, on the board that `room` shows; or accepts the opponent's offer of it. */
  offer({ code, game }: RoomSnapshot, kind: OfferKind): Promise<RoomSnapshot> {
    return this.#act(() => ({ type: "offer", room: code, kind, game: game?.id, ply: game?.moves.length }));
  }

  /** Declines the offer or the request for a rematch that `room` shows, or withdraws the player's own. */
  decline({ code, game }: RoomSnapshot): Promise<RoomSnapshot> {
    return this.#act(() => ({ type: "decline", room: code, game: game?.id, ply: game?.moves.length }));
  }

  /** Closes a room, with no result, if the player has made no move in its game. */
  async discard({ code, game }: RoomSnapshot): Promise<void> {
    await this.#session.request({ type: "discard", room: code, game: game?.id }, "ok").catch(unlessGone);
  }

  /** Says whether the player can see this client. While it is hidden they count as away, though it hears everything. */
  setHidden(isHidden: boolean): Promise<void> {
    return this.#session.setHidden(isHidden);
  }

  /** Takes back the player's last move and any reply. It is refused as `stale` if `room` has changed. */
  async undo(room: RoomSnapshot): Promise<RoomSnapshot> {
    const wasCurrent = this.#newestSnapshot(room).version === room.version;
    let wasRepeated = false;
    try {
      return await this.#act((isRepeat) => {
        wasRepeated = isRepeat;
        return { type: "undo", room: room.code, version: room.version };
      });
    } catch (error) {
      if (!wasCurrent || !wasRepeated || !isRefusal(error, "stale")) throw error;
      // A repeat is stale also when the first send took effect. The room shows whether it did.
      const now = await this.#fetchRoom(room.code);
      if (!hasLostMoves(room, now)) throw error;
      return now;
    }
  }

  /** The best move for the side to move, and what it leads to. */
  hint(room: RoomSnapshot): Promise<ServerMessage<"hint">> {
    return this.#session.request({ type: "hint", room: room.code }, "hint");
  }

  /** The player's finished games, newest first, and their totals. `before` is the last id of the page before. */
  history(page: { limit?: number; before?: string } = {}): Promise<ServerMessage<"games">> {
    return this.#session.request({ ...page, type: "history" }, "games");
  }

  /** A finished game, with a verdict on each move. */
  review(gameId: string): Promise<ServerMessage<"review">> {
    return this.#session.request({ type: "review", game: gameId }, "review");
  }

  /** The verdict on a move that could have been played in a finished game, after `ply` of its moves. */
  async judge(gameId: string, ply: number, { row, col }: Move): Promise<Verdict> {
    return (await this.#session.request({ type: "judge", game: gameId, ply, row, col }, "verdict")).verdict;
  }

  /** The player's waiting and running rooms, latest first. */
  async ownRooms(limit?: number): Promise<RoomSnapshot[]> {
    return (await this.#session.request({ type: "list", limit, own: true }, "rooms")).rooms;
  }

  /** Public rooms that have a game: running ones first, then by recent activity. `before` is a page's last code. */
  async list(limit?: number, before?: string): Promise<RoomSnapshot[]> {
    return (await this.#session.request({ type: "list", limit, before }, "rooms")).rooms;
  }

  /** The games that are being played now, and who waits for one. */
  async liveRooms(limit?: number): Promise<LiveRooms> {
    const { rooms, waiting = [] } = await this.#session.request({ type: "list", limit, live: true }, "rooms");
    return { rooms, waiting };
  }

  /** For when a device wakes or its network returns: tries to reconnect now, or checks that the connection still works. */
  wake(): void {
    this.#session.wake();
  }

  /** Disconnects for good. Requests in flight reject with `ConnectionError`. */
  close(): Promise<void> {
    return this.#session.close();
  }

  async #act(make: RequestMaker): Promise<RoomSnapshot> {
    const { room } = await this.#session.request(make, "room");
    // Acting in a room ends `spectate` on the server, so a later connection must follow the room without it.
    if (this.#session.following.has(room.code)) this.#session.following.set(room.code, {});
    return room;
  }

  async #follow(request: Request, options: WatchOptions = {}): Promise<RoomSnapshot> {
    const { room } = await this.#session.request(request, "room");
    this.#session.following.set(room.code, options);
    // A `leave` that was answered just before has forgotten it.
    if (!this.#latest.has(room.code)) this.#latest.set(room.code, room);
    return room;
  }

  /** Asks the server for a room that has a game, without changing whether or how it is followed. */
  async #fetchRoom(code: string): Promise<RoomSnapshot> {
    const { following } = this.#session;
    const options = following.get(code) ?? { spectate: true };
    const { room } = await this.#session.request({ type: "watch", room: code, ...options }, "room");
    if (!following.has(code)) await this.leave(code);
    return room;
  }

  /** The caller's snapshot, or a later one of the same room if this client has one. */
  #newestSnapshot(room: RoomSnapshot): RoomSnapshot {
    const latest = this.room(room.code);
    return latest && latest.version > room.version ? latest : room;
  }

  #forget(code: string): void {
    this.#latest.delete(code);
    this.#presence.delete(code);
    this.#latestTournaments.delete(code);
  }

  #receive(message: ServerMessage): void {
    if (message.type === "room") {
      // Presence goes by symbol, and a new game may have seated somebody, or swapped them.
      if (this.room(message.room.code)?.game?.id !== message.room.game?.id) this.#presence.delete(message.room.code);
      this.#latest.set(message.room.code, message.room);
      this.emit("room", message.room);
    } else if (message.type === "tournament") {
      this.#latestTournaments.set(message.tournament.code, message.tournament);
      this.emit("tournament", message.tournament);
    } else if (message.type === "presence") {
      this.#presence.set(message.room, message);
      this.emit("presence", message);
    } else if (message.type === "closed") {
      this.#forget(message.room);
      if (this.#session.following.delete(message.room)) this.emit("closed", message);
    }
  }
}

function unlessGone(error: unknown): void {
  if (!isRefusal(error, "room_not_found")) throw error;
}
