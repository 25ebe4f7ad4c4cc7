import { requestSchema } from "@tictactoe/shared/protocol";
import { disconnect, dispatch } from "../../../server/gateway/handlers.js";
import { Refusal, StoreFailure } from "../../../server/support/errors.js";

const STORE_DOWN = { code: "unavailable", retryAfterMs: 500, storeDown: true };

/** A node's end of a player's connection: a `Caller`, which behaves as `gateway/connection.ts` does. */
export class ServerSocket {
  isOpen = true;
  mayGreet = true;
  following = new Set();
  quotas = { checkFollowing() {}, countNewRoom() {}, countGame() {} };
  #process;
  #send;
  #working = Promise.resolve();
  #requestId;

  constructor(process, send) {
    this.#process = process;
    this.#send = send;
    process.sockets.add(this);
  }

  receive(request) {
    const { node } = this.#process;
    if (!this.isOpen) return;
    if (request.type === "ping frame") return this.#send({ type: "pong frame" });
    this.#working = this.#working.then(async () => {
      this.#requestId = request.id;
      try {
        await dispatch(requestSchema.parse(request), this, node);
      } catch (error) {
        if (!(error instanceof Refusal)) node.onFault(error);
        this.reply({ type: "error", ...(error instanceof StoreFailure ? STORE_DOWN : { code: error.code }) });
      }
    });
  }

  reply(message) {
    if (this.isOpen) this.#send(JSON.parse(JSON.stringify({ ...message, id: this.#requestId })));
  }

  push({ text }) {
    if (this.isOpen) this.#send(JSON.parse(text));
  }

  askToReconnect() {
    this.#send({ type: "close frame" });
    this.close();
  }

  close() {
    const { node } = this.#process;
    this.isOpen = false;
    if (!this.#process.sockets.delete(this) || !this.#process.isAlive) return;
    this.#working.then(() => disconnect(this, node));
  }
}
