import { Emitter } from "../../client/api/async.js";
import { RequestError } from "../../client/api/errors.js";
import { ADA } from "./snapshots.js";

/** Ada's `Client`, with no server. The test pushes events with `emit`, and settles each request itself. */
export class FakeClient extends Emitter {
  player = ADA;
  status = "connected";
  /** The requests that have been made and not yet settled. */
  unanswered = [];

  constructor() {
    super();
    for (const method of ["list", "watch", "leave", "move", "hint", "undo", "resign", "rematch", "review"]) {
      this[method] = () => new Promise((resolve, reject) => this.unanswered.push({ method, resolve, reject }));
    }
  }

  /** It is answered as `list` is. */
  async liveRooms() {
    return { rooms: await this.list(), waiting: [] };
  }

  /** Ada has no past games. */
  async history() {
    return { games: [] };
  }

  room() {}
  presence() {}

  answer(method, value) {
    this.#take(method).resolve(value);
  }

  refuse(method, error = new RequestError("not_allowed", "That is not allowed.")) {
    this.#take(method).reject(error);
  }

  #take(method) {
    const request = this.unanswered.find((each) => each.method === method);
    this.unanswered = this.unanswered.filter((each) => each !== request);
    return request;
  }
}
