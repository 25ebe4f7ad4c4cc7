// Shares the server's time between addresses: the event loop, and the pages that are read from the store.

import { MAX_PAGE_SIZE, type ParsedRequest } from "@tictactoe/shared/protocol";
import { OWN_ROOMS } from "../rooms/handlers.js";
import { ROOMS_IN_WELCOME } from "../rooms/lists.js";
import type { Clock } from "../support/clock.js";
import { type Account, FairQueue } from "../support/fair-queue.js";

/** Lets work that has waited start. */
export type Start = () => void;

/** How much work is started in one turn of the event loop, before sockets and timers get theirs. */
const SLICE_MS = 4;
/** The same, in a turn that began with nobody waiting. Queueing ordinary moves splits commits, and cost 5% more CPU. */
const QUIET_SLICE_MS = 12;
/** The most waiting tasks that one slice starts. */
const SLICE_TASKS = 128;
/** A longer stretch is a pause of the whole process, and no fault of the connection that it fell on. */
const LONGEST_CHARGE_MS = 50;
/** What a reply's byte took to fetch and decode. On Redis that comes between awaits, where it cannot be timed. */
const MS_PER_BYTE = 0.00001;

/**
 * Shares the event loop between addresses, and between an address's connections, by the time that they use.
 *
 * One account at a time is running. It is charged until it finishes, another runs, or the event loop's turn ends, which
 * takes in the promise callbacks that its work sets off.
 */
export class Scheduler {
  readonly #queue = new FairQueue<Start>();
  readonly #clock: Clock;
  #running: Account<Start> | undefined;
  #runningSince = 0;
  #sliceLeftMs = 0;
  #isInSlice = false;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Returns nothing if the account may work at once, as it usually may. Otherwise resolves when it may. */
  turn(account: Account<Start>): Promise<void> | undefined {
    const isUncontended = this.#queue.size === 0;
    if (isUncontended || account === this.#running) {
      this.#run(account);
      if (this.#sliceLeftMs > 0) {
        if (isUncontended) this.#queue.bypass(account);
        return undefined;
      }
      this.#running = undefined;
    }
    return new Promise((start) => this.#queue.add(account, start));
  }

  /** Charges for a reply, and for what follows it: telling the room's followers. */
  replying(account: Account<Start>, bytes: number): void {
    this.#run(account);
    this.#charge(account, bytes * MS_PER_BYTE);
  }

  /** Stops charging an account whose request is over. */
  finished(account: Account<Start>): void {
    if (account === this.#running) this.#run(undefined);
  }

  #run(account: Account<Start> | undefined): void {
    const now = this.#clock.monotonic();
    if (this.#running) this.#charge(this.#running, Math.min(now - this.#runningSince, LONGEST_CHARGE_MS));
    this.#running = account;
    this.#runningSince = now;
    if (!this.#isInSlice) this.#openSlice();
  }

  #charge(account: Account<Start>, ms: number): void {
    account.charge(ms);
    this.#sliceLeftMs -= ms;
  }

  /** Each task has an immediate of its own, because Node runs promise callbacks between one and the next. */
  #openSlice(): void {
    this.#isInSlice = true;
    this.#sliceLeftMs = this.#queue.size > 0 ? SLICE_MS : QUIET_SLICE_MS;
    for (let left = Math.min(this.#queue.size, SLICE_TASKS); left > 0; left--) setImmediate(this.#startNext);
    setImmediate(this.#closeSlice);
  }

  readonly #startNext = (): void => {
    this.#run(undefined);
    const next = this.#sliceLeftMs > 0 ? this.#queue.take() : undefined;
    this.#running = next?.account;
    next?.item();
  };

  readonly #closeSlice = (): void => {
    this.#run(undefined);
    this.#isInSlice = false;
    if (this.#queue.size > 0) this.#openSlice();
  };
}

/** Two full pages, so that no one connection can make another wait. */
const MOST_ROWS = 2 * MAX_PAGE_SIZE;

/** What loading a big game, replaying it and choosing the computer's reply count as. */
const REPLAY_ROWS = 25;

/**
 * How many rooms or games a request may read as a page, or the equal of that in other work that follows an answer
 * from the store. It is 0 for a move in a room that the connection follows, which is in memory.
 */
export function rowsFor(request: ParsedRequest, following: ReadonlySet<string>): number {
  switch (request.type) {
    case "list":
      // Finding the live games takes a page from each node, whatever the limit.
      return request.live ? MAX_PAGE_SIZE : request.limit;
    case "history":
      return request.limit;
    case "tournament.games":
      // Loading the tournament counts too.
      return Math.max(request.limit, REPLAY_ROWS);
    case "hello":
      return request.token ? ROOMS_IN_WELCOME : 0;
    case "create":
      if (request.opponent === "anyone") return OWN_ROOMS;
      return request.rules ? REPLAY_ROWS : 0;
    case "move":
    case "undo":
    case "resign":
    case "rematch":
      return following.has(request.room) ? 0 : REPLAY_ROWS;
    default:
      return 0;
  }
}

/**
 * Limits the rows that one address is reading from the store. Asking for a page costs little, so the scheduler would
 * start many, and their answers would then all arrive in one turn of the event loop.
 */
export class PagedReads {
  readonly #waiting: { readonly rows: number; readonly start: () => void }[] = [];
  #rows = 0;

  /** Runs a read when there is space for its rows, in the order asked. */
  async run<Result>(rows: number, read: () => Promise<Result>): Promise<Result> {
    if (this.#waiting.length === 0 && this.#rows + rows <= MOST_ROWS) this.#rows += rows;
    else await new Promise<void>((start) => this.#waiting.push({ rows, start }));
    try {
      return await read();
    } finally {
      this.#rows -= rows;
      for (let next = this.#waiting[0]; next && this.#rows + next.rows <= MOST_ROWS; next = this.#waiting[0]) {
        this.#rows += next.rows;
        this.#waiting.shift()?.start();
      }
    }
  }
}
