// Where a request comes from: its address, the name that it used for the server, and the site of its page.
import type { IncomingMessage } from "node:http";
import { isIP, Server, type Socket } from "node:net";
import { plainText, quote } from "@tictactoe/shared/text";
import ipaddr from "ipaddr.js";
import { StartupError } from "../support/errors.js";
import type { Settings } from "../support/settings.js";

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

/** Says why a page's origin may not connect, if so. That keeps other sites from using their visitors' browsers. */
export function originRefusal({ headers }: IncomingMessage, allowed: readonly string[]): string | undefined {
  const { origin, host } = headers;
  if (origin === undefined || allowed.includes("*") || allowed.includes(origin)) return undefined;
  if (URL.canParse(origin) && new URL(origin).host === host?.toLowerCase()) return undefined;
  return `Pages from ${quoteHeader(origin)} may not connect. To let them, start the server with that origin as --allow-origin, or as --public-url if it is the server's own.`;
}

/**
 * Says why a listener on loopback refuses a `Host`, if so. Any site can point its own name at 127.0.0.1, and its pages
 * would then pass as this server's own. A public URL or a trusted proxy shows that other names are expected.
 */
export function hostRefusal({ headers: { host }, socket }: IncomingMessage, settings: Settings): string | undefined {
  if (!host || settings.publicUrl || settings.trustProxy.length > 0) return undefined;
  const name = host.toLowerCase().replace(/^\[(.*)\](:\d*)?$|:\d*$/, "$1");
  const isOwn = isIP(name) || /(^|\.)localhost\.?$/.test(name) || name === settings.host.toLowerCase();
  if (isOwn || !listensOnLoopback(socket)) return undefined;
  return `This server does not answer to the name ${quoteHeader(host)}. Use localhost, or start it with the address that people use as --public-url.`;
}

/** Asks the server that accepted the socket, since one that listens on every address is reached over loopback too. */
function listensOnLoopback(socket: Socket): boolean {
  const bound = "server" in socket && socket.server instanceof Server ? socket.server.address() : null;
  return typeof bound === "object" && /^(::ffff:)?127\.|^::1$/.test(bound?.address ?? "");
}

/** `quote` would cut short many real names. */
function quoteHeader(value: string): string {
  return `"${plainText(value.slice(0, 120))}"`;
}

/** Reads an entry of `--allow-origin`. Throws `StartupError`. */
export function readOrigin(text: string): string {
  if (text === "*") return text;
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text).origin;
  throw new StartupError(`--allow-origin takes origins such as https://example.org, or *; not ${quote(text)}.`);
}

/** The request's path, without its query. */
export function pathOf(request: IncomingMessage): string {
  return request.url?.split("?")[0] ?? "";
}
