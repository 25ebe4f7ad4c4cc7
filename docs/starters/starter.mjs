// Plays any board. Run it with: tictactoe bot -- node starter.mjs
import { createInterface } from "node:readline";

/** Returns [row, col], counting from 0. turn.board is a list of rows such as "X.O". */
function choose(turn) {
  // Your idea goes here. To look at something: console.error(turn)
  return turn.validMoves[Math.floor(Math.random() * turn.validMoves.length)];
}

// One line for each of your turns.
for await (const line of createInterface({ input: process.stdin })) {
  const [row, col] = choose(JSON.parse(line));
  console.log(JSON.stringify({ row, col }));
}
