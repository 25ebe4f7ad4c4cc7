import { DEFAULT_PORT } from "@tictactoe/shared/protocol";
import { VARIANTS } from "@tictactoe/shared/rules";
import { wholeNumber } from "@tictactoe/shared/whole-number";
import { toServerUrl } from "../api/address.js";
import { Client } from "../api/client.js";
import type { ConnectionStatus } from "../api/options.js";
import type { Connector } from "../game/taken-seat.js";
import { defaultName } from "../identity/default-name.js";
import { Keyring } from "../identity/keyring.js";
import { statusNoticeOf } from "../text/connection.js";
import type { Environment, HostedServer } from "./environment.js";
import type { CommonOptions } from "./options.js";

/** Connects to the server that the options name, or else to this computer's, which it hosts if nobody else does. */
export class ServerConnector implements Connector {
  /** The port of this computer's server. It is known after the first `connect`. */
  localPort = DEFAULT_PORT;
  /** Rejects, with the reason, when a client closes itself because its token may no longer be sent. */
  readonly failed: Promise<never>;
  #fail: (error: unknown) => void = () => {};
  readonly #options: CommonOptions;
  readonly #environment: Environment;
  readonly #onNotice: (text: string) => void;
  readonly #clients: Client[] = [];
  #hosted: HostedServer | undefined;

  /** `onNotice` is given a sentence whenever a connection is lost, delayed or restored, and any warning. */
  constructor(options: CommonOptions, environment: Environment, onNotice: (text: string) => void) {
    this.#options = options;
    this.#environment = environment;
    this.#onNotice = onNotice;
    this.failed = new Promise((_, reject) => {
      this.#fail = reject;
    });
  }

  /** Connects as the player of a name. By default that is the one in the options, which is then remembered. */
  async connect(otherName?: string): Promise<Client> {
    const { home, system } = this.#environment;
    const keyring = new Keyring(home, system.getuid?.());
    const name = otherName ?? this.#options.name ?? defaultName(keyring.lastName);
    const server = this.#options.server ?? (await this.#localServer());
    const { token, beforeHello } = keyring.credentialsFor(server, name, this.#onNotice);
    let before: ConnectionStatus = "connected";
    const client = await Client.connect({
      server,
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
      },
      whenRefused: this.#options.server ? undefined : () => this.#host(),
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
    this.#clients.push(client);
    if (!otherName && this.#options.name) keyring.rememberName(name);
    return client;
  }

  /** Such as `Server: ws://localhost:7333 (hosted by this terminal)`. */
  describeServer(url: string): string {
    return `Server: ${url}${this.#hosted ? " (hosted by this terminal)" : ""}`;
  }

  /** Stops the server, if this process hosts it, so that another terminal can take over. */
  async stopHosting(): Promise<void> {
    await this.#hosted?.close();
    this.#hosted = undefined;
  }

  /** Closes every connection, and stops hosting. */
  async close(): Promise<void> {
    await Promise.all(this.#clients.map((client) => client.close()));
    await this.stopHosting();
  }

  async #localServer(): Promise<string> {
    const { TICTACTOE_PORT = String(DEFAULT_PORT) } = this.#environment.system.env;
    this.localPort = this.#hosted?.port ?? wholeNumber(0, 65535, "TICTACTOE_PORT")(TICTACTOE_PORT);
    // Port 0 asks for any free port, so there is nothing to connect to until a server has picked one.
    if (this.localPort === 0) await this.#host();
    return `ws://localhost:${this.localPort}`;
  }

  async #host(): Promise<void> {
    this.#hosted ??= await this.#environment.host(this.localPort);
    this.localPort = this.#hosted?.port ?? this.localPort;
  }
}
