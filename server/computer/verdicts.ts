import type { Outcome, Verdict } from "@tictactoe/shared/protocol";
import type { Move } from "@tictactoe/shared/rules";
import type { SearchResult } from "./search/search.js";

const FOR_THE_OTHER: Record<Outcome, Outcome> = { win: "loss", loss: "win", draw: "draw", unknown: "unknown" };

/**
 * Judges each move of a game. `results` has the position before each move; `last` is the outcome for whoever
 * would have moved after the last one.
 */
export function judge(moves: readonly Move[], results: readonly SearchResult[], last: Outcome): Verdict[] {
  const verdicts: Verdict[] = [];
  let next = last;
  for (const [ply, { move, outcome }] of [...results.entries()].reverse()) {
    const after = FOR_THE_OTHER[next];
    // A move that is proved to win proves that its position was won.
    const before = after === "win" ? "win" : outcome;
    const wasBest = move.row === moves[ply]?.row && move.col === moves[ply].col;
    verdicts[ply] = verdictOn(before, after, wasBest ? undefined : move);
    next = before;
  }
  return verdicts;
}

function verdictOn(before: Outcome, after: Outcome, better: Move | undefined): Verdict {
  if (before === "loss" || after === "win") return { verdict: "good", exact: true };
  if (!better) return { verdict: "good", exact: before !== "unknown" };
  const exact = before !== "unknown" && after !== "unknown";
  if (after !== "loss" && before !== "win") return { verdict: "good", exact };
  return { verdict: after === "loss" ? "blunder" : "missed_win", better: [better.row, better.col], exact };
}
