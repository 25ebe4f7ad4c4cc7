import { DEFAULT_PORT } from "@tictactoe/shared/protocol";
import { messageOf, quote } from "@tictactoe/shared/text";
import type { Client } from "../api/client.js";
import type { ClientOptions } from "../api/session.js";
import { type NetworkAddress, rankAddresses, type Share, ShareError, urlAt } from "../terminal/share.js";
import { isThisComputer, shortAddress } from "../view-models/links.js";
import type { Environment, HostedServer } from "./environment.js";
import { type CommonOptions, localPortOf } from "./options.js";

const NO_NETWORK = "This computer is on no network. Connect to Wi-Fi or a phone's hotspot, and try again.";

/** The options of `Client.connect` through which a client has this process start the server. */
export type HostingHooks = Pick<ClientOptions, "beforeHello" | "whenRefused">;

/** This computer's server, which this process hosts if no other does, and may open to the local network. */
export class LocalServer {
  /** It is the default until the first `connect`. */
  port = DEFAULT_PORT;
  /** Whether it has been seen to use the store that this process would host. It is known after the first `connect`. */
  usesOurStore = false;
  /** Where it is open to the local network; `undefined` until that is asked for, and while this process does not host. */
  share: Share | undefined;
  readonly #options: CommonOptions;
  readonly #environment: Environment;
  #hosted: HostedServer | undefined;
  /** Set while the server is starting. Clients that are refused together all wait for this one attempt. */
  #starting: Promise<void> | undefined;
  #lastTriedAddress: string | undefined;
  #lastSharedAddress: string | undefined;

  constructor(options: CommonOptions, environment: Environment) {
    this.#options = options;
    this.#environment = environment;
  }

  get url(): string {
    return `ws://localhost:${this.port}`;
  }

  /** Whether it runs in this process. */
  get isHosted(): boolean {
    return this.#hosted !== undefined;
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
        this.usesOurStore ||= this.isHosted || isStoreInUse();
      },
      whenRefused: async () => {
        if (!client || this.usesOurStore) await this.#host();
      },
    });
    return client;
  }

  /**
   * Listens on the address, or the interface, that is named. By default that is the best one or, once shared, the next.
   * Earlier addresses stay open, for the guests who use them. Throws `ShareError`, saying what to do, if it cannot, as
   * when the user is on a server that they named, `serverUrl`.
   */
  async startSharing(serverUrl: string | undefined, named?: string): Promise<void> {
    if (serverUrl && !isThisComputer(serverUrl)) {
      throw new ShareError(
        `Only a server that this terminal hosts can be shared, and you are using ${shortAddress(serverUrl)}. ` +
          "Leave out --share to invite people there, or leave out --server and TICTACTOE_SERVER to host.",
      );
    }
    const addresses = rankAddresses(this.#environment.networkInterfaces());
    const chosen = this.#choose(addresses, named);
    const url = urlAt(chosen, serverUrl ? Number(new URL(serverUrl).port || 80) : this.port);
    if (serverUrl || !this.#hosted) {
      const host = chosen.address.includes(":") ? "::" : "0.0.0.0";
      throw new ShareError(
        "This terminal does not host the server. If another does, share there, or quit it and try again. " +
          `If it is serve, restart that with: --host ${host} --public-url ${url.replace("ws", "http")}`,
      );
    }
    this.#lastTriedAddress = chosen.address;
    await this.#hosted.listenOn(chosen.address).catch((error: unknown) => {
      throw new ShareError(messageOf(error));
    });
    this.#lastSharedAddress = chosen.address;
    this.share = { ...chosen, url, others: addresses.filter((each) => each !== chosen) };
  }

  /** Stops it, if this process hosts it. */
  async stop(): Promise<void> {
    await this.#hosted?.close();
    this.#hosted = undefined;
    this.share = undefined;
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
    if (!this.#hosted || this.share || !this.#lastSharedAddress) return;
    // It replaces a shared server, as after Ctrl-Z. If that one's address has gone, it stays private.
    await this.startSharing(undefined, this.#lastSharedAddress).catch((error: unknown) => {
      if (!(error instanceof ShareError)) throw error;
    });
  }

  #choose(addresses: NetworkAddress[], named?: string): NetworkAddress {
    const [best] = addresses;
    if (!best) throw new ShareError(NO_NETWORK);
    if (named === undefined) {
      const tried = this.share ? addresses.findIndex(({ address }) => address === this.#lastTriedAddress) : -1;
      return addresses[tried + 1] ?? best;
    }
    const found = addresses.find(({ address, interfaceName }) => named === address || named === interfaceName);
    if (found) return found;
    const choices = addresses.map(({ address, interfaceName }) => `${address} (${interfaceName})`);
    throw new ShareError(
      `${quote(named)} is not one of this computer's addresses. Choose from: ${choices.join(", ")}.`,
    );
  }
}
