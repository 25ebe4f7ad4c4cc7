import { Emitter } from "../../api/async.js";
import type { Client } from "../../api/client.js";
import type { ClientOptions, ConnectionStatus } from "../../api/session.js";
import { connectEventually, ignoreFailure } from "../../view-models/failures.js";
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
  #stopListening: (() => void)[] = [];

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
    for (const stop of this.#stopListening) stop();
    void this.client?.close();
    this.client = client;
    this.#name = name;
    const reportVisibility = (): void => void client.setHidden(document.hidden).catch(ignoreFailure);
    document.addEventListener("visibilitychange", reportVisibility);
    if (document.hidden) reportVisibility();
    this.#stopListening = [
      () => document.removeEventListener("visibilitychange", reportVisibility),
      client.on("status", (status) => this.#setStatus(status)),
      client.on("delay", ({ storeDown }) => this.#setStatus("delayed", storeDown)),
    ];
    this.#setStatus(client.status);
    if (client.token !== this.#profile.token) void this.#connect();
  }

  #setStatus(status: ConnectionStatus, isStoreDown = false): void {
    this.status = status;
    this.isStoreDown = isStoreDown;
    this.emit("change", undefined);
  }
}
