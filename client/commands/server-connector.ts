import { isIPv4 } from "node:net";
import type { Request, SeatSnapshot } from "@tictactoe/shared/protocol";
import { toServerUrl } from "../api/address.js";
import { deferred, within } from "../api/async.js";
import { Client } from "../api/client.js";
import { Connection } from "../api/connection.js";
import { ConnectionError, noAnswer, RedirectError } from "../api/errors.js";
import { COMMAND_TIMEOUT_MS } from "../api/retry-policy.js";
import type { ConnectionStatus } from "../api/session.js";
import { keepTournaments } from "../identity/files.js";
import { Keyring } from "../identity/keyring.js";
import { nameProblem } from "../text/choices.js";
import { NOT_YOUR_SERVER, troubleNoticeOf } from "../text/servers.js";
import { isSameServer, isThisComputer, withSlashAsIn } from "../view-models/links.js";
import type { Device } from "../view-models/seats.js";
import type { Environment } from "./environment.js";
import { type HostingHooks, LocalServer } from "./local-server.js";
import { type CommonOptions, localPortOf } from "./options.js";
import { shellCommand } from "./shell.js";

const PROXY_VARIABLES = ["HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];
const HEARTBEAT_MS = 15_000;
/** These read the whole store, so they may take any time while the server answers heartbeats. */
const LONG_REQUESTS: readonly Request["type"][] = ["admin.name", "admin.erase", "admin.closePlayer"];

/** Connects this device's players to the server that the options name, or else to this computer's. */
export class ServerConnector implements Device {
  /** The URL of the server in use; `undefined` for this computer's. */
  server: string | undefined;
  readonly local: LocalServer;
  isNameChosen: boolean;
  readonly #failure = deferred<never>();
  /** Rejects, with the reason, when a client closes itself because its token may no longer be sent. */
  readonly failed: Promise<never> = this.#failure.promise;
  readonly #options: CommonOptions;
  readonly #environment: Environment;
  readonly #onNotice: (text: string) => void;
  readonly #clients: Client[] = [];
  readonly #keyring: Keyring;

  /** `onNotice` is given a sentence whenever a connection is lost, delayed or restored, and any warning. */
  constructor(options: CommonOptions, environment: Environment, onNotice: (text: string) => void) {
    this.#options = options;
    this.server = options.server;
    this.isNameChosen = options.name !== undefined;
    this.#environment = environment;
    this.#onNotice = onNotice;
    this.#keyring = new Keyring(environment.home, environment.system.getuid?.());
    this.local = new LocalServer(options, environment);
  }

  /** Connects as the player of a name. By default that is the one in the options, which is then remembered. */
  async connect(otherName?: string, url = this.server): Promise<Client> {
    const { lastName } = this.#keyring;
    const named = this.#unlessLocal(url);
    const { isBot } = this.#options;
    const name = otherName ?? this.#options.name ?? (isBot ? botNameOf(lastName) : lastName);
    const client = await (named
      ? this.#openNamed(named, name)
      : this.local.connect((localUrl, hooks) => this.#open(localUrl, name, hooks)));
    this.#clients.push(client);
    keepTournaments(this.#environment.home, client, named && client.url);
    if (!otherName && !isBot && this.#options.name) this.#keyring.rememberName(name);
    return client;
  }

  /** Connects to a server that the user named. A failure says which option or command would help. */
  async #openNamed(url: string, name: string): Promise<Client> {
    try {
      return await this.#open(url, name).catch(async (error) => {
        // nginx redirects `/ttt` to `/ttt/`. Only the slash is taken from a redirect, so the token goes nowhere else.
        const respelled = error instanceof RedirectError && withSlashAsIn(url, error.redirectUrl);
        if (!respelled || !this.#keyring.isSamePlayerAt(url, respelled)) throw error;
        const client = await this.#open(respelled, name);
        if (this.server === url) this.server = respelled;
        return client;
      });
    } catch (error) {
      if (!(error instanceof ConnectionError)) throw error;
      throw new ConnectionError(error.message + this.#adviceOn(error, url), error.code, error.retryAfterMs);
    }
  }

  /** A pointer to `moved` or to `--proxy`, to follow an error's message; empty if neither applies. */
  #adviceOn(error: ConnectionError, url: string): string {
    if (error instanceof RedirectError) {
      if (this.#keyring.isSamePlayerAt(url, error.redirectUrl)) return "";
      const moved = shellCommand(this.#environment, ["moved", url, error.redirectUrl]);
      return ` You are another player there. If its host confirms the move, stay who you are with: ${moved}`;
    }
    const variable = PROXY_VARIABLES.find((name) => this.#environment.system.env[name]);
    if (this.#options.proxy || !variable) return "";
    // The variable's value may hold a password, so it is not printed.
    return ` (${variable} is set, but this connection was direct. To use that proxy, add --proxy with its value.)`;
  }

  async #open(server: string, name: string, hooks: HostingHooks = {}): Promise<Client> {
    const { token, beforeHello } = this.#keyring.credentialsFor(server, name, this.#onNotice);
    let before: ConnectionStatus = "connected";
    return Client.connect({
      server,
      proxy: this.proxyFor(server),
      name,
      token,
      beforeHello: () => {
        try {
          beforeHello();
        } catch (error) {
          this.#failure.reject(error);
          throw error;
        }
        hooks.beforeHello?.();
      },
      whenRefused: hooks.whenRefused,
      timeoutMs: this.#options.givesUp ? COMMAND_TIMEOUT_MS : undefined,
      onStatus: (status, refusal) => {
        // Either the command closed the client, or `failed` gives the reason.
        if (status === "closed") return;
        if (status !== "connected") this.#onNotice(troubleNoticeOf(status, refusal?.storeDown === true));
        else if (before === "delayed") this.#onNotice("The server has answered.");
        else this.#onNotice(`Reconnected. ${this.describeServer(toServerUrl(server))}`);
        before = status;
      },
    });
  }

  /**
   * Connects as a roster's program, once `connect` has found the server. Hosting and notices are left to that connection.
   * It is never the same player as a person of that name.
   */
  async connectProgram(name: string): Promise<Client> {
    const credentials = this.#keyring.credentialsFor(this.url, programIdentity(name), this.#onNotice);
    const client = await Client.connect({ server: this.url, proxy: this.proxyFor(this.url), name, ...credentials });
    this.#clients.push(client);
    return client;
  }

  /** Whether a player is one that `connectProgram` connects as. */
  isOwnProgram({ id, name }: { readonly id: string; readonly name: string }): boolean {
    return id === this.#keyring.playerIdFor(this.url, programIdentity(name));
  }

  /** The URL of the server in use, once connected. */
  get url(): string {
    return this.server ?? this.local.url;
  }

  /** The options' proxy, unless the URL is that of the server which this process would host. */
  proxyFor(url: string): string | undefined {
    return this.#unlessLocal(url) && this.#options.proxy;
  }

  hasTokenFor({ id, name }: SeatSnapshot, server: string): boolean {
    return id === this.#keyring.playerIdFor(server, name);
  }

  /** Takes a name as the person's own, and makes it the default for next time. */
  chooseName(name: string): void {
    this.isNameChosen = true;
    this.#keyring.rememberName(name);
  }

  /** Makes a server the one in use. A server that this process hosts goes on running, for whoever plays on it. */
  useServer(url: string): void {
    this.server = this.#unlessLocal(url);
  }

  /** Such as `Server: ws://localhost:7333 (hosted by this terminal)`. */
  describeServer(url: string): string {
    return `Server: ${url}${this.local.isHosted ? " (hosted by this terminal)" : ""}`;
  }

  /** What a user must know if this computer's server is in use, and is not their own. */
  get ownerNotice(): string | undefined {
    return this.server || this.local.usesOurStore ? undefined : NOT_YOUR_SERVER;
  }

  /** Opens the hosted server to the local network. Throws `ShareError` if it cannot. */
  startSharing(address?: string): Promise<void> {
    return this.local.startSharing(this.server, address);
  }

  /** Stops the server, if this process hosts it, so that another terminal can take over. */
  stopHosting(): Promise<void> {
    return this.local.stop();
  }

  /** Closes every connection, and stops hosting. */
  async close(): Promise<void> {
    await Promise.all(this.#clients.map((client) => client.close()));
    await this.stopHosting();
  }

  /** A URL, or `undefined` if it is that of the server which this process would host. */
  #unlessLocal(url: string | undefined): string | undefined {
    return url && !this.#options.server && isSameServer(url, this.local.url) ? undefined : url;
  }
}

function botNameOf(owner: string): string {
  const name = `${owner}'s bot`;
  return nameProblem(name) ? "Bot" : name;
}

/** What a program's token is derived from, in place of a name. It is too long for any person to have as theirs. */
function programIdentity(name: string): string {
  return `${name}, a program in a tournament's roster`;
}

/** One socket for the server's own commands. It finds the server as a player does, but says no hello and never hosts. */
export async function connectPlainly(options: CommonOptions, environment: Environment) {
  const url = options.server ?? `ws://localhost:${localPortOf(options, environment.system)}`;
  const proxy = options.server && options.proxy;
  const connection = await Connection.open(url, { proxy, heartbeatMs: HEARTBEAT_MS });
  return {
    url,
    isOnThisComputer: !proxy && (isThisComputer(url) || isOwnAddress(new URL(url).hostname, environment)),
    async request(request: Request): Promise<unknown> {
      const asked = connection.request(request, "ok");
      const reply = await (LONG_REQUESTS.includes(request.type) ? asked : within(COMMAND_TIMEOUT_MS, asked));
      if (!reply) throw new Error(noAnswer(url, COMMAND_TIMEOUT_MS));
      return reply.result;
    },
    close: () => connection.close(),
  };
}

/** A server may listen on one address of this computer's, and not on `localhost`. */
function isOwnAddress(hostname: string, { networkInterfaces }: Environment): boolean {
  if (isIPv4(hostname) && hostname.startsWith("127.")) return true;
  const own = Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);
  return own.some(({ address }) => hostname === address || hostname === `[${address}]`);
}
