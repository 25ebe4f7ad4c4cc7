// Sockets under Node, and for one that cannot be opened, what happened and what to try.
import type { IncomingMessage } from "node:http";
import type { RequestOptions } from "node:https";
import { checkServerIdentity, type PeerCertificate } from "node:tls";
import { DEFAULT_PORT, type ServerMessage, serverMessageSchema } from "@tictactoe/shared/protocol";
import { codeOf } from "@tictactoe/shared/text";
import { WebSocket } from "ws";
import { parseUrl, toProxyUrl } from "./address.js";
import { CHECK_ADDRESS, ConnectionError, cannotConnect, RedirectError } from "./errors.js";

const MAX_MESSAGE_BYTES = 4 * 1024 * 1024;
/** Trying every address of a name is what reaches an IPv4 server when `localhost` is `::1` first. */
const TRY_EVERY_ADDRESS = { autoSelectFamily: true, autoSelectFamilyAttemptTimeout: 2000 };

/** Opens a socket, directly or through an HTTP proxy, unless the signal is aborted first. Rejects with `ConnectionError`. */
export async function openSocket(url: string, proxy: string | undefined, signal: AbortSignal): Promise<WebSocket> {
  if (proxy) return openTunnel(url, toProxyUrl(proxy), signal);
  return handshake(url, signal).catch((failure: OpenFailure) => {
    throw openFailureError(url, failure);
  });
}

/** Opens a socket in a `CONNECT` tunnel of its own. */
async function openTunnel(url: string, proxy: URL, signal: AbortSignal): Promise<WebSocket> {
  // Loaded only now, so that a direct connection starts without it.
  const { HttpsProxyAgent } = await import("https-proxy-agent");
  // Ending a socket does not reach a tunnel that the proxy has yet to grant, so the agent has the signal too.
  const agent = new HttpsProxyAgent(proxy, { signal });
  let isGranted = false;
  agent.on("proxyConnect", ({ statusCode }: { statusCode: number }) => {
    isGranted = statusCode === 200;
  });
  const host = new URL(url).hostname.replace(/^\[|\]$/g, "");
  // The agent gives TLS no name for an IP address, and Node would then check the certificate against the proxy's.
  const checkHost = (_: string, certificate: PeerCertificate) => checkServerIdentity(host, certificate);
  return handshake(url, signal, { agent, checkServerIdentity: checkHost }).catch((failure: OpenFailure) => {
    if (!isGranted && !signal.aborted) throw proxyError(url, failure, proxy);
    throw openFailureError(url, failure, `${url} (through ${proxy.origin})`);
  });
}

/** Rejects with an `OpenFailure`. */
function handshake(url: string, signal: AbortSignal, request: RequestOptions = {}): Promise<WebSocket> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const options: RequestOptions = { ...TRY_EVERY_ADDRESS, ...request };
    const socket = new WebSocket(url, Object.assign({ maxPayload: MAX_MESSAGE_BYTES }, options));
    const abandon = (failure: OpenFailure): void => {
      reject(failure);
      socket.terminate();
    };
    socket.on("open", () => resolve(socket)).on("error", reject);
    socket.on("unexpected-response", (_, response) => abandon(response));
    signal.addEventListener("abort", () => abandon(signal.reason));
  });
}

/** The message that an object from the server holds; `undefined` if this client cannot read it. */
export function read(json: object): ServerMessage | undefined {
  return serverMessageSchema.safeParse(json).data;
}

/** Why a socket could not be opened: an answer that was not a WebSocket's, or none in HTTP. */
type OpenFailure = IncomingMessage | Error;

const PASS_UPGRADE =
  "A proxy in front of the server must pass on the Upgrade and Connection headers: tell its host. " +
  "If there is none, check the address.";
const SERVER_DOWN = "A proxy answered, but the server behind it did not. Try again shortly, or tell its host.";
const NOT_ALLOWED = "A sign-in or a firewall in front of the server keeps you out. Ask its host.";
const ADVICE_BY_STATUS = new Map([
  [400, PASS_UPGRADE],
  [401, NOT_ALLOWED],
  [403, `${NOT_ALLOWED} If the server is on this computer, call it localhost.`],
  [404, `Check the address's path. If it is right, a proxy in front of the server may be dropping the Upgrade header.`],
  [426, PASS_UPGRADE],
  [429, "Your address has too many connections to it. Close one."],
  [502, SERVER_DOWN],
  [503, "It is full, or not ready. Try again shortly."],
  [504, SERVER_DOWN],
]);

const TRUST =
  "If you trust its host, get the certificate or its authority's from them, and set NODE_EXTRA_CA_CERTS to that PEM file.";
const SELF_SIGNED = `Its certificate is self-signed. ${TRUST}`;
const UNKNOWN_ISSUER = `Its certificate is from an unknown authority, or lacks its chain. ${TRUST}`;
const ADVICE_BY_CERTIFICATE_CODE = new Map([
  ["DEPTH_ZERO_SELF_SIGNED_CERT", SELF_SIGNED],
  ["SELF_SIGNED_CERT_IN_CHAIN", UNKNOWN_ISSUER],
  ["UNABLE_TO_GET_ISSUER_CERT", UNKNOWN_ISSUER],
  ["UNABLE_TO_GET_ISSUER_CERT_LOCALLY", UNKNOWN_ISSUER],
  ["UNABLE_TO_VERIFY_LEAF_SIGNATURE", UNKNOWN_ISSUER],
  ["CERT_HAS_EXPIRED", "Its certificate has expired. Check this computer's date, then ask its host to renew it."],
  ["CERT_NOT_YET_VALID", "Its certificate is not valid yet. Check this computer's date."],
  ["ERR_TLS_CERT_ALTNAME_INVALID", "Its certificate is for another name. Use the name that its host gives out."],
]);

