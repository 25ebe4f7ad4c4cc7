import { once } from "node:events";
import { onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { cell } from "./cells.js";

/** A bare WebSocket client, which keeps everything that it is sent. */
export class Peer {
  messages = [];
  #lastId = 0;
  #waiters = new Set();

  static async connect(url, options) {
    const peer = new Peer(url, options);
    onTestFinished(() => peer.socket.terminate());
    await once(peer.socket, "open");
    return peer;
  }

  /** Connects and says hello. The same name is the same player. */
  static async named(url, name) {
    const peer = await Peer.connect(url);
    peer.welcome = await peer.ask({ type: "hello", name, token: `secret-of-${name}`.padEnd(24, "-") });
    return peer;
  }

  constructor(url, options) {
    this.socket = new WebSocket(url, options);
    this.socket.on("error", () => {});
    this.closed = new Promise((resolve) => this.socket.on("close", resolve));
    this.socket.on("message", (data) => {
      const message = JSON.parse(data);
      this.messages.push(message);
      for (const waiter of this.#waiters) waiter(message);
    });
  }

  /** The first message that matches, from `since` on, whether it has come yet or not. */
  until(matches, since = 0) {
    const seen = this.messages.slice(since).find(matches);
    if (seen) return Promise.resolve(seen);
    return new Promise((resolve) => {
      const waiter = (message) => matches(message) && this.#waiters.delete(waiter) && resolve(message);
      this.#waiters.add(waiter);
    });
  }

  async untilRoom(matches) {
    return (await this.until((message) => message.type === "room" && matches(message.room))).room;
  }

  ask(request) {
    const id = ++this.#lastId;
    this.socket.send(JSON.stringify({ ...request, id }));
    return this.until((message) => message.id === id, this.messages.length);
  }

  /** Sends a frame as it is, and returns the error that it earns. */
  raw(frame) {
    this.socket.send(frame);
    return this.until((message) => message.type === "error", this.messages.length);
  }

  /** Asks, and insists on a room for an answer. */
  async room(request) {
    const reply = await this.ask(request);
    if (reply.type !== "room") throw new Error(`${JSON.stringify(request)} got ${JSON.stringify(reply)}`);
    return reply.room;
  }

  create(options = { level: "classic" }) {
    return this.room({ type: "create", ...options });
  }

  watch(code) {
    return this.room({ type: "watch", room: code });
  }

  /** Plays numbered 3×3 cells in turn, and returns the room after the last. */
  async play(code, ...numbers) {
    let room = null;
    for (const number of numbers) room = await this.room({ type: "move", room: code, ...cell(number) });
    return room;
  }

  close() {
    this.socket.close();
    return this.closed;
  }
}
