import { isThreeByThree, type Move, symbolAtPly, variantOf } from "@tictactoe/shared/rules";
import { whereToPlay, whyNotAllowed } from "../../text/position.js";
import { answerTo, endOf, feedbackOn, LOOKING, sourceOf, taskOf } from "../../text/practice.js";
import { boardNameOf } from "../../text/room.js";
import { forcedBoard, lastMoveOf, nearestTo } from "../../view-models/game.js";
import { Practice, type Puzzle } from "../../view-models/practice.js";
import { dangersOf, gameAfter, positionIn } from "../../view-models/review.js";
import type { App } from "../app.js";
import { aimWith, numberedCell, typedCell } from "../cursor.js";
import { openHome, openPage } from "../navigation.js";
import type { PracticePage } from "../state.js";
import { boardBeside, coachLayout, symbolOn } from "../widgets/board.js";
import type { BoardPicture, DrawnBoard } from "../widgets/cells.js";
import { type Content, innerWidth, isNarrow, type KeyHints } from "../widgets/frame.js";
import { glyphsFor } from "../widgets/glyphs.js";
import { centreEach, type Display, type Input, type Row, type Style, span, wrap } from "../widgets/layout.js";

/** An Enter this soon after a coordinate is the end of typing it. */
const HABIT_MS = 700;

/** Looks for the next puzzle, and shows it or the end. Keys do not wait for it, so that a long search can be left. */
export function openPractice(app: App, practice = new Practice(app.client)): void {
  const page: PracticePage = { type: "practice", practice, cursor: { row: 0, col: 0 }, typed: "", playedAt: 0 };
  openPage(app, page);
  app.when(
    practice.next(app.signal),
    (next) =>
      Object.assign(page, typeof next === "string" ? { end: next } : { puzzle: next, cursor: firstCursor(next) }),
    (reason) => {
      page.failure = reason;
      app.notice = undefined;
    },
  );
}

/** Whether the puzzle that is showing has been solved, or given up. */
function isDone({ attempt, isAnswerShown }: PracticePage): boolean {
  return attempt?.isRight === true || isAnswerShown === true;
}

/** Tries moves, shows the answer, or goes on to the next position. */
export function updatePractice(app: App, page: PracticePage, input: Input): void {
  const { practice, puzzle, end, failure } = page;
  const { key } = input;
  if (key === "escape" || (end && key === "enter")) openHome(app);
  else if (failure && key === "enter") openPractice(app, practice);
  else if (puzzle) solve(app, page, puzzle, input);
}

function solve(app: App, page: PracticePage, puzzle: Puzzle, input: Input): void {
  const { rules } = puzzle.game;
  const { key } = input;
  // On 3×3 a coordinate's digit has played it already, so an Enter after it must not hide what came of that.
  const isHabit = isThreeByThree(rules) && typedCell(page.typed, rules) && app.now - page.playedAt < HABIT_MS;
  if (key === "enter" && isHabit) page.typed = "";
  else if (key === skipKeyFor(puzzle) || (isDone(page) && key === "enter")) openPractice(app, page.practice);
  else if (isDone(page)) return;
  else if (key === "?") Object.assign(page, { typed: "", attempt: undefined, isAnswerShown: true });
  else {
    const aimed = aimWith(page, input, rules, puzzle.position);
    if (typeof aimed === "object") play(app, page, puzzle, aimed);
    else app.notice = aimed;
  }
}

/** The key that skips a puzzle. On the widest boards `s` is a column. */
function skipKeyFor({ game }: Puzzle): string {
  return typedCell("s1", game.rules) ? "x" : "s";
}

function play(app: App, page: PracticePage, puzzle: Puzzle, move: Move): void {
  const refusal = whyNotAllowed(puzzle.position, move);
  Object.assign(page, { cursor: move, attempt: undefined, playedAt: app.now });
  app.notice = refusal ?? "Thinking...";
  if (refusal) return;
  app.request(page.practice.try(puzzle, move), (attempt) => {
    page.attempt = attempt;
    app.notice = undefined;
  });
}

/** The legal cell nearest the opponent's last move, so that a big board is scrolled to the play. */
function firstCursor({ game, ply, move, position }: Puzzle): Move {
  return nearestTo(lastMoveOf(position) ?? move, positionIn(game, ply).validMoves()) ?? move;
}

const CORNER = [span("practice", "bold")];

/** A position to solve, or else why there is none. */
export function viewPractice({ display }: App, page: PracticePage): Content {
  const { puzzle } = page;
  if (!puzzle) return withoutPuzzle(page);
  const [heading, detail, style] = sayingFor(page, puzzle);
  const width = innerWidth(display);
  return {
    corner: CORNER,
    message: [...wrap(heading, width, "bold", ...style), ...wrap(detail, width)],
    keys: [...(isDone(page) ? [["enter", "next"] as const] : solvingKeys(puzzle, display)), ["esc", "home"]],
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
    keys: [failure !== undefined && ["enter", "try again"], ["esc", "home"]],
    body: (width) => centreEach([...wrap(heading, width, "bold"), [], ...wrap(detail, width)], width),
  };
}

function sayingFor({ attempt, isAnswerShown }: PracticePage, puzzle: Puzzle): [string, string, Style[]] {
  if (attempt) return [...feedbackOn(attempt), [attempt.isRight ? "good" : "warn"]];
  return isAnswerShown ? [...answerTo(puzzle), []] : [taskOf(puzzle), sourceOf(puzzle), []];
}

function solvingKeys(puzzle: Puzzle, display: Display): KeyHints {
  const digitsPlay = numberedCell(1, puzzle.position, puzzle.game.rules) !== undefined;
  return [
    !isNarrow(display) && [glyphsFor(display).arrows, "move"],
    [digitsPlay && !isNarrow(display) ? "enter/1-9" : "enter", "play"],
    ["?", "answer"],
    [skipKeyFor(puzzle), "skip"],
  ];
}

function pictureOf({ attempt, isAnswerShown, cursor }: PracticePage, puzzle: Puzzle): BoardPicture {
  if (attempt?.isRight) return { game: gameAfter(attempt) };
  const game = puzzle.position;
  if (isAnswerShown) return { game, better: puzzle.answer };
  return { game, cursor, isViewersTurn: true, threats: attempt && dangersOf(attempt) };
}

function panel({ practice }: PracticePage, { game, ply, position }: Puzzle, board: DrawnBoard, width: number): Row[] {
  const { hasSmallBoards, explanation } = variantOf(game.rules);
  const where = hasSmallBoards
    ? `Play ${whereToPlay(forcedBoard(position))}`
    : (explanation.at(-1) ?? `${game.rules.inARow} in a row`);
  return [
    [span(`Position ${practice.shown.size}`, "bold")],
    [span("You are "), symbolOn(board, symbolAtPly(ply))],
    [span(boardNameOf(game.rules), "dim")],
    ...wrap(where, width, "dim"),
    [],
    [span("Solved ", "dim"), span(String(practice.solved), "good", "bold")],
  ];
}
