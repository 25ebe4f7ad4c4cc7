// The questions that can be asked about a game. These run to the end in the caller's thread.
import type { Outcome, Verdict } from "@tictactoe/shared/protocol";
import { Game, isSameCell, type Move, opposite, type RulesEngine, symbolAtPly } from "@tictactoe/shared/rules";
import { bestMove, type SearchResult, timeLimit } from "./search.js";

/** A review gives each position this share of the time left, from the last backwards: games are decided late. */
const SHARE = 1 / 6;

/** An outcome, as the other side sees it. */
const FOR_THE_OTHER: Record<Outcome, Outcome> = { win: "loss", loss: "win", draw: "draw", unknown: "unknown" };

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

/** A verdict on each move of a game, which may have been cut short. */
export function review(game: Game, msLeft: () => number): Verdict[] {
  const search = searcherFor(game.engine);
  const examine = (at: Game): SearchResult => search(at, msLeft() * Math.max(SHARE, 1 / (at.moves.length + 1)));
  const steps: { before: Game; move: Move }[] = [];
  let position = Game.start(undefined, undefined, game.engine);
  for (const move of game.moves) {
    steps.push({ before: position, move });
    position = position.play(move);
  }

  const verdicts: Verdict[] = [];
  let reply = game.isOver ? undefined : examine(game);
  for (const { before, move } of steps.reverse()) {
    const judged = judgeMove(before, move, reply, examine, (from, first) =>
      refute(from, first, search, msLeft() * SHARE),
    );
    verdicts.unshift(judged.verdict);
    reply = judged.best;
  }
  return verdicts;
}

/** The verdict on one legal move. All the time goes to the positions before and after it. */
export function judge(game: Game, move: Move, msLeft: () => number): Verdict {
  const search = searcherFor(game.engine);
  const examine = (at: Game): SearchResult => search(at, msLeft() * 0.6);
  const next = game.play(move);
  const reply = next.isOver ? undefined : examine(next);
  return judgeMove(game, move, reply, examine, (from, first) => refute(from, first, search, msLeft())).verdict;
}

/** Judges a move, given the opponent's best reply unless it ends the game. Also returns the position's best move. */
function judgeMove(
  game: Game,
  move: Move,
  reply: SearchResult | undefined,
  examine: (game: Game) => SearchResult,
  lineFrom: (game: Game, first: Move) => Move[] | undefined,
): { verdict: Verdict; best: SearchResult } {
  const after = reply ? FOR_THE_OTHER[reply.outcome] : outcomeOfLast(game, move);
  const found = examine(game);
  // A move that is proved to win proves that its position was won.
  const best: SearchResult = after === "win" && found.outcome !== "win" ? { move, outcome: "win", chance: 1 } : found;
  const refutation = (): Move[] | undefined => reply && lineFrom(game.play(move), reply.move);
  const own = reply ? 1 - reply.chance : after === "draw" ? 0.5 : Number(after === "win");
  const chance = game.turn === "X" ? own : 1 - own;
  return { verdict: { ...verdictOn({ game, move, best, after, refute: refutation }), chance }, best };
}

/** What a move that ends the game is worth to its player. */
function outcomeOfLast(game: Game, move: Move): Outcome {
  const { winner } = game.play(move);
  if (!winner) return "draw";
  return winner.symbol === game.turn ? "win" : "loss";
}

/** The verdict on a move, with the reason if it was a bad one. */
function verdictOn(examined: ExaminedMove): Omit<Verdict, "chance"> {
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

function gradeOf(before: Outcome, after: Outcome, better: Move | undefined): Omit<Verdict, "chance"> {
  if (before === "loss" || after === "win") return { verdict: "good", exact: true };
  if (!better) return { verdict: "good", exact: before !== "unknown" };
  const exact = before !== "unknown" && after !== "unknown";
  if (after !== "loss" && before !== "win") return { verdict: "good", exact };
  return { verdict: after === "loss" ? "blunder" : "missed_win", better: [better.row, better.col], exact };
}

/** Whether a move lets the opponent win at once, and is no attempt to stop that. Blocking one threat of two is one. */
function ignoresThreat({ game, move }: ExaminedMove): boolean {
  const losesAtOnce = (each: Move): boolean => game.play(each).winningMoves().length > 0;
  if (!losesAtOnce(move)) return false;
  // In Ultimate a threat is also met by sending the opponent to another board.
  if (!game.engine.variant.allowsAnyFreeCell)
    return game.validMoves().some((each) => !losesAtOnce(each) && outcomeOfLast(game, each) !== "loss");
  const other = opposite(symbolAtPly(game.moves.length));
  return game.engine.winnerAfter(game.board, move, other) !== other;
}

function whyItLoses(game: Game, refutation: readonly Move[] | undefined): string {
  if (game.winningMoves().length > 0) return "missed_win";
  if (refutation?.length === 1) return "missed_block";
  // The loser blocks whenever there is a threat, so a win on the second move took two threats at once.
  return refutation?.length === 3 && game.engine.variant.allowsAnyFreeCell ? "allows_fork" : "allows_forced_win";
}

/** Plays a won position out from its winning move; `undefined` if one of the winner's moves is not proved in time. */
function refute(won: Game, first: Move, search: Searcher, ms: number): Move[] | undefined {
  const endsAt = performance.now() + ms;
  const winner = symbolAtPly(won.moves.length);
  let game = won.play(won.winningMoves()[0] ?? first);
  while (game.turn === opposite(winner)) {
    const block = game.engine.variant.allowsAnyFreeCell ? game.winningMoves(winner)[0] : undefined;
    game = game.play(block ?? search(game, (endsAt - performance.now()) * SHARE, true).move);
    if (game.isOver) break;
    const [win] = game.winningMoves();
    const { move, outcome } = win ? { move: win, outcome: "win" } : search(game, endsAt - performance.now());
    if (outcome !== "win") return undefined;
    game = game.play(move);
  }
  return game.winner?.symbol === winner ? game.moves.slice(won.moves.length) : undefined;
}

/** Searches a running game for up to `ms`. */
type Searcher = (game: Game, ms: number, moveOnly?: boolean) => SearchResult;

function searcherFor(engine: RulesEngine): Searcher {
  return (game, ms, moveOnly = false) => {
    const endsAt = performance.now() + ms;
    return bestMove(
      game.board,
      symbolAtPly(game.moves.length),
      engine,
      timeLimit(() => endsAt - performance.now()),
      moveOnly,
    );
  };
}
