import { Emitter } from "../../client/api/async.js";
import { RequestError } from "../../client/api/errors.js";
import { ADA } from "./snapshots.js";

/** The names of each request's arguments. */
const REQUESTS = {
  list: [],
  create: ["options"],
  join: ["code"],
  watch: ["code"],
  leave: ["code"],
  move: ["room", "move"],
  hint: ["room"],
  undo: ["room"],
  resign: ["room"],
  rematch: ["room"],
  offer: ["room", "kind"],
  decline: ["room"],
  review: ["gameId"],
};

/** Ada's `Client`, with no server. The test pushes events with `emit`, and settles each request itself. */
export class FakeClient extends Emitter {
  player = ADA;
  status = "connected";
  url = "ws://localhost:7333";
  unfinishedRooms = [];
  /** Every request that has been made, as its `type` and its arguments. */
  requests = [];
  /** The requests that have been made and not yet settled. */
  unanswered = [];

  constructor() {
    super();
    for (const [method, names] of Object.entries(REQUESTS)) {
      this[method] = (...args) => {
        this.requests.push({ type: method, ...Object.fromEntries(names.map((name, i) => [name, args[i]])) });
        return new Promise((resolve, reject) => this.unanswered.push({ method, resolve, reject }));
      };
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

  close() {}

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
