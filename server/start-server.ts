import { createServer, type Server } from "node:http";
import { faultLog } from "./fault-log.js";
import { Admission } from "./gateway/admission.js";
import { Gateway } from "./gateway/gateway.js";
import { listen } from "./gateway/listen.js";
import { route, type Vitals } from "./gateway/routes.js";
import { type Log, SILENT } from "./log.js";
import { NO_METRICS } from "./metrics.js";
import { repeat } from "./repeat.js";
import { Hub } from "./rooms/hub.js";
import { RoomService } from "./rooms/room-service.js";
import { sweep } from "./rooms/sweep.js";
import { completeSettings, type Settings } from "./settings.js";
import { openStore } from "./store/open-store.js";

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
  /** Stops accepting, answers and saves the requests in hand, and closes every connection. */
  close(): Promise<void>;
}

const SWEEP_MS = 250;
const PRESENCE_MS = 1000;
/** Sockets allowed beyond the connections: for handshakes, refusals and health checks. */
const SPARE_SOCKETS = 2048;

/** Starts a server in this process. Rejects with `StartupError` if a setting, the port or the store will not do. */
export async function startServer({ log = SILENT, ...options }: ServerOptions): Promise<RunningServer> {
  const settings = completeSettings(options);
  const admission = new Admission(settings);
  const prometheus = settings.metrics ? await import("./prometheus.js") : undefined;

  // The port comes first: of two processes that race to host, the loser must not touch the store.
  const http = createHttpServer(settings).on("connection", (socket) => admission.screen(socket));
  const port = await listen(http, settings.host, settings.port);
  const store = await openStore(settings).catch((error) => {
    http.close().closeAllConnections();
    throw error;
  });

  const figures = prometheus && new prometheus.PrometheusMetrics();
  const metrics = figures ?? NO_METRICS;
  const onFault = faultLog(log);
  const hub = new Hub(store, settings, log, metrics);
  const gateway = new Gateway({ rooms: new RoomService(hub), settings, metrics, onFault }, admission);
  const upkeep = [
    repeat(SWEEP_MS, () => sweep(hub), onFault),
    repeat(PRESENCE_MS, () => hub.presence.announce(), onFault),
    repeat(settings.heartbeatSeconds * 1000, () => gateway.beat(), onFault),
  ];
  const vitals: Vitals = {
    isReady: () =>
      store.ping().then(
        () => http.listening,
        () => false,
      ),
    async scrape() {
      const rooms = await store.countRooms().catch(() => Number.NaN);
      return figures?.scrape({ connections: gateway.connectionCount, activeRooms: hub.activeRooms, rooms });
    },
  };
  http.on("request", (request, response) => route(request, response, vitals).catch(onFault));
  http.on("upgrade", (request, stream, head) => gateway.upgrade(request, stream, head));
  http.on("error", (error) => log.error({ cause: error.message }, "cannot accept a connection"));

  const { host } = settings;
  const url = `ws://${host.includes(":") ? `[${host}]` : host}:${port}`;
  log.info({ host, port, store: store.name }, `listening on ${url}`);

  const stop = async (): Promise<void> => {
    http.close();
    await Promise.all([gateway.close(), ...upkeep.map((task) => task.stop())]);
    http.closeAllConnections();
    figures?.stop();
    await store.close();
    log.info({}, "stopped");
  };
  let stopping: Promise<void> | undefined;
  return { port, url, close: () => (stopping ??= stop()) };
}

function createHttpServer({ handshakeSeconds, maxConnections }: Settings): Server {
  const limitMs = handshakeSeconds * 1000;
  const http = createServer({ headersTimeout: limitMs, requestTimeout: limitMs, connectionsCheckingInterval: 1000 });
  http.maxConnections = maxConnections + SPARE_SOCKETS;
  return http;
}
