// A room's view model.

import {
  allowsHelp,
  type GameSnapshot,
  type Level,
  type RoomSnapshot,
  type ServerMessage,
} from "@tictactoe/shared/protocol";
import type { PlayerSymbol } from "@tictactoe/shared/rules";
import type { Client } from "../api/client.js";
import { type Choices, computerGameOn, DEFAULT_CHOICES, timingOptions } from "./choices.js";
import { type Backpressure, FollowedRoom, type Role, type RoomEvent } from "./followed-room.js";
import { levelToOffer } from "./history.js";
import { type Action, actionsIn, ignoreFailure, Model, type Question } from "./model.js";
import { type Offer, offerActions } from "./offers.js";
import {
  awaitsMatch,
  mayAskRematch,
  NOBODY_AWAY,
  ownSymbols,
  type PresenceView,
  soleOwnSymbol,
  symbolToPlay,
  type Viewpoint,
} from "./viewpoint.js";

/** The computer's move is shown this long after the move before, so that the two are seen apart. */
const COMPUTER_DELAY_MS = 400;

/** Often enough for a clock's seconds to look even. */
export const CLOCK_TICK_MS = 250;

/** A clock with no more than this left is shown as a warning. */
const LOW_TIME_SECONDS = 5;

/** After waiting this long for the opponent's move, a player may be looking at something else. */
const CALL_AFTER_MS = 5000;

const RESIGN: Question = {
  text: "Resign this game?",
  yes: "resign",
  no: "play on",
  inLines: { text: "Give up this game?", declined: "The game goes on." },
};

/** A room as it is to be drawn. Its game is a move behind the server's while a quick one by the computer is held back. */
export interface RoomState extends PresenceView {
  /** When the running clock ends, by this device's time. */
  readonly turnEndsAt?: number;
  readonly closeReason?: string;
  readonly hint?: ServerMessage<"hint">;
  /** The level that the result offers: the next after a win, or the one below after a run of losses. */
  readonly offeredLevel?: Level;
  /** The offer that was declined or withdrawn in this position, if one was. */
  readonly droppedOffer?: Offer;
  /** Whether this position came from a takeback between two people. */
  readonly isTakenBack?: boolean;
  /** Whether the viewer has resigned, and the server has yet to answer. */
  readonly isResigning?: boolean;
  /** What the server is being asked for. */
  readonly loading?: "hint" | "level";
}

/** What changes a room's state. */
export type RoomNews =
  RoomEvent | { type: "hint"; hint: ServerMessage<"hint"> } | { type: "levelOffered"; level: Level };

interface RoomSettings {
  readonly role: Role;
  /** Set for a board that is redrawn in place, where the computer's move has to wait until the last has been seen. */
  readonly pacesComputer?: boolean;
  /** Set for a script, whose games should cost no request for the offer of another level. */
  readonly isUnattended?: boolean;
  /** The player's settings, for the games that actions lead to. */
  readonly choices?: Choices;
  readonly backpressure?: Backpressure;
}

interface Timed {
  readonly event: RoomEvent;
  readonly at: number;
}

/** A room, for a player or a spectator. It follows the room from `start` until `stop`. */
export class RoomModel extends Model<RoomState, RoomNews> {
  readonly client: Client;
  readonly #followed: FollowedRoom;
  readonly #settings: RoomSettings;
  #held: Timed[] = [];
  #revealTimer: ReturnType<typeof setTimeout> | undefined;
  /** When the latest move, or the start of the game, was shown. */
  #lastMoveAt = 0;

  /** `room` is the server's reply to the `create`, `join` or `watch` that made the client follow it. */
  constructor(client: Client, room: RoomSnapshot, settings: RoomSettings) {
    const followed = new FollowedRoom(client, room, settings.role);
    super({ room, playerId: followed.playerId, presence: NOBODY_AWAY, returned: [] });
    this.client = client;
    this.#followed = followed;
    this.#settings = settings;
  }

