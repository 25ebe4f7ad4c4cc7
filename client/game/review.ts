// Finding one's way around the review of a finished game. A move's `number` counts from 1.
import { LEVELS, type RoomOptions, type ServerMessage } from "@tictactoe/shared/protocol";
import { type Move, symbolAtPly, toMove } from "@tictactoe/shared/rules";
import type { JudgedMove } from "./judged-move.js";
import { soleSymbol, winnerOf } from "./result.js";

/** A finished game with its verdicts. */
export type Review = ServerMessage<"review">;

/** The numbers, from 1, of the moves that were mistakes. */
export function mistakesIn({ verdicts }: Review): number[] {
  return verdicts.flatMap(({ better }, ply) => (better ? [ply + 1] : []));
}

/** The number of the move that threw the game away: the loser's last mistake, or the last in a draw. A fault has none. */
export function turningPoint(review: Review): number | undefined {
  if (review.game.fault) return undefined;
  const winner = winnerOf(review.game);
  return mistakesIn(review).findLast((number) => symbolAtPly(number - 1) !== winner);
}

/** The number of the first mistake after a move. After the last mistake it is the first again. */
export function nextMistake(review: Review, number: number): number | undefined {
  const mistakes = mistakesIn(review);
  return mistakes.find((each) => each > number) ?? mistakes[0];
}

/** What should have been played in place of a move, if it was a mistake. */
export function betterThan({ verdicts }: Review, number: number): Move | undefined {
  const better = verdicts[number - 1]?.better;
  return better && toMove(better);
}

/** How many moves to keep when playing on from a move. That move is dropped if it is a mistake or ended the game. */
export function movesToKeep(review: Review, number: number): number {
  const isEnd = number >= review.game.moves.length;
  return Math.max(0, isEnd || betterThan(review, number) ? number - 1 : number);
}

/** The options for a new game that opens with a finished one's first moves. The computer replaces a human opponent. */
export function playOn({ game }: Review, keep: number, playerId: string): RoomOptions {
  const position = { rules: game.rules, opening: game.moves.slice(0, keep) };
  const { X, O } = game.players;
  if (X.id === playerId && O.id === playerId) return { ...position, opponent: "local", otherName: O.name };
  const level = LEVELS.find((each) => each === (X.level ?? O.level)) ?? "hard";
  return { ...position, level, symbol: soleSymbol(game, playerId) ?? symbolAtPly(keep) };
}

/** One of a game's moves with its verdict; `undefined` if there is no such move. */
export function judgedMove(review: Review, number: number): JudgedMove | undefined {
  const [cell, verdict] = [review.game.moves[number - 1], review.verdicts[number - 1]];
  if (!cell || !verdict) return undefined;
  return { game: review.game, ply: number - 1, move: toMove(cell), verdict };
}
