import type { Duplex } from "node:stream";
import type { Account } from "../support/fair-queue.js";
import type { Scheduler, Start } from "./scheduler.js";

/** A few requests, or 85 empty frames. Node reads up to 2 MB from a socket in one turn, and `ws` would decode it all. */
const PIECE_BYTES = 512;

/**
 * A connection's incoming side. Bytes flow straight to `ws`, which is 2% of a move cheaper, until more than a piece
 * comes at once. From then on they are passed a piece at a time, when the scheduler allows.
 */
export class Inbox {
  readonly #stream: Duplex;
  readonly #scheduler: Scheduler;
  readonly #account: Account<Start>;
  #isThrottled = false;
  #isPaused = false;
  #isWaiting = false;

  constructor(stream: Duplex, scheduler: Scheduler, account: Account<Start>) {
    this.#stream = stream;
    this.#scheduler = scheduler;
    this.#account = account;
    stream.on("data", (chunk: Buffer) => {
      if (chunk.length > PIECE_BYTES) this.#throttle();
    });
  }

  /** Reads no further piece until `resume`. */
  pause(): void {
    this.#isPaused = true;
    this.#throttle();
  }

  resume(): void {
    if (!this.#isPaused) return;
    this.#isPaused = false;
    this.#readInTurn();
  }

  /** A stream with a `readable` listener emits `data`, which `ws` listens to, only for what `read` takes. */
  #throttle(): void {
    if (this.#isThrottled) return;
    this.#isThrottled = true;
    this.#stream.on("readable", () => this.#readInTurn());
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
