// The sentences that say how a game of Ultimate stands. For a standard game there are none.
import type { GameSnapshot } from "@tictactoe/shared/protocol";
import {
  cellRangeOf,
  describeSmallBoard,
  formatMove,
  GameState,
  type Move,
  type PlayerSymbol,
  placeOf,
  smallBoardOf,
} from "@tictactoe/shared/rules";
import { lastMoveOf } from "../game/board.js";
import { forcedBoard, smallBoardState, smallBoardsIn, winningBoards } from "../game/ultimate.js";
import { whereToPlay } from "./ultimate.js";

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
  if (game.state === GameState.DRAW) return ["No board is left open, and nobody has three in a line."];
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
    const boards = smallBoardsIn(game, state);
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
