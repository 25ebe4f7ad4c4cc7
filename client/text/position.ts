// A position in sentences: for somebody who listens to the game, and for what Ultimate's board does not show.
import type { GameSnapshot, RoomSnapshot } from "@tictactoe/shared/protocol";
import {
  cellRangeOf,
  columnLabel,
  describeSmallBoard,
  formatMove,
  GameState,
  isThreeByThree,
  type Move,
  type PlayerSymbol,
  placeOf,
  type Size,
  SYMBOLS,
  smallBoardOf,
  symbolAtPly,
  THREE,
  toMove,
} from "@tictactoe/shared/rules";
import { forcedBoard, isPlayable, lastMoveOf, smallBoardState, winnerOf, winningBoards } from "../view-models/game.js";
import type { RoomEvent } from "../view-models/room-events.js";
import { cellName, headingOf, moveOf, nameOf } from "./room.js";

/** A game with its rules and its players: in a room, or in practice. */
export type Table = Pick<RoomSnapshot, "game" | "rules" | "players">;

const NOBODY_MOVED = "Nobody has moved yet.";

/** Such as `Row 8: X on h8, i8; O on j8.`, or on 3×3 `Row 2: X, empty, O.` */
export function describeRow(game: GameSnapshot, size: Size, row: number): string {
  const cells = Array.from({ length: size.cols }, (_, col) => ({ row, col }));
  return describeCells(`Row ${row + 1}`, game, size, cells);
}

/** A column, from the top, as `describeRow` tells a row. */
export function describeColumn(game: GameSnapshot, size: Size, col: number): string {
  const cells = Array.from({ length: size.rows }, (_, row) => ({ row, col }));
  return describeCells(`Column ${isThreeByThree(size) ? col + 1 : columnLabel(col)}`, game, size, cells);
}

/** Every row that holds something. */
export function describeBoard(game: GameSnapshot, size: Size): string[] {
  const rows = game.board.flatMap((text, row) => (/[XO]/.test(text) ? [describeRow(game, size, row)] : []));
  if (rows.length === 0) return ["The board is empty."];
  const empty = size.rows - rows.length;
  return empty === 0 ? rows : [...rows, empty === 1 ? "The other row is empty." : "The other rows are empty."];
}

/** Such as `Last move: h8, by Ada (X).` */
export function describeLastMove(room: Table, { moves }: GameSnapshot): string {
  const last = moves.at(-1);
  if (!last) return NOBODY_MOVED;
  const symbol = symbolAtPly(moves.length - 1);
  return `Last move: ${cellName(toMove(last), room.rules)}, by ${nameOf(room, symbol)} (${symbol}).`;
}

/** The moves in order, such as `1. X h8`. */
export function describeMoves({ moves }: GameSnapshot, size: Size): string[] {
  if (moves.length === 0) return [NOBODY_MOVED];
  return moves.map((move, ply) => `${ply + 1}. ${symbolAtPly(ply)} ${cellName(toMove(move), size)}`);
}

/** What the line that ended a game is called. A variant may make it the loser's. */
export function lineNameOf(game: GameSnapshot): string {
  return winnerOf(game) === symbolAtPly(game.moves.length) ? "Losing line" : "Winning line";
}

/** Such as `Winning line: row 8, from h8 to l8.`; nothing if no line of cells won the game. */
export function describeWinningLine(game: GameSnapshot, size: Size): string[] {
  const cells = (game.line ?? []).map(toMove).sort((a, b) => a.row - b.row || a.col - b.col);
  const [first, last] = [cells[0], cells.at(-1)];
  if (game.boards || !first || !last) return [];
  const isSmall = isThreeByThree(size);
  const ends = `from ${formatMove(first)} to ${formatMove(last)}`;
  if (first.row !== last.row && first.col !== last.col) {
    const corners = first.col < last.col ? "from top left to bottom right" : "from top right to bottom left";
    return [`${lineNameOf(game)}: the diagonal ${isSmall ? corners : ends}.`];
  }
  const name =
    first.row === last.row ? `row ${first.row + 1}` : `column ${isSmall ? first.col + 1 : columnLabel(first.col)}`;
  return [`${lineNameOf(game)}: ${name}${isSmall ? "" : `, ${ends}`}.`];
}

function describeCells(name: string, game: GameSnapshot, size: Size, cells: Move[]): string {
  const symbolAt = ({ row, col }: Move): string | undefined => SYMBOLS.find((each) => each === game.board[row]?.[col]);
  if (!cells.some(symbolAt)) return `${name} is empty.`;
  if (isThreeByThree(size)) return `${name}: ${cells.map((cell) => symbolAt(cell) ?? "empty").join(", ")}.`;
  const groups = SYMBOLS.flatMap((symbol) => {
    const own = cells.filter((cell) => symbolAt(cell) === symbol);
    return own.length > 0 ? [`${symbol} on ${own.map(formatMove).join(", ")}`] : [];
  });
  return `${name}: ${groups.join("; ")}.`;
}

