import { DEFAULT_PORT } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import { Client } from "../api/client.js";
import type { Venue } from "../follow/venue.js";
import { defaultName } from "../identity/default-name.js";
import { Keyring } from "../identity/keyring.js";
import { Output } from "../line/output.js";
import type { Start } from "../screen/navigator.js";
import type { Environment, HostedServer } from "./environment.js";
import { type CommonOptions, localPort } from "./options.js";

/** One run of a client command: which server it uses, hosting one if need be, and who it is there. */
export class Visit implements Venue {
  /** Where to print for people. With `--json` that is stderr. */
  readonly output: Output;
  onNotice: (text: string) => void = (text) => this.output.say(text);
  readonly #environment: Environment;
  readonly #clients: Client[] = [];
  #hosted: HostedServer | undefined;
  #port = DEFAULT_PORT;

  constructor(
    readonly options: CommonOptions,
    environment: Environment,
  ) {
    this.#environment = environment;
    this.output = new Output(options.json ? process.stderr : process.stdout);
  }

  /** Connects as the player of a name; by default the one in the options, which is then remembered. */
  async connect(otherName?: string): Promise<Client> {
    const keyring = new Keyring(this.#environment.home);
    const name = otherName ?? this.options.name ?? defaultName(keyring.lastName);
    const server = this.options.server ?? (await this.#localServer());
    const whenRefused = this.options.server ? undefined : () => this.#host();
    const client = await Client.connect({ server, name, token: keyring.tokenFor(server, name), whenRefused });
    this.#clients.push(client);
    if (!otherName && this.options.name) keyring.rememberName(name);
    let before = client.status;
    client.on("status", (status) => {
      if (status === "reconnecting") this.onNotice("The connection was lost. Reconnecting...");
      if (status === "delayed") this.onNotice("The server is busy. Trying again...");
      if (status === "connected")
        this.onNotice(
          before === "delayed" ? "The server has answered." : `Reconnected. ${this.describeServer(client)}`,
        );
      before = status;
    });
    return client;
  }

  describeServer(client: Client): string {
    return `Server: ${client.url}${this.#hosted ? " (hosted by this terminal)" : ""}`;
  }

  commandFor(...words: string[]): string {
    const { server } = this.options;
    const port = !server && this.#port !== DEFAULT_PORT ? `TICTACTOE_PORT=${this.#port} ` : "";
    const all = [...words, ...(server ? ["--server", server] : [])];
    return `${port}${this.#environment.command} ${all.map(shellWord).join(" ")}`;
  }

  reachingFromAfar(client: Client): string[] {
    if (!/^wss?:\/\/(localhost|127\.0\.0\.1|\[::1\])\b/.test(client.url)) return [];
    const serve = `${this.#environment.command} serve --host 0.0.0.0`;
    return [`Other computers: host with "${serve}";`, "they add --server YOUR-ADDRESS."];
  }

  /** Hands the terminal to the full screen, which is loaded only now, so that line mode starts without it. */
  async runScreen(client: Client, start: Start, stopped: Promise<void>): Promise<void> {
    const { runScreen } = await import("../screen/run-screen.js");
    return runScreen(this, client, start, stopped);
  }

  /** Disconnects, and stops the server if this process was hosting it. */
  async close(): Promise<void> {
    await Promise.all(this.#clients.map((client) => client.close()));
    await this.stopHosting();
  }

  async stopHosting(): Promise<void> {
    await this.#hosted?.close();
    this.#hosted = undefined;
  }

  async #localServer(): Promise<string> {
    this.#port = this.#hosted?.port ?? localPort();
    if (this.#port === 0) await this.#host();
    return `ws://localhost:${this.#port}`;
  }

  async #host(): Promise<void> {
    this.#hosted ??= await this.#environment.host(this.#port);
    this.#port = this.#hosted?.port ?? this.#port;
  }
}

/** Runs a command until it is done or the process is asked to end, and tidies up either way. */
export async function visit(
  options: CommonOptions,
  environment: Environment,
  run: (visit: Visit, stopped: Promise<void>) => Promise<void>,
): Promise<void> {
  const thisVisit = new Visit(options, environment);
  const stopped = environment.stopped();
  try {
    // `run` hears of the stop first, and has one turn of the event loop for its last words.
    await Promise.race([run(thisVisit, stopped), stopped.then(() => new Promise(setImmediate))]);
  } finally {
    await thisVisit.close();
  }
}

function shellWord(word: string): string {
  const text = plainText(word);
  return /^[\p{L}\p{N}_./:-]+$/u.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
