// What is said about the moves of a finished game. A move's `number` counts from 1.
import { symbolAtPly } from "@tictactoe/shared/rules";
import { winnerOf } from "../game/result.js";
import { betterThan, type Review, turningPoint } from "../game/review.js";
import { cellName, moveOf, nameOf } from "./room.js";

/** Such as `Move 4: Ada (O) plays c2`. */
export function captionOf({ game }: Review, number: number): string {
  const move = game.moves[number - 1];
  if (!move) return "The start";
  return `Move ${number}: ${moveOf(game, symbolAtPly(number - 1), { row: move[0], col: move[1] })}`;
}

/** What the review says of a move. */
export function commentOn(review: Review, number: number): string {
  const { verdict, exact } = review.verdicts[number - 1] ?? {};
  const better = betterThan(review, number);
  if (!verdict) return "";
  if (!better) return exact ? "Good." : "No fault found (not proved).";
  const blunder = number === turningPoint(review) ? "Blunder: this threw the game away" : "Blunder";
  const fault = verdict === "missed_win" ? "Missed win" : blunder;
  return `${fault}${exact ? "" : " (not proved)"}. Better: ${cellName(better, review.game.rules)}.`;
}

/** One sentence on the whole game. */
export function conclusionOf(review: Review): string {
  const number = turningPoint(review);
  const isProved = review.verdicts.every(({ exact }) => exact);
  if (!number) return `No move ${isProved ? "threw the game away" : "was found to throw the game away"}.`;
  const who = nameOf(review.game, symbolAtPly(number - 1));
  const proof = review.verdicts[number - 1]?.exact ? "" : " (not proved)";
  return `${who} threw ${winnerOf(review.game) ? "the game" : "a win"} away at move ${number}${proof}.`;
}
