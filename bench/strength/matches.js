// Plays `hard` against outside opponents, at the server's time for a move. Name matches to play only those.
import { Game, RulesEngine } from "../../entry/dist/rules.js";
import { ComputerPlayer } from "../../entry/dist/server.js";
import { emacs, mcts, randomPlay } from "./opponents.js";
import { uct } from "./uct.js";

let seed = 7333;
const random = () => {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
};

const neverLoses = ({ lost }) => lost === 0;
const MATCHES = {
  emacs: { side: 15, opponent: emacs, games: 40, openingPlies: 4, passes: ({ won }) => won >= 36 },
  "mcts-4": { side: 4, opponent: mcts, games: 50, passes: neverLoses },
  "random-4": { side: 4, opponent: randomPlay, games: 50, passes: neverLoses },
  "mcts-5": { side: 5, opponent: mcts, games: 50, passes: neverLoses },
  "random-5": { side: 5, opponent: randomPlay, games: 50, passes: neverLoses },
  "random-ultimate": { variant: "ultimate", opponent: randomPlay, games: 100, passes: ({ won }) => won === 100 },
  "uct-ultimate": { variant: "ultimate", opponent: uct, games: 40, passes: ({ won, drawn }) => won + drawn / 2 >= 30 },
};

/** A game that has begun with random moves in the middle 7×7. */
function opened({ side, variant, openingPlies = 0 }) {
  let game = Game.start(undefined, undefined, new RulesEngine({ rows: side, variant }));
  const near = () => Math.floor(side / 2 + random() * 7 - 3.5);
  while (game.moves.length < openingPlies) {
    const move = { row: near(), col: near() };
    if (game.board.isFree(move)) game = game.play(move);
  }
  return game;
}

async function play({ opponent, games, ...board }) {
  const theirs = opponent(random);
  const tally = { won: 0, drawn: 0, lost: 0, slowestMs: 0 };
  for (let pair = 0; pair < games / 2; pair++) {
    const start = opened(board);
    for (const symbol of ["X", "O"]) {
      const hard = new ComputerPlayer(symbol, "hard");
      const ours = ({ board, engine }) => {
        const startedAt = Date.now();
        const move = hard.generateMove(board, engine);
        tally.slowestMs = Math.max(tally.slowestMs, Date.now() - startedAt);
        return move;
      };
      let game = start;
      while (game.turn) game = game.play(await (game.turn === symbol ? ours : theirs)(game));
      const result = game.winner ? (game.winner.symbol === symbol ? "won" : "lost") : "drawn";
      tally[result]++;
      process.stderr.write(result[0]);
    }
  }
  return tally;
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(MATCHES);
const unknown = names.find((name) => !MATCHES[name]);
if (unknown) throw new Error(`There is no match "${unknown}". Choose from: ${Object.keys(MATCHES).join(", ")}.`);
let passed = true;
for (const name of names) {
  const tally = await play(MATCHES[name]);
  passed &&= MATCHES[name].passes(tally);
  console.log(`\n${name}: ${JSON.stringify(tally)}`);
}
process.exit(passed ? 0 : 1);
