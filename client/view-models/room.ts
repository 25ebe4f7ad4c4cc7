// A room's view model. Every front end hears of a room from here.

import type { RoomSnapshot, ServerMessage } from "@tictactoe/shared/protocol";
import { SYMBOLS } from "@tictactoe/shared/rules";
import type { Client } from "../api/client.js";
import type { Choices } from "./choices.js";
import { levelToOffer } from "./history.js";
import { type Action, ignoreFailure, Model } from "./model.js";
import { roomActions } from "./room-actions.js";
import { afterEvent, callsBack, type RoomEvent, stepsBetween } from "./room-events.js";
import { awaitsMatch, NOBODY_AWAY, ownSymbols, type RoomState } from "./viewpoint.js";

/** The computer's move is shown this long after the move before, so that the two are seen apart. */
const COMPUTER_DELAY_MS = 400;

/** Often enough for a clock's seconds to look even. */
export const CLOCK_TICK_MS = 250;

/** Whether a room is followed from a seat. */
export type Role = "player" | "spectator";

interface RoomSettings {
  readonly role: Role;
  /** Set for a board that is redrawn in place, where the computer's move has to wait until the last has been seen. */
  readonly pacesComputer?: boolean;
  /** Set for a script, whose games should cost no request for the offer of another level. */
  readonly isUnattended?: boolean;
  /** The player's settings, for the games that actions lead to. */
  readonly choices?: Choices;
}

/** A room, for a player or a spectator. It follows the room from `start` until `stop`. */
export class RoomModel extends Model<RoomState, RoomEvent> {
  readonly client: Client;
  readonly #settings: RoomSettings;
  /** What the server has said. The state lags behind it while a move is held back, or a listener is not ready. */
  #latest: Pick<RoomState, "room" | "presence" | "closeReason">;
  #receivedAt = Date.now();
  /** Set until the room has been reported as it stands. */
  #isNew = true;
  /** When the latest move, or the start of the game, was shown. */
  #lastMoveAt = 0;
  #whenReady = (report: () => void): void => report();
  #revealTimer: ReturnType<typeof setTimeout> | undefined;
  #unsubscribes: (() => void)[] = [];

  /** `room` is the server's reply to the `create`, `join` or `watch` that made the client follow it. */
  constructor(client: Client, room: RoomSnapshot, settings: RoomSettings) {
    const playerId = settings.role === "player" ? client.player.id : null;
    super({ room, playerId, presence: NOBODY_AWAY, returned: [] });
    this.client = client;
    this.#settings = settings;
    this.#latest = this.state;
  }

