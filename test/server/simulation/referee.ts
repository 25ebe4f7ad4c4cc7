import { symbolToMove } from "../../../server/rooms/room.js";
import { decodeRoom } from "../../../server/rooms/stored.js";

/** Records each game in true time, from the writes that the store takes. It knows nothing of outages or game time. */
export class Referee {
  games = new Map();
  #timeline;

  constructor(timeline) {
    this.#timeline = timeline;
  }

  /** Resolves when the game is over. */
  watch(code, game) {
    return new Promise((onEnd) => this.games.set(code, { ...game, turns: [], onEnd }));
  }

  /** A turn starts when the store takes the write that begins it. */
  noteSaved({ code, version, data }) {
    const room = decodeRoom({ name: code, version, data });
    if (!room.game) return;
    const { turns, clients, onEnd } = this.games.get(room.code);
    const { now } = this.#timeline;
    const [plies, turn] = [room.game.moves.length, symbolToMove(room)];
    if (turn && plies < turns.length) return;
    if (turns.length > 0) Object.assign(turns.at(-1), { endedAt: now, isLost: room.game.reason === "timeout" });
    if (turn) turns.push({ ply: plies, client: clients[turn], startedAt: now });
    else onEnd();
  }

  noteSeen(code, thinkingMs) {
    Object.assign(this.games.get(code).turns.at(-1), { seenAt: this.#timeline.now, thinkingMs });
  }

  /** Every turn so far. `deadline` is when it would end with no extra time. */
  turns() {
    return [...this.games.values()].flatMap(({ name, turnSeconds, idlePly, turns }) =>
      turns.map((turn) => ({
        ...turn,
        game: name,
        isIdle: turn.ply === idlePly,
        deadline: turn.startedAt + turnSeconds * 1000,
      })),
    );
  }
}
