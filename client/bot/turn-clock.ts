import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import { type Bot, DEFAULT_START_SECONDS } from "./bot.js";
import { BotFault } from "./fault.js";

const DEFAULT_MOVE_SECONDS = 10;
/** A program's time ends this long before the room's, so that its move or its fault reaches the server in time. */
const MARGIN = { shareOfTurn: 0.15, maxMs: 1000 };

/** A program's time for one move: its own limit, cut short by the room's clock. `isFresh` adds the time to start. */
export class TurnClock {
  readonly #askedAt = performance.now();
  readonly #moveMs: number;
  readonly #startMs: number;
  readonly #marginMs: number;
  readonly #turnEndsAt: () => number;
  /** Whether the program's own limit is only the room's clock, for want of `--move-seconds`. */
  readonly #followsRoom: boolean;

  /** `turnEndsAt` gives the end of the room's turn, by `performance.now()`. An outage may put it off. */
  constructor(bot: Bot, { turnSeconds, startSeconds }: RoomSnapshot, turnEndsAt: () => number) {
    this.#moveMs = 1000 * (bot.moveSeconds ?? turnSeconds ?? DEFAULT_MOVE_SECONDS);
    this.#startMs = 1000 * (bot.startSeconds ?? startSeconds ?? DEFAULT_START_SECONDS);
    this.#marginMs = Math.min(MARGIN.maxMs, 1000 * (turnSeconds ?? 0) * MARGIN.shareOfTurn);
    this.#turnEndsAt = turnEndsAt;
    this.#followsRoom = bot.moveSeconds === undefined && Boolean(turnSeconds);
  }

  /** The time until a move must be sent; infinite if the room has no clock. */
  roomMsLeft(): number {
    return this.#turnEndsAt() - this.#marginMs - performance.now();
  }

  /** The time until the program must have answered. */
  msLeft(isFresh: boolean): number {
    return Math.min(this.#ownMsLeft(isFresh), this.roomMsLeft());
  }

  /** The time that the program is told it may think: `msLeft`, but at most one move's, even if time to start is left. */
  thinkingMs(isFresh: boolean): number {
    return Math.min(this.#moveMs, this.msLeft(isFresh));
  }

  /** The fault of a program whose time has run out. */
  tooSlow(isFresh: boolean): BotFault {
    const seconds = Math.round((performance.now() - this.#askedAt + this.msLeft(isFresh)) / 100) / 10;
    const isRooms = this.#followsRoom || this.roomMsLeft() < this.#ownMsLeft(isFresh);
    const options = `${isRooms ? "the game's --turn-seconds" : "--move-seconds"}${isFresh ? " or --start-seconds" : ""}`;
    return new BotFault(
      "too_slow",
      `The bot gave no answer in ${Math.max(0, seconds)} s. It must print one whole line for each turn, and flush it. If it needs longer, raise ${options}.`,
    );
  }

  #ownMsLeft(isFresh: boolean): number {
    return this.#askedAt + this.#moveMs + (isFresh ? this.#startMs : 0) - performance.now();
  }
}
