import { StoreFailure } from "../../../server/support/errors.js";
import { forwarding, NO_TOURNAMENTS } from "./file-link.js";

const TRIP_MS = 0.5;
// As in `store/redis/connection.ts`.
const TICK_MS = 250;
const TIMEOUT_TICKS = 8;

/** A node's way to the shared store. As with Redis, it keeps order, gives up on silence, and reconnects by itself. */
export class NetworkLink {
  /** Whether the store takes it to be connected. */
  isSubscribed = false;
  #process;
  #shared;
  #listener;
  #channels = new Set();
  /** The connection in use or being made. */
  #connection;
  #hasConnected = false;
  #quietTicks = 0;
  #heardAt = 0;

  constructor(process, shared, node) {
    this.node = node;
    this.#process = process;
    this.#shared = shared;
    const save = (write) => this.#call(() => shared.save(write));
    const load = (code) => this.#call(() => shared.load(code));
    const callOn = (part) => (name, args) => this.#call(() => shared.call(part, name, ...args));
    this.store = forwarding(callOn(), {
      peers: this.#peers(),
      rooms: forwarding(callOn("rooms"), { kind: "room", save, load }),
      games: forwarding(callOn("games"), {}),
      tournaments: NO_TOURNAMENTS,
    });
    shared.links.add(this);
    this.#tick();
  }

  publish({ code, version, data }) {
    if (!this.#connection || !this.#channels.has(code)) return;
    this.#toNode(this.#connection, () => this.#listener.changed("room", { name: code, version, data }));
  }

  /** Breaks the connection, and both ends know. */
  reset() {
    this.isSubscribed = false;
    this.#process.run(() => this.#drop());
  }

  close() {
    this.#shared.links.delete(this);
  }

  #peers() {
    const shared = this.#shared;
    const { node } = this;
    return {
      node,
      listen: (listener) => {
        this.#listener = listener;
      },
      subscribe: async (code) => this.#channels.has(code) || this.#call(() => this.#channels.add(code)),
      unsubscribe: (code) => this.#channels.delete(code),
      sharePresence: () => this.#call(() => []),
      staysIn: (code) => this.#call(() => shared.staysIn(code)),
      saveStays: (code, stays) => this.#call(() => shared.saveStays(code, node, stays)),
      checkIn: async (report) => {
        const state = await this.#call(() => shared.checkIn(node, report, this.#heardAt));
        this.#heardAt = state.gameTime;
        this.#process.machine.servedAt = this.#process.timeline.now;
        return state;
      },
    };
  }

  async #call(command) {
    if (!this.#connection?.isUp) throw new StoreFailure("not connected");
    if (this.#connection.unanswered.size === 0) this.#quietTicks = 0;
    return this.#send(this.#connection, command);
  }

  /** A command that has been sent is carried out, even if the node has given up on it by then. */
  #send(connection, command) {
    return new Promise((resolve, reject) => {
      connection.unanswered.add(reject);
      const carryOut = async () => {
        const result = await command();
        this.#toNode(connection, () => {
          connection.unanswered.delete(reject);
          this.#quietTicks = 0;
          resolve(result);
        });
      };
      this.#travel(connection, "out", () => this.#shared.machine.cpu.pass(carryOut));
    });
  }

  #toNode(connection, task) {
    this.#travel(connection, "back", () => this.#process.run(() => connection === this.#connection && task()));
  }

  #travel(connection, way, arrive) {
    const { timeline, machine } = this.#process;
    connection[way] = Math.max(connection[way], timeline.now + TRIP_MS + machine.delayMs);
    timeline.at(connection[way], () => machine.wire.pass(arrive));
  }

  #tick() {
    this.#quietTicks++;
    if (!this.#connection) this.#connect().catch(() => {});
    else if (this.#quietTicks > TIMEOUT_TICKS && this.#connection.unanswered.size > 0) this.#drop();
    this.#process.after(TICK_MS, () => this.#tick());
  }

  async #connect() {
    if (this.#process.machine.refusals + this.#shared.machine.refusals > 0) return;
    const connection = { isUp: false, unanswered: new Set(), out: 0, back: 0 };
    this.#connection = connection;
    this.#quietTicks = -TIMEOUT_TICKS;
    await this.#send(connection, () => {
      this.isSubscribed ||= connection === this.#connection;
    });
    connection.isUp = true;
    if (this.#hasConnected) this.#listener.missed();
    this.#hasConnected = true;
  }

  #drop() {
    const connection = this.#connection;
    if (!connection) return;
    this.#connection = undefined;
    for (const reject of connection.unanswered) reject(new StoreFailure("no answer"));
    this.#travel(connection, "out", () => {
      this.isSubscribed &&= this.#connection?.isUp === true;
    });
  }
}
