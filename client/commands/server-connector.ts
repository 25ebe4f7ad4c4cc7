import { DEFAULT_PORT, type SeatSnapshot } from "@tictactoe/shared/protocol";
import { VARIANTS } from "@tictactoe/shared/rules";
import { toServerUrl } from "../api/address.js";
import { Client } from "../api/client.js";
import { ConnectionError, RedirectError } from "../api/errors.js";
import type { ClientOptions, ConnectionStatus } from "../api/options.js";
import type { Device } from "../game/own-seat.js";
import { isSameServer, isThisComputer, shortAddress, withSlashAsIn } from "../game/servers.js";
import { defaultName } from "../identity/default-name.js";
import { Keyring } from "../identity/keyring.js";
import { type Share, ShareError } from "../terminal/share.js";
import { statusNoticeOf } from "../text/connection.js";
import { explainFailure } from "./connection-advice.js";
import type { Environment, HostedServer } from "./environment.js";
import { NetworkShare } from "./network-share.js";
import { type CommonOptions, localPortOf } from "./options.js";

/** Connects to the server that the options name, or else to this computer's, which it hosts if nobody else does. */
export class ServerConnector implements Device {
  /** The port of this computer's server. It is known after the first `connect`. */
  localPort = DEFAULT_PORT;
  /** The URL of the server in use; `undefined` for this computer's. */
  server: string | undefined;
  isNameChosen: boolean;
  /** Rejects, with the reason, when a client closes itself because its token may no longer be sent. */
  readonly failed: Promise<never>;
  #fail: (error: unknown) => void = () => {};
  readonly #options: CommonOptions;
  readonly #environment: Environment;
  readonly #onNotice: (text: string) => void;
  readonly #clients: Client[] = [];
  readonly #networkShare: NetworkShare;
  #hosted: HostedServer | undefined;
  /** Whether this computer's server has been seen to use the store that this process would host. */
  #sharesStore = false;
  #openKeyring: Keyring | undefined;

  /** `onNotice` is given a sentence whenever a connection is lost, delayed or restored, and any warning. */
  constructor(options: CommonOptions, environment: Environment, onNotice: (text: string) => void) {
    this.#options = options;
    this.server = options.server;
    this.isNameChosen = options.name !== undefined;
    this.#environment = environment;
    this.#onNotice = onNotice;
    this.#networkShare = new NetworkShare(environment);
    this.failed = new Promise((_, reject) => {
      this.#fail = reject;
    });
  }

