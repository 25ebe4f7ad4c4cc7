// What is said about the moves of a finished game. A move's `number` counts from 1.
import type { GameRecord, Verdict } from "@tictactoe/shared/protocol";
import { formatMove, type Move, opposite, symbolAtPly, toMove, variantOf } from "@tictactoe/shared/rules";
import { winnerOf } from "../view-models/game.js";
import {
  isBlock,
  isOpening,
  isProved,
  type JudgedMove,
  judgedMoves,
  mistakesIn,
  positionIn,
  punishmentOf,
  type ReplayState,
  type Review,
  turningPoint,
  winGivenUp,
} from "../view-models/review.js";
import { howLost, nameOf } from "./room.js";

/** How a front end names a cell. The default is its coordinate. */
export type CellNamer = (move: Move) => string;

/** What is said at one step of a replay, under a caption such as `Move 4: Ada (O) plays c2`. */
export function commentaryOn(state: ReplayState, name: CellNamer = formatMove) {
  const { review, shown, judged, punished, moves } = state;
  const { game } = review;
  if (judged && punished)
    return { caption: `${punished} of ${moves.length}: ${punishmentStep(judged, punished)}`, verdict: NOT_PLAYED };
  const [last, symbol] = [moves[shown - 1], symbolAtPly(shown - 1)];
  const caption = last ? `Move ${shown}: ${nameOf(game, symbol)} (${symbol}) plays ${name(last.move)}` : "The start";
  const [verdict, reason] = last ? commentOn(review, shown, name) : [conclusionOf(review)];
  // The last move gets a note if a fault decided the game, or it was given up with a win at hand.
  const ending = game.fault ? endingOf(game) : winGivenUp(review) && conclusionOf(review);
  return { caption, verdict, reason, outlook: outlookOf(state), endNote: shown < moves.length ? undefined : ending };
}

/** How a game ended, such as `Ada won: Grace ran out of time.` */
export function endingOf(game: GameRecord): string {
  const winner = winnerOf(game);
  if (!winner) return game.reason === "agreed" ? "They agreed a draw." : "It was a draw.";
  const how = howLost(game);
  return `${nameOf(game, winner)} won${how ? `: ${nameOf(game, opposite(winner))} ${how}` : ""}.`;
}

/** The same in a few words, such as `O resigned`. */
export function shortEndingOf(game: GameRecord): string {
  const [winner, how] = [winnerOf(game), game.fault ? "had a fault" : howLost(game)];
  if (!winner) return "drawn";
  if (game.reason === "boards") return `${winner} won on boards`;
  return how ? `${opposite(winner)} ${how}` : `${winner} won`;
}

/** What a list of moves puts beside a bad one, in words and as a sign; both are empty for any other. */
export function flagOf({ verdict = "", better, exact, why }: Partial<Verdict> = {}): [words: string, sign: string] {
  if (better) return exact ? [kindOf(verdict), "??"] : [`${kindOf(verdict)}?`, "?!"];
  return why ? ["no block", "?"] : ["", ""];
}

function kindOf(verdict: string): string {
  return verdict === "blunder" || verdict === "missed_win" ? verdict.replace("_", " ") : "mistake";
}

/** How the game stands after a move, such as `Estimate: O is ahead, 70% to 30%.` An estimate never reaches 100%. */
export function outlookOf({ review, judged, shown }: ReplayState): string | undefined {
  if (!judged) return undefined;
  const { chance } = judged.verdict;
  const leader = chance > 0.5 ? "X" : "O";
  if (isProved(judged.verdict)) {
    const how = shown < review.game.moves.length || review.nextMove ? ", with best play" : "";
    return `Proved: ${chance === 0.5 ? "a draw" : `a win for ${leader}`}${how}.`;
  }
  const percent = Math.min(99, Math.round(100 * Math.max(chance, 1 - chance)));
  if (percent < 55) return "Estimate: about even.";
  return `Estimate: ${leader} is ahead, ${percent}% to ${100 - percent}%.`;
}

/** What the review says of a move: the verdict and then, if the move loses or misses a win, the reason. */
export function commentOn(review: Review, number: number, name: CellNamer = formatMove): string[] {
  const judged = judgedMoves(review)[number - 1];
  if (!judged) return [];
  if (isOpening(review, number)) return ["This move was part of the opening that the game began with."];
  const reason = reasonFor(judged, name);
  return [verdictOn(review, judged, name), ...(reason ? [reason] : [])];
}

/** The least fall in the mover's expected score that stands out in the graph. */
const CLEAR_FALL = 0.15;

