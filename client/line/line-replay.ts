import type { Move } from "@tictactoe/shared/rules";
import { quote } from "@tictactoe/shared/text";
import { betterThan, judgedMove, movesToKeep, nextMistake, type Review } from "../game/review.js";
import { gameAt } from "../game/steps.js";
import { boardText } from "../terminal/board-text.js";
import type { LineReader } from "../terminal/line-reader.js";
import type { Output } from "../terminal/output.js";
import { captionOf, commentOn, conclusionOf, endingOf, punishmentInWords } from "../text/review.js";
import { cellName, headingOf, resultOf } from "../text/room.js";
import { moveNotes, resultNotes } from "../text/ultimate-position.js";
import { meansQuit, wordIn } from "./prompts.js";

const PROMPT = "Enter for the next, b back, m mistake, p play on from here, q done:";

/**
 * Goes through a game: step by step for somebody who is typing, and otherwise all at once.
 * Returns how many of its moves to keep, if they choose to play on.
 */
export async function replayInLines(review: Review, output: Output, input?: LineReader): Promise<number | undefined> {
  const { game } = review;
  const name = (move: Move): string => cellName(move, game.rules);
  output.say("", headingOf(game), endingOf(game), "");
  for (let number = 1; number <= game.moves.length; ) {
    const better = betterThan(review, number);
    const position = gameAt(game, number);
    const caption = captionOf(review, number, name);
    const judged = judgedMove(review, number);
    const punishment = judged && punishmentInWords(judged, name);
    output.say(
      ...(output.isBrief ? [`${caption}.`] : [`${caption}:`, "", ...boardText(position, output.colourise, better), ""]),
      ...moveNotes(position),
      ...commentOn(review, number, name),
      ...(punishment ? [punishment] : []),
      "",
    );
    const next = input?.isTyped ? await askForStep(review, number, input, output) : number + 1;
    if (next === "play") return movesToKeep(review, number);
    number = next;
  }
  output.say(`${resultOf(game, game)} ${conclusionOf(review)}`, ...resultNotes(game));
  return undefined;
}

/** The number of the move to show next. */
async function askForStep(review: Review, number: number, input: LineReader, output: Output): Promise<number | "play"> {
  for (;;) {
    output.prompt(PROMPT);
    const line = (await input.next()) ?? "q";
    output.answered(line, input.isTyped);
    const word = wordIn(line);
    const mistake = nextMistake(review, number);
    if (word === "" || word === "n") return number + 1;
    if (word === "b") return Math.max(1, number - 1);
    if (word === "p") return "play";
    if (meansQuit(word)) return Infinity;
    if (word === "m" && mistake) return mistake;
    output.say(word === "m" ? "No mistake was found." : `${quote(line.trim())} is not one of the choices.`);
  }
}
