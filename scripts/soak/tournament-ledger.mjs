import { Board } from "tictactoe-rooms/rules";
import { connectAll, playTournament } from "../rig/bots.mjs";

const ENTRANTS = 6;
/** The clocks and the wait never run out. The timed rooms are what test those. */
const SETTINGS = { games: 2, turnSeconds: 3600, rounds: 3, waitSeconds: 3600 };
/** How many games each format has. Two who meet are each X once, and all the games fit one page of `tournament.games`. */
const GAMES = { "round-robin": ENTRANTS * (ENTRANTS - 1), swiss: ENTRANTS * SETTINGS.rounds };

function randomMove({ board }) {
  const free = Board.fromRows(board).validMoves();
  return free[Math.floor(Math.random() * free.length)];
}

/** An organiser and some entrants who play one tournament after another, with an account of every game they saw. */
export class TournamentLedger {
  /** For each tournament's code, its games by id: the players, and the furthest state that either of them was sent. */
  tournaments = new Map();
  /** How many games an entrant has seen end. */
  games = 0;
  /** Whether a tournament has been asked for, and an entrant has yet to hear that it is finished. */
  isPlaying = false;

  static async open(server, format) {
    const ledger = new TournamentLedger();
    const [organiser, ...entrants] = await connectAll(server, 1 + ENTRANTS);
    for (const entrant of entrants) entrant.on("room", (room) => ledger.#note(room));
    return Object.assign(ledger, { format, organiser, entrants });
  }

  /** Plays one whole tournament, through however many faults. */
  async step() {
    const { organiser, entrants } = this;
    this.isPlaying = true;
    const { code } = await organiser.tournaments.create({ ...SETTINGS, format: this.format });
    this.tournaments.set(code, new Map());
    await Promise.all(entrants.map((entrant) => entrant.tournaments.enter(code)));
    await organiser.tournaments.start(code);
    await Promise.all(entrants.map((entrant) => playTournament(entrant, code, randomMove)));
    await Promise.all([organiser, ...entrants].map((client) => client.tournaments.leave(code)));
    this.isPlaying = false;
  }

  /** Compares the account with each tournament as a new client finds it. Resolves with a sentence for each difference. */
  async audit(auditor) {
    const differences = [];
    for (const [code, seen] of this.tournaments) {
      const tournament = await auditor.tournaments.watch(code);
      const { games } = await auditor.tournaments.games(code, { limit: 100 });
      await auditor.tournaments.leave(code);
      const found = [
        ...this.#comparePairings(seen),
        ...compareArchive(games, seen),
        ...compareScores(tournament, games),
      ];
      differences.push(...found.map((difference) => `Tournament ${code}: ${difference}.`));
    }
    return differences;
  }

  close() {
    return Promise.all([this.organiser, ...this.entrants].map((client) => client.close()));
  }

  #note({ tournament, players, game }) {
    const seen = this.tournaments.get(tournament);
    if (game.moves.length <= seen.get(game.id)?.moves.length) return;
    seen.set(game.id, { X: players.X.id, O: players.O.id, moves: game.moves });
    if (!game.turn) this.games++;
  }

  *#comparePairings(seen) {
    const ids = this.entrants.map(({ player }) => player.id);
    const timesOf = (X, O) => [...seen.values()].filter((game) => game.X === X && game.O === O).length;
    for (const X of ids) {
      for (const O of ids.filter((id) => id !== X)) {
        const hasMet = this.format === "round-robin" || timesOf(O, X) > 0;
        if (timesOf(X, O) !== Number(hasMet)) yield `${X} played X against ${O} ${timesOf(X, O)} times`;
      }
    }
  }
}

function* compareArchive(games, seen) {
  if (games.length !== seen.size) yield `${seen.size} games were played, and ${games.length} are listed`;
  for (const [id, { moves }] of seen) {
    const kept = games.find((game) => game.id === id);
    // Both players may have been cut off before they heard of the last move.
    if (String(kept?.moves.slice(0, moves.length)) !== String(moves)) yield `game ${id} is not kept as it was played`;
  }
}

function* compareScores({ format, played, standings }, games) {
  if (played !== GAMES[format]) yield `${played} games are counted, of ${GAMES[format]}`;
  if (standings.length !== ENTRANTS) yield `the standings have ${standings.length} entrants, of ${ENTRANTS}`;
  for (const { id, wins, draws, losses } of standings) {
    const count = (asX, asO) =>
      games.filter(({ players: { X, O }, state }) => (X.id === id && state === asX) || (O.id === id && state === asO))
        .length;
    const earned = [count("X_WON", "O_WON"), count("DRAW", "DRAW"), count("O_WON", "X_WON")].join("-");
    const counted = [wins, draws, losses].join("-");
    if (counted !== earned) yield `${id} has ${counted} in the standings, and ${earned} in the games`;
  }
}
