import { isThreeByThree, type Move, toMove } from "@tictactoe/shared/rules";
import { nearestTo } from "../../game/board.js";
import { positionIn } from "../../game/judged-move.js";
import { type Attempt, NEW_PRACTICE, type PracticeStep, type Puzzle, withSolved } from "../../game/practice.js";
import { gameAt } from "../../game/steps.js";
import { whyNotAllowed } from "../../text/illegal-move.js";
import type { PageMessage } from "../messages.js";
import { ARROWS, andThen, openHome, openPage, request, showPage } from "../navigation.js";
import type { Next, State } from "../state.js";
import { numberedCell, typedAfter, typedCell, whyNotACell } from "./typed-cell.js";

/** The positions that the player got wrong, one at a time. With no puzzle and no end, the next is being looked for. */
export interface PracticePage extends PracticeStep {
  readonly type: "practice";
  readonly cursor: Move;
  /** As much of a coordinate as has been typed. */
  readonly typed: string;
  /** When the latest move was tried. */
  readonly playedAt: number;
  /** The latest move that was tried in this puzzle. */
  readonly attempt?: Attempt;
  readonly isAnswerShown?: boolean;
  /** Why looking for a puzzle failed. */
  readonly failure?: string;
}

/** An Enter this soon after a coordinate is the end of typing it. */
const HABIT_MS = 700;

/** Opens practice, and starts to look through the player's games. */
export function requestPractice(state: State): Next {
  return receivePracticeStep(state, { practice: NEW_PRACTICE });
}

/** Shows a puzzle or the end, or looks further. */
export function receivePracticeStep(state: State, step: PracticeStep): Next {
  const { practice, puzzle, end } = step;
  const opened = openPage(state, {
    type: "practice",
    ...step,
    typed: "",
    playedAt: 0,
    cursor: puzzle ? firstCursor(puzzle) : { row: 0, col: 0 },
  });
  return puzzle || end ? opened : andThen(opened, (looking) => request(looking, { type: "stepPractice", practice }));
}

/** Shows what came of a move that was tried. */
export function receiveAttempt(state: State, attempt: Attempt): Next {
  const { page } = state;
  if (page.type !== "practice") return { state };
  const practice = attempt.isRight ? withSolved(page.practice) : page.practice;
  return showPage({ ...state, notice: undefined }, { ...page, practice, attempt });
}

/** Whether the puzzle that is showing has been solved, or given up. */
export function isDone({ attempt, isAnswerShown }: PracticePage): boolean {
  return attempt?.isRight === true || isAnswerShown === true;
}

/** Tries moves, shows the answer, or goes on to the next position. */
export function updatePractice(state: State, page: PracticePage, message: PageMessage): Next {
  const { practice, puzzle, end, failure } = page;
  if (message.type === "failed" && !puzzle)
    return showPage({ ...state, notice: undefined }, { ...page, failure: message.reason });
  if (message.type !== "key" && message.type !== "cell") return { state };
  const key = message.type === "key" ? message.key : "";
  if (key === "escape" || (end && key === "enter")) return openHome(state);
  if (!puzzle) return failure && key === "enter" ? receivePracticeStep(state, { practice }) : { state };
  // On 3×3 a coordinate's digit has played it already, so an Enter after it must not hide what came of that.
  const { rules } = puzzle.game;
  if (key === "enter" && isThreeByThree(rules) && typedCell(page.typed, rules) && state.now - page.playedAt < HABIT_MS)
    return showPage(state, { ...page, typed: "" });
  if (key === skipKeyFor(puzzle) || (isDone(page) && key === "enter")) return receivePracticeStep(state, { practice });
  if (isDone(page)) return { state };
  return message.type === "cell"
    ? play(state, { ...page, typed: "" }, puzzle, message.cell)
    : solve(state, page, puzzle, key);
}

function solve(state: State, page: PracticePage, puzzle: Puzzle, key: string): Next {
  const { rules, board } = puzzle.game;
  const { cursor } = page;
  if (key === "?") return showPage(state, { ...page, typed: "", attempt: undefined, isAnswerShown: true });
  const typed = key === "enter" ? page.typed : typedAfter(page.typed, key, rules);
  const notice = whyNotACell(typed, rules);
  if (notice)
    return showPage({ ...state, notice }, { ...page, typed: key === "enter" && /\d/.test(typed) ? "" : typed });
  if (key === "enter") return play(state, { ...page, typed: "" }, puzzle, cursor);

  const next = { ...page, typed };
  const cell = typedCell(typed, rules);
  if (cell && !isThreeByThree(rules)) return showPage(state, { ...next, cursor: cell });
  const played =
    cell ?? (/^[1-9]$/.test(key) ? numberedCell(Number(key), gameAt(puzzle.game, puzzle.ply), rules) : undefined);
  if (played) return play(state, next, puzzle, played);
  const arrow = ARROWS.get(key) ?? { row: 0, col: 0 };
  const moved = { row: cursor.row + arrow.row, col: cursor.col + arrow.col };
  return showPage(state, { ...next, cursor: board[moved.row]?.[moved.col] ? moved : cursor });
}

/** The key that skips a puzzle. On the widest boards `s` is a column. */
export function skipKeyFor({ game }: Puzzle): string {
  return typedCell("s1", game.rules) ? "x" : "s";
}

function play(state: State, page: PracticePage, puzzle: Puzzle, move: Move): Next {
  const aimed = { ...state, page: { ...page, cursor: move, attempt: undefined, playedAt: state.now } };
  const notice = whyNotAllowed(gameAt(puzzle.game, puzzle.ply), move);
  if (notice) return { state: { ...aimed, notice } };
  return request({ ...aimed, notice: "Thinking..." }, { type: "tryMove", puzzle, move });
}

/** The legal cell nearest the opponent's last move, so that a big board is scrolled to the play. */
function firstCursor({ game, ply, move }: Puzzle): Move {
  const last = game.moves[ply - 1];
  return nearestTo(last ? toMove(last) : move, positionIn(game, ply).validMoves()) ?? move;
}
