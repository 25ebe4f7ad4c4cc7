// Reading a game's snapshot: its board, its result, and Ultimate's small boards, each named by its row and column.
import type { GameRecord, GameSnapshot, RoomSnapshot } from "@tictactoe/shared/protocol";
import {
  Board,
  type Game,
  GameState,
  isSameCell,
  type Move,
  type PlayerSymbol,
  RulesEngine,
  type Size,
  SYMBOLS,
  smallBoardOf,
  symbolAtPly,
  THREE,
  toMove,
  toPair,
} from "@tictactoe/shared/rules";

/** A snapshot's board as the shared rules take it: with its last move, which in Ultimate decides the next. */
export function boardOf(game: GameSnapshot): Board {
  return Board.fromRows(game.board, lastMoveOf(game));
}

/** A game that was played on this device, as a server would send it. */
export function snapshotOf(id: string, { engine, board, moves, state, turn, reason, winningLine }: Game): GameSnapshot {
  const rows = board.toRows();
  const ending = { reason: reason ?? undefined, line: winningLine?.map(toPair) };
  const details = engine.variant.details(rows, board.lastMove, turn === null);
  return { id, board: rows, moves: moves.map(toPair), state, turn, ...ending, ...details };
}

export function lastMoveOf({ moves }: GameSnapshot): Move | undefined {
  const last = moves.at(-1);
  return last && toMove(last);
}

/** Of some cells, the first that is nearest to another; `undefined` if there are none. */
export function nearestTo(from: Move, cells: readonly Move[]): Move | undefined {
  const distance = ({ row, col }: Move): number => Math.hypot(row - from.row, col - from.col);
  return cells.toSorted((a, b) => distance(a) - distance(b))[0];
}

export function centreOf({ rows, cols }: Size): Move {
  return { row: Math.floor(rows / 2), col: Math.floor(cols / 2) };
}

/** A game as it stood after some of its moves. */
export function gameAt(game: GameSnapshot, ply: number): GameSnapshot {
  if (ply >= game.moves.length) return game;
  const later = new Set(game.moves.slice(ply).map(String));
  const board = game.board.map((text, row) =>
    text.replace(/./g, (cell, col) => (later.has(`${row},${col}`) ? "." : cell)),
  );
  const moves = game.moves.slice(0, ply);
  const { timeLeftMs } = game;
  const earlier = { id: game.id, board, moves, state: GameState.PLAYING, turn: symbolAtPly(ply), timeLeftMs };
  return game.boards ? withSmallBoards(earlier) : earlier;
}

export type Result = "won" | "lost" | "drawn";

export function winnerOf({ state }: GameSnapshot): PlayerSymbol | undefined {
  if (state === GameState.X_WON) return "X";
  return state === GameState.O_WON ? "O" : undefined;
}

export function resultFor(game: GameSnapshot, symbol: PlayerSymbol): Result {
  const winner = winnerOf(game);
  if (!winner) return "drawn";
  return winner === symbol ? "won" : "lost";
}

/** The symbol that a player has in a room or a past game; `undefined` if they have neither, or both. */
export function soleSymbol({ players }: Pick<RoomSnapshot, "players">, playerId: string): PlayerSymbol | undefined {
  const own = SYMBOLS.filter((symbol) => players[symbol]?.id === playerId);
  return own.length === 1 ? own[0] : undefined;
}

/** How a game went for a player; `undefined` if they played both sides. */
export function ownResult(game: GameRecord, playerId: string): Result | undefined {
  const own = soleSymbol(game, playerId);
  return own && resultFor(game, own);
}

/** The small board that the next move must be in; `null` if none is forced, as in every standard game. */
export function forcedBoard(game: GameSnapshot | null): Move | null {
  return game?.target ? toMove(game.target) : null;
}

/** What a small board holds: `X`, `O`, `-` if it is drawn, or `.` while it is open. */
export function smallBoardState({ boards }: GameSnapshot, { row, col }: Move): string {
  return boards?.[row]?.[col] ?? ".";
}

/** The three small boards that won the game; none unless a line did. */
export function winningBoards({ line = [] }: GameSnapshot): Move[] {
  return line.map(([row, col]) => smallBoardOf({ row, col }));
}

const ULTIMATE = new RulesEngine({ variant: "ultimate" });

/** Adds the fields of Ultimate to a running game. The server sends them only for its latest position. */
function withSmallBoards(game: GameSnapshot): GameSnapshot {
  return { ...game, ...ULTIMATE.variant.details(game.board, lastMoveOf(game) ?? null, false) };
}

/** The moves that may be made next, in reading order. */
export function validMovesIn(game: GameSnapshot): Move[] {
  return ULTIMATE.validMoves(boardOf(game));
}

/** The position that the opponent would face after a legal move; `undefined` if that move ends the game. */
export function positionAfter(game: GameSnapshot, move: Move): GameSnapshot | undefined {
  if (!game.turn) return undefined;
  const board = boardOf(game).applyMove(move, game.turn);
  if (ULTIMATE.variant.outcome(board, move, game.turn)) return undefined;
  const moves = [...game.moves, toPair(move)];
  return withSmallBoards({ ...game, board: board.toRows(), moves, turn: symbolAtPly(moves.length) });
}

/** Whether the next move may be in a small board. */
export function isPlayable(game: GameSnapshot, small: Move): boolean {
  return game.target ? isSameCell(toMove(game.target), small) : smallBoardState(game, small) === ".";
}

/** How one of the nine boards is to be drawn. */
export interface SmallBoardLook {
  readonly place: Move;
  /** Who won it, or that it is drawn; `undefined` while it is open. */
  readonly result: PlayerSymbol | "drawn" | undefined;
  /** Whether the next move may be in it. */
  readonly isPlayable: boolean;
  /** Whether it is one of the three that won the game. */
  readonly isWinning: boolean;
  /** Whether three other boards won the game. */
  readonly isDimmed: boolean;
  /** The opponent, if the move that is aimed would let them play in it. */
  readonly next: PlayerSymbol | undefined;
}

const RESULTS: Record<string, SmallBoardLook["result"]> = { X: "X", O: "O", "-": "drawn" };

/** The nine boards, as `boards[row][col]`. `aim` is a legal move that is not played yet. */
export function smallBoardLooks(game: GameSnapshot, aim?: Move): SmallBoardLook[][] {
  const [winning, after] = [winningBoards(game), aim && positionAfter(game, aim)];
  const lookOf = (place: Move): SmallBoardLook => {
    const isWinning = winning.some((each) => isSameCell(each, place));
    return {
      place,
      result: RESULTS[smallBoardState(game, place)],
      isPlayable: game.turn !== null && isPlayable(game, place),
      isWinning,
      isDimmed: winning.length > 0 && !isWinning,
      next: after?.turn && isPlayable(after, place) ? after.turn : undefined,
    };
  };
  return THREE.map((row) => THREE.map((col) => lookOf({ row, col })));
}