function verdictOn(review: Review, { ply, verdict: given }: JudgedMove, name: CellNamer): string {
  const { verdict, exact, better, outcome, chance } = given;
  if (!better) {
    if (outcome === "loss") return exact ? "The game was already lost." : "The game was probably lost already.";
    if (exact) return "Good.";
    const gainForX = chance - (review.verdicts[ply - 1]?.chance ?? chance);
    const hasFallen = (symbolAtPly(ply) === "X" ? -gainForX : gainForX) >= CLEAR_FALL;
    return hasFallen ? "The estimate fell, but the coach found no clearly better move." : "Looks fine.";
  }
  const isTurningPoint = ply + 1 === turningPoint(review);
  const advice = `Better: ${name(toMove(better))}.`;
  if (!exact) return `Probably a ${kindOf(verdict)}${isTurningPoint ? ", and the turning point" : ""}. ${advice}`;
  if (verdict === "missed_win") return `Missed win. ${advice}`;
  return `Blunder${isTurningPoint ? ": this threw the game away" : ""}. ${advice}`;
}

/** Why a move loses or misses a win; `undefined` if it does neither. */
export function reasonFor(judged: JudgedMove, name: CellNamer = formatMove): string | undefined {
  const { game, ply, verdict } = judged;
  const [own, other] = [symbolAtPly(ply), symbolAtPly(ply + 1)];
  const [reply] = punishmentOf(judged);
  if (verdict.why === "missed_win") {
    const [win] = positionIn(game, ply).winningMoves();
    if (win) return `${own} could have won at once, at ${name(win)}.`;
    return `${own} had a sure win, and this ${verdict.exact ? "lets" : "may let"} ${other} get away.`;
  }
  if (verdict.why === "missed_block" && reply) {
    if (!variantOf(game.rules).allowsAnyFreeCell) return `This lets ${other} play ${name(reply)}, which wins the game.`;
    return `${other} threatened ${name(reply)}, and this does not block it.`;
  }
  if (verdict.why === "allows_fork" && reply)
    return `This allows a fork at ${name(reply)}: ${other} gets two ways to win at once.`;
  if (verdict.outcome !== "loss") return undefined;
  const after = positionIn(game, ply, [judged.move]);
  if (after.isOver) return "This loses the game at once.";
  if (verdict.better) return `Now ${other} can win whatever ${own} does${reply ? `, starting at ${name(reply)}` : ""}.`;
  const [open] = after.winningMoves();
  if (open && isBlock(positionIn(game, ply), judged.move))
    return `This blocks one way to win, but ${other} has another at ${name(open)}.`;
  return `${own} can only hope that ${other} makes a mistake.`;
}

export const REVIEWING = "Going over the game...";

/** What marks a punishment as imagined. */
const NOT_PLAYED = "What could follow (not the real game)";

/** One move of a punishment, counting from 1, such as `X blocks at b1`. */
function punishmentStep(judged: JudgedMove, step: number, name: CellNamer = formatMove): string {
  const line = punishmentOf(judged);
  const move = line[step - 1];
  if (!move) return "";
  const symbol = symbolAtPly(judged.ply + step);
  if (step === line.length) return `${symbol} ${step % 2 === 1 ? "wins" : "loses"} at ${name(move)}`;
  if (step === 1 && judged.verdict.why === "allows_fork") return `${symbol} forks at ${name(move)}`;
  const before = positionIn(judged.game, judged.ply, [judged.move, ...line.slice(0, step - 1)]);
  return `${symbol} ${isBlock(before, move) ? "blocks at" : "plays"} ${name(move)}`;
}

/** A whole punishment as a sentence; `undefined` if the move has none. */
export function punishmentInWords(judged: JudgedMove, name: CellNamer): string | undefined {
  const steps = punishmentOf(judged).map((_, index) => punishmentStep(judged, index + 1, name));
  return steps.length > 0 ? `${NOT_PLAYED}: ${steps.join("; ")}.` : undefined;
}

/** One sentence on the whole game. */
export function conclusionOf(review: Review): string {
  const { game, verdicts } = review;
  const [number, winner] = [turningPoint(review), winnerOf(game)];
  const win = winGivenUp(review);
  if (win) return `${symbolAtPly(game.moves.length)} ${howLost(game)} with a win at ${formatMove(win)}.`;
  if (number) {
    const who = nameOf(game, symbolAtPly(number - 1)) + (verdicts[number - 1]?.exact ? "" : " probably");
    return `${who} threw ${winner ? "the game" : "a win"} away at move ${number}.`;
  }
  if (verdicts.length === 0) return "No move was played.";
  const who = winner && nameOf(game, opposite(winner));
  if (game.fault) return "The fault lost the game.";
  if (mistakesIn(review).some((each) => symbolAtPly(each - 1) !== winner)) return "No one move decided the game.";
  if (verdicts.every(({ exact }) => exact)) return `${who ?? "Nobody"} made ${who ? "no" : "a"} bad move.`;
  return `The coach saw no bad move${who ? ` by ${who}` : ""}, but may have missed one.`;
}
