// A plain UCT player for Ultimate, with uniformly random playouts. It shares no code with the computer.
const PLAYOUTS = 20_000;
const LINES = [
  [0, 1, 2],
  [3, 4, 5],
  [6, 7, 8],
  [0, 3, 6],
  [1, 4, 7],
  [2, 5, 8],
  [0, 4, 8],
  [2, 4, 6],
];
const DRAWN = 3;

/** A move is its small board times 9, plus its cell there. The sides are 1 and 2. */
class State {
  cells = new Uint8Array(81);
  /** 0 while a board is open, and then the side that won it, or `DRAWN`. */
  boards = new Uint8Array(9);
  turn = 1;
  target = -1;
  winner = 0;

  copy() {
    return Object.assign(new State(), this, { cells: this.cells.slice(), boards: this.boards.slice() });
  }

  moves() {
    const moves = [];
    for (let board = 0; board < 9 && !this.winner; board++) {
      if (this.boards[board] || (this.target >= 0 && board !== this.target)) continue;
      for (let move = board * 9; move < board * 9 + 9; move++) if (!this.cells[move]) moves.push(move);
    }
    return moves;
  }

  play(move) {
    const { cells, boards, turn } = this;
    const board = Math.floor(move / 9);
    const hasLine = (marks, first) => LINES.some((line) => line.every((at) => marks[first + at] === turn));
    cells[move] = turn;
    if (hasLine(cells, board * 9)) {
      boards[board] = turn;
      if (hasLine(boards, 0)) this.winner = turn;
    } else if (!cells.subarray(board * 9, board * 9 + 9).includes(0)) boards[board] = DRAWN;
    this.target = boards[move % 9] ? -1 : move % 9;
    this.turn = 3 - turn;
  }
}

/** The opponent: a function from a turn to a move. */
export function uct() {
  const anyIndex = (items) => Math.floor(Math.random() * items.length);
  const newNode = (state, move) => ({
    move,
    mover: 3 - state.turn,
    untried: state.moves(),
    children: [],
    visits: 0,
    score: 0,
  });
  const highest = (items, valueFor) => items.reduce((best, item) => (valueFor(item) > valueFor(best) ? item : best));

  function iterate(root, state) {
    const path = [root];
    let node = root;
    while (node.untried.length === 0 && node.children.length > 0) {
      const log = Math.log(node.visits);
      node = highest(node.children, ({ score, visits }) => score / visits + Math.sqrt((2 * log) / visits));
      state.play(node.move);
      path.push(node);
    }
    if (node.untried.length > 0) {
      const [move] = node.untried.splice(anyIndex(node.untried), 1);
      state.play(move);
      node.children.push(newNode(state, move));
      path.push(node.children.at(-1));
    }
    for (let moves = state.moves(); moves.length > 0; moves = state.moves()) state.play(moves[anyIndex(moves)]);
    for (const each of path) {
      each.visits++;
      each.score += state.winner ? Number(state.winner === each.mover) : 0.5;
    }
  }

  return ({ moves }) => {
    const state = new State();
    for (const [row, col] of moves)
      state.play((Math.floor(row / 3) * 3 + Math.floor(col / 3)) * 9 + (row % 3) * 3 + (col % 3));
    const root = newNode(state);
    for (let playout = 0; playout < PLAYOUTS; playout++) iterate(root, state.copy());
    const { move } = highest(root.children, ({ visits }) => visits);
    const [board, cell] = [Math.floor(move / 9), move % 9];
    return { row: Math.floor(board / 3) * 3 + Math.floor(cell / 3), col: (board % 3) * 3 + (cell % 3) };
  };
}
