import { Emitter, sleep } from "../../api/async.js";
import { Client } from "../../api/client.js";
import { backoffMs } from "../../api/retry-policy.js";
import type { ClientOptions, ConnectionStatus } from "../../api/session.js";
import { ignoreFailure, isRequestFailure } from "../../view-models/model.js";
import type { Profile } from "./profile.js";

/** The page's one `Client`, which is replaced when the profile's token or name calls for it. */
export class PageConnection extends Emitter<{ change: undefined }> {
  /** Missing until the first connection is made. */
  client: Client | undefined;
  /** Missing until the first try has succeeded or failed. */
  status: ConnectionStatus | undefined;
  isStoreDown = false;
  readonly #server: string;
  readonly #profile: Profile;
  /** The name that `client` was given. */
  #name: string | undefined;

  constructor(server: string, profile: Profile) {
    super();
    this.#server = server;
    this.#profile = profile;
    void this.#connect();
    profile.on("change", () => {
      if (this.client && this.client.token !== profile.token) void this.#connect();
    });
    addEventListener("online", () => this.client?.wake());
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) this.client?.wake();
      void this.client?.setHidden(document.hidden).catch(ignoreFailure);
    });
  }

  /** Takes a seat under the profile's name. A name is given on connecting, so a new one needs a new client. */
  async takeSeat<Result>(take: (client: Client) => Promise<Result>): Promise<Result> {
    const options = this.#options();
    if (this.client && this.client.token === options.token && this.#name === options.name) return take(this.client);
    const client = await connectEventually(options);
    try {
      if (document.hidden) await client.setHidden(true);
      return await take(client);
    } finally {
      this.#use(client, options);
    }
  }

  async #connect(): Promise<void> {
    const options = this.#options();
    const client = await connectEventually({
      ...options,
      onStatus: (status, refusal) => {
        if (!this.client) this.#setStatus(status, refusal?.storeDown);
      },
    });
    this.#use(client, options);
  }

  #options(): ClientOptions {
    const { token, nickname, name = nickname } = this.#profile;
    return { server: this.#server, token, name };
  }

  #use(client: Client, { name }: ClientOptions): void {
    const replaced = this.client;
    this.client = client;
    void replaced?.close();
    this.#name = name;
    if (document.hidden) void client.setHidden(true).catch(ignoreFailure);
    client.on("status", (status) => client === this.client && this.#setStatus(status));
    client.on("delay", ({ storeDown }) => client === this.client && this.#setStatus("delayed", storeDown));
    this.#setStatus(client.status);
    if (client.token !== this.#profile.token) void this.#connect();
  }

  #setStatus(status: ConnectionStatus, isStoreDown = false): void {
    this.status = status;
    this.isStoreDown = isStoreDown;
    this.emit("change", undefined);
  }
}

/** Connects, however many tries that takes. Each failure is reported to `onStatus` as `reconnecting`. */
async function connectEventually(options: ClientOptions): Promise<Client> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await Client.connect(options);
    } catch (error) {
      if (!isRequestFailure(error)) throw error;
      options.onStatus?.("reconnecting");
      await sleep((error.retryAfterMs ?? 0) + backoffMs(attempt));
    }
  }
}
