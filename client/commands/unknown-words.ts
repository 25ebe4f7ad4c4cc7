import { LEVELS } from "@tictactoe/shared/protocol";
import { VARIANTS } from "@tictactoe/shared/rules";
import { closestWord } from "@tictactoe/shared/suggest";
import { quote } from "@tictactoe/shared/text";
import { type Command, InvalidArgumentError } from "commander";
import { shellQuote } from "./shell-links.js";

/** Makes the refusal of a stray word, after `play` or in place of a command, say what may have been meant. */
export function explainUnknownWords(program: Command, play: Command): void {
  play.allowExcessArguments().hook("preAction", ({ args: [word] }) => {
    if (word === undefined) return;
    throw new InvalidArgumentError(
      `${quote(word)} does not describe a game. ${adviceOn(word, program.args.slice(1), play)}`,
    );
  });
  const { outputError } = program.configureOutput();
  program.configureOutput({
    outputError(text, write) {
      const hasNoSuggestion = /^error: unknown command '.*'\n$/.test(text);
      outputError?.(
        hasNoSuggestion ? `${text.trim()}. ${adviceOn(program.args[0] ?? "", program.args, play)}` : text,
        write,
      );
    },
  });
}

/** `typed` is the word among the other arguments, which a suggestion keeps. */
function adviceOn(word: string, typed: string[], play: Command): string {
  const meanings = new Map([
    ...LEVELS.map((level) => [level, `--level ${level}`] as const),
    ...VARIANTS.map((variant) => [variant, `--board ${variant}`] as const),
    ...play.options.map((option) => [option.name(), option.flags] as const),
  ]);
  const meant = meanings.get(closestWord(word, [...meanings.keys()]) ?? "");
  const corrected = typed.map((each, index) => (index === typed.lastIndexOf(word) ? meant : shellQuote(each)));
  const advice = [
    ...(meant ? [`Did you mean: tictactoe play ${corrected.join(" ")}`] : []),
    ...(/^[2-9A-HJKMNP-Z]{6}$/i.test(word) ? [`If it is a room's code: tictactoe join ${word.toUpperCase()}`] : []),
  ];
  return advice.join("? ") || "See: tictactoe --help";
}
