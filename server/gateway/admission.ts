// Who may connect, by a request's address, the name that it used for the server, and the site of its page.
import type { IncomingMessage } from "node:http";
import { isIP, Server, type Socket } from "node:net";
import { plainText, quote } from "@tictactoe/shared/text";
import ipaddr from "ipaddr.js";
import type { Clock } from "../support/clock.js";
import { Refusal, StartupError } from "../support/errors.js";
import { LimitLog, type Log } from "../support/log.js";
import type { Settings } from "../support/settings.js";
import { AddressUsage } from "./quotas.js";

type Address = ipaddr.IPv4 | ipaddr.IPv6;

const NAMED_RANGES = new Map([
  ["loopback", ["127.0.0.0/8", "::1/128"]],
  ["private", ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7"]],
]);

const FULL_RETRY_MS = 2000;

/** Decides who may connect. */
export class Admission {
  readonly limitLog: LimitLog;
  readonly #settings: Settings;
  readonly #clock: Clock;
  readonly #proxies: [Address, number][];
  readonly #origins: readonly string[];
  readonly #usages = new Map<string, AddressUsage>();

  /** Throws `StartupError` for a bad setting. */
  constructor(settings: Settings, clock: Clock, log: Log) {
    this.limitLog = new LimitLog(log, clock);
    this.#clock = clock;
    this.#settings = settings;
    this.#proxies = settings.trustProxy
      .flatMap((entry) => NAMED_RANGES.get(entry.toLowerCase()) ?? entry)
      .map(readRange);
    this.#origins = settings.allowOrigin.concat(settings.publicUrl ?? []).map(readOrigin);
  }

  /**
   * Counts a new socket. An address that holds far too many loses its oldest, so that idle sockets can neither fill the
   * node nor keep out the other clients at that address.
   */
  limitSockets(socket: Socket): void {
    const usage = this.#usageOfSocket(socket);
    if (!usage) return;
    const { key, sockets } = usage;
    sockets.add(socket.once("close", () => sockets.delete(socket)));
    const [oldest = socket] = sockets;
    if (sockets.size <= 2 * this.#settings.maxConnectionsPerAddress + 64) return;
    this.limitLog.note({ address: key, limit: "Your address has too many sockets open." });
    sockets.delete(oldest.destroy());
  }

  /** Notes that a socket carries no more plain HTTP. */
  noteUpgrade({ socket }: IncomingMessage): void {
    this.#usageOfSocket(socket)?.sockets.delete(socket);
  }

  /** Why a request is refused for its `Host`, if it is. The refusal is logged. */
  hostRefusalFor(request: IncomingMessage): string | undefined {
    return this.#logged(request, hostRefusal(request, this.#settings));
  }

  /** What the address with a key has used. */
  usageFor(key: string): AddressUsage {
    const usage = this.#usages.get(key) ?? new AddressUsage(key, this.#settings, this.#clock);
    this.#usages.set(key, usage);
    return usage;
  }

  /** The usage that a new connection counts towards. */
  usageOf(request: IncomingMessage): AddressUsage {
    return this.usageFor(this.#keyOfClient(request));
  }

  /** Why not to accept an upgrade, given how many connections the node has. It may drop one to make space. */
  upgradeRefusalFor(request: IncomingMessage, connections: number): Refusal | undefined {
    if (pathOf(request) !== "/") return new Refusal("bad_request", "The WebSocket is at the path /.");
    const reason = this.hostRefusalFor(request) ?? this.#logged(request, originRefusal(request, this.#origins));
    if (reason) return new Refusal("not_allowed", reason);
    const usage = this.usageOf(request);
    const full = (code: Refusal["code"], limit: string): Refusal => {
      this.limitLog.note({ address: usage.key, limit });
      return new Refusal(code, limit, FULL_RETRY_MS);
    };
    const { rateLimits, maxConnectionsPerAddress, maxConnections } = this.#settings;
    if (rateLimits && usage.connections.size >= maxConnectionsPerAddress && !usage.dropSpareConnection()) {
      return full("rate_limited", "Your address has too many connections. Close one.");
    }
    return connections < maxConnections ? undefined : full("unavailable", "The server is full. Try again shortly.");
  }

  /** Drops the addresses that have no connections and full rate buckets. */
  dropIdleAddresses(): void {
    for (const [key, usage] of this.#usages) if (usage.prune()) this.#usages.delete(key);
  }

  #logged(request: IncomingMessage, reason: string | undefined): string | undefined {
    if (reason) this.limitLog.noteRefusal({ address: this.#keyOfClient(request), reason });
    return reason;
  }

  /** Nothing for a trusted proxy, which carries many clients, or while limits are lifted. */
  #usageOfSocket({ remoteAddress }: Socket): AddressUsage | undefined {
    const address = this.#settings.rateLimits && read(remoteAddress);
    return address && !this.#isProxy(address) ? this.usageFor(keyOf(address)) : undefined;
  }

  /** The client is the nearest hop that is not a trusted proxy. Hops beyond it could be made up. */
  #keyOfClient({ socket, headers }: IncomingMessage): string {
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
function originRefusal({ headers }: IncomingMessage, allowed: readonly string[]): string | undefined {
  const { origin, host } = headers;
  if (origin === undefined || allowed.includes("*") || allowed.includes(origin)) return undefined;
  if (URL.canParse(origin) && new URL(origin).host === host?.toLowerCase()) return undefined;
  return `Pages from ${quoteHeader(origin)} may not connect. To let them, start the server with that origin as --allow-origin, or as --public-url if it is the server's own.`;
}

/**
 * Says why a listener on loopback refuses a `Host`, if so. Any site can point its own name at 127.0.0.1, and its pages
 * would then pass as this server's own. A public URL or a trusted proxy shows that other names are expected.
 */
function hostRefusal({ headers: { host }, socket }: IncomingMessage, settings: Settings): string | undefined {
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

function readOrigin(text: string): string {
  if (text === "*") return text;
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text).origin;
  throw new StartupError(`--allow-origin takes origins such as https://example.org, or *; not ${quote(text)}.`);
}

/** The request's path, without its query. */
export function pathOf(request: IncomingMessage): string {
  return request.url?.split("?")[0] ?? "";
}
