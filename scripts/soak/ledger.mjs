import { Client } from "tictactoe-rooms/client";
import { Board } from "tictactoe-rooms/rules";

/**
 * One room, its players and a spectator, with an account of what was acknowledged. Every request here adds
 * exactly one version, so a lost one leaves the version short and a doubled one leaves it over.
 */
export class Ledger {
  moves = 0;
  games = 0;
  lost = 0;
  doubled = 0;

  static async open(server, opponent) {
    const ledger = new Ledger();
    const [spectator, ...players] = await Promise.all(
      Array.from({ length: opponent === "friend" ? 3 : 2 }, () => Client.connect({ server })),
    );
    ledger.room = await players[0].create({ opponent });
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
    const symbol = game.turn ?? (game.rematch?.includes("X") ? "O" : "X");
    const client = this.players.find(({ player }) => player.id === players[symbol].id);
    const free = Board.fromRows(game.board).validMoves();
    const move = free[Math.floor(Math.random() * free.length)];
    const after = await (game.turn ? client.move(before, move) : client.rematch(before)).catch((error) => {
      throw new Error(`Room ${before.code} was not as acknowledged: ${error.message}`);
    });
    this.#compare(after, before.version + 1);
    if (game.turn) {
      const expected = [...game.moves, [move.row, move.col]];
      if (String(after.game.moves.slice(0, expected.length)) !== String(expected)) this.lost++;
      this.moves++;
      if (!after.game.turn) this.games++;
    }
    this.room = after;
  }

  /** Whether the spectator has been told of the last version, without asking. */
  get isSpectatorLevel() {
    return this.spectator.room(this.room.code)?.version === this.room.version;
  }

  /** Compares the account with the room as a new client finds it. */
  async audit(auditor) {
    const stored = await auditor.watch(this.room.code);
    await auditor.leave(stored.code);
    this.#compare(stored, this.room.version);
    const scored = stored.players.X.wins + stored.players.O.wins + stored.draws;
    if (scored < this.games || String(stored.game.moves) !== String(this.room.game.moves)) this.lost++;
    if (scored > this.games) this.doubled++;
  }

  close() {
    return Promise.all([this.spectator, ...this.players].map((client) => client.close()));
  }

  #compare({ version }, expected) {
    this.lost += Math.max(0, expected - version);
    this.doubled += Math.max(0, version - expected);
  }
}
