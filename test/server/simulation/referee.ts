import { symbolToMove, turnMs } from "../../../server/rooms/room.js";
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

  /** A turn starts when the store takes the write that starts its clock, which waits for the player to come. */
  noteSaved({ code, version, data }) {
    const room = decodeRoom({ name: code, version, data });
    if (!room.game) return;
    const { turns, clients, onEnd } = this.games.get(room.code);
    const { now } = this.#timeline;
    const [plies, turn] = [room.game.moves.length, symbolToMove(room)];
    const last = turns.at(-1);
    if (last && (!turn || plies > last.ply)) {
      const chargedMs = room.clock && last.turnMs + room.clock.increment * 1000 - room.timeLeftMs[last.symbol];
      Object.assign(last, { endedAt: now, isLost: room.game.reason === "timeout", chargedMs });
      last.startedAt ??= now;
    }
    if (!turn) return onEnd();
    turns[plies] ??= { ply: plies, symbol: turn, client: clients[turn], turnMs: turnMs(room, plies) };
    if (room.turnEndsAt) turns[plies].startedAt ??= now;
  }

  turnIn(code) {
    return this.games.get(code).turns.at(-1);
  }

  noteSeen(code, thinkingMs) {
    Object.assign(this.turnIn(code), { seenAt: this.#timeline.now, thinkingMs });
  }

  /** Every turn so far. `deadline` is when it would end with no extra time. */
  turns() {
    return [...this.games.values()].flatMap(({ name, idlePly, turns }) =>
      turns.map((turn) => ({
        ...turn,
        game: name,
        isIdle: turn.ply === idlePly,
        deadline: turn.startedAt + turn.turnMs,
      })),
    );
  }
}
