import { createServer, type IncomingMessage, type Server, ServerResponse } from "node:http";
import { messageOf } from "@tictactoe/shared/text";
import { type Clock, SYSTEM_CLOCK } from "./clock.js";
import { Admission } from "./gateway/admission.js";
import { listen } from "./gateway/listen.js";
import { route } from "./gateway/routes.js";
import { ServerNode } from "./server-node.js";
import { completeSettings, type Settings } from "./settings.js";
import { StartupError } from "./startup-error.js";
import { openStore } from "./store/open-store.js";
import { type Log, SILENT } from "./telemetry/log.js";

/** How to run a server: a store, and any settings that are not to be the defaults. */
export interface ServerOptions extends Partial<Settings> {
  store: string;
  /** Silent by default. */
  log?: Log;
}

/** A server that is accepting connections. */
export interface RunningServer {
  readonly port: number;
  /** Where it listens, such as `ws://127.0.0.1:7333`. */
  readonly url: string;
  /** Stops accepting, answers and saves the requests in progress, and closes every connection. */
  close(): Promise<void>;
}

/** Sockets allowed beyond the connections: for handshakes, refusals and health checks. */
const SPARE_SOCKETS = 2048;

/** Starts a server in this process. Rejects with `StartupError` if a setting, the port or the store will not do. */
export async function startServer(
  { log = SILENT, ...options }: ServerOptions,
  clock: Clock = SYSTEM_CLOCK,
): Promise<RunningServer> {
  const settings = completeSettings(options);
  const admission = new Admission(settings, clock);

  // The port comes first: of two processes that race to host, the loser must not touch the store.
  const http = createHttpServer(settings).on("connection", (socket) => admission.limitSockets(socket));
  const port = await listen(http, settings.host, settings.port);
  const starting = startNode(settings, admission, clock, log);
  http.on("error", (error) => log.error({ cause: error.message }, "cannot accept a connection"));
  forwardRequests(http, admission, starting);
  const node = await starting.catch((error) => {
    http.close().closeAllConnections();
    throw error;
  });

  const { host } = settings;
  const url = `ws://${host.includes(":") ? `[${host}]` : host}:${port}`;
  log.info({ host, port, store: node.storeName }, `listening on ${url}`);

  const stop = async (): Promise<void> => {
    http.close();
    await node.stop();
    http.closeAllConnections();
    log.info({}, "stopped");
  };
  let stopping: Promise<void> | undefined;
  return { port, url, close: () => (stopping ??= stop()) };
}

async function startNode(settings: Settings, admission: Admission, clock: Clock, log: Log): Promise<ServerNode> {
  const metrics = settings.metrics ? await import("./telemetry/prometheus.js") : undefined;
  const store = await openStore({ ...settings, userId: process.getuid?.() }, log, clock);
  const prometheus = metrics && new metrics.PrometheusMetrics(process);
  const node = new ServerNode({ store, settings, admission, clock, log, prometheus });
  try {
    await node.start();
  } catch (error) {
    await node.stop();
    throw new StartupError(
      `Cannot use ${store.name} (${messageOf(error)}). Check that it is running and takes writes.`,
    );
  }
  return node;
}

/** Passes requests to the node. Those that come while it is starting wait for it. */
function forwardRequests(http: Server, admission: Admission, starting: Promise<ServerNode>): void {
  http.on("request", (request, response) => {
    if (!admission.admitRequest(request, response)) return;
    starting.then(
      (node) => route(request, response, node).catch(node.onFault),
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

function createHttpServer({ handshakeSeconds, maxConnections }: Settings): Server {
  const limitMs = handshakeSeconds * 1000;
  const http = createServer({ headersTimeout: limitMs, requestTimeout: limitMs, connectionsCheckingInterval: 1000 });
  http.maxConnections = maxConnections + SPARE_SOCKETS;
  return http;
}
