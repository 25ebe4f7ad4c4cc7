// The two levels that answer at once. Neither looks further than the opponent's reply.
import { type MoveCode, Position } from "./position.js";

/** Wins the game if one move does that, and otherwise plays anywhere. */
export function easyMoves(position: Position): MoveCode[] {
  return bestBy(position, (next) => Number(next.isLost));
}

/** Also takes small boards, and avoids a move that loses the game at once or lets the opponent take a board. */
export function mediumMoves(position: Position): MoveCode[] {
  return bestBy(position, (next) => {
    if (next.isLost) return 100;
    if (next.winningBoards) return -100;
    const takesBoard = next.otherBoards !== position.ownBoards;
    const givesBoard = (next.allowed & next.ownThreats) !== 0;
    return 2 * Number(takesBoard) - Number(givesBoard);
  });
}

function bestBy(position: Position, scoreOf: (next: Position) => number): MoveCode[] {
  const next = new Position();
  const moves = position.moves();
  const values = moves.map((move) => {
    next.copyFrom(position).play(move);
    return scoreOf(next);
  });
  const highest = Math.max(...values);
  return moves.filter((_, at) => values[at] === highest);
}
