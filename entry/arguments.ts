// Rewrites a command line as people type it into the form that commander reads, where the meaning is clear.
import { bareCode, isCode, isLink } from "@tictactoe/client/commands";
import { LEVELS, PLAYER_ID } from "@tictactoe/shared/protocol";
import { VARIANTS } from "@tictactoe/shared/rules";
import { quote } from "@tictactoe/shared/text";
import { type Command, InvalidArgumentError, type Option } from "commander";

/** The option that each value belongs to, so that `play hard` is `play --level hard`. */
const OPTION_OF_VALUE = new Map([
  ...LEVELS.map((level) => [level, "--level"] as const),
  ...VARIANTS.map((variant) => [variant, "--board"] as const),
  ...["x", "o", "random"].map((symbol) => [symbol, "--as"] as const),
]);
const BOARD_SIZE = /^\d+(?:[x×*]\d+)?$/;
/** Words that add nothing, as in `play against a friend`. */
const FILLERS = ["a", "against", "computer", "game", "new", "the", "vs", "with"];

/** What people put before a code, which needs no option. */
const CODE_LABEL = /^(?:--)?(?:room|tournament|code)(?:=|$)/i;
/** What people call their latest game. */
const LATEST = /^(?:last|latest)$/i;

/** An option with its value, or a loose word. */
type Part = readonly [string, ...string[]];

/**
 * The arguments to parse, starting with a command. With none given it is `home`, or `play` if a game is described,
 * `join` for a code or its link, or `replay` for a game's link.
 */
export function understandArguments(program: Command, args: string[]): string[] {
  if (["help", "-h", "--help", "-V", "--version"].includes(args[0] ?? "")) return args;
  const { command, rest } = chooseCommand(program, args);
  if (!command) return rest;
  const name = command.name();
  if (name === "admin") return [name, ...withIdsAsValues(withSubcommandFirst(command, rest))];
  if (command.commands.length > 0) return [name, ...withSubcommandFirst(command, rest)];
  // A bot's words are its program's, and the server's commands are not for guessing at.
  if (name === "bot" || !optionOf(command, "--plain") || rest.includes("--")) return [name, ...rest];
  const parts = partsOf(command, rest);
  if (name === "join" || name === "watch") return [name, ...withOneCode(parts)];
  if (name === "resume" && (isCode(codeIn(parts)) || parts.some((part) => isLoose(part) && isLink(part[0]))))
    return ["join", ...withOneCode(parts)];
  if (name === "replay") return [name, ...parts.flatMap((part) => (LATEST.test(part[0]) ? ["1"] : part))];
  return [name, ...(name === "play" ? withGameWords(parts) : parts.flat())];
}

function chooseCommand(program: Command, args: string[]): { command?: Command; rest: string[] } {
  const named = (name: string): Command | undefined =>
    program.commands.find((each) => each.name() === name || each.aliases().includes(name));
  const play = named("play");
  if (!play) return { rest: args };
  const parts = partsOf(play, args);
  const index = parts.findIndex(isLoose);
  const word = parts[index]?.[0] ?? "";
  const command = named(word.toLowerCase());
  const at = parts.slice(0, index).flat().length;
  const others = args.filter((_, each) => each !== at);
  if (command) return { command, rest: others };
  if (isSurelyCode(word)) return { command: named("join"), rest: args };
  if (isLink(word)) return { command: named(commandForLink(word)), rest: args };
  if (parts.every(isHomeOption)) return { command: named("home"), rest: args };
  const isGameWord = asOption(word) !== undefined || FILLERS.includes(word.toLowerCase());
  if (index < 0 || isGameWord || !parts.slice(0, index).every(isHomeOption)) return { command: play, rest: args };
  // Commander suggests a command only for a word that comes first.
  return { rest: [word, ...others] };
}

