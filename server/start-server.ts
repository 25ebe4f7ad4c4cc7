import { Admission } from "./gateway/admission.js";
import { createHttpServer, forwardRequests } from "./gateway/http-server.js";
import { ExtraListeners, listen } from "./gateway/listeners.js";
import { readSettings, startNode } from "./start-node.js";
import type { Lifetimes } from "./store/store.js";
import { type Clock, SYSTEM_CLOCK } from "./support/clock.js";
import { authorityOf, pageUrls } from "./support/locations.js";
import { type Log, SILENT } from "./support/log.js";
import { SETTING_NAMES, type Settings } from "./support/settings.js";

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
  /**
   * Also accepts connections on another IP address of this machine, at the same port and under the same limits.
   * `/metrics` is not served there. Rejects with `StartupError` if it cannot.
   */
  listenOn(address: string): Promise<void>;
  /** Stops accepting, answers and saves the requests in progress, and closes every connection. */
  close(): Promise<void>;
}

/**
 * Starts a server in this process. Rejects with `StartupError` if a setting, the port or the store will not do.
 * The lifetimes in `neverShortened` are raised to those that the store was last served with.
 */
export async function startServer(
  options: ServerOptions,
  clock: Clock = SYSTEM_CLOCK,
  neverShortened: readonly (keyof Lifetimes)[] = [],
): Promise<RunningServer> {
  const settings = readSettings({ ...options }, ["log", ...SETTING_NAMES], options?.log);
  const log = options.log ?? SILENT;
  const { host, publicUrl, metrics: hasMetrics } = settings;
  const admission = new Admission(settings, clock, log);
  const site = { path: "/", hasPage: settings.web, publicUrl, hasMetrics };
  const logAcceptError = (error: Error): void => log.error({ cause: error.message }, "cannot accept a connection");

  // The port comes first: of two processes that race to host, the loser must not touch the store.
  const http = createHttpServer(settings, admission);
  const { address, port } = await listen(http, host, settings.port);
  const starting = startNode(settings, admission, clock, log, neverShortened);
  http.on("error", logAcceptError);
  forwardRequests(http, admission, starting, site);
  const node = await starting.catch((error) => {
    http.close().closeAllConnections();
    throw error;
  });

  const extras = new ExtraListeners(address, port, () => {
    const extra = createHttpServer(settings, admission);
    forwardRequests(extra, admission, starting, { ...site, hasMetrics: false });
    return extra.once("listening", () => extra.on("error", logAcceptError));
  });

  const url = `ws://${authorityOf(host, port)}`;
  log.info({ host, port, store: node.store.name }, `listening on ${url}`);
  if (settings.web) log.info({}, `play in a browser at ${publicUrl ?? pageUrls(host, port).join(" or ")}`);

  const stop = async (): Promise<void> => {
    const servers = [http.close(), ...(await extras.close())];
    await node.stop();
    for (const server of servers) server.closeAllConnections();
    log.info({}, "stopped");
  };
  let stopping: Promise<void> | undefined;
  return { port, url, listenOn: (other) => extras.add(other), close: () => (stopping ??= stop()) };
}
