import { isTournamentCode, LEVELS } from "@tictactoe/shared/protocol";
import { VARIANTS } from "@tictactoe/shared/rules";
import { closestWord } from "@tictactoe/shared/suggest";
import { quote } from "@tictactoe/shared/text";
import { type Command, InvalidArgumentError } from "commander";
import type { Environment } from "./environment.js";
import { type GameOptions, roomOptions, withGameOptions } from "./game-options.js";
import { clientCommand, isCode, withShareOptions } from "./options.js";
import { shellCommand } from "./shell.js";
import { takeSeatAndPlay } from "./take-seat.js";

/** Adds `play`. */
export function addPlayCommand(program: Command, environment: Environment): void {
  const command = clientCommand(program, "play", "start a new game", [
    "play --level hard --as o",
    "play ultimate easy",
    "play --board 15 --level 6",
    "play --board ultimate",
    "play --friend --share",
    "play --friend --turn-seconds 20",
    "play --friend --clock 3+2",
    "play --anyone --server games.example.org",
    "play --local --name Ada --other-name Grace",
  ]);
  explainUnknownWords(program, command, environment);
  withShareOptions(withGameOptions(command)).action((options: GameOptions) => {
    const wanted = roomOptions(options);
    return takeSeatAndPlay(options, environment, async (client) => ({ client, room: await client.create(wanted) }));
  });
}

/** Makes the refusal of a stray word, after `play` or in place of a command, say what may have been meant. */
function explainUnknownWords(program: Command, play: Command, environment: Environment): void {
  play.allowExcessArguments().hook("preAction", ({ args: [word] }) => {
    if (word === undefined) return;
    throw new InvalidArgumentError(
      `${quote(word)} does not describe a game. ${adviceOn(word, program.args.slice(1), play, environment)}`,
    );
  });
  const { outputError } = program.configureOutput();
  program.configureOutput({
    outputError(text, write) {
      const hasNoSuggestion = /^error: unknown command '.*'\n$/.test(text);
      outputError?.(
        hasNoSuggestion ? `${text.trim()}. ${adviceOn(program.args[0] ?? "", program.args, play, environment)}` : text,
        write,
      );
    },
  });
}

/** `typed` is the word among the other arguments, which a suggestion keeps. */
function adviceOn(word: string, typed: string[], play: Command, environment: Environment): string {
  const meanings = new Map([
    ...LEVELS.filter((level) => !Number(level)).map((level) => [level, `--level ${level}`] as const),
    ...VARIANTS.map((variant) => [variant, `--board ${variant}`] as const),
    ...play.options.map((option) => [option.name(), option.flags] as const),
  ]);
  const meant = meanings.get(closestWord(word, [...meanings.keys()]) ?? "");
  const at = typed.lastIndexOf(word);
  const before = shellCommand(environment, ["play", ...typed.slice(0, at)]);
  const corrected = shellCommand({ ...environment, command: `${before} ${meant}` }, typed.slice(at + 1));
  const join = shellCommand(environment, ["join", word.toUpperCase()]);
  const advice = [
    ...(meant ? [`Did you mean: ${corrected}`] : []),
    ...(isCode(word) && !isTournamentCode(word) ? [`If it is a room's code: ${join}`] : []),
  ];
  return advice.join("? ") || `See: ${environment.command} --help`;
}
