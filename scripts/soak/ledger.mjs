import { Client } from "tictactoe-rooms/client";
import { Board } from "tictactoe-rooms/rules";

/** The least extra time that the server announces with a version of its own. */
const ANNOUNCED_MS = 1000;

/**
 * One room, its players and a spectator, with an account of what was acknowledged. Every request here adds
 * exactly one version, so a lost one leaves the version short and a doubled one leaves it over.
 *
 * In a timed room the server may add a version for each player who comes to a game that awaited them, and one for each
 * whole second that a turn has lasted, to announce extra time. Those could hide a version that is short, so every
 * answer's moves and score are checked exactly as well.
 */
export class Ledger {
  moves = 0;
  games = 0;
  lost = 0;
  doubled = 0;
  announcements = 0;
  arrivals = 0;
  /** Games that were lost on time, though every move is made at once. */
  timeouts = 0;
  /** When the request that started this turn was sent. */
  #turnAskedAt = performance.now();
  /** The answer to each player's last request, which may be yet to come. */
  #answers = new Map();

  static async open(server, opponent, turnSeconds) {
    const ledger = new Ledger();
    const [spectator, ...players] = await Promise.all(
      Array.from({ length: opponent === "friend" ? 3 : 2 }, () => Client.connect({ server })),
    );
    ledger.room = await players[0].create({ opponent, turnSeconds });
    if (players[1]) ledger.room = await players[1].join(ledger.room.code);
    await spectator.watch(ledger.room.code);
    let seen = 0;
    spectator.on("room", ({ version }) => {
      if (version < seen) ledger.lost++;
      seen = version;
    });
    return Object.assign(ledger, { spectator, players });
  }

  /** Makes one request, through however many faults, and checks its answer. */
  async step() {
    const before = this.room;
    const { game, players } = before;
    const symbol = game.turn ?? ["X", "O"].find((each) => players[each].id && !game.rematch?.includes(each));
    const client = this.players.find(({ player }) => player.id === players[symbol].id);
    const free = Board.fromRows(game.board).validMoves();
    const move = free[Math.floor(Math.random() * free.length)];
    await this.#answers.get(client);
    const askedAt = performance.now();
    const answer = (game.turn ? client.move(before, move) : client.rematch(before)).catch(async (error) => {
      const now = await client.watch(before.code);
      if (now.game.reason === "timeout") return now;
      throw new Error(`Room ${before.code} was not as acknowledged: ${error.message}`);
    });
    this.#answers.set(client, answer);
    const after = await this.#firstHeard(answer, client, symbol);
    const mostAnnouncements = before.turnSeconds ? (performance.now() - this.#turnAskedAt) / ANNOUNCED_MS : 0;
    this.#turnAskedAt = askedAt;
    this.room = after;
    if (after.game.reason === "timeout" && (game.turn || after.game.id !== game.id)) {
      this.timeouts++;
      this.games++;
      return;
    }
    const extra = Math.max(0, after.version - before.version - 1);
    const arrived = Math.min(extra, this.#arrivalsBetween(before, after));
    const announced = Math.min(extra - arrived, Math.floor(mostAnnouncements));
    this.arrivals += arrived;
    this.announcements += announced;
    this.#compare(after, before.version + 1 + arrived + announced);
    if (game.turn) {
      const expected = [...game.moves, [move.row, move.col]];
      if (String(after.game.moves.slice(0, expected.length)) !== String(expected)) this.lost++;
      const replies = before.opponent === "computer" ? 1 : 0;
      if (after.game.moves.length > expected.length + replies) this.doubled++;
      this.moves++;
      if (!after.game.turn) this.games++;
    } else if (after.game.id === game.id && !after.game.rematch?.includes(symbol)) {
      this.lost++;
    }
    this.#compareScore(after);
  }

  /** Whether the spectator has been told of the last version, without asking. */
  get isSpectatorLevel() {
    return this.spectator.room(this.room.code)?.version === this.room.version;
  }

  /** Compares the account with the room as a new client finds it. */
  async audit(auditor) {
    await Promise.all(this.#answers.values());
    const stored = await auditor.watch(this.room.code);
    await auditor.leave(stored.code);
    this.#compare(stored, this.room.version);
    this.#compareScore(stored);
    if (String(stored.game.moves) !== String(this.room.game.moves)) this.lost++;
  }

  close() {
    return Promise.all([this.spectator, ...this.players].map((client) => client.close()));
  }

  /**
   * The room after a request, from its answer or from the push to the opponent, whichever comes first. The opponent's
   * clock runs from that push, so it cannot wait for an answer to a player who is still reconnecting.
   */
  #firstHeard(answer, asker, symbol) {
    const { game } = this.room;
    const showsRequest = (now) =>
      now.id !== game.id || (game.turn ? now.moves.length > game.moves.length : now.rematch?.includes(symbol));
    const opponent = this.players.find((client) => client !== asker);
    if (!opponent) return answer;
    let stopListening;
    const push = new Promise((resolve) => {
      stopListening = opponent.on(
        "room",
        (room) => room.version > this.room.version && showsRequest(room.game) && resolve(room),
      );
    });
    return Promise.race([answer, push]).finally(stopListening);
  }

  /** How many players have ceased to be awaited. A new timed game begins by awaiting them all. */
  #arrivalsBetween(before, after) {
    if (!before.turnSeconds) return 0;
    const awaited = after.game.id === before.game.id ? (before.game.awaited ?? []) : this.players;
    return Math.max(0, awaited.length - (after.game.awaited?.length ?? 0));
  }

  #compareScore({ players, draws }) {
    const scored = players.X.wins + players.O.wins + draws;
    if (scored < this.games) this.lost++;
    if (scored > this.games) this.doubled++;
  }

  #compare({ version }, expected) {
    this.lost += Math.max(0, expected - version);
    this.doubled += Math.max(0, version - expected);
  }
}
