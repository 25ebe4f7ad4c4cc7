import { setTimeout as sleep } from "node:timers/promises";
import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import type { Client } from "../api/client.js";
import { mayResume } from "../follow/chair.js";
import { liveGames } from "../follow/live-games.js";
import { type Review, turningPoint } from "../follow/past-games.js";
import { Table, type TableEvent } from "../follow/table.js";
import { joinRoom, type Seating, takeOtherSeat, type Venue } from "../follow/venue.js";
import { Pacer } from "./pacer.js";
import { afterEvent, roomPage } from "./room-events.js";
import { type Action, HOME, type State } from "./state.js";

const LOBBY_REFRESH_MS = 1000;
const LIST_SIZE = 100;

/** Where the screen starts: anything that a key can ask for, a seat already taken, or a review in hand. */
export type Start = Action | { type: "seated"; seating: Seating } | { type: "reviewed"; review: Review };

/** What the navigator does to the screen. */
export interface Stage {
  update(change: (state: State) => State): void;
  ring(): void;
  complain(error: unknown): void;
}

/** Carries out actions: it talks to the server, and keeps the page that is showing fed. */
export class Navigator {
  /** The room that is showing, or else the one that showed last. */
  table: Table | undefined;
  readonly #venue: Venue;
  readonly #stage: Stage;
  readonly #pacer = new Pacer((event) => this.#show(event));
  #offered: Seating | undefined;
  #isAtTable = false;
  /** Stops the lobby's refreshing, and the following of live games. */
  #feeds = new AbortController();

  constructor(
    public client: Client,
    venue: Venue,
    stage: Stage,
  ) {
    this.#venue = venue;
    this.#stage = stage;
  }

  /** Brings the screen level with the room. */
  hurry(): void {
    this.#pacer.hurry();
  }

  /** Resolves when the server has answered, and rejects with its refusal. */
  async run(action: Start): Promise<void> {
    const { client, table } = this;
    switch (action.type) {
      case "home":
        return this.#goTo(HOME);
      case "lobby":
        return this.#openLobby();
      case "watchLive":
        return this.#watchLive();
      case "watch":
        return this.#enter(await client.watch(action.code), "spectator");
      case "create":
        return this.#sit({ client, room: await client.create(action.options) });
      case "resume":
        this.#stage.update((state) => ({
          ...state,
          resumable: state.resumable.filter((code) => code !== action.code),
        }));
        return this.#sit({ client, room: await client.join(action.code) });
      case "join":
        return this.#sit(await joinRoom(client, action.code));
      case "seated":
        return this.#sit(action.seating);
      case "takeOtherSeat":
        if (this.#offered) this.#sit(await takeOtherSeat(this.#venue, this.#offered, action.name));
        return;
      case "keepSeat":
        if (this.#offered) this.#sit({ client, room: this.#offered.room });
        return;
      case "move":
        if (table) await client.move(table.room, action.move);
        return;
      case "resign":
        if (table) await client.resign(table.room);
        return;
      case "rematch":
        if (table) await client.rematch(table.room);
        return;
      case "undo":
        if (table) await client.undo(table.room);
        return;
      case "hint":
        if (table) await this.#hint(table.room);
        return;
      case "history":
        return this.#goTo({
          type: "history",
          history: await client.history({ limit: LIST_SIZE }),
          selected: action.selected,
        });
      case "replay":
        this.#stage.update((state) => ({ ...state, notice: "Going over the game..." }));
        return this.#replay(await client.review(action.gameId), action.back);
      case "reviewed":
        return this.#replay(action.review, { type: "home" });
    }
  }

  async #hint(room: RoomSnapshot): Promise<void> {
    const hint = await this.client.hint(room);
    this.#stage.update((state) => {
      const { page } = state;
      if (page.type !== "room" || page.room.version !== room.version) return state;
      return { ...state, page: { ...page, hint, cursor: { row: hint.row, col: hint.col } } };
    });
  }

  /** The room, if there is one, stays followed: the opponent should not think that the player has gone. */
  #replay(review: Review, back: Action): void {
    this.#stopFeeds();
    const page = { type: "replay", review, shown: turningPoint(review) ?? 0, back } as const;
    this.#stage.update((state) => ({ ...state, page, notice: undefined }));
  }

  #sit(seating: Seating): void {
    if (seating.client !== this.client)
      this.#stage.update((state) => ({ ...state, resumable: seating.client.unfinishedRooms }));
    this.client = seating.client;
    this.#offered = seating.offersOtherSeat ? seating : undefined;
    if (this.#offered) this.#goTo({ type: "prompt", asks: "otherSeat", text: "" });
    else this.#enter(seating.room, "player");
  }

  #enter(room: RoomSnapshot, role: "player" | "spectator"): void {
    this.#stopFeeds();
    if (room.code !== this.table?.room.code) this.#leaveTable();
    this.#takeTable(room, role);
  }

  #takeTable(room: RoomSnapshot, role: "player" | "spectator"): void {
    this.table?.stop();
    this.hurry();
    const table = new Table(this.client, room, role);
    this.table = table;
    this.#isAtTable = true;
    this.#stage.update((state) => ({ ...state, page: roomPage(table) }));
    table.follow((event) => this.#pacer.add(event));
  }

  #show(event: TableEvent): void {
    if (event.type === "opponentArrived") this.#stage.ring();
    this.#stage.update((state) =>
      state.page.type === "room" ? { ...state, page: afterEvent(state.page, event, Date.now()) } : state,
    );
  }

  /** Shows a page that is not a room, leaving the room if one was showing. */
  #goTo(page: State["page"]): void {
    this.#stopFeeds();
    this.#leaveTable();
    this.#stage.update((state) => ({ ...state, page }));
  }

  #leaveTable(): void {
    const left = this.#isAtTable ? this.table : undefined;
    this.#isAtTable = false;
    if (left) {
      left.stop();
      const { code, game } = left.room;
      // Leaving closes a waiting room, which only its player's own Escape should do.
      if (game || left.playerId) this.client.leave(code).catch(this.#stage.complain);
      left.isClosed ||= !game;
      const kept = mayResume(left) && !left.isClosed ? [code] : [];
      if (left.playerId)
        this.#stage.update((state) => ({
          ...state,
          resumable: [...kept, ...state.resumable.filter((each) => each !== code)],
        }));
    }
  }

  #openLobby(): void {
    this.#goTo({ type: "lobby" });
    const { signal } = this.#feeds;
    const refresh = async (): Promise<void> => {
      const rooms = await this.client.list(LIST_SIZE);
      this.#stage.update((state) => {
        const { page } = state;
        return page.type === "lobby"
          ? { ...state, page: { ...page, rooms, selected: page.selected ?? rooms[0]?.code } }
          : state;
      });
    };
    void (async () => {
      for (; !signal.aborted; await sleep(LOBBY_REFRESH_MS)) {
        if (!this.#isAtTable) await refresh().catch(this.#stage.complain);
      }
    })();
  }

  /** Shows the lobby until a game is live, and from then on one live game after another. */
  #watchLive(): void {
    this.#openLobby();
    const { signal } = this.#feeds;
    (async () => {
      for await (const room of liveGames(this.client, signal)) if (!signal.aborted) this.#takeTable(room, "spectator");
    })().catch(this.#stage.complain);
  }

  #stopFeeds(): void {
    this.#feeds.abort();
    this.#feeds = new AbortController();
  }
}
