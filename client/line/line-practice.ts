import { IllegalMoveException, type Move, MoveNotationError, parseMove } from "@tictactoe/shared/rules";
import { boardText } from "../terminal/board-text.js";
import type { LineReader } from "../terminal/line-reader.js";
import type { Output } from "../terminal/output.js";
import { describeBoard, positionNotes } from "../text/position.js";
import { answerTo, endOf, feedbackOn, LOOKING, scoreIn, sourceOf, taskOf } from "../text/practice.js";
import { cellName, describeRules } from "../text/room.js";
import { forcedBoard, gameAt } from "../view-models/game.js";
import {
  NEW_PRACTICE,
  type PracticeClient,
  type Puzzle,
  stepPractice,
  tryMove,
  withSolved,
} from "../view-models/practice.js";
import { positionIn } from "../view-models/review.js";
import { meansQuit, wordIn } from "./prompts.js";

const PROMPT = "Your move (or answer, skip, quit):";
const HELP = [
  "Type a move as in a game, such as c2 or 2 3.",
  "  answer   show a good move, and go on",
  "  skip     go on to the next position",
  "  board    show the position again",
  "  quit     stop practising",
];

/** Sets one position after another, until there are no more, the player quits or the input ends. */
export async function practiseInLines(client: PracticeClient, output: Output, input: LineReader): Promise<void> {
  output.say(LOOKING);
  for (let practice = NEW_PRACTICE; ; ) {
    const step = await stepPractice(client, practice);
    practice = step.practice;
    if (step.end) return output.say("", ...endOf(step.end, practice));
    if (!step.puzzle) continue;
    output.say("", `Position ${practice.shown.length} (${describeRules(step.puzzle.game.rules)}):`);
    const result = await solve(client, step.puzzle, output, input);
    if (result === "quit") return output.say(scoreIn(practice));
    if (result === "solved") practice = withSolved(practice);
  }
}

async function solve(
  client: PracticeClient,
  puzzle: Puzzle,
  output: Output,
  input: LineReader,
): Promise<"solved" | "passed" | "quit"> {
  const name = (move: Move): string => cellName(move, puzzle.game.rules);
  const position = gameAt(puzzle.game, puzzle.ply);
  const { rules } = puzzle.game;
  const drawn = ["", ...boardText(position, output.colourise), ""];
  const show = (inWords: boolean): void =>
    output.say(
      ...(inWords ? describeBoard(position, rules) : drawn),
      ...positionNotes(position),
      sourceOf(puzzle, name),
      taskOf(puzzle),
    );
  show(output.isBrief);
  for (;;) {
    output.prompt(PROMPT);
    const line = await input.next();
    if (line === undefined) return "quit";
    output.answered(line, input.isTyped);
    const word = wordIn(line);
    if (meansQuit(word)) return "quit";
    if (["skip", "s", "next", "n"].includes(word)) return "passed";
    if (["answer", "a", "hint", "show"].includes(word)) {
      output.say(...answerTo(puzzle, name));
      return "passed";
    }
    if (word === "board" || word === "grid") show(output.isBrief && word === "board");
    else if (word === "help" || word === "?") output.say(...HELP);
    else if (word !== "") {
      const move = legalMove(line, puzzle, output);
      const attempt = move && (await tryMove(client, puzzle, move));
      if (attempt) output.say(...feedbackOn(attempt, name));
      if (attempt?.isRight) return "solved";
    }
  }
}

/** Reads a move that can be played in a puzzle, or prints why the line is not one. */
function legalMove(line: string, { game, ply }: Puzzle, output: Output): Move | undefined {
  try {
    const move = parseMove(line, game.rules, forcedBoard(gameAt(game, ply)));
    positionIn(game, ply, [move]);
    return move;
  } catch (error) {
    if (!(error instanceof MoveNotationError || error instanceof IllegalMoveException)) throw error;
    output.say(error.message);
    return undefined;
  }
}