  /** Connects as the player of a name. By default that is the one in the options, which is then remembered. */
  async connect(otherName?: string, url = this.server): Promise<Client> {
    const keyring = this.#keyring;
    const named = this.#unlessLocal(url);
    const name = otherName ?? this.#options.name ?? defaultName(keyring.lastName);
    const server = named ?? (await this.#localServer());
    const client = await (named ? this.#openNamed(server, name) : this.#openLocal(server, name));
    this.#clients.push(client);
    if (!otherName && this.#options.name) keyring.rememberName(name);
    return client;
  }

  /** Connects to a server that the user named. A failure says which option or command would help. */
  async #openNamed(url: string, name: string): Promise<Client> {
    const isSamePlayerAt = (other: string): boolean => this.#keyring.isSamePlayerAt(url, other);
    try {
      return await this.#open(url, name).catch(async (error) => {
        // nginx redirects `/ttt` to `/ttt/`. Only the slash is taken from a redirect, so the token goes nowhere else.
        const respelled = error instanceof RedirectError && withSlashAsIn(url, error.redirectUrl);
        if (!respelled || !isSamePlayerAt(respelled)) throw error;
        const client = await this.#open(respelled, name);
        if (this.server === url) this.server = respelled;
        return client;
      });
    } catch (error) {
      if (!(error instanceof ConnectionError)) throw error;
      const attempt = { url, error, usedProxy: this.#options.proxy !== undefined, isSamePlayerAt };
      throw new ConnectionError(explainFailure(attempt, this.#environment), error.code, error.retryAfterMs);
    }
  }

  /** Connects to this computer's server, or hosts it. A lost server is replaced only if its games are in our store. */
  async #openLocal(url: string, name: string): Promise<Client> {
    const isStoreInUse = await this.#environment.loadStoreCheck();
    let client: Client | undefined;
    client = await this.#open(url, name, {
      // A server that goes on to answer the hello has its store open now.
      beforeHello: () => {
        this.#sharesStore ||= this.#hosted !== undefined || isStoreInUse();
      },
      whenRefused: async () => {
        if (!client || this.#sharesStore) await this.#host();
      },
    });
    return client;
  }

  async #open(
    server: string,
    name: string,
    hooks: Pick<ClientOptions, "beforeHello" | "whenRefused"> = {},
  ): Promise<Client> {
    const { token, beforeHello } = this.#keyring.credentialsFor(server, name, this.#onNotice);
    let before: ConnectionStatus = "connected";
    return Client.connect({
      server,
      proxy: this.proxyFor(server),
      name,
      token,
      variants: VARIANTS,
      beforeHello: () => {
        try {
          beforeHello();
        } catch (error) {
          this.#fail(error);
          throw error;
        }
        hooks.beforeHello?.();
      },
      whenRefused: hooks.whenRefused,
      onStatus: (status, refusal) => {
        // Either the command closed the client, or `failed` gives the reason.
        if (status === "closed") return;
        const isStoreDown = refusal?.storeDown === true;
        this.#onNotice(
          statusNoticeOf({ before, status, isStoreDown, server: this.describeServer(toServerUrl(server)) }),
        );
        before = status;
      },
    });
  }

  /**
   * Connects as a roster's program, once `connect` has found the server. Hosting and notices are left to that connection.
   * Its token is derived from a text that is too long for a name, so it is never the same player as a person.
   */
  async connectProgram(name: string): Promise<Client> {
    const credentials = this.#keyring.credentialsFor(this.url, programIdentity(name), this.#onNotice);
    const proxy = this.proxyFor(this.url);
    const client = await Client.connect({ server: this.url, proxy, name, variants: VARIANTS, ...credentials });
    this.#clients.push(client);
    return client;
  }

  /** Whether a player is one that `connectProgram` connects as. */
  isOwnProgram({ id, name }: { readonly id: string; readonly name: string }): boolean {
    return id === this.#keyring.playerIdFor(this.url, programIdentity(name));
  }

  /** Whether this process hosts the server in use. */
  get isHosting(): boolean {
    return this.#hosted !== undefined && !this.server;
  }

  /** The URL of the server in use, once connected. */
  get url(): string {
    return this.server ?? `ws://localhost:${this.localPort}`;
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
    return `Server: ${url}${this.#hosted ? " (hosted by this terminal)" : ""}`;
  }

  /** Where the hosted server is open to the local network; `undefined` while it is not. */
  get share(): Share | undefined {
    return this.#networkShare.current;
  }

  /** Opens the hosted server to the local network, as `NetworkShare.open` does. Throws `ShareError` if it cannot. */
  async startSharing(address?: string): Promise<void> {
    const { server } = this;
    if (server && !isThisComputer(server)) {
      throw new ShareError(
        `Only a server that this terminal hosts can be shared, and you are using ${shortAddress(server)}. ` +
          "Leave out --share to invite people there, or leave out --server and TICTACTOE_SERVER to host.",
      );
    }
    const port = server ? Number(new URL(server).port || 80) : this.localPort;
    await this.#networkShare.open(server ? undefined : this.#hosted, port, address);
  }

  /** Stops the server, if this process hosts it, so that another terminal can take over. */
  async stopHosting(): Promise<void> {
    await this.#hosted?.close();
    this.#hosted = undefined;
    this.#networkShare.current = undefined;
  }

  /** Closes every connection, and stops hosting. */
  async close(): Promise<void> {
    await Promise.all(this.#clients.map((client) => client.close()));
    await this.stopHosting();
  }

  get #keyring(): Keyring {
    const { home, system } = this.#environment;
    this.#openKeyring ??= new Keyring(home, system.getuid?.());
    return this.#openKeyring;
  }

  /** A URL, or `undefined` if it is that of the server which this process would host. */
  #unlessLocal(url: string | undefined): string | undefined {
    return url && !this.#options.server && isSameServer(url, `ws://localhost:${this.localPort}`) ? undefined : url;
  }

  async #localServer(): Promise<string> {
    this.localPort = this.#hosted?.port ?? localPortOf(this.#options, this.#environment.system);
    // Port 0 asks for any free port, so there is nothing to connect to until a server has picked one.
    if (this.localPort === 0) await this.#host();
    return `ws://localhost:${this.localPort}`;
  }

  async #host(): Promise<void> {
    this.#hosted ??= await this.#environment.host(this.localPort);
    this.localPort = this.#hosted?.port ?? this.localPort;
    if (this.#hosted && !this.share) await this.#networkShare.reopen(this.#hosted);
  }
}

function programIdentity(name: string): string {
  return `${name}, a program in a tournament's roster`;
}
