// What every client command reads: its server, its player, and the code or link that names a room.
import { availableParallelism } from "node:os";
import { portVariable, wholeNumber } from "@tictactoe/shared/options";
import { DEFAULT_PORT, isTournamentCode } from "@tictactoe/shared/protocol";
import { quote } from "@tictactoe/shared/text";
import { type Command, InvalidArgumentError, Option } from "commander";
import { toProxyUrl, toServerUrl } from "../api/address.js";
import { ConnectionError } from "../api/errors.js";
import type { System } from "../terminal/system.js";
import { nameProblem } from "../text/choices.js";
import { isSameServer, ROOM_CODE, readInvitation, shortAddress } from "../view-models/links.js";

/** The options that every client command takes. */
export interface CommonOptions {
  server?: string;
  port?: number;
  proxy?: string;
  name?: string;
  plain?: boolean;
  brief?: boolean;
  json?: boolean;
  /** Set by a command whose stdout holds only its results. All else then goes to stderr, as it does with `json`. */
  keepsStdout?: boolean;
  /** Set by a command that prints and exits. It fails if a request goes unanswered, where a game would wait. */
  givesUp?: boolean;
  /** Set by `bot`, whose program is not the person who runs it, and leaves their default name alone. */
  isBot?: boolean;
  /** Only for the commands that `withShareOptions` was given. */
  share?: boolean;
  shareOn?: string;
}

/** Adds a command that takes the common options, with examples in its help. */
export function clientCommand(program: Command, usage: string, description: string, examples: string[]): Command {
  const name = new Option("--name <name>", "your name (default: the last one used)");
  return withServerOptions(program.command(usage).description(description))
    .addOption(name.env("TICTACTOE_NAME").argParser(nameParser()))
    .option("--plain", "line mode: only append text")
    .addOption(new Option("--brief", "line mode that says the moves, and draws no boards").implies({ plain: true }))
    .addHelpText("after", ["", "Examples:", ...examples.map((example) => `  tictactoe ${example}`)].join("\n"));
}

/** Adds the options that say which server to use, and how to reach it. */
export function withServerOptions(command: Command): Command {
  const server = new Option("--server <address>", "host, host:port or URL (default: this computer)");
  const port = new Option("--port <n>", "the port of this computer's server, in place of TICTACTOE_PORT");
  const proxy = new Option("--proxy <url>", "reach --server through this HTTP proxy (default: direct)");
  return command
    .addOption(server.env("TICTACTOE_SERVER").argParser(readAddress))
    .addOption(port.conflicts("server").argParser(wholeNumber(0, 65535)))
    .addOption(proxy.env("TICTACTOE_PROXY"))
    .hook("preAction", checkProxy);
}

/** Adds the options that open the server which this terminal hosts to the local network. */
export function withShareOptions(command: Command): Command {
  const on = new Option("--share-on <address>", "--share, on this address or interface of this computer");
  return command
    .option("--share", "let phones and computers on your network join, by a link")
    .addOption(on.implies({ share: true }));
}

/** Adds `--save`, for a command that runs programs. */
export function withSaveOption(command: Command): Command {
  return command.option("--save <folder>", "keep each game there, with each program's stderr");
}

/** How many games programs play at once. One thinks in each, and one core is left for this process. */
export function usualConcurrency(): number {
  return Math.max(1, availableParallelism() - 1);
}

/** The port of this computer's server. The variable is read only here, so a bad one does not stop `--server`. */
export function localPortOf({ port }: CommonOptions, { env }: System): number {
  const variable = portVariable(env);
  return port ?? wholeNumber(0, 65535, variable)(env[variable] ?? String(DEFAULT_PORT));
}

/** A parser for an option that takes a name, or a title, which has the same limits. */
export function nameParser(subject = "A name"): (text: string) => string {
  return (text) => {
    const problem = nameProblem(text);
    if (problem) throw new InvalidArgumentError(problem.replace("A name", subject));
    return text.trim();
  };
}

/** A parser for an option that takes a number with a fraction. */
export function decimal(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d*\.?\d+$/.test(text.trim()) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a number from ${min} to ${max}, such as 10 or 2.5.`);
  };
}

/** Reads a server's address given as an argument. */
export function readAddress(text: string): string {
  return asUsage(() => toServerUrl(text));
}

/** Checks `--proxy` in a hook. If the option's parser refused it, commander would quote it, password and all. */
function checkProxy(command: Command): void {
  const { proxy } = command.opts<CommonOptions>();
  if (proxy === "") throw new InvalidArgumentError("--proxy is empty. Give it an address, such as http://HOST:PORT");
  if (proxy) asUsage(() => toProxyUrl(proxy));
}

/** Reports a bad address as wrong usage. */
function asUsage<Value>(read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof ConnectionError)) throw error;
    throw new InvalidArgumentError(error.message);
  }
}

/** Whether a word has the form of a room's code, or a tournament's, in either case. */
export function isCode(word: string): boolean {
  return new RegExp(`^T?${ROOM_CODE}$`, "i").test(word);
}

/** Whether an argument is meant as a link. A phone's address bar leaves out the `http://`. */
export function isLink(text: string): boolean {
  return /https?:\/\/|\/#/i.test(text);
}

/**
 * The code or the id in an argument. If it is a link, the command's `server` option becomes the link's server.
 * A link to a server's front page names only that, and gives `undefined`.
 */
export function readTarget(command: Command, kind: "room" | "game", text: string | undefined): string | undefined {
  if (text === undefined || !isLink(text)) return text;
  const link = text.includes("://") ? text.trim() : `http://${text.trim()}`;
  const invitation = readInvitation(link);
  if (!invitation?.server) {
    if (/#./.test(link))
      throw new InvalidArgumentError(`${quote(text)} is not a link to a room or a game. Copy all of it.`);
    useServer(command, readAddress(link));
    return undefined;
  }
  if ((invitation.action === "replay") !== (kind === "game")) {
    const advice = kind === "game" ? "a room. Open it with join or watch" : "a finished game. Open it with replay";
    throw new InvalidArgumentError(`That link is to ${advice}.`);
  }
  useServer(command, invitation.server);
  return invitation.action === "replay" ? invitation.gameId : invitation.code;
}

/** `readTarget`, for a command that cannot do without a room. */
export function readRoom(command: Command, text: string): string {
  const code = readTarget(command, "room", text);
  if (code === undefined) throw new InvalidArgumentError("That link names no room. A room's link ends like /#K7QX2M.");
  return code;
}

/** `readTarget`, for a command that takes a tournament's code. It may be spaced, quoted or in lower case. */
export function readTournament(command: Command, text: string): string {
  const code = (readTarget(command, "room", text) ?? "").normalize("NFKC").replace(/[\s\p{P}]/gu, "");
  if (isTournamentCode(code)) return code.toUpperCase();
  throw new InvalidArgumentError(`${quote(text)} names no tournament. Its code is T and six more characters.`);
}

function useServer(command: Command, server: string): void {
  const given = command.opts<CommonOptions>().server;
  // `--server` keeps its spelling: with an older token file, `/ttt` and `/ttt/` are two different players.
  if (given && isSameServer(given, server)) return;
  if (given && command.getOptionValueSource("server") === "cli") {
    throw new InvalidArgumentError(
      `The link is to ${shortAddress(server)}, but --server names ${shortAddress(given)}. Leave out --server.`,
    );
  }
  command.setOptionValue("server", server);
}
