// Going over finished games in line mode: a replay, and practice on the mistakes.
import type { RoomOptions } from "@tictactoe/shared/protocol";
import { IllegalMoveException, type Move, MoveNotationError, parseMove } from "@tictactoe/shared/rules";
import { quote } from "@tictactoe/shared/text";
import { boardText } from "../terminal/board-text.js";
import type { LineReader } from "../terminal/line-reader.js";
import type { Output } from "../terminal/output.js";
import { describeBoard, moveNotes, positionNotes, resultNotes } from "../text/position.js";
import { answerTo, endOf, feedbackOn, LOOKING, scoreIn, sourceOf, taskOf } from "../text/practice.js";
import { captionOf, commentOn, conclusionOf, endingOf, outlookOf, punishmentInWords } from "../text/review.js";
import { cellName, describeRules, headingOf, resultOf } from "../text/room.js";
import { forcedBoard, gameAt } from "../view-models/game.js";
import {
  NEW_PRACTICE,
  type PracticeClient,
  type Puzzle,
  stepPractice,
  tryMove,
  withSolved,
} from "../view-models/practice.js";
import { ReplayModel, type ReplayState } from "../view-models/replay.js";
import { positionIn, type Review } from "../view-models/review.js";
import { actionFor, ask, meansQuit, wordIn } from "./prompts.js";

/**
 * Goes through a game: step by step for somebody who is typing, and otherwise all at once.
 * Returns the game to go on to, if they choose to play on.
 */
export async function replayInLines(
  review: Review,
  playerId: string,
  output: Output,
  input?: LineReader,
): Promise<RoomOptions | undefined> {
  const { game } = review;
  const replay = new ReplayModel(review, playerId);
  output.say("", headingOf(game), endingOf(game), "");
  // The empty board is not worth printing.
  replay.stepTo(input?.isTyped ? replay.state.shown || 1 : 1);
  while (game.moves.length > 0) {
    output.say(...describeStep(replay.state, output));
    const next = input?.isTyped ? await askForStep(replay, input, output) : replay.state.step + 1;
    if (typeof next === "object") return next;
    if (next > game.moves.length) break;
    replay.stepTo(next);
  }
  output.say(`${resultOf(game, game)} ${conclusionOf(review)}`, ...resultNotes(game));
  return undefined;
}

function describeStep(state: ReplayState, { isBrief, colourise }: Output): string[] {
  const { review, shown, judged, picture } = state;
  const name = (move: Move): string => cellName(move, review.game.rules);
  const caption = captionOf(review, shown, name);
  const legend = picture.better && !isBrief ? "The * on the board is the better move." : undefined;
  return [
    ...(isBrief ? [`${caption}.`] : [`${caption}:`, "", ...boardText(picture.game, colourise, picture.better), ""]),
    ...moveNotes(picture.game),
    ...commentOn(review, shown, name),
    ...[judged && punishmentInWords(judged, name), legend, outlookOf(state)].flatMap((line) => line ?? []),
    "",
  ];
}

/** The step to show next, or the game that an action leads to. */
async function askForStep(replay: ReplayModel, input: LineReader, output: Output): Promise<number | RoomOptions> {
  const { actions, state } = replay;
  const choices = actions.flatMap(({ words: [word] = [], help }) => (word ? `${word} ${help}` : []));
  for (;;) {
    const line = await ask(`Enter for the next, b back, ${choices.join(", ")}, q done:`, input, output);
    const word = wordIn(line);
    if (word === "" || word === "n") return state.step + 1;
    if (word === "b") return Math.max(1, state.step - 1);
    if (meansQuit(word)) return Infinity;
    const action = actionFor(word, actions);
    if (action && !action.refusal) {
      await action.run?.();
      return action.leadsTo?.type === "game" ? action.leadsTo.options : replay.state.step;
    }
    output.say(action?.refusal ?? `${quote(line.trim())} is not one of the choices.`);
  }
}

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
    const line = await ask(PROMPT, input, output);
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
