import { Emitter, sleep } from "../../api/async.js";
import { Client } from "../../api/client.js";
import { backoffMs } from "../../api/retry-policy.js";
import type { ConnectionStatus } from "../../api/session.js";
import { troubleNoticeOf } from "../../text/servers.js";
import { ignoreFailure, isRequestFailure } from "../../view-models/model.js";
import type { Profile } from "./profile.js";

/** The page's one `Client`, which is replaced when the profile's token or name calls for it. */
export class PageConnection extends Emitter<{ change: undefined }> {
  /** Missing until the first connection is made. */
  client: Client | undefined;
  /** Missing until the first try has succeeded or failed. */
  status: ConnectionStatus | undefined;
  /** Why requests are not getting through, while they are not. */
  trouble: string | undefined;
  readonly #server: string;
  readonly #profile: Profile;

  constructor(server: string, profile: Profile) {
    super();
    this.#server = server;
    this.#profile = profile;
    this.#followProfile();
    profile.on("change", () => this.client && this.#followProfile());
    addEventListener("online", () => this.client?.wake());
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) this.client?.wake();
      void this.client?.setHidden(document.hidden).catch(ignoreFailure);
    });
  }

  /** Takes a seat under the profile's name. A name is given on connecting, so a new one needs a new client. */
  async takeSeat<Result>(take: (client: Client) => Promise<Result>): Promise<Result> {
    const { token, shownName } = this.#profile;
    if (this.client?.token === token && this.client.player.name === shownName) return take(this.client);
    const client = await this.#connect();
    try {
      if (document.hidden) await client.setHidden(true);
      return await take(client);
    } finally {
      this.#use(client);
    }
  }

  /** Connects as the profile's player, however many tries that takes. */
  async #connect(): Promise<Client> {
    const { token, shownName: name } = this.#profile;
    let client: Client | undefined;
    // Only the client in use is reported on or, while there is none, the tries to make one.
    const onStatus = (status: ConnectionStatus, refusal?: { storeDown?: boolean }): void => {
      if (client === this.client) this.#setStatus(status, refusal?.storeDown);
    };
    for (let attempt = 0; !client; attempt++) {
      try {
        client = await Client.connect({ server: this.#server, token, name, onStatus });
      } catch (error) {
        if (!isRequestFailure(error)) throw error;
        onStatus("reconnecting");
        await sleep((error.retryAfterMs ?? 0) + backoffMs(attempt));
      }
    }
    return client;
  }

  #use(client: Client): void {
    const replaced = this.client;
    this.client = client;
    void replaced?.close();
    if (document.hidden) void client.setHidden(true).catch(ignoreFailure);
    this.#setStatus(client.status);
    this.#followProfile();
  }

  /** Connects anew unless the client is the profile's player. */
  #followProfile(): void {
    if (this.client?.token !== this.#profile.token) void this.#connect().then((client) => this.#use(client));
  }

  #setStatus(status: ConnectionStatus, isStoreDown = false): void {
    this.status = status;
    if (status === "connected" || status === "closed") this.trouble = undefined;
    else if (status === "reconnecting" && !this.client) this.trouble = "The server cannot be reached. Still trying...";
    else this.trouble = troubleNoticeOf(status, isStoreDown);
    this.emit("change", undefined);
  }
}
