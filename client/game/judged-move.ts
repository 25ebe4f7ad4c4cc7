// A move in a position of a finished game, whether it was played there or is only being tried.
import type { GameRecord, GameSnapshot, Verdict } from "@tictactoe/shared/protocol";
import { Game, type Move, opposite, RulesEngine, symbolAtPly, toMove } from "@tictactoe/shared/rules";
import { withSmallBoards } from "./ultimate.js";

/** A move that follows `ply` of a game's moves, and what the server says of it. */
export interface JudgedMove {
  readonly game: GameRecord;
  readonly ply: number;
  readonly move: Move;
  readonly verdict: Verdict;
}

/** The game after `ply` of its moves, and then some legal others. */
export function positionIn(game: GameRecord, ply: number, then: readonly Move[] = []): Game {
  const start = Game.start(undefined, undefined, new RulesEngine(game.rules));
  return start.playAll([...game.moves.slice(0, ply).map(toMove), ...then]);
}

/** The moves that punish a move, from the opponent's reply to their win. There may be none. */
export function punishmentOf({ verdict }: JudgedMove): Move[] {
  return verdict.refutation?.map(toMove) ?? [];
}

/** The game as it would stand after a move and the first `steps` of its punishment. */
export function gameAfter(judged: JudgedMove, steps = 0): GameSnapshot {
  const { game, ply, move } = judged;
  const { board, moves, state, turn, winningLine } = positionIn(game, ply, [
    move,
    ...punishmentOf(judged).slice(0, steps),
  ]);
  const toCell = ({ row, col }: Move): [number, number] => [row, col];
  const snapshot = {
    id: game.id,
    board: board.toRows(),
    moves: moves.map(toCell),
    state,
    turn,
    line: winningLine?.map(toCell),
  };
  return game.rules.variant ? withSmallBoards(snapshot) : snapshot;
}

/** The moves with which the side to move wins at once. */
export function winsIn(game: Game): Move[] {
  const { turn, engine, board } = game;
  return game.validMoves().filter((move) => turn && engine.lineThrough(board, move, turn));
}

/** Where the opponent can win at once after a move, and whether the move took another such cell. */
export function threatsAfter({ game, ply, move }: JudgedMove): { open: Move[]; isOneBlocked: boolean } {
  const before = positionIn(game, ply);
  const isOneBlocked = before.engine.lineThrough(before.board, move, opposite(symbolAtPly(ply))) !== null;
  return { open: winsIn(before.play(move)), isOneBlocked };
}
