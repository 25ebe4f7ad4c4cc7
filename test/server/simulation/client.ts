import { backoffMs, FOLLOW_RETRY_MS, retryDelayMs, shouldChangeNode } from "../../../client/api/retry-policy.js";
import { ClientSocket } from "./client-socket.js";

/** `client/api/session.ts` in virtual time: it reconnects, follows again and resends, by the real retry policy. */
export class Client {
  /** Every connection that it has tried, in order. */
  sockets = [];
  /** The code of the room to follow again. */
  following;
  /** The true time at which its player closed it. */
  quitAt;
  #world;
  #token;
  #onRoom;
  #ready;

  constructor(world, name, onRoom) {
    this.#world = world;
    this.#token = name.padEnd(21, ".");
    this.#onRoom = onRoom;
    void this.#stayConnected();
  }

  /** Resolves with the final answer. */
  async request(request) {
    const startedAt = this.#world.timeline.now;
    for (;;) {
      const reply = await this.#sendWithRetries(await this.#ready, request, startedAt);
      if (reply) return reply;
    }
  }

  quit() {
    this.quitAt ??= this.#world.timeline.now;
    this.sockets.at(-1)?.close();
  }

  async #stayConnected() {
    for (;;) {
      this.#ready = this.#reconnect();
      await (await this.#ready).closed;
    }
  }

  /** Never resolves once the player has quit. */
  async #reconnect() {
    const { timeline, deployment, random } = this.#world;
    for (let attempt = 0; ; attempt++) {
      await timeline.sleep(backoffMs(attempt, random));
      if (this.quitAt) return new Promise(() => {});
      const socket = new ClientSocket(deployment.deal(), this.#onRoom);
      this.sockets.push(socket);
      if (!(await socket.open())) continue;
      if (!(await this.#sendWithRetries(socket, { type: "hello", token: this.#token }, timeline.now))) continue;
      if (this.following) await this.#followAgain(socket);
      return socket;
    }
  }

  async #followAgain(socket) {
    const reply = await socket.request({ type: "watch", room: this.following });
    if (reply?.type !== "error") return;
    this.#world.timeline.after(reply.retryAfterMs || FOLLOW_RETRY_MS, () => void this.#followAgain(socket));
  }

  /** Resolves with nothing if the connection is lost. */
  async #sendWithRetries(socket, request, startedAt) {
    const { timeline, random } = this.#world;
    const firstSentAt = timeline.now;
    for (;;) {
      const reply = await socket.request(request);
      const delayMs = reply?.type === "error" && retryDelayMs(request.type, reply, timeline.now - startedAt, random);
      if (!delayMs) return reply;
      await timeline.sleep(delayMs);
      if (shouldChangeNode(request.type, reply, timeline.now - firstSentAt)) socket.close();
    }
  }
}
