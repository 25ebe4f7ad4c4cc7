import type { Outcome, Verdict } from "@tictactoe/shared/protocol";
import { type Game, isSameCell, type Move, opposite, type PlayerSymbol, symbolAtPly } from "@tictactoe/shared/rules";
import type { SearchResult } from "./search/search.js";

/** An outcome, as the other side sees it. */
export const FOR_THE_OTHER: Record<Outcome, Outcome> = { win: "loss", loss: "win", draw: "draw", unknown: "unknown" };

/** A move, and what the searches on either side of it have proved for its player. */
interface ExaminedMove {
  /** The game before the move. */
  readonly game: Game;
  readonly move: Move;
  readonly best: SearchResult;
  readonly after: Outcome;
  /** The moves by which the opponent wins after it, if they can be found in time. */
  refute(): Move[] | undefined;
}

/** The verdict on a move, with the reason if it was a bad one. */
export function verdictOn(examined: ExaminedMove): Verdict {
  const { move, best, after } = examined;
  const wasBest = isSameCell(move, best.move);
  // What is proved of a position holds for its best move, and in a lost one for every move.
  const outcome = after === "unknown" && (wasBest || best.outcome === "loss") ? best.outcome : after;
  const grade = gradeOf(best.outcome, after, wasBest ? undefined : best.move);
  const isFaulty = grade.verdict !== "good" || (outcome === "loss" && ignoresThreat(examined));
  if (!isFaulty) return { ...grade, outcome };
  if (outcome !== "loss") return { ...grade, outcome, why: "missed_win" };
  const line = examined.refute();
  const why = whyItLoses(examined.game, line);
  return { ...grade, outcome, why, ...(line && { refutation: line.map(({ row, col }) => [row, col]) }) };
}

/** The legal moves that would win at once if a symbol made them. */
export function winningMoves(game: Game, symbol: PlayerSymbol = symbolAtPly(game.moves.length)): Move[] {
  return game.validMoves().filter((move) => game.engine.lineThrough(game.board, move, symbol));
}

function gradeOf(before: Outcome, after: Outcome, better: Move | undefined): Verdict {
  if (before === "loss" || after === "win") return { verdict: "good", exact: true };
  if (!better) return { verdict: "good", exact: before !== "unknown" };
  const exact = before !== "unknown" && after !== "unknown";
  if (after !== "loss" && before !== "win") return { verdict: "good", exact };
  return { verdict: after === "loss" ? "blunder" : "missed_win", better: [better.row, better.col], exact };
}

/** Whether a move lets the opponent win at once, and is no attempt to stop that. Blocking one threat of two is one. */
function ignoresThreat({ game, move }: ExaminedMove): boolean {
  const losesAtOnce = (each: Move): boolean => winningMoves(game.play(each)).length > 0;
  if (!losesAtOnce(move)) return false;
  // In Ultimate a threat is also met by sending the opponent to another board.
  if (game.engine.rules.variant) return !game.validMoves().every(losesAtOnce);
  return !game.engine.lineThrough(game.board, move, opposite(symbolAtPly(game.moves.length)));
}

function whyItLoses(game: Game, refutation: readonly Move[] | undefined): string {
  if (winningMoves(game).length > 0) return "missed_win";
  if (refutation?.length === 1) return "missed_block";
  // The loser blocks whenever there is a threat, so a win on the second move took two threats at once.
  return refutation?.length === 3 && !game.engine.rules.variant ? "allows_fork" : "allows_forced_win";
}
