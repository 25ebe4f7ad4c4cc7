import "./no-jit.js";
import { addClientCommands } from "@tictactoe/client/commands";
import { addServerCommands } from "@tictactoe/server/commands";
import { VERSION } from "@tictactoe/shared/protocol";
import { codeOf, messageOf, plainText } from "@tictactoe/shared/text";
import { Command, CommanderError, InvalidArgumentError } from "commander";
import { understandArguments } from "./arguments.js";
import { checkNpmStart, readEnvironment } from "./environment.js";
import { cleanVariables, unknownVariables } from "./variables.js";

const OK = 0;
const FAILURE = 1;
const WRONG_USAGE = 2;

const EXAMPLES = `
Examples:
  tictactoe                         the home screen
  tictactoe play --level hard       play the computer at its best
  tictactoe play --friend           get a code for a friend
  tictactoe play --friend --share   get a link for a phone on your network
  tictactoe watch                   watch live games
  tictactoe tournament new --share  hold a tournament on your network
  tictactoe serve --host 0.0.0.0    host for others
  tictactoe play --help             the options of one command`;

async function run(args: string[]): Promise<void> {
  cleanVariables(process.env);
  const environment = await readEnvironment();
  const program = new Command("tictactoe")
    .description("Play, watch and host tic-tac-toe from a terminal.")
    .version(VERSION)
    .addHelpText("after", EXAMPLES)
    .configureOutput({ outputError: (text) => printError(text.replace(/^error: /, "")) })
    .exitOverride();
  addClientCommands(program, environment);
  addServerCommands(program, environment);
  for (const warning of unknownVariables(process.env, program)) printError(warning);
  checkNpmStart(program, args, process.env);
  await program.parseAsync(understandArguments(program, args), { from: "user" });
}

function printError(text: string): void {
  // Hides the password in a mistyped address. The placeholder in our own advice on proxies is left as it is.
  const line = text
    .trim()
    .replace(/\s*\n\s*/g, " ")
    .replace(/:\/\/(?!USER:PASSWORD@HOST)\S*@/g, "://***@");
  process.stderr.write(`tictactoe: ${plainText(line)}\n`);
}

/** Prints an error, and returns the exit status for it. */
function reportError(error: unknown): number {
  // Commander has already printed its own errors, but not one that a command raised.
  if (!(error instanceof CommanderError) || error instanceof InvalidArgumentError) printError(messageOf(error));
  if (!(error instanceof CommanderError)) return FAILURE;
  return error.exitCode === 0 ? OK : WRONG_USAGE;
}

process.on("uncaughtException", (error) => process.exit(reportError(error)));
process.stdout.on("error", (error) => process.exit(codeOf(error) === "EPIPE" ? OK : reportError(error)));

void run(process.argv.slice(2))
  .then(() => OK, reportError)
  // An open stdin would keep the process alive, so exit as soon as stdout has been flushed.
  .then((status) => process.stdout.write("", () => process.exit(status)));
