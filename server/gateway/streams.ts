// The two sides of a connection's socket.
import type { Duplex } from "node:stream";
import type { WebSocket } from "ws";
import type { Broadcast } from "../core/followers.js";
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

/** A connection's outgoing side. For a reader that has stalled it keeps only the latest broadcast of each type for each code. */
export class Outbox {
  readonly #socket: WebSocket;
  readonly #stream: Duplex;
  #held: Map<string, Broadcast> | undefined;
  #drained: Promise<void> | undefined;

  constructor(socket: WebSocket, stream: Duplex) {
    this.#socket = socket;
    this.#stream = stream;
  }

  /** Whether the client has yet to take what it was sent. */
  get isBackedUp(): boolean {
    return this.#stream.writableNeedDrain;
  }

  /** Sends a reply. The connection waits for `drained` before each request, which bounds these. */
  reply(text: string): void {
    this.#send(textFrame(text));
  }

  push(broadcast: Broadcast): void {
    if (!this.#held && !this.isBackedUp) {
      broadcast.frame ??= textFrame(broadcast.text);
      this.#send(broadcast.frame);
      return;
    }
    this.#held ??= new Map();
    this.drop(broadcast.type, broadcast.code);
    this.#held.set(broadcast.type + broadcast.code, broadcast);
    void this.drained();
  }

  /** Forgets a held broadcast that a reply has made out of date. */
  drop(type: Broadcast["type"], code: string): void {
    this.#held?.delete(type + code);
  }

  /** Resolves when the client has caught up, or gone. Held broadcasts are sent first. */
  drained(): Promise<void> {
    this.#drained ??= new Promise((resolve) => {
      const done = (): void => {
        this.#stream.off("drain", done).off("close", done);
        const held = this.#held?.values() ?? [];
        this.#held = this.#drained = undefined;
        for (const broadcast of held) this.#send(textFrame(broadcast.encodeAgain?.() ?? broadcast.text));
        resolve();
      };
      this.#stream.on("drain", done).on("close", done);
    });
    return this.#drained;
  }

  /** Without compression `ws` queues nothing, so its pings, pongs and closing frames stay in order with these. */
  #send(frame: Uint8Array): void {
    if (this.#socket.readyState === this.#socket.OPEN) this.#stream.write(frame);
  }
}

/** The first byte of a whole, uncompressed text message: RFC 6455, section 5.2. */
const FINAL_TEXT = 0x81;
const TWO_BYTE_LENGTH = 126;
const EIGHT_BYTE_LENGTH = 127;

/**
 * Text as a WebSocket frame from a server. `ws` would build a header for each recipient and write it apart from the
 * text; this is built once for all of them, and is one write.
 */
function textFrame(text: string): Buffer {
  const length = Buffer.byteLength(text);
  const head = length < TWO_BYTE_LENGTH ? 2 : length <= 0xffff ? 4 : 10;
  const frame = Buffer.allocUnsafe(head + length);
  frame[0] = FINAL_TEXT;
  frame[1] = head === 2 ? length : head === 4 ? TWO_BYTE_LENGTH : EIGHT_BYTE_LENGTH;
  if (head === 4) frame.writeUInt16BE(length, 2);
  if (head === 10) frame.writeBigUInt64BE(BigInt(length), 2);
  frame.write(text, head);
  return frame;
}
