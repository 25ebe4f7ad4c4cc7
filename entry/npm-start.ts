// `npm start play --friend` gives `--friend` to npm, not to this program. So does `npm start -- play --friend` in
// PowerShell, which drops the `--`. Unnoticed, that would start a different game from the one that was asked for.
import { type Environment, shellOf, shellQuote } from "@tictactoe/client/commands";
import { type Command, InvalidArgumentError, type Option } from "commander";

type System = Environment["system"];
type Variables = System["env"];

/** Options that share their names with settings which people give npm itself. */
const NPM_SETTINGS = ["proxy", "yes"];

/** Whether this process was started by `npm start` in a clone. */
export function isNpmStart(env: Variables): boolean {
  return env.npm_lifecycle_event === "start" && env.npm_package_name === "tictactoe-rooms";
}

/** What to type before the program's arguments, in a clone. */
export function npmStartCommand(system: System): string {
  return `npm start ${shellQuote("--", shellOf(system))}`;
}

/**
 * Throws if `npm start` has kept any of the program's options for itself.
 * Warns if npm has put its banner in front of output that a program will read.
 */
export function checkNpmStart(program: Command, args: string[], system: System): void {
  const { env } = system;
  if (!isNpmStart(env)) return;
  // An option that arrived shows that the `--` did its work.
  if (!args.some((arg) => arg.startsWith("--")) && optionsOf(program, args).some((option) => wasKept(option, env))) {
    throw new InvalidArgumentError(
      'npm kept an option for itself, so put -- first, as in npm start -- play --friend (in PowerShell, write "--").',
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

/** The options of the command that is named, and of those under it. With none named, they are those of `play`. */
function optionsOf({ commands }: Command, [name]: string[]): Option[] {
  const command = commands.find((each) => each.name() === name) ?? commands.find((each) => each.name() === "play");
  return command ? [command, ...command.commands].flatMap(({ options }) => options) : [];
}

/** npm turns an option into a variable: `--in-a-row` into `npm_config_in_a_row`. Only `--local` leaves none. */
function wasKept(option: Option, env: Variables): boolean {
  // To npm this is `-a -s`.
  if (option.long === "--as") return env.npm_config_all === "true" && env.npm_config_loglevel === "silent";
  const name = option.name().replace(/^no-/, "").replaceAll("-", "_");
  return !NPM_SETTINGS.includes(name) && env[`npm_config_${name}`] !== undefined;
}