/** Takes `--name Ada tournament New` for `tournament new --name Ada`. */
function withSubcommandFirst({ commands }: Command, args: string[]): string[] {
  const takesValue = (flag = ""): boolean => commands.some((each) => optionOf(each, flag)?.required);
  const at = args.findIndex((word, index) => !word.startsWith("-") && !takesValue(args[index - 1]));
  const word = args[at];
  return word === undefined ? args : [word.toLowerCase(), ...args.filter((_, index) => index !== at)];
}

/** One player's id in 64 starts with a dash, and would be read as an option. */
function withIdsAsValues(args: string[]): string[] {
  const at = args.findIndex((word) => word.startsWith("-") && PLAYER_ID.test(word));
  const id = args[at];
  if (!id || args.includes("--")) return args;
  return args[at - 1] === "--player"
    ? args.toSpliced(at - 1, 2, `--player=${id}`)
    : [...args.toSpliced(at, 1), "--", id];
}

function commandForLink(link: string): string {
  if (link.includes("#game/")) return "replay";
  return /#./.test(link) ? "join" : "home";
}

function isHomeOption([flag]: Part): boolean {
  return /^--(server|proxy|port|name|plain|brief|share|help)/.test(flag);
}

/** Pairs each option with its value. `-friend`, and `—friend` as a word processor writes it, become `--friend`. */
function partsOf(command: Command, args: string[]): Part[] {
  const parts: Part[] = [];
  for (let index = 0; index < args.length; index++) {
    const typed = args[index] ?? "";
    const [, name] = /^(?:\p{Pd}{1,2})?([\w-]+)$/u.exec(typed) ?? [];
    // `play level hard` needs no dashes, but `watch server` may name a room.
    const mayBeOption = /^\p{Pd}/u.test(typed) || command.name() === "home" || command.registeredArguments.length === 0;
    const option = mayBeOption ? optionOf(command, `--${name?.toLowerCase()}`) : undefined;
    const value = option?.required ? args.slice(index + 1, index + 2) : [];
    parts.push([option?.long ?? typed, ...value]);
    index += value.length;
  }
  return parts;
}

/** Takes `--room K7QX2M`, `K7Q X2M`, `K7Q-X2M` and `#K7QX2M` for `K7QX2M`. */
function withOneCode(parts: Part[]): string[] {
  const unlabelled = parts.flatMap(([first, ...value]): Part[] =>
    CODE_LABEL.exec(first)?.[0] === first ? [] : [[first.replace(CODE_LABEL, ""), ...value]],
  );
  const code = codeIn(unlabelled);
  return isCode(code) ? [code, ...unlabelled.filter((part) => !isLoose(part)).flat()] : unlabelled.flat();
}

/** The loose words run together, without what may be written round or inside a code. */
function codeIn(parts: Part[]): string {
  return bareCode(parts.filter(isLoose).join(""));
}

/** Takes `hard`, and `--hard`, for `--level hard`. Commander refuses the words that are left. */
function withGameWords(parts: Part[]): string[] {
  const flags = new Set(parts.map(([flag]) => flag.replace(/=.*/s, "")));
  return parts.flatMap((part) => {
    const [word] = part;
    const meant = asOption(word.replace(/^--/, ""));
    if (!meant) return FILLERS.includes(word.toLowerCase()) ? [] : part;
    const [flag] = meant;
    if (flags.has(flag)) throw new InvalidArgumentError(`${quote(word)} would be a second ${flag}. Give only one.`);
    flags.add(flag);
    return meant;
  });
}

/** A value such as `hard` or `15`, after the option that takes it. */
function asOption(word: string): Part | undefined {
  const value = word.toLowerCase();
  const flag = BOARD_SIZE.test(value) ? "--board" : OPTION_OF_VALUE.get(value);
  return flag ? [flag, value] : undefined;
}

/** Six or seven lower-case letters are as likely to be a mistyped word. */
function isSurelyCode(word: string): boolean {
  return isCode(word) && !/^[A-Z]?[a-z]+$/.test(word);
}

function optionOf(command: Command, flag: string): Option | undefined {
  return command.options.find((option) => option.long === flag);
}

function isLoose([first]: Part): boolean {
  return !first.startsWith("-");
}
