import type { Duplex } from "node:stream";
import type { WebSocket } from "ws";
import type { Broadcast } from "../live/follower.js";
import { asciiFrame, textFrame } from "./text-frame.js";

/** A whole ping frame, with no data. */
const PING = Buffer.of(0x89, 0);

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
    this.#send(asciiFrame(text) ?? textFrame(text));
  }

  ping(): void {
    this.#send(PING);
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
        for (const broadcast of held) this.#send(textFrame(broadcast.encoded?.toMessage() ?? broadcast.text));
        resolve();
      };
      this.#stream.on("drain", done).on("close", done);
    });
    return this.#drained;
  }

  /** Without compression `ws` queues nothing, so its pongs and closing frames stay in order with these. */
  #send(frame: Uint8Array | string): void {
    if (this.#socket.readyState === this.#socket.OPEN) this.#stream.write(frame, "latin1");
  }
}
