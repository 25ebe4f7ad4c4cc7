import type { RequestOptions } from "node:https";
import { checkServerIdentity, type PeerCertificate } from "node:tls";
import { type ServerMessage, serverMessageSchema } from "@tictactoe/shared/protocol";
import { codeOf, messageOf } from "@tictactoe/shared/text";
import { WebSocket } from "ws";
import { toProxyUrl } from "./address.js";
import type { Route, Socket, SocketListener } from "./connection.js";
import type { ConnectionError } from "./errors.js";
import { type OpenFailure, openFailureError, proxyError } from "./open-failure.js";

const MAX_MESSAGE_BYTES = 4 * 1024 * 1024;
/** Trying every address of a name is what reaches an IPv4 server when `localhost` is `::1` first. */
const TRY_EVERY_ADDRESS = { autoSelectFamily: true, autoSelectFamilyAttemptTimeout: 2000 };

/** The route to a server: straight there, or through an HTTP proxy. */
export async function routeTo(url: string, proxy?: string): Promise<Route> {
  if (proxy) return tunnelTo(url, toProxyUrl(proxy));
  const explain = (failure: OpenFailure): ConnectionError => openFailureError(url, failure);
  return { url, target: url, open: (listener) => openSocket(url, listener, explain), read };
}

/** A route on which each socket has a `CONNECT` tunnel of its own. */
async function tunnelTo(url: string, proxy: URL): Promise<Route> {
  // Loaded only now, so that a direct connection starts without it.
  const { HttpsProxyAgent } = await import("https-proxy-agent");
  const target = `${url} (through ${proxy.origin})`;
  const host = new URL(url).hostname.replace(/^\[|\]$/g, "");
  // The agent gives TLS no name for an IP address, and Node would then check the certificate against the proxy's.
  const checkHost = (_: string, certificate: PeerCertificate) => checkServerIdentity(host, certificate);
  const open = (listener: SocketListener): Socket => {
    // Closing a socket does not reach a tunnel that the proxy has yet to grant, so that is aborted separately.
    const asking = new AbortController();
    let proxyStatus: number | undefined;
    const agent = new HttpsProxyAgent(proxy, { signal: asking.signal });
    agent.on("proxyConnect", ({ statusCode }: { statusCode: number }) => {
      proxyStatus = statusCode;
    });
    const closed = (): void => {
      if (proxyStatus === undefined) asking.abort();
      listener.closed();
    };
    const explain = (failure: OpenFailure): ConnectionError =>
      proxyStatus === 200 ? openFailureError(url, failure, target) : proxyError(url, failure, proxy);
    return openSocket(url, { ...listener, closed }, explain, { agent, checkServerIdentity: checkHost });
  };
  return { url, target, open, read };
}

function read(json: object): ServerMessage | undefined {
  return serverMessageSchema.safeParse(json).data;
}

/** Opens a socket with the `ws` package. */
function openSocket(
  url: string,
  listener: SocketListener,
  explain: (failure: OpenFailure) => ConnectionError,
  request: RequestOptions = {},
): Socket {
  const fail = (failure: OpenFailure): void => listener.failed(explain(failure));
  const options: RequestOptions = { ...TRY_EVERY_ADDRESS, ...request };
  const socket = new WebSocket(url, Object.assign({ maxPayload: MAX_MESSAGE_BYTES }, options));
  socket
    .on("open", () => listener.opened())
    .on("unexpected-response", (_, { statusCode = 0, headers }) => {
      const retryAfterMs = Number(headers["retry-after"]) * 1000 || undefined;
      fail({ kind: "http", status: statusCode, retryAfterMs, location: headers.location });
      socket.terminate();
    })
    .on("error", (error) => fail({ kind: "network", detail: messageOf(error), code: codeOf(error) }))
    .on("message", (data) => listener.message(data.toString()))
    .on("ping", () => listener.controlFrame())
    .on("pong", () => listener.controlFrame())
    .on("close", () => listener.closed());
  return {
    get isOpen(): boolean {
      return socket.readyState === socket.OPEN;
    },
    send: (text) => socket.send(text),
    ping: () => socket.ping(),
    close: () => socket.close(1000),
    terminate: () => socket.terminate(),
  };
}