  get actions(): Action[] {
    return roomActions(this.client, this.state, () => this.#askForHint(), this.#settings.choices);
  }

  /**
   * Reports the room as it stands, and then each change.
   * A `reader` that cannot keep up delays the reports. Nothing is queued: it is then told the way to the latest state.
   */
  start(reader?: { whenReady(callback: () => void): void }): void {
    if (reader) this.#whenReady = (report) => reader.whenReady(report);
    this.#unsubscribes = [
      this.client.on("room", (room) => this.#onRoom(room)),
      this.client.on("presence", (message) => this.#onPresence(message)),
      this.client.on("closed", (message) => this.#onClosed(message)),
    ];
    this.#follow(this.state.room);
  }

  /** Stops following. The client stays in the room until it is told to `leave`. */
  stop(): void {
    clearTimeout(this.#revealTimer);
    for (const unsubscribe of this.#unsubscribes.splice(0)) unsubscribe();
  }

  /** Shows at once whatever is being held back. */
  reveal(): void {
    this.#report(false);
  }

  #follow(room: RoomSnapshot): void {
    this.#isNew = true;
    this.#change({ room });
    // The server may have pushed more since it sent `room`.
    this.#onRoom(this.client.room(room.code));
    this.#onPresence(this.client.presence(room.code));
  }

  #onRoom(room: RoomSnapshot | undefined): void {
    const { code, version, game } = this.#latest.room;
    if (room?.code !== code) return;
    // After an outage the same version comes again, with the time that its clock was given back.
    if (room.version !== version || room.game?.turnEndsInMs !== game?.turnEndsInMs) this.#change({ room });
  }

  #onPresence(message: ServerMessage<"presence"> | undefined): void {
    const { code, players } = this.#latest.room;
    if (message?.room !== code) return;
    const away = SYMBOLS.flatMap((symbol) => (message.connected.includes(symbol) ? [] : (players[symbol]?.id ?? [])));
    this.#change({ presence: { away, spectators: message.spectators } });
  }

  async #onClosed(message: ServerMessage<"closed">): Promise<void> {
    const { room } = this.#latest;
    const { rules, turnSeconds, clock, startSeconds } = room;
    if (message.room !== room.code) return;
    // The server closes a waiting quick match when its connection drops. The player still wants one, so ask again.
    const asksAgain = message.reason === "gone" && awaitsMatch({ ...this.state, room });
    const options = { rules, turnSeconds: turnSeconds ?? undefined, clock, startSeconds };
    const next = asksAgain && (await this.client.create({ ...options, opponent: "anyone" }).catch(ignoreFailure));
    if (!next) this.#change({ closeReason: message.reason });
    else if (this.#unsubscribes.length > 0) this.#follow(next);
    // Whoever stopped following left the old room. Nobody must be paired with them in this one.
    else await this.client.leave(next.code).catch(ignoreFailure);
  }

  #change(changes: Partial<RoomState>): void {
    this.#latest = { ...this.#latest, ...changes };
    if (changes.room) this.#receivedAt = Date.now();
    this.#whenReady(this.#report);
  }

  /** Brings the state up to date. With `mayHold` it stops short of a quick move by the computer, for a moment. */
  readonly #report = (mayHold = this.#settings.pacesComputer): void => {
    if (this.#unsubscribes.length === 0) return;
    const events = this.#unreported();
    // Only the latest move is ever held. Otherwise a spectator of a fast bot would fall further and further behind.
    const latest = events.findLastIndex(startsTurn);
    const waitedMs = events.findIndex(startsTurn) < latest ? 0 : Date.now() - this.#lastMoveAt;
    clearTimeout(this.#revealTimer);
    if (mayHold && isComputerMove(events[latest]) && waitedMs < COMPUTER_DELAY_MS) {
      this.#revealTimer = setTimeout(() => this.reveal(), COMPUTER_DELAY_MS - waitedMs);
      events.splice(latest);
    }
    this.#isNew = false;
    if (events.length > 0) this.#show(events);
  };

  /** The events that lead from the state to what the server has said. */
  #unreported(): RoomEvent[] {
    const { room, presence, closeReason } = this.#latest;
    const { state } = this;
    const before = this.#isNew ? undefined : state.room;
    const events: RoomEvent[] = room === before ? [] : [...stepsBetween(before, room), { type: "snapshot", room }];
    if (presence !== state.presence) events.push({ type: "presence", room, before: state.presence, after: presence });
    if (closeReason && !state.closeReason) events.push({ type: "closed", room, reason: closeReason });
    return events;
  }

  #show(events: readonly RoomEvent[]): void {
    let { state } = this;
    let isCalled = false;
    for (const event of events) {
      state = afterEvent(state, event, this.#receivedAt);
      isCalled ||= callsBack(state, event, Date.now() - this.#lastMoveAt);
      if (startsTurn(event)) this.#lastMoveAt = Date.now();
    }
    const playsComputer = state.room.opponent === "computer" && ownSymbols(state).length > 0;
    if (playsComputer && !this.#settings.isUnattended && events.some(({ type }) => type === "ended")) {
      state = { ...state, isLevelAwaited: true };
      void this.#offerNextLevel();
    }
    this.update(state, isCalled ? [...events, { type: "call" }] : events);
  }

  async #askForHint(): Promise<void> {
    const { room } = this.state;
    const hint = await this.client.hint(room);
    if (positionKey(room) === positionKey(this.state.room)) this.update({ hint }, [{ type: "hint", hint }]);
  }

  async #offerNextLevel(): Promise<void> {
    const { games = [] } = (await this.client.history().catch(ignoreFailure)) ?? {};
    const { game } = this.state.room;
    const level =
      game?.turn === null && games[0]?.id === game.id ? levelToOffer(games, this.client.player.id) : undefined;
    this.update({ isLevelAwaited: false, offeredLevel: level }, level ? [{ type: "levelOffered", level }] : []);
  }
}

function startsTurn({ type }: RoomEvent): boolean {
  return type === "moved" || type === "started";
}

function isComputerMove(event: RoomEvent | undefined): boolean {
  return event?.type === "moved" && event.room.players[event.symbol]?.id === null;
}

function positionKey({ game }: RoomSnapshot): string {
  return `${game?.id} ${game?.turn} ${game?.moves}`;
}
