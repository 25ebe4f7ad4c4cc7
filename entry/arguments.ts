// Expands the short forms of docs/command-line.md into the command line that commander reads.
import { isCode, isLink } from "@tictactoe/client/commands";
import { LEVELS, PLAYER_ID } from "@tictactoe/shared/protocol";
import { VARIANTS } from "@tictactoe/shared/rules";
import { quote } from "@tictactoe/shared/text";
import { type Command, InvalidArgumentError } from "commander";

const BOARD_SIZE = /^\d+(?:x\d+)?$/;

/** The arguments to parse. With no command it is `home`, or the one that opens the code or the link which comes first. */
export function understandArguments(program: Command, args: string[]): string[] {
  const [first = "", ...rest] = args;
  if (["-h", "--help", "-V", "--version"].includes(first)) return args;
  if (args.length === 0 || first.startsWith("-")) return ["home", ...upToCommand(program, args)];
  const command = commandNamed(program, first);
  if (!command) return [...commandToOpen(first), ...args];

  const isWord = (arg: string, at: number): boolean => !arg.startsWith("-") && !takesValue(command, rest[at - 1]);
  switch (first) {
    case "play":
      return [first, ...withGameOptions(command, rest, isWord)];
    case "resume":
      return rest.filter(isWord).some((word) => isCode(word) || isLink(word)) ? ["join", ...rest] : args;
    case "replay":
      return [first, ...rest.map((arg, at) => (arg === "last" && isWord(arg, at) ? "1" : arg))];
    case "admin":
      return withIdAsValue(args);
    default:
      return args;
  }
}

function commandNamed({ commands }: Command, name: string): Command | undefined {
  return commands.find((each) => each.name() === name);
}

function takesValue(command: Command | undefined, flag: string | undefined): boolean {
  return command?.options.some(({ long, required }) => required && long === flag) ?? false;
}

/** `home` refuses a command that follows options, but would first complain of that command's own options. */
function upToCommand(program: Command, args: string[]): string[] {
  const home = commandNamed(program, "home");
  const at = args.findIndex((arg, index) => commandNamed(program, arg) && !takesValue(home, args[index - 1]));
  return at < 0 ? args : args.slice(0, at + 1);
}

/** The command for a link or a code; none for another word. Letters alone are as likely to be a mistyped command. */
function commandToOpen(word: string): string[] {
  if (!isLink(word)) return isCode(word) && !/^[A-Z]?[a-z]+$/.test(word) ? ["join"] : [];
  if (word.includes("#game/")) return ["replay"];
  return [/#./.test(word) ? "join" : "home"];
}

/** Takes `hard` for `--level hard`, and `friend` for `--friend`. Commander refuses the words that are left. */
function withGameOptions(play: Command, args: string[], isWord: (arg: string, at: number) => boolean): string[] {
  const given = new Set(args.map((arg) => arg.replace(/=.*/s, "")));
  return args.flatMap((arg, at) => {
    const [flag, ...value] = isWord(arg, at) ? optionFor(play, arg.toLowerCase()) : [];
    if (!flag) return [arg];
    if (given.has(flag)) throw new InvalidArgumentError(`${quote(arg)} would be a second ${flag}. Give only one.`);
    given.add(flag);
    return [flag, ...value];
  });
}

/** The option that a word stands for, with its value; nothing if there is none. */
function optionFor(play: Command, word: string): string[] {
  if (VARIANTS.some((variant) => variant === word) || BOARD_SIZE.test(word)) return ["--board", word];
  if (LEVELS.some((level) => level === word)) return ["--level", word];
  return play.options.some((option) => option.name() === word && option.isBoolean()) ? [`--${word}`] : [];
}

/** One player's id in 64 starts with a dash, and would be read as an option. */
function withIdAsValue(args: string[]): string[] {
  const at = args.findIndex((word) => word.startsWith("-") && PLAYER_ID.test(word));
  const id = args[at];
  if (!id || args.includes("--")) return args;
  return args[at - 1] === "--player"
    ? args.toSpliced(at - 1, 2, `--player=${id}`)
    : [...args.toSpliced(at, 1), "--", id];
}
