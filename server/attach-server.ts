import { Server } from "node:net";
import { Admission } from "./gateway/admission.js";
import { handlersUnder, intercept } from "./gateway/http-mount.js";
import { pagePaths } from "./gateway/web-page.js";
import { readSettings, startNode } from "./start-node.js";
import type { ServerOptions } from "./start-server.js";
import { type Clock, SYSTEM_CLOCK } from "./support/clock.js";
import { StartupError, withoutFlags } from "./support/errors.js";
import { readMountPath } from "./support/locations.js";
import { SILENT } from "./support/log.js";
import { flagOf, SETTING_NAMES } from "./support/settings.js";

const NAMES = ["path", "log", ...SETTING_NAMES.filter((name) => name !== "host" && name !== "port")];
const NAMES_BY_FLAG = Object.fromEntries(NAMES.map((name) => [flagOf(name), `options.${name}`]));

/** A server from `node:http` or `node:https`. It is described by shape, so that these types need none of Node's. */
export interface HttpServer {
  readonly listening: boolean;
  closeAllConnections(): void;
}

/** Where to serve the game, its store, and any other settings. */
export interface AttachOptions extends Omit<ServerOptions, "host" | "port"> {
  /** Such as `/games/ttt`; `/` by default. */
  path?: string;
}

/** A game that is being served by somebody else's HTTP server. */
export interface AttachedServer {
  /** The path of the page and the WebSocket, with its final slash. */
  readonly path: string;
  /** Saves the requests in progress, closes the game's connections, and gives the path back. The HTTP server runs on. */
  close(): Promise<void>;
}

/**
 * Serves the game and its page under a path of an HTTP server, which need not be listening yet. Every other request
 * and upgrade stays that server's. Rejects with `StartupError` if a setting or the store will not do.
 */
export function attachServer(
  http: HttpServer,
  options: AttachOptions,
  clock: Clock = SYSTEM_CLOCK,
): Promise<AttachedServer> {
  return attach(http, options, clock).catch((error) => Promise.reject(withoutFlags(error, NAMES_BY_FLAG)));
}

async function attach(http: HttpServer, options: AttachOptions, clock: Clock): Promise<AttachedServer> {
  if (!(http instanceof Server)) {
    throw new StartupError("attachServer takes a node:http or node:https server, such as app.listen() returns.");
  }
  const settings = readSettings({ ...options }, NAMES, options?.log);
  const path = readMountPath(options.path ?? "/");
  const log = options.log ?? SILENT;
  const { publicUrl, metrics: hasMetrics } = settings;
  const admission = new Admission(settings, clock, log);
  const paths = settings.web ? await pagePaths() : [];
  const node = await startNode(settings, admission, clock, log);
  const detach = intercept(
    http,
    handlersUnder({ path, hasPage: settings.web, publicUrl, hasMetrics }, paths, node, admission),
  );
  log.info({ path, store: node.store.name }, `serving under ${path}`);

  const stop = async (): Promise<void> => {
    http.off("close", onHttpClosed);
    await node.stop().finally(detach);
    log.info({}, "stopped");
  };
  let stopping: Promise<void> | undefined;
  const close = (): Promise<void> => (stopping ??= stop());
  const onHttpClosed = (): void => void close().catch(node.onFault);
  http.on("close", onHttpClosed);
  return { path, close };
}