  get actions(): Action[] {
    const { client, state } = this;
    const { room, closeReason, offeredLevel } = state;
    const { choices } = this.#settings;
    const { game } = room;
    const isSeated = ownSymbols(state).length > 0 && !closeReason;
    const isOver = game?.turn === null;
    const helping = { isHidden: !game?.turn || !allowsHelp(room), isDisabled: !symbolToPlay(state) };
    const alike = { rules: room.rules, private: room.private, ...timingOptions(room) };
    const offers = isSeated ? offerActions(client, state) : [];
    return actionsIn([
      ...(isOver ? [] : offers),
      isSeated && {
        ...helping,
        id: "hint",
        label: "Hint",
        keys: ["?"],
        words: ["hint"],
        help: allowsHelp(room) ? "show the best move" : undefined,
        run: () => this.#askForHint(),
      },
      isSeated && {
        ...helping,
        id: "undo",
        label: "Undo",
        keys: ["u"],
        words: ["undo"],
        help: allowsHelp(room) ? "take back your last move" : undefined,
        run: () => client.undo(this.state.room),
      },
      isSeated &&
        !isOver && {
          id: "resign",
          label: "Resign",
          keys: ["r"],
          words: ["resign"],
          help: "give up this game",
          question: game ? RESIGN : undefined,
          isHidden: !game,
          run: () => this.#resign(),
        },
      isSeated &&
        mayAskRematch(state) && {
          id: "rematch",
          label: "Play again",
          keys: ["enter", "y"],
          prompt: "Play again?",
          isPrimary: true,
          run: () => client.rematch(this.state.room),
        },
      ...(isOver ? offers : []),
      {
        id: "replay",
        label: "Replay",
        keys: isOver ? ["r"] : [],
        words: isOver ? ["replay", "r"] : ["replay"],
        help: "when the game is over, go through it",
        ...(isOver
          ? { leadsTo: { type: "replay", gameId: game.id } }
          : { isHidden: true, refusal: "A replay has to wait until the game is over." }),
      },
      offeredLevel && {
        id: "next-level",
        label: `Try ${Number(offeredLevel) ? "level " : ""}${offeredLevel}`,
        keys: ["t"],
        words: ["next"],
        isPrimary: true,
        leadsTo: {
          type: "game",
          options: { ...alike, level: offeredLevel, symbol: choices?.symbol },
          chooses: { level: offeredLevel },
        },
      },
      isSeated &&
        !game &&
        room.opponent === "friend" &&
        !room.private && {
          id: "unlist",
          label: "Unlist, with a new link",
          shortLabels: ["unlist"],
          keys: ["p"],
          words: ["unlist"],
          help: "change this room for one that is not listed, with a new code",
          leadsTo: {
            type: "game",
            options: { ...alike, opponent: "friend", private: true, symbol: soleOwnSymbol(state) },
            leaves: room.code,
          },
        },
      isSeated &&
        awaitsMatch(state) && {
          id: "computer",
          label: "Play the computer",
          shortLabels: ["computer"],
          keys: ["c"],
          isPrimary: true,
          leadsTo: { type: "game", options: computerGameOn(room.rules, choices ?? DEFAULT_CHOICES), leaves: room.code },
        },
    ]);
  }

  /** Reports the room as it stands, and then each change. */
  start(): void {
    this.#followed.follow((event) => this.#receive({ event, at: Date.now() }), this.#settings.backpressure);
  }

  /** Stops following. The client stays in the room until it is told to `leave`. */
  stop(): void {
    clearTimeout(this.#revealTimer);
    this.#followed.stop();
  }

  /** Shows at once whatever is being held back. */
  reveal(): void {
    clearTimeout(this.#revealTimer);
    if (this.#held.length > 0) this.#show(this.#held.splice(0));
  }

  /** Shows an event, unless it is a quick move by the computer or comes after one. */
  #receive(timed: Timed): void {
    const events = this.#held;
    events.push(timed);
    // Only the latest move is ever held. Otherwise a spectator of a fast bot would fall further and further behind.
    const latest = events.findLastIndex(startsTurn);
    if (!this.#settings.pacesComputer || !isComputerMove(events[latest]?.event)) {
      this.reveal();
      return;
    }
    const earlier = events.splice(0, latest);
    const ms = (earlier.some(startsTurn) ? timed.at : this.#lastMoveAt) + COMPUTER_DELAY_MS - timed.at;
    clearTimeout(this.#revealTimer);
    if (ms > 0) this.#revealTimer = setTimeout(() => this.reveal(), ms);
    this.#show(ms > 0 ? earlier : [...earlier, ...events.splice(0)]);
  }

  #show(shown: readonly Timed[]): void {
    if (shown.some(startsTurn)) this.#lastMoveAt = Date.now();
    const state = shown.reduce(afterEvent, this.state);
    const events = shown.map(({ event }) => event);
    const ended = events.findLast((event) => event.type === "ended");
    const playsComputer = state.room.opponent === "computer" && ownSymbols(state).length > 0;
    const mayOffer = ended?.type === "ended" && playsComputer && !this.#settings.isUnattended;
    this.update({ ...state, loading: mayOffer ? "level" : state.loading }, events);
    if (mayOffer) void this.#offerNextLevel(ended.game.id);
  }

  async #resign(): Promise<void> {
    this.update({ isResigning: true });
    await this.client.resign(this.state.room).finally(() => this.update({ isResigning: false }));
  }

  async #askForHint(): Promise<void> {
    const { room } = this.state;
    this.update({ loading: "hint" });
    try {
      const hint = await this.client.hint(room);
      if (isSamePosition(room.game, this.state.room.game)) this.update({ hint }, [{ type: "hint", hint }]);
    } finally {
      if (this.state.loading === "hint") this.update({ loading: undefined });
    }
  }

  async #offerNextLevel(gameId: string): Promise<void> {
    const { games = [] } = (await this.client.history().catch(ignoreFailure)) ?? {};
    const { game } = this.state.room;
    const isCurrent = games[0]?.id === gameId && game?.id === gameId && game.turn === null;
    const level = isCurrent ? levelToOffer(games, this.client.player.id) : undefined;
    this.update({ loading: undefined, offeredLevel: level }, level ? [{ type: "levelOffered", level }] : []);
  }
}

