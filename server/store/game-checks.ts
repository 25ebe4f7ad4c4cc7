// Whether a stored game is one that could have been played. Neither check replays it.
import { Board, GameState, type RulesEngine, symbolAtPly } from "@tictactoe/shared/rules";
import type { Room } from "../model/room.js";

const ZERO = "0".charCodeAt(0);
const COMMA = ",".charCodeAt(0);
const CLOSE = "]".charCodeAt(0);
const FREE = ".".charCodeAt(0);

/**
 * Whether a room's game has two players, and its moves fill exactly the marked cells of its board, in turn. Every row of
 * a list is checked, so this reads the moves as text: parsing them would cost more than all the rest of the row.
 */
export function isConsistent({ game, engine, seats, reason }: Room): boolean {
  if (!game) return (seats.X === null) !== (seats.O === null);
  const { rows, cols } = engine.rules;
  const { board, movesJson } = game;
  if (!seats.X || !seats.O || game.isOver !== (reason !== undefined)) return false;
  if (board.length !== rows || board.some((row) => row.length !== cols)) return false;

  // Each move takes its mark off this copy, which must end up empty.
  const cells = Buffer.from(board.join(""));
  for (let at = 2, ply = 0; at < movesJson.length; at += 3, ply++) {
    let row = 0;
    let col = 0;
    for (; movesJson.charCodeAt(at) !== COMMA; at++) row = row * 10 + movesJson.charCodeAt(at) - ZERO;
    for (at++; movesJson.charCodeAt(at) !== CLOSE; at++) col = col * 10 + movesJson.charCodeAt(at) - ZERO;
    if (col >= cols || cells[row * cols + col] !== symbolAtPly(ply).charCodeAt(0)) return false;
    cells[row * cols + col] = FREE;
  }
  return cells.equals(Buffer.allocUnsafe(rows * cols).fill(FREE));
}

/** Whether a consistent game was still running before its last move, and that move or a forfeit led to its state. */
export function obeysRules({ game, engine }: Room): boolean {
  const last = game?.moves.at(-1);
  if (!game || !last) return game?.state !== GameState.DRAW;
  const [row, col] = last;
  const earlier = game.board.map((text, at) => (at === row ? `${text.slice(0, col)}.${text.slice(col + 1)}` : text));
  if (hasLine(engine, Board.fromRows(earlier))) return false;

  const board = Board.fromRows(game.board);
  const symbol = symbolAtPly(game.plies - 1);
  if (engine.lineThrough(board, { row, col }, symbol)) return game.winner === symbol;
  return board.isFull() === (game.state === GameState.DRAW);
}

/** Every line crosses one row or column in `inARow`. On a big board, trying only those is several times as quick. */
function hasLine(engine: RulesEngine, board: Board): boolean {
  const { rows, cols, inARow } = engine.rules;
  for (let row = 0; row < rows; row++) {
    const step = (row + 1) % inARow === 0 ? 1 : inARow;
    for (let col = step - 1; col < cols; col += step) {
      const symbol = board.cellAt(row, col);
      if (symbol && engine.lineThrough(board, { row, col }, symbol)) return true;
    }
  }
  return false;
}
