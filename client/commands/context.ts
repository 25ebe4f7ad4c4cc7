import { toProxyUrl } from "../api/address.js";
import type { Client } from "../api/client.js";
import { ChoicesFile } from "../identity/files.js";
import type { LineContext } from "../line/line-game.js";
import type { Start } from "../screen/update.js";
import { LineReader } from "../terminal/line-reader.js";
import { Output } from "../terminal/output.js";
import { describeShare, GUESTS_DISCONNECTED, type ShareLinks } from "../terminal/share.js";
import type { System } from "../terminal/system.js";
import { isNotFound, notFoundOf } from "../text/servers.js";
import { shortAddress } from "../view-models/links.js";
import type { Environment } from "./environment.js";
import type { CommonOptions } from "./options.js";
import { ServerConnector } from "./server-connector.js";
import { shellLinks, shellOf } from "./shell.js";

/** What one run of a client command works with: its options, its input and output, and its server. */
export class CommandContext implements LineContext {
  readonly output: Output;
  readonly connector: ServerConnector;
  readonly choicesFile: ChoicesFile;
  /** Resolves when the process is asked to end, and rejects when the connection has failed for good. */
  readonly stopped: Promise<void>;
  readonly system: System;
  #input: LineReader | undefined;
  #isScreenOpen = false;
  #latestNotice = "";

  constructor(
    readonly options: CommonOptions,
    readonly environment: Environment,
  ) {
    this.system = environment.system;
    this.output = new Output(this.system, options.json || options.keepsStdout, options.brief);
    this.connector = new ServerConnector(options, environment, (text) => this.#notify(text));
    this.choicesFile = new ChoicesFile(environment.home);
    this.stopped = Promise.race([environment.stopped().then(() => {}), this.connector.failed]);
  }

  /** Commands that reach the server in use, which an invitation can change. On the screen its address is kept short. */
  get links(): ShareLinks {
    const { proxy } = this.options;
    // The origin leaves out a password. A proxy that is in the variable needs no option.
    const origin = proxy && proxy !== this.system.env.TICTACTOE_PROXY ? toProxyUrl(proxy).origin : undefined;
    const spell = this.wantsScreen ? shortAddress : String;
    return shellLinks(this.environment.command, this.connector, spell, shellOf(this.system), origin);
  }

  /** The lines of stdin, which is left unread until this is first used. */
  get input(): LineReader {
    const { stdin } = this.system;
    this.#input ??= new LineReader(stdin, stdin.isTTY === true);
    return this.#input;
  }

  /** Whether this process is the server in use. */
  get isHosting(): boolean {
    return this.connector.local.isHosted && !this.connector.server;
  }

  /** Whether both stdin and stdout are a terminal. */
  get isInteractive(): boolean {
    return this.system.stdin.isTTY === true && this.system.stdout.isTTY === true;
  }

  /** Whether to use the full screen: on a terminal that can draw one, unless the options say otherwise. */
  get wantsScreen(): boolean {
    const { plain, brief, json } = this.options;
    return !plain && !brief && !json && this.system.env.TERM !== "dumb" && this.isInteractive;
  }

  /** Connects as the player that the options name. It prints which server that is, unless `isQuiet`. */
  async connect(isQuiet = false): Promise<Client> {
    const client = await this.connector.connect();
    if (this.options.share) await this.connector.startSharing(this.options.shareOn);
    if (isQuiet) return client;
    const { local, ownerNotice } = this.connector;
    this.output.say(this.connector.describeServer(client.url), ...(local.share ? describeShare(local.share) : []));
    if (ownerNotice) this.output.say(ownerNotice);
    return client;
  }

  /** Runs the full screen until the player quits. Its code is loaded only now, so that line mode starts without it. */
  async runScreen(client: Client, start: Start): Promise<void> {
    const { Screen } = await import("../screen/screen.js");
    this.#isScreenOpen = true;
    const screen = new Screen(this, client, start);
    try {
      await Promise.race([screen.disposed, this.stopped]);
    } catch (error) {
      screen.disposeSilently();
      throw error;
    }
    screen.dispose();
  }

  /** Prints a notice about the connection. While the output is not being read, only the latest is kept. */
  #notify(text: string): void {
    // The full screen shows the connection's status itself.
    if (this.#isScreenOpen) return;
    this.#latestNotice = text;
    this.output.whenReady(this.#printNotice);
  }

  readonly #printNotice = (): void => this.output.say(this.#latestNotice);
}

/** Runs a command until it is done, the process is asked to end or the connection fails for good. Then it disconnects. */
export async function runCommand(
  options: CommonOptions,
  environment: Environment,
  run: (context: CommandContext) => Promise<void>,
): Promise<void> {
  const context = new CommandContext(options, environment);
  try {
    // After a stop, `run` gets one more turn of the event loop, in which to print its closing lines.
    await Promise.race([run(context), context.stopped.finally(() => new Promise(setImmediate))]);
  } catch (error) {
    if (!isNotFound(error)) throw error;
    throw new Error(notFoundOf(error, context.connector.url, "give that one's address with --server"));
  } finally {
    if (context.connector.local.share) context.output.say(GUESTS_DISCONNECTED);
    await context.connector.close();
  }
}

/** `runCommand`, for a command that first connects. It names the server, unless the full screen is about to. */
export function runConnected(
  options: CommonOptions,
  environment: Environment,
  run: (context: CommandContext, client: Client) => Promise<void>,
): Promise<void> {
  return runCommand(options, environment, async (context) =>
    run(context, await context.connect(context.wantsScreen && !options.givesUp)),
  );
}
