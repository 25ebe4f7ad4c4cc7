// The games of a round-robin, played by quick bots on the real client: in a tournament, or in plain rooms.
import { connectAll, playGame, playTournament } from "../../scripts/rig/bots.mjs";

const FOLLOWERS = 100;
/** Long enough that no clock runs out while a game is held back. */
const CLOCKS = { turnSeconds: 3600, startSeconds: 10 };

/** How many games some bots play, at two for each pair. */
export const gamesAmong = (bots) => bots * (bots - 1);

/** Bots whose games each wait before the first move, until `play` lets them go. That is how servers take turns. */
class RoundRobin {
  #allowed = 0;
  #unfinished = 0;
  #waiting = [];
  #onPlayed;

  constructor(server, bots, followers = []) {
    Object.assign(this, { server, bots, followers });
    for (const bot of bots) {
      bot.on("room", ({ players, game }) => {
        if (game && !game.turn && players.X.id === bot.player.id) this.#noteEnd(game);
      });
    }
  }

  get isTournament() {
    return this.followers.length > 0;
  }

  /** Plays the next so many games. */
  play(games) {
    this.#unfinished = games;
    const released = this.#waiting.splice(0, games);
    this.#allowed = games - released.length;
    for (const release of released) release();
    return new Promise((resolve) => {
      this.#onPlayed = resolve;
    });
  }

  /** The first free cell, so that every game is the same: X wins on the seventh move. */
  chooseMove = async ({ moves }) => {
    if (moves.length === 0) await this.#permission();
    return { row: Math.floor(moves.length / 3), col: moves.length % 3 };
  };

  /** Disconnects, once all the games have been played. */
  async close() {
    await this.finished;
    await Promise.all([...this.bots, ...this.followers].map((client) => client.close()));
  }

  async #permission() {
    if (this.#allowed > 0) this.#allowed--;
    else await new Promise((resolve) => this.#waiting.push(resolve));
  }

  #noteEnd(game) {
    if (game.reason !== "line") throw new Error(`A game ended wrongly: ${JSON.stringify(game)}`);
    if (--this.#unfinished === 0) this.#onPlayed();
  }
}

const urlOf = ({ port }) => `ws://127.0.0.1:${port}`;

/** Opens and starts a tournament, with its followers. One of those is the organiser. */
export async function inTournament(server, size) {
  const [bots, followers] = [await connectAll(urlOf(server), size), await connectAll(urlOf(server), FOLLOWERS)];
  const event = new RoundRobin(server, bots, followers);
  const { code } = await followers[0].tournaments.create({ format: "round-robin", games: 2, ...CLOCKS });
  await Promise.all(followers.map((follower) => follower.tournaments.watch(code)));
  await Promise.all(bots.map((bot) => bot.tournaments.enter(code)));
  await followers[0].tournaments.start(code);
  event.finished = Promise.all(bots.map((bot) => playTournament(bot, code, event.chooseMove)));
  return event;
}

/** As many games, each in a new room that one bot creates and another joins. Nobody follows them. */
export async function inPlainRooms(server, size) {
  const bots = await connectAll(urlOf(server), size);
  const event = new RoundRobin(server, bots);
  let left = gamesAmong(size);
  const playPair = async (pair) => {
    while (left-- > 0) {
      const { code } = await pair[0].create({ opponent: "friend", ...CLOCKS });
      await Promise.all(pair.map((bot) => playGame(bot, code, event.chooseMove)));
    }
  };
  const pairs = Array.from({ length: Math.floor(size / 2) }, (_, i) => bots.slice(2 * i, 2 * i + 2));
  event.finished = Promise.all(pairs.map(playPair));
  return event;
}
