import { createServer, type IncomingMessage, type Server, ServerResponse } from "node:http";
import type { Settings } from "../settings.js";
import type { Admission } from "./admission.js";
import type { Gateway } from "./gateway.js";
import { type HealthChecks, route, type Site, sendText } from "./routes.js";

/** Sockets allowed beyond the connections: for handshakes, refusals, health checks and the web page. */
const SPARE_SOCKETS = 2048;

/** What an HTTP server needs of its node. */
interface RequestTarget extends HealthChecks {
  readonly gateway: Gateway;
  readonly onFault: (error: unknown) => void;
}

/** An HTTP server that limits its sockets, and is not yet listening. */
export function createHttpServer({ handshakeSeconds, maxConnections }: Settings, admission: Admission): Server {
  const limitMs = handshakeSeconds * 1000;
  const http = createServer({ headersTimeout: limitMs, requestTimeout: limitMs, connectionsCheckingInterval: 1000 });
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
    if (!admission.admitRequest(request, response)) return;
    starting.then(
      (node) =>
        route(request, response, node, site).catch((error) => {
          node.onFault(error);
          if (!response.headersSent) sendText(response, 500, "The server could not answer. Its log says why.");
        }),
      () => response.destroy(),
    );
  });
  http.on("upgrade", (request, stream, head) => {
    // Node has taken its own listener off, and an error with no listener ends the process.
    stream.on("error", ignore);
    admission.noteUpgrade(request);
    if (request.headers.upgrade?.toLowerCase() !== "websocket") return declineUpgrade(http, request);
    starting.then(
      (node) => node.gateway.upgrade(request, stream, head),
      () => stream.destroy(),
    );
  });
}

/** Answers as plain HTTP a request that offers something else, as `curl --http2` does. */
function declineUpgrade(http: Server, request: IncomingMessage): void {
  const response = new ServerResponse(request).on("finish", () => request.socket.destroySoon());
  response.shouldKeepAlive = false;
  response.assignSocket(request.socket);
  http.emit("request", request, response);
}

function ignore(): void {}
