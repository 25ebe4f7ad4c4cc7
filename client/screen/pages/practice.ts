import { isThreeByThree, type Move, symbolAtPly, toMove, variantOf } from "@tictactoe/shared/rules";
import { whereToPlay, whyNotAllowed } from "../../text/position.js";
import { answerTo, endOf, feedbackOn, LOOKING, sourceOf, taskOf } from "../../text/practice.js";
import { boardNameOf } from "../../text/room.js";
import { forcedBoard, gameAt, nearestTo } from "../../view-models/game.js";
import {
  type Attempt,
  NEW_PRACTICE,
  type PracticeStep,
  type Puzzle,
  stepPractice,
  tryMove,
  withSolved,
} from "../../view-models/practice.js";
import { dangersOf, gameAfter, positionIn } from "../../view-models/review.js";
import { andThen, openHome, openPage, showPage } from "../navigation.js";
import { request } from "../requests.js";
import type { Next, PageMessage, PracticePage, State, Task } from "../state.js";
import { boardBeside, coachLayout, symbolOn } from "../widgets/board.js";
import type { BoardPicture, DrawnBoard } from "../widgets/cells.js";
import { type Content, innerWidth, isNarrow, type KeyHint } from "../widgets/frame.js";
import { glyphsFor } from "../widgets/glyphs.js";
import { centreEach, type Display, fit, type Row, type Style, span, wrap } from "../widgets/layout.js";
import { ARROWS } from "../widgets/list.js";
import { numberedCell, typedAfter, typedCell, whyNotACell } from "./typed-cell.js";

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
  const look: Task = async ({ client }) => {
    const next = await stepPractice(client, practice);
    return (now) => receivePracticeStep(now, next);
  };
  return puzzle || end ? opened : andThen(opened, (looking) => request(looking, look));
}

/** Shows what came of a move that was tried. */
function receiveAttempt(state: State, attempt: Attempt): Next {
  const { page } = state;
  if (page.type !== "practice") return { state };
  const practice = attempt.isRight ? withSolved(page.practice) : page.practice;
  return showPage({ ...state, notice: undefined }, { ...page, practice, attempt });
}

/** Whether the puzzle that is showing has been solved, or given up. */
function isDone({ attempt, isAnswerShown }: PracticePage): boolean {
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
function skipKeyFor({ game }: Puzzle): string {
  return typedCell("s1", game.rules) ? "x" : "s";
}

function play(state: State, page: PracticePage, puzzle: Puzzle, move: Move): Next {
  const aimed = { ...state, page: { ...page, cursor: move, attempt: undefined, playedAt: state.now } };
  const notice = whyNotAllowed(gameAt(puzzle.game, puzzle.ply), move);
  if (notice) return { state: { ...aimed, notice } };
  return request({ ...aimed, notice: "Thinking..." }, async ({ client }) => {
    const attempt = await tryMove(client, puzzle, move);
    return (now) => receiveAttempt(now, attempt);
  });
}

/** The legal cell nearest the opponent's last move, so that a big board is scrolled to the play. */
function firstCursor({ game, ply, move }: Puzzle): Move {
  const last = game.moves[ply - 1];
  return nearestTo(last ? toMove(last) : move, positionIn(game, ply).validMoves()) ?? move;
}

const CORNER = [span("practice", "bold")];
const WAYS_OUT: readonly KeyHint[] = [
  ["esc", "home"],
  ["q", "quit"],
];

/** A position to solve, or else why there is none. */
export function viewPractice({ display }: State, page: PracticePage): Content {
  const { puzzle } = page;
  if (!puzzle) return withoutPuzzle(page);
  const [heading, detail, style] = sayingFor(page, puzzle);
  const width = innerWidth(display);
  return {
    corner: CORNER,
    message: [...wrap(heading, width, "bold", ...style), ...wrap(detail, width)],
    keys: [...(isDone(page) ? [["enter", "next"] as const] : solvingKeys(puzzle, display)), ...WAYS_OUT],
    ...coachLayout(puzzle.game.rules, display),
    body: (_, height) =>
      boardBeside(pictureOf(page, puzzle), display, height, (panelWidth, board) =>
        panel(page, puzzle, board, panelWidth),
      ),
  };
}

function withoutPuzzle({ practice, end, failure }: PracticePage): Content {
  const [heading, detail] = end
    ? endOf(end, practice)
    : failure
      ? ["Your games could not be read.", failure]
      : [LOOKING, ""];
  return {
    corner: CORNER,
    message: [],
    keys: failure ? [["enter", "try again"], ...WAYS_OUT] : WAYS_OUT,
    body: (width) => centreEach([...wrap(heading, width, "bold"), [], ...wrap(detail, width)], width),
  };
}

function sayingFor({ attempt, isAnswerShown }: PracticePage, puzzle: Puzzle): [string, string, Style[]] {
  if (attempt) return [...feedbackOn(attempt), [attempt.isRight ? "good" : "warn"]];
  return isAnswerShown ? [...answerTo(puzzle), []] : [taskOf(puzzle), sourceOf(puzzle), []];
}

function solvingKeys(puzzle: Puzzle, display: Display): KeyHint[] {
  const digitsPlay = numberedCell(1, gameAt(puzzle.game, puzzle.ply), puzzle.game.rules) !== undefined;
  const playing: KeyHint[] = [
    ...(isNarrow(display) ? [] : [[glyphsFor(display).arrows, "move"] as const]),
    [digitsPlay && !isNarrow(display) ? "enter/1-9" : "enter", "play"],
  ];
  return [...playing, ["?", "answer"], [skipKeyFor(puzzle), "skip"]];
}

function pictureOf({ attempt, isAnswerShown, cursor }: PracticePage, puzzle: Puzzle): BoardPicture {
  if (attempt?.isRight) return { game: gameAfter(attempt) };
  const game = gameAt(puzzle.game, puzzle.ply);
  if (isAnswerShown) return { game, better: puzzle.answer };
  return { game, cursor, isViewersTurn: true, threats: attempt && dangersOf(attempt) };
}

function panel({ practice }: PracticePage, { game, ply }: Puzzle, board: DrawnBoard, width: number): Row[] {
  const { hasSmallBoards, explanation } = variantOf(game.rules);
  const where = hasSmallBoards
    ? `Play ${whereToPlay(forcedBoard(gameAt(game, ply)))}`
    : (explanation.at(-1) ?? `${game.rules.inARow} in a row`);
  return [
    [span(`Position ${practice.shown.length}`, "bold")],
    [span("You are "), symbolOn(board, symbolAtPly(ply))],
    [span(boardNameOf(game.rules), "dim")],
    ...wrap(where, width, "dim"),
    [],
    [span("Solved ", "dim"), span(String(practice.solved), "good", "bold")],
  ].map((row) => fit(row, width));
}
