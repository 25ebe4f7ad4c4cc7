import type { RoomOptions } from "@tictactoe/shared/protocol";
import type { Move } from "@tictactoe/shared/rules";
import { quote } from "@tictactoe/shared/text";
import { boardText } from "../terminal/board-text.js";
import type { LineReader } from "../terminal/line-reader.js";
import type { Output } from "../terminal/output.js";
import { moveNotes, resultNotes } from "../text/position.js";
import { captionOf, commentOn, conclusionOf, endingOf, outlookOf, punishmentInWords } from "../text/review.js";
import { cellName, headingOf, resultOf } from "../text/room.js";
import { ReplayModel, type ReplayState } from "../view-models/replay.js";
import type { Review } from "../view-models/review.js";
import { actionFor, meansQuit, wordIn } from "./prompts.js";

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
    output.prompt(`Enter for the next, b back, ${choices.join(", ")}, q done:`);
    const line = (await input.next()) ?? "q";
    output.answered(line, input.isTyped);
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
