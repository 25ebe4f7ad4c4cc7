// What two snapshots of a room show about undos between them. The server cannot recognise a repeated `undo`, nor a
// repeated `move` that has been undone, so the client uses these after a reply was lost.
import type { RoomSnapshot } from "@tictactoe/shared/protocol";

/** Whether a move that `before` shows has been taken back. Only an undo removes a move from a game. */
export function hasLostMoves(before: RoomSnapshot, after: RoomSnapshot): boolean {
  const later = after.game;
  if (!before.game || before.game.id !== later?.id) return false;
  return before.game.moves.some(([row, col], ply) => later.moves[ply]?.[0] !== row || later.moves[ply]?.[1] !== col);
}

/** Whether the game has left the position of `before`, and an undo has brought it back. */
export function hasReturnedToPosition(before: RoomSnapshot, after: RoomSnapshot): boolean {
  if (!before.game || before.game.id !== after.game?.id || !after.game.turn) return false;
  if (after.game.moves.length !== before.game.moves.length || hasLostMoves(before, after)) return false;
  // An undo marks the game as assisted. In a timed game that was so already, new versions prove nothing, because
  // a server may also write one when it restarts the clock after an outage.
  if (!after.game.assisted || (before.game.assisted && before.turnSeconds !== null)) return false;
  return after.version >= before.version + 2;
}
