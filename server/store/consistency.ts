import { symbolAtPly } from "@tictactoe/shared/rules";
import type { Room } from "../rooms/room.js";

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
