// Going over finished games in line mode: a replay, and practice on the mistakes.
import type { RoomOptions } from "@tictactoe/shared/protocol";
import { IllegalMoveException, type Move, MoveNotationError, parseMove } from "@tictactoe/shared/rules";
import { quote } from "@tictactoe/shared/text";
import type { Client } from "../api/client.js";
import { boardText } from "../terminal/board-text.js";
import type { LineReader } from "../terminal/line-reader.js";
import type { Output } from "../terminal/output.js";
import { moveNotes, resultNotes } from "../text/position.js";
import { answerTo, endOf, feedbackOn, LOOKING, scoreIn, sourceOf, taskOf } from "../text/practice.js";
import { commentaryOn, conclusionOf, endingOf, punishmentInWords } from "../text/review.js";
import { cellName, describeRules, headingOf, resultOf } from "../text/room.js";
import { forcedBoard } from "../view-models/game.js";
import { Practice, type Puzzle } from "../view-models/practice.js";
import { positionIn, ReplayModel, type ReplayState, type Review } from "../view-models/review.js";
import { actionFor, answerAboutBoard, ask, meansQuit, wordIn } from "./prompts.js";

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
  const { review, judged, picture } = state;
  const name = (move: Move): string => cellName(move, review.game.rules);
  const { caption, verdict, reason, outlook } = commentaryOn(state, name);
  const legend = picture.better && !isBrief ? "The * on the board is the better move." : undefined;
  return [
    ...(isBrief ? [`${caption}.`] : [`${caption}:`, "", ...boardText(picture.game, colourise, picture.better), ""]),
    ...moveNotes(picture.game),
    ...[verdict, reason, judged && punishmentInWords(judged, name), legend, outlook].flatMap((line) => line ?? []),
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
export async function practiseInLines(client: Client, output: Output, input: LineReader): Promise<void> {
  const practice = new Practice(client);
  output.say(LOOKING);
  for (;;) {
    const next = await practice.next();
    if (typeof next === "string") return output.say("", ...endOf(next, practice));
    output.say("", `Position ${practice.shown.size} (${describeRules(next.game.rules)}):`);
    if (!(await solve(practice, next, output, input))) return output.say(scoreIn(practice));
  }
}

/** Returns whether the player wants to go on. */
async function solve(practice: Practice, puzzle: Puzzle, output: Output, input: LineReader): Promise<boolean> {
  const name = (move: Move): string => cellName(move, puzzle.game.rules);
  const about = (word: string) => answerAboutBoard(word, { ...puzzle.game, game: puzzle.position }, output);
  output.say(...(about("board") ?? []), sourceOf(puzzle, name), taskOf(puzzle));
  for (;;) {
    const line = await ask(PROMPT, input, output);
    const word = wordIn(line);
    if (meansQuit(word)) return false;
    if (["skip", "s", "next", "n"].includes(word)) return true;
    if (["answer", "a", "hint", "show"].includes(word)) {
      output.say(...answerTo(puzzle, name));
      return true;
    }
    const answer = about(word);
    if (answer) output.say(...answer, taskOf(puzzle));
    else if (word === "help" || word === "?") output.say(...HELP);
    else if (word !== "") {
      const move = legalMove(line, puzzle, output);
      const attempt = move && (await practice.try(puzzle, move));
      if (attempt) output.say(...feedbackOn(attempt, name));
      if (attempt?.isRight) return true;
    }
  }
}

/** Reads a move that can be played in a puzzle, or prints why the line is not one. */
function legalMove(line: string, { game, ply, position }: Puzzle, output: Output): Move | undefined {
  try {
    const move = parseMove(line, game.rules, forcedBoard(position));
    positionIn(game, ply, [move]);
    return move;
  } catch (error) {
    if (!(error instanceof MoveNotationError || error instanceof IllegalMoveException)) throw error;
    output.say(error.message);
    return undefined;
  }
}
