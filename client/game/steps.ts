import type { GameSnapshot, RoomSnapshot } from "@tictactoe/shared/protocol";
import { GameState, type Move, type PlayerSymbol, symbolAtPly } from "@tictactoe/shared/rules";
import { withSmallBoards } from "./ultimate.js";

/** One step of what happened in a room. `game` is the game as it stood after that step. */
export type Step =
  | { type: "waiting" | "opponentArrived"; room: RoomSnapshot }
  | { type: "started" | "rewound" | "ended" | "rematchAsked"; room: RoomSnapshot; game: GameSnapshot }
  | { type: "moved"; room: RoomSnapshot; game: GameSnapshot; symbol: PlayerSymbol; move: Move };

/** The steps that lead from one snapshot to a later one, which may be several moves on. `before` is missing at first. */
export function stepsBetween(before: RoomSnapshot | undefined, room: RoomSnapshot): Step[] {
  const { game } = room;
  if (!game) return before ? [] : [{ type: "waiting", room }];
  const seen = before?.game?.id === game.id ? before.game : undefined;
  const steps: Step[] = before && !before.game ? [{ type: "opponentArrived", room }] : [];
  let ply = seen?.moves.length ?? 0;

  if (!seen) {
    // Somebody who arrives in the middle of a game is shown the current board, and not every move so far.
    if (!before && game.moves.length > 1) ply = game.moves.length;
    steps.push({ type: "started", room, game: gameAt(game, ply) });
  } else if (!continues(seen, game)) {
    ply = game.moves.length;
    steps.push({ type: "rewound", room, game });
  }
  for (const [row, col] of game.moves.slice(ply)) {
    steps.push({ type: "moved", room, game: gameAt(game, ply + 1), symbol: symbolAtPly(ply), move: { row, col } });
    ply++;
  }
  if (game.turn === null && seen?.turn !== null) steps.push({ type: "ended", room, game });
  if (game.rematch?.length && !seen?.rematch?.length) steps.push({ type: "rematchAsked", room, game });
  return steps;
}

/** A game as it stood after some of its moves. */
export function gameAt(game: GameSnapshot, ply: number): GameSnapshot {
  if (ply >= game.moves.length) return game;
  const later = new Set(game.moves.slice(ply).map(String));
  const board = game.board.map((text, row) =>
    text.replace(/./g, (cell, col) => (later.has(`${row},${col}`) ? "." : cell)),
  );
  const moves = game.moves.slice(0, ply);
  const earlier = { id: game.id, board, moves, state: GameState.PLAYING, turn: symbolAtPly(ply) };
  return game.boards ? withSmallBoards(earlier) : earlier;
}

/** Whether a game has only moved forward, with nothing undone. */
function continues(earlier: GameSnapshot, later: GameSnapshot): boolean {
  if (earlier.turn === null && later.turn !== null) return false;
  return earlier.moves.every((move, ply) => String(move) === String(later.moves[ply]));
}
