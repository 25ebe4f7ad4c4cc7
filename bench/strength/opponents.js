// The opponents of `hard`, as a program that speaks the json protocol. Its argument names one.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { Board, RulesEngine } from "../../entry/dist/rules.js";
import { uct } from "./uct.js";

/** Emacs' gomoku, which plays five in a row on 15×15. It ends with this process. */
function emacs() {
  const script = fileURLToPath(new URL("gomoku-brain.el", import.meta.url));
  const child = spawn("emacs", ["-Q", "--batch", "-l", script], { stdio: ["pipe", "pipe", "inherit"] });
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  return async ({ moves }) => {
    const stones = moves.map(([row, col], ply) => `(${col + 1} ${row + 1} ${(moves.length - ply) % 2 ? 1 : 6})`);
    child.stdin.write(`(${stones.join(" ")})\n`);
    const [col, row] = (await answers.next()).value.split(" ").map((number) => number - 1);
    return { row, col };
  };
}

/** boardgame.io's `MCTSBot`, at 1,000 iterations. */
function mcts() {
  const require = createRequire(import.meta.url);
  const { MCTSBot } = require("boardgame.io/ai");
  const { InitializeGame, ProcessGameConfig } = require("boardgame.io/internal");
  return async ({ board, rules, symbol }) => {
    const engine = new RulesEngine(rules);
    // Player "0" is the side to move.
    const symbols = symbol === "X" ? "XO" : "OX";
    const game = ProcessGameConfig({
      disableUndo: true,
      setup: () => ({ rows: board, winner: null }),
      turn: { minMoves: 1, maxMoves: 1 },
      moves: {
        place({ G, playerID }, move) {
          const before = Board.fromRows(G.rows);
          const winner = engine.lineThrough(before, move, symbols[playerID]) && playerID;
          return { rows: before.applyMove(move, symbols[playerID]).toRows(), winner };
        },
      },
      endIf: ({ G }) => (G.winner ? { winner: G.winner } : G.rows.join("").includes(".") ? undefined : { draw: true }),
    });
    const enumerate = (G) =>
      Board.fromRows(G.rows)
        .validMoves()
        .map((move) => ({ move: "place", args: [move] }));
    const bot = new MCTSBot({ game, enumerate, iterations: 1000, playoutDepth: 50, seed: Math.random() });
    const { action } = await bot.play(InitializeGame({ game, numPlayers: 2 }), "0");
    return action.payload.args[0];
  };
}

/** `hard` as release 1.0.0 played it, which also thinks for 0.8 s. */
async function released() {
  const load = (entry) => import(`${process.env.BENCH_RELEASE}/entry/dist/${entry}.js`);
  const [old, { ComputerPlayer }] = await Promise.all([load("rules"), load("server")]);
  return ({ board, rules, symbol }) =>
    new ComputerPlayer(symbol, "hard").generateMove(old.Board.fromRows(board), new old.RulesEngine(rules));
}

const choose = await { emacs, mcts, released, uct }[process.argv[2]]();
for await (const line of createInterface(process.stdin)) console.log(JSON.stringify(await choose(JSON.parse(line))));
