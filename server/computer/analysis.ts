// The questions that can be asked about a game. These run to the end in the caller's thread.
import type { Verdict } from "@tictactoe/shared/protocol";
import {
  type Board,
  Game,
  type Move,
  opposite,
  type PlayerSymbol,
  type RulesEngine,
  symbolAtPly,
} from "@tictactoe/shared/rules";
import { type Cell, Position } from "./search/position.js";
import { Search, type SearchResult } from "./search/search.js";
import type { TimeLimit } from "./search/time-limit.js";
import { isSolvable, solve } from "./solver.js";
import { Position as UltimatePosition } from "./ultimate/position.js";
import { TreeSearch } from "./ultimate/tree-search.js";
import { FOR_THE_OTHER, verdictOn, winningMoves } from "./verdicts.js";

/** A review gives each position this share of the time left, from the last backwards: games are decided late. */
const SHARE = 1 / 6;

/** The best move for a symbol in a running game. With `moveOnly`, the outcome may go unproved. */
export function bestMove(
  board: Board,
  symbol: PlayerSymbol,
  engine: RulesEngine,
  timeLimit: TimeLimit,
  moveOnly = false,
): SearchResult {
  if (engine.rules.variant === "ultimate") {
    return new TreeSearch(UltimatePosition.of(board, symbol)).run(() => timeLimit.isUp(), moveOnly);
  }
  if (!isSolvable(engine)) return new Search(new Position(board, engine.rules.inARow, symbol), timeLimit).run(moveOnly);
  const [best] = solve(board, symbol).best;
  if (!best) throw new RangeError("The board is full, so there is no move to make.");
  return { move: best.move, outcome: best.score === 0 ? "draw" : best.score > 0 ? "win" : "loss" };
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
  const after = reply ? FOR_THE_OTHER[reply.outcome] : game.play(move).winner ? "win" : "draw";
  const found = examine(game);
  // A move that is proved to win proves that its position was won.
  const best: SearchResult = after === "win" && found.outcome !== "win" ? { move, outcome: "win" } : found;
  const refutation = (): Move[] | undefined => reply && lineFrom(game.play(move), reply.move);
  return { verdict: verdictOn({ game, move, best, after, refute: refutation }), best };
}

/** Plays a won position out from its winning move; `undefined` if one of the winner's moves is not proved in time. */
function refute(won: Game, first: Move, search: Searcher, ms: number): Move[] | undefined {
  const endsAt = performance.now() + ms;
  const winner = symbolAtPly(won.moves.length);
  let game = won.play(winningMoves(won)[0] ?? first);
  while (game.turn === opposite(winner)) {
    const block = game.engine.rules.variant ? undefined : winningMoves(game, winner)[0];
    game = game.play(block ?? search(game, (endsAt - performance.now()) * SHARE, true).move);
    if (game.isOver) break;
    const [win] = winningMoves(game);
    const { move, outcome } = win ? { move: win, outcome: "win" } : search(game, endsAt - performance.now());
    if (outcome !== "win") return undefined;
    game = game.play(move);
  }
  return game.winner?.symbol === winner ? game.moves.slice(won.moves.length) : undefined;
}

/** Searches a running game for up to `ms`. */
type Searcher = (game: Game, ms: number, moveOnly?: boolean) => SearchResult;

/** On a standard board one search serves every position, so what it proves of some shortens the others. */
function searcherFor(engine: RulesEngine): Searcher {
  let endsAt = 0;
  const isUp = (): boolean => performance.now() > endsAt;
  const timeLimit = { isUp, isUpForFours: isUp };
  const shared = isSolvable(engine) || engine.rules.variant ? undefined : oneSearch(engine, timeLimit);
  return (game, ms, moveOnly = false) => {
    endsAt = performance.now() + ms;
    return (
      shared?.(game.moves).run(moveOnly) ??
      bestMove(game.board, symbolAtPly(game.moves.length), engine, timeLimit, moveOnly)
    );
  };
}

/** Returns a function that brings one search to the position after some moves. */
function oneSearch(engine: RulesEngine, timeLimit: TimeLimit): (moves: readonly Move[]) => Search {
  const position = new Position(engine.emptyBoard, engine.rules.inARow, "X");
  const search = new Search(position, timeLimit);
  let played: Cell[] = [];
  return (moves) => {
    const wanted = moves.map(({ row, col }) => position.cellAt(row, col)).filter((cell) => cell !== undefined);
    let same = 0;
    while (same < played.length && played[same] === wanted[same]) same++;
    for (const cell of played.slice(same).reverse()) position.takeBack(cell);
    for (const cell of wanted.slice(same)) position.play(cell);
    played = wanted;
    return search;
  };
}
