import { ServerSocket } from "./server-socket.js";

const TRIP_MS = 10;
// As in `client/api/connection.ts`.
const OPEN_TIMEOUT_MS = 10_000;
const HEARTBEAT_MS = 5000;

/** A player's end of one connection. It leaves a silent node when our client would. */
export class ClientSocket {
  /** True times. */
  openedAt;
  closedAt;
  #timeline;
  #process;
  #onRoom;
  #peer;
  /** What to call with each reply that has not come, by request id. The handshake is 0. */
  #pending = new Map();
  #lastId = 0;
  #silentHeartbeats = 0;
  #onClosed;

  constructor(machine, onRoom) {
    this.machine = machine;
    this.#timeline = machine.timeline;
    this.#process = machine.process;
    this.#onRoom = onRoom;
    this.closed = new Promise((resolve) => {
      this.#onClosed = resolve;
    });
  }

  /** Resolves with whether it opened. */
  async open() {
    const process = this.#process;
    const send = (message) => this.#timeline.after(TRIP_MS, () => this.#receive(message));
    if (process?.isListening) {
      this.#peer = new ServerSocket(process, send);
      this.#toServer(() => send({ id: 0 }));
    } else {
      this.#timeline.after(2 * TRIP_MS, () => this.close());
    }
    const cancel = this.#timeline.after(OPEN_TIMEOUT_MS, () => this.close());
    const answer = await new Promise((resolve) => this.#pending.set(0, resolve));
    cancel();
    if (!answer) return false;
    this.openedAt = this.#timeline.now;
    this.#timeline.after(HEARTBEAT_MS, () => this.#checkForSilence());
    return true;
  }

  /** Resolves with the reply, or with nothing if the connection is lost first. */
  async request(request) {
    if (this.closedAt) return undefined;
    const id = ++this.#lastId;
    this.#toServer(() => this.#peer.receive({ ...request, id }));
    return new Promise((resolve) => this.#pending.set(id, resolve));
  }

  close() {
    if (this.closedAt) return;
    this.closedAt = this.#timeline.now;
    if (this.#peer) this.#toServer(() => this.#peer.close());
    this.#onClosed();
    for (const resolve of this.#pending.values()) resolve(undefined);
  }

  #toServer(task) {
    this.#timeline.after(TRIP_MS, () => this.#process.run(task));
  }

  #receive(message) {
    if (this.closedAt) return;
    if (message.type === "close frame") return this.close();
    this.#silentHeartbeats = 0;
    if (message.type === "room") this.#onRoom(message.room);
    this.#pending.get(message.id)?.(message);
    this.#pending.delete(message.id);
  }

  #checkForSilence() {
    if (this.closedAt) return;
    this.#silentHeartbeats++;
    if (this.#silentHeartbeats === 2) this.#toServer(() => this.#peer.receive({ type: "ping frame" }));
    if (this.#silentHeartbeats > 2) this.close();
    this.#timeline.after(HEARTBEAT_MS, () => this.#checkForSilence());
  }
}
