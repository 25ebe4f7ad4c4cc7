import { createServer, type IncomingMessage, type Server, ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import type { Settings } from "../support/settings.js";
import type { Admission } from "./admission.js";
import type { Gateway } from "./gateway.js";
import { type HealthChecks, route, type Site, sendText } from "./routes.js";

/** Sockets allowed beyond the connections: for handshakes, refusals, health checks and the web page. */
const SPARE_SOCKETS = 2048;
/** A balancer usually reuses an idle socket for 60 s, and answers 502 if the server closes it at that moment. */
const KEEP_ALIVE_MS = 75_000;
/** The last answer on a socket asks the client to open another. This bounds the work that pipelining can queue. */
const MOST_REQUESTS_PER_SOCKET = 100;

/** What an HTTP server needs of its node. */
export interface RequestTarget extends HealthChecks {
  readonly gateway: Gateway;
  readonly onFault: (error: unknown) => void;
}

/** An HTTP server that limits its sockets, and is not yet listening. */
export function createHttpServer({ handshakeSeconds, maxConnections }: Settings, admission: Admission): Server {
  const limitMs = handshakeSeconds * 1000;
  const http = createServer({
    headersTimeout: limitMs,
    requestTimeout: limitMs,
    connectionsCheckingInterval: 1000,
    keepAliveTimeout: KEEP_ALIVE_MS,
  });
  http.maxConnections = maxConnections + SPARE_SOCKETS;
  http.maxRequestsPerSocket = MOST_REQUESTS_PER_SOCKET;
  http.on("dropRequest", (request) => request.socket.destroy());
  return http.on("connection", (socket) => admission.limitSockets(socket));
}

/** Passes requests to the node. Those that come while it is starting wait for it. */
export function forwardRequests(
  http: Server,
  admission: Admission,
  starting: Promise<RequestTarget>,
  site: Site,
): void {
  http.on("request", (request, response) => {
    starting.then(
      (node) => request.socket.destroyed || answer(request, response, node, admission, site),
      () => response.destroy(),
    );
  });
  http.on("upgrade", (request, stream, head) => {
    ignoreErrors(stream);
    if (!asksForWebSocket(request)) return declineUpgrade(http, request);
    admission.noteUpgrade(request);
    starting.then(
      (node) => node.gateway.upgrade(request, stream, head),
      () => stream.destroy(),
    );
  });
}

/** Answers a plain HTTP request, with a 500 if its route fails. */
export function answer(
  request: IncomingMessage,
  response: ServerResponse,
  node: RequestTarget,
  admission: Admission,
  site: Site,
): void {
  const refusal = admission.hostRefusalFor(request);
  if (refusal) {
    sendText(response, 403, refusal);
    return;
  }
  route(request, response, node, site).catch((error) => {
    node.onFault(error);
    if (!response.headersSent) sendText(response, 500, "The server could not answer. Its log says why.");
  });
}

/** Whether an upgrade is to a WebSocket. */
export function asksForWebSocket({ headers }: IncomingMessage): boolean {
  return headers.upgrade?.toLowerCase() === "websocket";
}

/** Node takes its own listener off a socket that asks to upgrade, and an error with no listener ends the process. */
export function ignoreErrors(stream: Duplex): void {
  stream.on("error", () => {});
}

/** Answers as plain HTTP a request that offers something else, as `curl --http2` does. */
function declineUpgrade(http: Server, request: IncomingMessage): void {
  const response = new ServerResponse(request).on("finish", () => request.socket.destroySoon());
  response.shouldKeepAlive = false;
  response.assignSocket(request.socket);
  http.emit("request", request, response);
}
