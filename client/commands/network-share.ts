import { messageOf, quote } from "@tictactoe/shared/text";
import { type NetworkAddress, rankAddresses, urlAt } from "../terminal/network-addresses.js";
import { type Share, ShareError } from "../terminal/share.js";
import type { Environment, HostedServer } from "./environment.js";

const NO_NETWORK = "This computer is on no network. Connect to Wi-Fi or a phone's hotspot, and try again.";

/** Opens the server that this process hosts to the local network, and remembers at which address. */
export class NetworkShare {
  /** `undefined` until it has been asked for, and while this process does not host. */
  current: Share | undefined;
  readonly #environment: Pick<Environment, "networkInterfaces">;
  #lastTried: string | undefined;
  #lastOpened: string | undefined;

  constructor(environment: Pick<Environment, "networkInterfaces">) {
    this.#environment = environment;
  }

  /**
   * Listens on the address, or the interface, that is named. By default that is the best one or, once shared, the next.
   * Earlier addresses stay open, for the guests who use them. Throws `ShareError`, saying what to do, if it cannot.
   */
  async open(hosted: HostedServer | undefined, port: number, named?: string): Promise<void> {
    const addresses = rankAddresses(this.#environment.networkInterfaces());
    const chosen = this.#choose(addresses, named);
    if (!hosted) {
      const publicUrl = urlAt(chosen, port).replace("ws", "http");
      throw new ShareError(
        "This terminal does not host the server. If another does, share there, or quit it and try again. " +
          `If it is serve, restart that with: --host ${chosen.address.includes(":") ? "::" : "0.0.0.0"} --public-url ${publicUrl}`,
      );
    }
    this.#lastTried = chosen.address;
    await hosted.listenOn(chosen.address).catch((error: unknown) => {
      throw new ShareError(messageOf(error));
    });
    this.#lastOpened = chosen.address;
    this.current = { ...chosen, url: urlAt(chosen, port), others: addresses.filter((each) => each !== chosen) };
  }

  /** Shares a server that replaces a shared one, as after Ctrl-Z. If the address has gone, it stays private. */
  async reopen(hosted: HostedServer): Promise<void> {
    if (!this.#lastOpened) return;
    await this.open(hosted, hosted.port, this.#lastOpened).catch((error: unknown) => {
      if (!(error instanceof ShareError)) throw error;
    });
  }

  #choose(addresses: NetworkAddress[], named?: string): NetworkAddress {
    const [best] = addresses;
    if (!best) throw new ShareError(NO_NETWORK);
    if (named === undefined) {
      const tried = this.current ? addresses.findIndex(({ address }) => address === this.#lastTried) : -1;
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
