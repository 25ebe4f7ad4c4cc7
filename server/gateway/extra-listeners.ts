import type { Server } from "node:http";
import { isIP } from "node:net";
import { codeOf, messageOf, quote } from "@tictactoe/shared/text";
import { StartupError } from "../support/startup-error.js";
import { listen } from "./listen.js";

/** The addresses that a server listens on besides its first, all at the same port. */
export class ExtraListeners {
  readonly #listeners = new Map<string, { http: Server; bound: Promise<unknown> }>();
  readonly #first: string;
  readonly #port: number;
  readonly #createServer: () => Server;
  #isClosed = false;

  /** `first` is the IP address that the server is bound to already. */
  constructor(first: string, port: number, createServer: () => Server) {
    this.#first = first;
    this.#port = port;
    this.#createServer = createServer;
  }

  /** Listens on `address`, unless the server does already. Rejects with `StartupError` if it cannot. */
  async add(address: string): Promise<void> {
    if (!isIP(address) || /^[0.:]+$/.test(address)) {
      throw new StartupError(`Cannot listen on ${quote(address)}. Give one IP address of this machine.`);
    }
    const isCovered = [address, "::", isIP(address) === 4 && "0.0.0.0"].includes(this.#first);
    if (!this.#isClosed && !isCovered) await (this.#listeners.get(address) ?? this.#open(address)).bound;
    if (this.#isClosed) throw new StartupError(`Cannot listen on ${address}: the server has been closed.`);
  }

  /** Stops accepting. Resolves with the servers, whose connections are still open. */
  async close(): Promise<Server[]> {
    this.#isClosed = true;
    const listeners = [...this.#listeners.values()];
    await Promise.allSettled(listeners.map(({ bound }) => bound));
    return listeners.map(({ http }) => http.close());
  }

  #open(address: string): { bound: Promise<unknown> } {
    const http = this.#createServer();
    const bound = listen(http, address, this.#port, explain).catch((error) => {
      this.#listeners.delete(address);
      throw error;
    });
    this.#listeners.set(address, { http, bound });
    return { bound };
  }
}

function explain(error: unknown, address: string, port: number): string {
  switch (codeOf(error)) {
    case "EADDRINUSE":
      return `Another program is using port ${port} on ${address}. Stop it, and try again.`;
    case "EADDRNOTAVAIL":
      return `${address} is not an address of this machine. Check that it is still on that network.`;
    default:
      return `Cannot listen on ${address}, port ${port} (${codeOf(error) ?? messageOf(error)}).`;
  }
}
