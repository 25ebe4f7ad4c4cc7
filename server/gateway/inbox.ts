import type { Duplex } from "node:stream";
import type { Account } from "../fair-queue.js";
import type { Scheduler, Start } from "./scheduler.js";

/** At most 341 frames. Node reads up to 2 MB from a socket in one turn, and `ws` would decode it all at once. */
const PIECE_BYTES = 2048;

/**
 * A connection's incoming side. It passes the socket's bytes to `ws` a piece at a time, when the scheduler allows.
 * A stream with a `readable` listener emits `data`, which is what `ws` listens to, only for what `read` takes.
 */
export class Inbox {
  readonly #stream: Duplex;
  readonly #scheduler: Scheduler;
  readonly #account: Account<Start>;
  #isPaused = false;
  #isWaiting = false;

  constructor(stream: Duplex, scheduler: Scheduler, account: Account<Start>) {
    this.#stream = stream;
    this.#scheduler = scheduler;
    this.#account = account;
    stream.on("readable", () => this.#readInTurn());
  }

  /** Reads no further piece until `resume`. */
  pause(): void {
    this.#isPaused = true;
  }

  resume(): void {
    if (!this.#isPaused) return;
    this.#isPaused = false;
    this.#readInTurn();
  }

  #readInTurn(): void {
    if (this.#isPaused || this.#isWaiting) return;
    const turn = this.#scheduler.turn(this.#account);
    this.#isWaiting = turn !== undefined;
    if (turn) void turn.then(() => this.#read());
    else this.#read();
  }

  #read(): void {
    this.#isWaiting = false;
    const hasMore = this.#stream.readableLength > PIECE_BYTES;
    this.#stream.read(hasMore ? PIECE_BYTES : undefined);
    if (hasMore) this.#readInTurn();
  }
}
