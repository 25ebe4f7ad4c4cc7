import { createServer, type IncomingMessage, type Server, ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import type { Settings } from "../settings.js";
import type { Admission } from "./admission.js";
import type { Gateway } from "./gateway.js";
import { type HealthChecks, route, type Site, sendText } from "./routes.js";

/** Sockets allowed beyond the connections: for handshakes, refusals, health checks and the web page. */
const SPARE_SOCKETS = 2048;

/** What an HTTP server needs of its node. */
export interface RequestTarget extends HealthChecks {
  readonly gateway: Gateway;
  readonly onFault: (error: unknown) => void;
}

/** An HTTP server that limits its sockets, and is not yet listening. */
export function createHttpServer({ handshakeSeconds, maxConnections }: Settings, admission: Admission): Server {
  const limitMs = handshakeSeconds * 1000;
  /** Node makes a response for every request, even one with no `Host`, which it refuses without a `request` event. */
  class CountedResponse<Request extends IncomingMessage> extends ServerResponse<Request> {
    constructor(...args: [Request]) {
      super(...args);
      admission.countRequest(this.req);
    }
  }
  const http = createServer({
    headersTimeout: limitMs,
    requestTimeout: limitMs,
    connectionsCheckingInterval: 1000,
    ServerResponse: CountedResponse,
  });
  http.maxConnections = maxConnections + SPARE_SOCKETS;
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
    if (request.socket.destroyed) return;
    starting.then(
      (node) => answer(request, response, node, site),
      () => response.destroy(),
    );
  });
  http.on("upgrade", (request, stream, head) => {
    ignoreErrors(stream);
    admission.noteUpgrade(request);
    if (!asksForWebSocket(request)) return declineUpgrade(http, request);
    starting.then(
      (node) => node.gateway.upgrade(request, stream, head),
      () => stream.destroy(),
    );
  });
}

/** Answers a plain HTTP request, with a 500 if its route fails. */
export function answer(request: IncomingMessage, response: ServerResponse, node: RequestTarget, site: Site): void {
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
