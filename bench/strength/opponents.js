// Players for `hard` to meet. Each is a function from a game to a move.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { Board, symbolAtPly } from "../../entry/dist/rules.js";

/** Any legal move. */
export function randomPlay(random) {
  return (game) => {
    const moves = game.validMoves();
    return moves[Math.floor(random() * moves.length)];
  };
}

/** Emacs' gomoku, which plays five in a row on 15×15. It ends with this process. */
export function emacs() {
  const script = fileURLToPath(new URL("gomoku-brain.el", import.meta.url));
  const child = spawn("emacs", ["-Q", "--batch", "-l", script], { stdio: ["pipe", "pipe", "inherit"] });
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  return async ({ moves, turn }) => {
    const stones = moves.map(({ row, col }, ply) => `(${col + 1} ${row + 1} ${symbolAtPly(ply) === turn ? 6 : 1})`);
    child.stdin.write(`(${stones.join(" ")})\n`);
    const [col, row] = (await answers.next()).value.split(" ").map((number) => number - 1);
    return { row, col };
  };
}

/** boardgame.io's `MCTSBot`, at 1,000 iterations. */
export function mcts(random) {
  const require = createRequire(import.meta.url);
  const { MCTSBot } = require("boardgame.io/ai");
  const { InitializeGame, ProcessGameConfig } = require("boardgame.io/internal");
  return async ({ board, engine, turn }) => {
    // Player "0" is the side to move.
    const symbols = turn === "X" ? "XO" : "OX";
    const game = ProcessGameConfig({
      disableUndo: true,
      setup: () => ({ rows: board.toRows(), winner: null }),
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
    const bot = new MCTSBot({ game, enumerate, iterations: 1000, playoutDepth: 50, seed: random() });
    const { action } = await bot.play(InitializeGame({ game, numPlayers: 2 }), "0");
    return action.payload.args[0];
  };
}
