// `npm start play --friend` gives `--friend` to npm, not to this program. So does `npm start -- play --friend` in
// PowerShell, which drops the `--`. Unnoticed, that would start a different game from the one that was asked for.
import fs from "node:fs";
import path from "node:path";
import { type Environment, shellCommand, shellOf, shellQuote } from "@tictactoe/client/commands";
import { codeOf } from "@tictactoe/shared/text";
import { type Command, InvalidArgumentError, type Option } from "commander";

type System = Environment["system"];
type Variables = System["env"];

/** A log that npm has not written to for this long is not that of the npm which started this process. */
const FRESH_LOG_MS = 30_000;

/** The options that npm takes for its own shorthands, and what it expands them to. */
const EXPANSIONS = [
  ['"--no-global"', '"--local"'],
  ['"--all" "--loglevel" "silent"', '"--as"'],
] as const;

/** Whether this process was started by `npm start` in a clone. */
export function isNpmStart(env: Variables): boolean {
  return env.npm_lifecycle_event === "start" && env.npm_package_name === "tictactoe-rooms";
}

/** What to type before the program's arguments, in a clone. */
export function npmStartCommand(system: System): string {
  return `npm start ${shellQuote("--", shellOf(system))}`;
}

/**
 * Throws, saying what to type, if `npm start` has kept any of the program's options for itself.
 * Warns if npm has put its banner in front of output that a program will read.
 */
export function checkNpmStart(program: Command, args: string[], system: System): void {
  const { env } = system;
  if (!isNpmStart(env)) return;
  const options = program.commands
    .flatMap((command) => [command, ...command.commands])
    .flatMap(({ options }) => options);
  const typed = typedWords(env, args);
  const { lost, meant } = typed ? fromWords(typed, args, options) : fromVariables(env, args, options);
  if (lost.length > 0) {
    const line = shellCommand({ command: npmStartCommand(system), system }, meant);
    throw new InvalidArgumentError(
      `npm kept ${lost.join(", ")} for itself, because no -- came first. Type: ${line} ` +
        '(PowerShell drops a bare --, so there write it as "--")',
    );
  }
  if (printsBanner(env) && !system.stdout.isTTY && args.some((arg) => arg === "--json" || arg === "--csv")) {
    system.stderr.write(
      "tictactoe: npm has put its banner before this output. To leave it out, use npm start --silent\n",
    );
  }
}

/** Whether npm names the script on stdout before running it. From version 12 it uses stderr. */
function printsBanner({ npm_config_user_agent: agent = "", npm_config_loglevel: level }: Variables): boolean {
  return level !== "silent" && Number(/^npm\/(\d+)/.exec(agent)?.[1]) < 12;
}

/** The options that npm kept, and the arguments that the program should have had. */
interface Loss {
  readonly lost: string[];
  readonly meant: string[];
}

function fromWords(typed: string[], args: string[], options: Option[]): Loss {
  const optionOf = (word?: string): Option | undefined => options.find((option) => option.long === word);
  const end = typed.includes("--") ? typed.indexOf("--") : typed.length;
  const own = typed
    .slice(0, end)
    .filter((word, index) => optionOf(word) || optionOf(typed[index - 1])?.required || args.includes(word));
  return { lost: own.filter(optionOf), meant: [...own, ...typed.slice(own[0] === "bot" ? end : end + 1)] };
}

/**
 * npm turns an option into a variable, `--in-a-row` into `npm_config_in_a_row`, and mostly leaves its value among the
 * arguments. It does the same with the user's own settings, `json` and `proxy` among them, and `--local` leaves no trace.
 */
function fromVariables(env: Variables, args: string[], options: Option[]): Loss {
  // An option that arrived shows that the `--` did its work.
  if (args.some((arg) => arg.startsWith("--"))) return { lost: [], meant: args };
  const settingOf = (option: Option): string | undefined =>
    option.long === "--as" && env.npm_config_all === "true" && env.npm_config_loglevel === "silent"
      ? "true"
      : env[`npm_config_${option.name().replace(/^no-/, "").replaceAll("-", "_")}`];
  const kept = options.filter(
    (option) => !["json", "proxy"].includes(option.name()) && settingOf(option) !== undefined,
  );
  const byFlag = new Map(kept.map((option) => [`--${option.name()}`, option]));
  const loose = [...byFlag.values()].filter((option) => option.required && settingOf(option) === "true");
  const wordsFor = ([flag, option]: [string, Option]): string[] => {
    if (!loose.includes(option)) return option.required ? [flag, settingOf(option) ?? ""] : [flag];
    // With several loose values, there is no telling which is whose.
    return [flag, (loose.length === 1 && args.at(-1)) || option.name().toUpperCase()];
  };
  return {
    lost: [...byFlag.keys()],
    meant: [...args.slice(0, Math.max(0, args.length - loose.length)), ...[...byFlag].flatMap(wordsFor)],
  };
}

/** What was typed after `npm`, from the log of the npm that is running this; `undefined` if it keeps none. */
function typedWords(env: Variables, args: string[]): string[] | undefined {
  const folder = env.npm_config_logs_dir ?? (env.npm_config_cache && path.join(env.npm_config_cache, "_logs"));
  if (!folder) return undefined;
  try {
    const found = fs
      .readdirSync(folder)
      .map((name) => path.join(folder, name))
      .filter((file) => Date.now() - fs.statSync(file).mtimeMs < FRESH_LOG_MS)
      .sort()
      .map((file) => runningCommand(fs.readFileSync(file, "utf8")))
      .filter((words) => words.includes("start") && args.every((arg) => words.includes(arg)));
    return found.at(-1);
  } catch (error) {
    if (!codeOf(error) && !(error instanceof SyntaxError)) throw error;
    return undefined;
  }
}

/** The arguments in a log of npm's; none if that npm has exited. */
function runningCommand(log: string): string[] {
  if (/^\d+ verbose exit /m.test(log)) return [];
  const logged = /^\d+ verbose argv (.*)/m.exec(log)?.[1] ?? "";
  const typed = EXPANSIONS.reduce((line, [expanded, option]) => line.replace(expanded, option), logged);
  return (typed.match(/"(?:[^"\\]|\\.)*"/g) ?? []).map((word) => String(JSON.parse(word)));
}
