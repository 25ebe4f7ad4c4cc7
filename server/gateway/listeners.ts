import { once } from "node:events";
import type { Server } from "node:http";
import { isIP } from "node:net";
import { codeOf, messageOf, quote } from "@tictactoe/shared/text";
import { StartupError } from "../support/errors.js";

/** Binds a port, and returns it with the IP address. If it cannot, throws a `StartupError` worded by `explain`. */
export async function listen(
  http: Server,
  host: string,
  port: number,
  explain = explainFlags,
): Promise<{ address: string; port: number }> {
  try {
    await once(http.listen({ host, port, backlog: 4096 }), "listening");
  } catch (error) {
    throw new StartupError(explain(error, host, port), codeOf(error));
  }
  const address = http.address();
  return typeof address === "object" && address ? address : { address: host, port };
}

function explainFlags(error: unknown, host: string, port: number): string {
  switch (codeOf(error)) {
    case "EADDRINUSE":
      return `Port ${port} is already in use. Stop what is using it, such as a game that is hosting, or choose another with --port.`;
    case "EACCES":
      return `This user may not listen on port ${port}. Choose one above 1023 with --port.`;
    default:
      return `Cannot listen on ${quote(host)}, port ${port} (${codeOf(error) ?? messageOf(error)}). Give --host an address of this machine, or 0.0.0.0 for all of them.`;
  }
}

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