/** What a step changed on the board, for a screen reader. Whose turn it is, and the result, are said elsewhere. */
export function announcementOf(step: RoomEvent): string[] {
  switch (step.type) {
    case "started":
      return [`${headingOf(step.room)}.`];
    case "moved":
      return [`${moveOf(step.room, step.symbol, step.move)}.`, ...moveNotes(step.game)];
    case "rewound":
      return ["The game has gone back.", describeLastMove(step.room, step.game)];
    case "ended":
      return [...describeWinningLine(step.game, step.room.rules), ...resultNotes(step.game)];
    default:
      return [];
  }
}

/** Beside a board, the rule is shown until each side has made three moves. */
export const RULE_PLIES = 6;

/** Such as `in the top right board`, or `in any open board` if none is forced. */
export function whereToPlay(target: Move | null): string {
  return target ? `in the ${describeSmallBoard(target)} board` : "in any open board";
}

const SMALL_BOARDS = THREE.flatMap((row) => THREE.map((col) => ({ row, col })));
const CLOSED_STATES = Object.entries({ X: "Won by X", O: "Won by O", "-": "Drawn" });

/** Which boards are closed, and where the next move may be. */
export function positionNotes(game: GameSnapshot): string[] {
  if (!game.boards) return [];
  return [...closedBoards(game), ...(game.turn ? [`${game.turn} plays ${nextPlace(game)}.`] : [])];
}

/** What the last move did to its own board, which boards are closed, and where it sends the opponent. */
export function moveNotes(game: GameSnapshot): string[] {
  const move = lastMoveOf(game);
  if (!game.boards || !move) return [];
  return [...closing(game, move), ...closedBoards(game), ...(game.turn ? [sending(game, move, game.turn)] : [])];
}

/** Why the game is over, if the boards decided it. */
export function resultNotes(game: GameSnapshot): string[] {
  if (!game.boards) return [];
  if (game.state === GameState.DRAW || game.reason === "boards")
    return ["No board is left open, and nobody has three in a line."];
  return game.line ? [`Three boards in a line: ${namesOf(winningBoards(game))}.`] : [];
}

/** Why the next move may be in any open board; `undefined` if one is due, or if it is the first move. */
export function whyAnyBoard(game: GameSnapshot, isBrief = false): string | undefined {
  const move = lastMoveOf(game);
  if (!game.boards || !game.turn || game.target || !move) return undefined;
  if (isBrief) return `${formatMove(move)} points to a closed board.`;
  return `${formatMove(move)} points to the ${describeSmallBoard(placeOf(move))} board, which is closed: any board will do.`;
}

function closing(game: GameSnapshot, move: Move): string[] {
  const own = smallBoardOf(move);
  const [state, name] = [smallBoardState(game, own), describeSmallBoard(own)];
  if (state === "X" || state === "O") return [`That wins the ${name} board for ${state}.`];
  return state === "-" ? [`That fills the ${name} board, which counts for nobody.`] : [];
}

function sending(game: GameSnapshot, move: Move, opponent: PlayerSymbol): string {
  if (game.target) return `That sends ${opponent} to play ${nextPlace(game)}.`;
  const name = describeSmallBoard(placeOf(move));
  return `The ${name} board is closed, so ${opponent} may play ${nextPlace(game)}.`;
}

function closedBoards(game: GameSnapshot): string[] {
  return CLOSED_STATES.flatMap(([state, label]) => {
    const boards = SMALL_BOARDS.filter((each) => smallBoardState(game, each) === state);
    return boards.length > 0 ? [`${label}: ${namesOf(boards)}.`] : [];
  });
}

function nextPlace(game: GameSnapshot): string {
  const target = forcedBoard(game);
  return whereToPlay(target) + (target ? ` (${cellRangeOf(target)})` : "");
}

function namesOf(boards: Move[]): string {
  return boards.map(describeSmallBoard).join(", ");
}

/** Why a cell cannot be played, going by what the board shows; `undefined` if it can. */
export function whyNotAllowed(game: GameSnapshot, cell: Move): string | undefined {
  const own = smallBoardOf(cell);
  if (!game.boards || isPlayable(game, own)) {
    return game.board[cell.row]?.[cell.col] === "." ? undefined : `${formatMove(cell)} is taken.`;
  }
  const [target, last] = [forcedBoard(game), lastMoveOf(game)];
  const play = `Play ${whereToPlay(target)}`;
  if (target && last)
    return `${play}: the last move, ${formatMove(last)}, was in a ${describeSmallBoard(target)} cell.`;
  const state = smallBoardState(game, own);
  return `${play}: the ${describeSmallBoard(own)} board is ${state === "-" ? "drawn" : `won by ${state}`}.`;
}
