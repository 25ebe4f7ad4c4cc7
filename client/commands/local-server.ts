import { DEFAULT_PORT } from "@tictactoe/shared/protocol";
import type { Client } from "../api/client.js";
import type { ClientOptions } from "../api/options.js";
import { type Share, ShareError } from "../terminal/share.js";
import { isThisComputer, shortAddress } from "../view-models/links.js";
import type { Environment, HostedServer } from "./environment.js";
import { NetworkShare } from "./network-share.js";
import { type CommonOptions, localPortOf } from "./options.js";

/** The options of `Client.connect` through which a client has this process start the server. */
export type HostingHooks = Pick<ClientOptions, "beforeHello" | "whenRefused">;

/** This computer's server, which this process hosts if no other does. */
export class LocalServer {
  /** It is the default until the first `connect`. */
  port = DEFAULT_PORT;
  readonly #options: CommonOptions;
  readonly #environment: Environment;
  readonly #networkShare: NetworkShare;
  #hosted: HostedServer | undefined;
  /** Set while the server is starting. Clients that are refused together all wait for this one attempt. */
  #starting: Promise<void> | undefined;
  /** Whether the server has been seen to use the store that this process would host. */
  #usesOurStore = false;

  constructor(options: CommonOptions, environment: Environment) {
    this.#options = options;
    this.#environment = environment;
    this.#networkShare = new NetworkShare(environment);
  }

  get url(): string {
    return `ws://localhost:${this.port}`;
  }

  /** Whether it runs in this process. */
  get isHosted(): boolean {
    return this.#hosted !== undefined;
  }

  /** Whether it keeps its games in the store that this process would host. It is known after the first `connect`. */
  get usesOurStore(): boolean {
    return this.#usesOurStore;
  }

  /** Where it is open to the local network; `undefined` while it is not. */
  get share(): Share | undefined {
    return this.#networkShare.current;
  }

  /** Connects by `open`, and hosts if nothing listens. A server lost later is replaced only if its games are in our store. */
  async connect(open: (url: string, hooks: HostingHooks) => Promise<Client>): Promise<Client> {
    this.port = this.#hosted?.port ?? localPortOf(this.#options, this.#environment.system);
    // Port 0 asks for any free port, so there is nothing to connect to until a server has picked one.
    if (this.port === 0) await this.#host();
    const isStoreInUse = await this.#environment.loadStoreCheck();
    let client: Client | undefined;
    client = await open(this.url, {
      // The socket is open by now, so this is a moment at which the server has its store open.
      beforeHello: () => {
        this.#usesOurStore ||= this.isHosted || isStoreInUse();
      },
      whenRefused: async () => {
        if (!client || this.#usesOurStore) await this.#host();
      },
    });
    return client;
  }

  /**
   * Opens it to the local network, as `NetworkShare.open` does. Throws `ShareError`, saying what to do, if this process
   * does not host it, or if the user is on a server that they named, `namedUrl`.
   */
  async startSharing(namedUrl: string | undefined, address?: string): Promise<void> {
    if (!namedUrl) return this.#networkShare.open(this.#hosted, this.port, address);
    if (isThisComputer(namedUrl))
      return this.#networkShare.open(undefined, Number(new URL(namedUrl).port || 80), address);
    throw new ShareError(
      `Only a server that this terminal hosts can be shared, and you are using ${shortAddress(namedUrl)}. ` +
        "Leave out --share to invite people there, or leave out --server and TICTACTOE_SERVER to host.",
    );
  }

  /** Stops it, if this process hosts it. */
  async stop(): Promise<void> {
    await this.#hosted?.close();
    this.#hosted = undefined;
    this.#networkShare.current = undefined;
  }

  #host(): Promise<void> {
    this.#starting ??= this.#start().finally(() => {
      this.#starting = undefined;
    });
    return this.#starting;
  }

  async #start(): Promise<void> {
    this.#hosted ??= await this.#environment.host(this.port);
    this.port = this.#hosted?.port ?? this.port;
    if (this.#hosted && !this.share) await this.#networkShare.reopen(this.#hosted);
  }
}