/** What OpenSSL says when it is answered in plain text. */
const NOT_TLS = /wrong version number|packet length too long/;
/** What a plain request gets from a TLS port that does not answer in HTTP: a hang-up, or an alert. */
const HANG_UP_CODES = ["ECONNRESET", "HPE_INVALID_CONSTANT"];

/** The error to show for a failure. `target` is what it calls the server. */
export function openFailureError(url: string, failure: OpenFailure, target: string = url): ConnectionError {
  return failure instanceof Error ? networkError(url, failure, target) : httpError(url, failure, target);
}

function httpError(url: string, { statusCode: status = 0, headers }: IncomingMessage, target: string): ConnectionError {
  const redirect = status >= 300 && status < 400 ? redirectUrlOf(url, headers.location) : undefined;
  if (redirect) {
    const advice =
      isSecure(url) && !isSecure(redirect)
        ? "That address has no TLS, so a proxy there may be set up wrongly. Tell its host."
        : "Use that address, unless it is a sign-in page.";
    return new RedirectError(`${target} redirects to ${redirect} (HTTP ${status}). ${advice}`, redirect);
  }
  if (status >= 200 && status < 300) {
    return new ConnectionError(`${target} answered with a page, not a WebSocket (HTTP ${status}). ${PASS_UPGRADE}`);
  }
  const advice =
    status === 400 && !isSecure(url)
      ? `${tryTls(url)} Otherwise a proxy in front of the server may be dropping the Upgrade header.`
      : (ADVICE_BY_STATUS.get(status) ?? CHECK_ADDRESS);
  const retryAfterMs = Number(headers["retry-after"]) * 1000 || undefined;
  return new ConnectionError(`${target} refused the connection (HTTP ${status}). ${advice}`, undefined, retryAfterMs);
}

function networkError(url: string, failure: Error, target: string): ConnectionError {
  const code = codeOf(failure);
  if (code === "ECONNREFUSED") {
    const advice = `${tryUsualPort(url)}Check the address, or start a server there with: tictactoe serve`;
    return new ConnectionError(`Nothing is listening at ${target}. ${advice}`, code);
  }
  let advice = ADVICE_BY_CERTIFICATE_CODE.get(code ?? "") ?? CHECK_ADDRESS;
  if (NOT_TLS.test(failure.message))
    advice = `That port does not speak TLS. To go unencrypted, use ${withScheme(url, "ws")}`;
  if (!isSecure(url) && HANG_UP_CODES.includes(code ?? "")) advice = `${tryTls(url)} ${CHECK_ADDRESS}`;
  return cannotConnect(target, causeOf(failure), advice, code);
}

/**
 * The error for a proxy that made no tunnel. It has no `code`, or a caller would take the proxy's `ECONNREFUSED` to
 * mean that the server is not running.
 */
function proxyError(url: string, failure: OpenFailure, { origin }: URL): ConnectionError {
  const proxy = `The proxy at ${origin}`;
  if (failure instanceof Error) {
    const advice = NOT_TLS.test(failure.message)
      ? "It does not speak TLS: start its address with http://"
      : (ADVICE_BY_CERTIFICATE_CODE.get(codeOf(failure) ?? "") ?? "Check the proxy's address.");
    return new ConnectionError(`${proxy} cannot be reached (${causeOf(failure)}). ${advice}`);
  }
  const { statusCode: status = 0 } = failure;
  if (status === 407) {
    const advice = "Give them in its address, as http://USER:PASSWORD@HOST:PORT";
    return new ConnectionError(`${proxy} needs a valid user and password (HTTP 407). ${advice}`);
  }
  return new ConnectionError(
    status >= 500
      ? `${proxy} could not reach ${url} (HTTP ${status}). ${CHECK_ADDRESS}`
      : `${proxy} refused a tunnel to ${url} (HTTP ${status}). Many allow only wss:// on port 443. Ask whoever runs it.`,
  );
}

function causeOf(error: Error): string {
  const code = codeOf(error);
  return code === "ENOTFOUND" || code === "EAI_AGAIN" ? "no such host" : (code ?? error.message);
}

/** A redirect's target as a WebSocket URL. Its query is left out, since a sign-in page's is long and private. */
function redirectUrlOf(url: string, location: string | undefined): string | undefined {
  const target = location ? parseUrl(location, url) : undefined;
  if (!target || !/^(ws|http)s?:$/.test(target.protocol)) return undefined;
  return `${target.protocol.replace("http", "ws")}//${target.host}${target.pathname.replace(/^\/$/, "")}`;
}

function tryTls(url: string): string {
  return `If that port speaks TLS, use ${withScheme(url, "wss")} instead.`;
}

/** Where a server usually is, if the address gave no port and has the wrong scheme. */
function tryUsualPort(url: string): string {
  const { hostname, port, pathname } = new URL(url);
  const path = pathname.replace(/^\/$/, "");
  if (isSecure(url)) return port ? "" : `If it has no TLS, use ws://${hostname}:${DEFAULT_PORT}${path} instead. `;
  const mayHaveTls = ["", String(DEFAULT_PORT)].includes(port) && /\.[a-z]+$/.test(hostname);
  return mayHaveTls ? `If it is behind TLS, use wss://${hostname}${path} instead. ` : "";
}

/** The URL with another scheme, at the same port. */
function withScheme(url: string, scheme: "ws" | "wss"): string {
  const { hostname, port, pathname, search } = new URL(url);
  const { host } = new URL(`${scheme}://${hostname}:${port || (isSecure(url) ? 443 : 80)}`);
  return `${scheme}://${host}${pathname.replace(/^\/$/, "")}${search}`;
}

function isSecure(url: string): boolean {
  return url.startsWith("wss:");
}
