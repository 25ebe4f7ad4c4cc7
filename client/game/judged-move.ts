// A move in a position of a finished game, whether it was played there or is only being tried.
import type { GameRecord, GameSnapshot, Verdict } from "@tictactoe/shared/protocol";
import { Game, type Move, RulesEngine, symbolAtPly, toMove, toPair } from "@tictactoe/shared/rules";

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
  const after = positionIn(game, ply, [move, ...punishmentOf(judged).slice(0, steps)]);
  const { board, engine, state, turn } = after;
  return {
    id: game.id,
    board: board.toRows(),
    moves: after.moves.map(toPair),
    state,
    turn,
    line: after.winningLine?.map(toPair),
    ...engine.variant.details(board.toRows(), board.lastMove, after.isOver),
  };
}

/** Where the opponent can win at once after a move, and whether the move took another such cell. */
export function threatsAfter({ game, ply, move }: JudgedMove): { open: Move[]; isOneBlocked: boolean } {
  const before = positionIn(game, ply);
  return { open: before.play(move).winningMoves(), isOneBlocked: isBlock(before, move) };
}

/** Whether a move takes a cell at which the other side would have won at once. */
export function isBlock({ engine, board, moves }: Game, move: Move): boolean {
  const other = symbolAtPly(moves.length + 1);
  return engine.winnerAfter(board, move, other) === other;
}
