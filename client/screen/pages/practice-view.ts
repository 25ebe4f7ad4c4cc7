import { symbolAtPly, variantOf } from "@tictactoe/shared/rules";
import { gameAfter } from "../../game/judged-move.js";
import type { Puzzle } from "../../game/practice.js";
import { gameAt } from "../../game/steps.js";
import { forcedBoard } from "../../game/ultimate.js";
import { answerTo, endOf, feedbackOn, LOOKING, sourceOf, taskOf } from "../../text/practice.js";
import { dangersOf } from "../../text/review.js";
import { boardNameOf } from "../../text/room.js";
import { whereToPlay } from "../../text/ultimate.js";
import type { State } from "../state.js";
import { boardBeside, type DrawnBoard } from "../widgets/board.js";
import type { BoardPicture } from "../widgets/cells.js";
import { type Content, innerWidth, isNarrow, type KeyHint } from "../widgets/frame.js";
import { glyphsFor } from "../widgets/glyphs.js";
import { centreEach, type Display, fit, type Row, type Style, span, wrap } from "../widgets/layout.js";
import { coachLayout, symbolOn } from "./coach-layout.js";
import { isDone, type PracticePage, skipKeyFor } from "./practice.js";
import { numberedCell } from "./typed-cell.js";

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