function afterEvent(state: RoomState, { event, at }: Timed): RoomState {
  switch (event.type) {
    case "started":
    case "moved":
    case "rewound": {
      // The rest of the room, such as the score, waits for the snapshot that follows the steps.
      const room = { ...(event.type === "started" ? event.room : state.room), game: event.game };
      return {
        ...state,
        room,
        turnEndsAt: undefined,
        hint: undefined,
        offeredLevel: undefined,
        droppedOffer: undefined,
        isTakenBack: event.type === "rewound" && !allowsHelp(room),
        returned: [],
      };
    }
    case "ended":
      return { ...state, room: { ...state.room, game: event.game }, hint: undefined, droppedOffer: undefined };
    case "offerDropped":
      return { ...state, droppedOffer: event.offer };
    case "snapshot": {
      const msLeft = event.room.game?.turnEndsInMs;
      return { ...state, room: event.room, turnEndsAt: msLeft === undefined ? undefined : at + msLeft };
    }
    case "presence": {
      const returned = [...state.returned, ...event.before.away].filter((id) => !event.after.away.includes(id));
      return { ...state, presence: event.after, returned };
    }
    case "closed":
      return { ...state, closeReason: event.reason, turnEndsAt: undefined };
    default:
      return state;
  }
}

function startsTurn({ event }: Timed): boolean {
  return event.type === "moved" || event.type === "started";
}

function isComputerMove(event: RoomEvent | undefined): boolean {
  return event?.type === "moved" && event.room.players[event.symbol]?.id === null;
}

function isSamePosition(a: GameSnapshot | null, b: GameSnapshot | null): boolean {
  return a?.id === b?.id && a?.turn === b?.turn && String(a?.moves) === String(b?.moves);
}

/** Whether an event should ring a bell: an opponent has come, or after a wait has moved or agreed to play on. */
export function callsBack(viewpoint: Viewpoint, event: RoomNews, msSinceLastMove: number): boolean {
  if (event.type === "opponentArrived") return true;
  const own = soleOwnSymbol(viewpoint);
  if (!own || msSinceLastMove < CALL_AFTER_MS) return false;
  if (event.type === "moved") return own !== event.symbol;
  if (allowsHelp(viewpoint.room)) return false;
  return (event.type === "rewound" && event.game.turn === own) || (event.type === "started" && !!event.isRematch);
}

export interface ClockReading {
  readonly isRunning: boolean;
  /** Missing while it is not known. */
  readonly seconds?: number;
  /** How much of its time is left, from 0 to 1. */
  readonly share: number;
  readonly isLow: boolean;
}

/** Reads a side's clock, if it shows one. Without the server a running clock is unknown, since an outage gives time back. */
export function readClock(
  { room, turnEndsAt }: RoomState,
  symbol: PlayerSymbol,
  now: number,
  isOnline: boolean,
): ClockReading | undefined {
  const { game, players, clock, turnSeconds, startSeconds = 0 } = room;
  const isRunning = game?.turn === symbol && turnEndsAt !== undefined;
  const keptMs = players[symbol]?.level ? undefined : game?.timeLeftMs?.[symbol];
  if (!game || (!isRunning && keptMs === undefined)) return undefined;
  if (isRunning && !isOnline) return { isRunning, share: 0, isLow: false };
  const left = Math.max(0, Math.min(keptMs ?? Infinity, isRunning ? turnEndsAt - now : Infinity)) / 1000;
  // Each side's first move has the extra time.
  const whole = clock?.seconds ?? (turnSeconds ?? 1) + (game.moves.length < 2 ? startSeconds : 0);
  return { isRunning, seconds: Math.ceil(left), share: Math.min(1, left / whole), isLow: left <= LOW_TIME_SECONDS };
}
