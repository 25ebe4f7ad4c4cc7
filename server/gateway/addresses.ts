import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";
import { quote } from "@tictactoe/shared/text";
import ipaddr from "ipaddr.js";
import { StartupError } from "../support/startup-error.js";

type Address = ipaddr.IPv4 | ipaddr.IPv6;

const NAMED_RANGES = new Map([
  ["loopback", ["127.0.0.0/8", "::1/128"]],
  ["private", ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7"]],
]);

/** Works out whose limits a connection counts against. */
export class Addresses {
  readonly #proxies: [Address, number][];

  /** Throws `StartupError` for a proxy that is no address or range. */
  constructor(trustProxy: readonly string[]) {
    this.#proxies = trustProxy.flatMap((entry) => NAMED_RANGES.get(entry.toLowerCase()) ?? entry).map(readRange);
  }

  /** The key of a socket's far end; nothing if that is a trusted proxy, which carries many clients. */
  ofSocket(remote: string | undefined): string | undefined {
    const address = read(remote);
    return address && !this.#isProxy(address) ? keyOf(address) : undefined;
  }

  /** The key of the client: the nearest hop that is not a trusted proxy. Hops beyond it could be made up. */
  ofRequest({ socket, headers }: IncomingMessage): string {
    const hops = String(headers["x-forwarded-for"] ?? "").split(",");
    let address = read(socket.remoteAddress);
    while (address && this.#isProxy(address)) {
      const next = read(hops.pop());
      if (!next) break;
      address = next;
    }
    return address ? keyOf(address) : "unknown";
  }

  #isProxy(address: Address): boolean {
    return this.#proxies.some(([base, bits]) => base.kind() === address.kind() && address.match(base, bits));
  }
}

/** Reads an address, with or without the port that some proxies add. */
function read(text = ""): Address | undefined {
  const bare = text.trim().replace(/^\[(.*)\](:\d+)?$|^([\d.]+):\d+$/, "$1$3");
  return isIP(bare) && ipaddr.isValid(bare) ? ipaddr.process(bare) : undefined;
}

/** One subscriber is given a whole IPv6 /64, so that counts as one address. */
function keyOf(address: Address): string {
  if (!(address instanceof ipaddr.IPv6)) return address.toString();
  return `${new ipaddr.IPv6([...address.parts.slice(0, 4), 0, 0, 0, 0])}/64`;
}

function readRange(text: string): [Address, number] {
  const address = read(text);
  if (address) return [address, address.kind() === "ipv4" ? 32 : 128];
  if (ipaddr.isValidCIDR(text) && isIP(text.replace(/\/.*/, ""))) return ipaddr.parseCIDR(text);
  throw new StartupError(
    `--trust-proxy takes addresses, ranges such as 10.0.0.0/8, loopback or private; not ${quote(text)}.`,
  );
}
