import { isThreeByThree, type Move, symbolAtPly, variantOf } from "@tictactoe/shared/rules";
import { whereToPlay, whyNotAllowed } from "../../text/position.js";
import { answerTo, endOf, feedbackOn, LOOKING, sourceOf, taskOf } from "../../text/practice.js";
import { boardNameOf } from "../../text/room.js";
import { forcedBoard, lastMoveOf, nearestTo } from "../../view-models/game.js";
import { type Attempt, Practice, type Puzzle } from "../../view-models/practice.js";
import { dangersOf, gameAfter, positionIn } from "../../view-models/review.js";
import type { App } from "../app.js";
import { aimWith, numberedCell, typedCell } from "../cursor.js";
import { openHome, openPage } from "../navigation.js";
import type { SidePage } from "../state.js";
import { boardBeside, coachLayout, symbolOn } from "../widgets/board.js";
import type { BoardPicture, DrawnBoard } from "../widgets/cells.js";
import { frame, innerWidth, isNarrow, type KeyHints } from "../widgets/frame.js";
import { glyphsFor } from "../widgets/glyphs.js";
import { centreEach, type Display, type Input, type Row, type Style, span, wrap } from "../widgets/layout.js";

/** An Enter this soon after a coordinate is the end of typing it. */
const HABIT_MS = 700;
const CORNER = [span("practice", "bold")];

/** Looks for the next puzzle, and shows it or the end. Keys do not wait for it, so that a long search can be left. */
export function openPractice(app: App, practice = new Practice(app.client)): void {
  openPage(app, messagePage(app, [LOOKING, ""]));
  app.when(
    practice.next(app.signal),
    (next) => {
      const isEnd = typeof next === "string";
      app.page = isEnd ? messagePage(app, endOf(next, practice), () => openHome(app)) : puzzlePage(app, practice, next);
    },
    (reason) => {
      const tryAgain = (): void => openPractice(app, practice);
      app.page = messagePage(app, ["Your games could not be read.", reason], tryAgain, "try again");
      app.notice = undefined;
    },
  );
}

/** Says why there is no puzzle. `enter` is what Enter does, if that needs a hint. */
function messagePage(app: App, [heading, detail]: [string, string], onEnter?: () => void, enter?: string): SidePage {
  const update = ({ key }: Input): void => {
    if (key === "escape") openHome(app);
    else if (key === "enter") onEnter?.();
  };
  const keys: KeyHints = [enter !== undefined && ["enter", enter], ["esc", "home"]];
  const body = (width: number) => centreEach([...wrap(heading, width, "bold"), [], ...wrap(detail, width)], width);
  return { type: "practice", update, view: () => frame(app, { corner: CORNER, message: [], keys, body }) };
}

/** A position to solve: it tries moves, shows the answer, or goes on to the next position. */
function puzzlePage(app: App, practice: Practice, puzzle: Puzzle): SidePage {
  const { game, position } = puzzle;
  const aim = { cursor: firstCursor(puzzle), typed: "" };
  let attempt: Attempt | undefined;
  let playedAt = 0;
  let isAnswerShown = false;
  const isDone = (): boolean => attempt?.isRight || isAnswerShown;

  const play = (move: Move): void => {
    const refusal = whyNotAllowed(position, move);
    aim.cursor = move;
    attempt = undefined;
    playedAt = app.now;
    app.notice = refusal ?? "Thinking...";
    if (refusal) return;
    app.request(practice.try(puzzle, move), (judged) => {
      attempt = judged;
      app.notice = undefined;
    });
  };

  const update = (input: Input): void => {
    const { key } = input;
    // On 3×3 a coordinate's digit has played it already, so an Enter after it must not hide what came of that.
    const isHabit = isThreeByThree(game.rules) && typedCell(aim.typed, game.rules) && app.now - playedAt < HABIT_MS;
    if (key === "escape") openHome(app);
    else if (key === "enter" && isHabit) aim.typed = "";
    else if (key === skipKeyFor(puzzle) || (isDone() && key === "enter")) openPractice(app, practice);
    else if (isDone()) return;
    else if (key === "?") {
      aim.typed = "";
      isAnswerShown = true;
    } else {
      const aimed = aimWith(aim, input, game.rules, position);
      if (typeof aimed === "object") play(aimed);
      else app.notice = aimed;
    }
  };

  const saying = (): [heading: string, detail: string, ...styles: Style[]] => {
    if (isAnswerShown) return answerTo(puzzle);
    return attempt ? [...feedbackOn(attempt), attempt.isRight ? "good" : "warn"] : [taskOf(puzzle), sourceOf(puzzle)];
  };
  const picture = (): BoardPicture => {
    if (isAnswerShown) return { game: position, better: puzzle.answer };
    if (attempt?.isRight) return { game: gameAfter(attempt) };
    return { game: position, cursor: aim.cursor, isViewersTurn: true, threats: attempt && dangersOf(attempt) };
  };
  const view = (): Row[] => {
    const { display } = app;
    const [heading, detail, ...styles] = saying();
    return frame(app, {
      corner: CORNER,
      message: [...wrap(heading, innerWidth(display), "bold", ...styles), ...wrap(detail, innerWidth(display))],
      keys: [...(isDone() ? [["enter", "next"] as const] : solvingKeys(puzzle, display)), ["esc", "home"]],
      ...coachLayout(game.rules, display),
      body: (_, height) =>
        boardBeside(picture(), display, height, (width, board) => panel(practice, puzzle, board, width)),
    });
  };
  return { type: "practice", update, view };
}

/** The key that skips a puzzle. On the widest boards `s` is a column. */
function skipKeyFor({ game }: Puzzle): string {
  return typedCell("s1", game.rules) ? "x" : "s";
}

/** The legal cell nearest the opponent's last move, so that a big board is scrolled to the play. */
function firstCursor({ game, ply, move, position }: Puzzle): Move {
  return nearestTo(lastMoveOf(position) ?? move, positionIn(game, ply).validMoves()) ?? move;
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

function panel(practice: Practice, { game, ply, position }: Puzzle, board: DrawnBoard, width: number): Row[] {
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
