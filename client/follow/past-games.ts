// Finished games, in words and in steps. Both modes use these, and all are pure.
import { type GameRecord, LEVELS, type RoomOptions, type ServerMessage, type Totals } from "@tictactoe/shared/protocol";
import { type Move, opposite, type PlayerSymbol, symbolAtPly } from "@tictactoe/shared/rules";
import { plainText } from "@tictactoe/shared/text";
import { SYMBOLS } from "./chair.js";
import { cellName, nameOf, progressOf, winnerOf } from "./wording.js";

/** A finished game with its verdicts. */
export type Review = ServerMessage<"review">;

/** Such as `Won 3, lost 1, drawn 8`. */
export function totalsOf({ wins, losses, draws }: Totals): string {
  return `Won ${wins}, lost ${losses}, drawn ${draws}`;
}

/** The headings of `summaryOf`. */
export const SUMMARY_HEADINGS = ["When", "Result", "Board", "Against"];

/** A game from one player's side. A star marks one that the totals leave out. */
export function summaryOf(game: GameRecord, playerId: string): string[] {
  const own = soleSymbol(game, playerId);
  const winner = winnerOf(game);
  const result = own && winner ? (winner === own ? "won" : "lost") : progressOf(game);
  const other = opposite(own ?? "X");
  const level = game.players[other].level;
  const at = new Date(game.endedAt);
  const two = (value: number): string => String(value).padStart(2, "0");
  return [
    `${at.getFullYear()}-${two(at.getMonth() + 1)}-${two(at.getDate())} ${two(at.getHours())}:${two(at.getMinutes())}`,
    result + (game.assisted || !own ? "*" : ""),
    `${game.rules.rows}x${game.rules.cols}`,
    nameOf(game, other) + (level ? ` (${plainText(level)})` : ""),
  ];
}

/** What the star in a summary means. */
export const STAR_NOTE = "* assisted or at one keyboard, so not in the totals";

/** The numbers, from 1, of the moves that were mistakes. */
export function mistakesIn({ verdicts }: Review): number[] {
  return verdicts.flatMap(({ better }, ply) => (better ? [ply + 1] : []));
}

/** The number of the move that threw the game away: the loser's last mistake, or the last in a draw. */
export function turningPoint(review: Review): number | undefined {
  const winner = winnerOf(review.game);
  return mistakesIn(review).findLast((number) => symbolAtPly(number - 1) !== winner);
}

/** The next mistake after a move's number, going round. */
export function nextMistake(review: Review, number: number): number | undefined {
  const mistakes = mistakesIn(review);
  return mistakes.find((each) => each > number) ?? mistakes[0];
}

/** What should have been played in place of a move, if it was a mistake. */
export function betterThan({ verdicts }: Review, number: number): Move | undefined {
  const better = verdicts[number - 1]?.better;
  return better && { row: better[0], col: better[1] };
}

/** Such as `Move 4: Ada (O) plays c2`. */
export function captionOf({ game }: Review, number: number): string {
  const move = game.moves[number - 1];
  if (!move) return "The start";
  const symbol = symbolAtPly(number - 1);
  return `Move ${number}: ${nameOf(game, symbol)} (${symbol}) plays ${cellName({ row: move[0], col: move[1] }, game.rules)}`;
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

/** How many moves "play on from here" keeps of those shown. A mistake is taken back, and so is the last move. */
export function movesToKeep(review: Review, number: number): number {
  const isEnd = number >= review.game.moves.length;
  return Math.max(0, isEnd || betterThan(review, number) ? number - 1 : number);
}

/** A new game that starts after some of a finished one's moves. A human opponent gives way to the computer. */
export function playOn({ game }: Review, keep: number, playerId: string): RoomOptions {
  const position = { rules: game.rules, opening: game.moves.slice(0, keep) };
  const { X, O } = game.players;
  if (X.id === playerId && O.id === playerId) return { ...position, opponent: "local", otherName: O.name };
  const level = LEVELS.find((each) => each === (X.level ?? O.level)) ?? "hard";
  return { ...position, level, symbol: soleSymbol(game, playerId) ?? symbolAtPly(keep) };
}

function soleSymbol({ players }: GameRecord, playerId: string): PlayerSymbol | undefined {
  const own = SYMBOLS.filter((symbol) => players[symbol].id === playerId);
  return own.length === 1 ? own[0] : undefined;
}
