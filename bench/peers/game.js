// The game that every peer plays. A board is nine cells: 0 is free, 1 the human's and 2 the computer's.
// The computer is our `classic` level.
const PREFERENCE = [4, 0, 2, 6, 8, 1, 3, 5, 7];
const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"].map((line) => [...line].map(Number));

function outcome(board) {
  for (const [a, b, c] of LINES) {
    if (board[a] && board[a] === board[b] && board[a] === board[c]) return board[a] === 1 ? "x_won" : "o_won";
  }
  return board.includes(0) ? "playing" : "draw";
}

export const isLegal = (state, cell) => state.status === "playing" && Number.isInteger(cell) && state.board[cell] === 0;

/** The human's move, then the computer's reply. */
export function play(state, cell) {
  state.board[cell] = 1;
  let status = outcome(state.board);
  if (status === "playing") {
    state.board[PREFERENCE.find((each) => state.board[each] === 0)] = 2;
    status = outcome(state.board);
  }
  state.status = status;
  state.version++;
}

export function reset(state) {
  for (let cell = 0; cell < 9; cell++) state.board[cell] = 0;
  state.status = "playing";
  state.game++;
  state.version++;
}

export const initial = () => ({
  board: [0, 0, 0, 0, 0, 0, 0, 0, 0],
  status: "playing",
  version: 0,
  game: 1,
  turn: "X",
  playerX: "human-player-0001",
  playerO: "computer",
  createdAt: new Date().toISOString(),
});
