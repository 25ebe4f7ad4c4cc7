// The two ways to start a node: on a port of its own, or under a path of somebody else's HTTP server.
import { Server } from "node:net";
import { messageOf } from "@tictactoe/shared/text";
import { Admission } from "./gateway/admission.js";
import { mount } from "./gateway/http-mount.js";
import { listen } from "./gateway/http-server.js";
import { pagePaths } from "./gateway/web-page.js";
import { ServerNode } from "./server-node.js";
import { openStore } from "./store/open-store.js";
import type { Lifetimes } from "./store/store.js";
import { type Clock, SYSTEM_CLOCK } from "./support/clock.js";
import { StartupError, withoutFlags } from "./support/errors.js";
import { authorityOf, pageUrls, readMountPath } from "./support/locations.js";
import { type Log, SILENT } from "./support/log.js";
import { completeSettings, flagOf, SETTING_NAMES, type Settings, unknownSettings } from "./support/settings.js";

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
 * Starts a server in this process. Rejects with `StartupError` if a setting, the port or the store will not do.
 * The lifetimes in `neverShortened` are raised to those that the store was last served with.
 */
export async function startServer(
  options: ServerOptions,
  clock: Clock = SYSTEM_CLOCK,
  neverShortened: readonly (keyof Lifetimes)[] = [],
): Promise<RunningServer> {
  const setup = readOptions({ ...options }, SETTING_NAMES, clock);
  const { settings, log } = setup;
  const { host, publicUrl } = settings;
  // The port comes first: of two processes that race to host, the loser must not touch the store.
  const { port, listenOn, close } = await listen(setup, () => starting);
  const starting = startNode(setup, neverShortened);
  const node = await starting.catch(async (error) => {
    await close();
    throw error;
  });

  const url = `ws://${authorityOf(host, port)}`;
  log.info({ host, port, store: node.store.name }, `listening on ${url}`);
  if (settings.web) log.info({}, `play in a browser at ${publicUrl ?? pageUrls(host, port).join(" or ")}`);
  const stop = (): Promise<void> => close(() => node.stop()).then(() => log.info({}, "stopped"));
  let stopping: Promise<void> | undefined;
  return { port, url, listenOn, close: () => (stopping ??= stop()) };
}

/**
 * Serves the game and its page under a path of an HTTP server, which need not be listening yet. Every other request
 * and upgrade stays that server's. Rejects with `StartupError` if a setting or the store will not do.
 */
export async function attachServer(
  http: HttpServer,
  options: AttachOptions,
  clock: Clock = SYSTEM_CLOCK,
): Promise<AttachedServer> {
  if (!(http instanceof Server)) {
    throw new StartupError("attachServer takes a node:http or node:https server, such as app.listen() returns.");
  }
  const names = ["path", ...SETTING_NAMES.filter((name) => name !== "host" && name !== "port")];
  try {
    const setup = readOptions({ ...options }, names, clock);
    const path = readMountPath(options.path ?? "/");
    const files = setup.settings.web ? await pagePaths() : [];
    const node = await startNode(setup);
    const unmount = mount(http, path, files, node);
    node.log.info({ path, store: node.store.name }, `serving under ${path}`);

    const stop = async (): Promise<void> => {
      http.off("close", onHttpClosed);
      await node.stop().finally(unmount);
      node.log.info({}, "stopped");
    };
    let stopping: Promise<void> | undefined;
    const close = (): Promise<void> => (stopping ??= stop());
    const onHttpClosed = (): void => void close().catch(node.onFault);
    http.on("close", onHttpClosed);
    return { path, close };
  } catch (error) {
    throw withoutFlags(error, Object.fromEntries(names.map((name) => [flagOf(name), `options.${name}`])));
  }
}

/** Checks a program's options. It warns of any name that is not in `known`: in the log, or else on stderr. */
function readOptions(options: ServerOptions, known: readonly string[], clock: Clock) {
  for (const warning of unknownSettings(options, ["log", ...known])) {
    if (options.log) options.log.warn({}, warning);
    else process.emitWarning(`tictactoe-rooms: ${warning}`);
  }
  const settings = completeSettings(options);
  const log = options.log ?? SILENT;
  return { settings, clock, log, admission: new Admission(settings, clock, log) };
}

/** Opens the store, and starts a node on it. Rejects with `StartupError` if it cannot. */
async function startNode(
  { settings, clock, log, admission }: ReturnType<typeof readOptions>,
  neverShortened: readonly (keyof Lifetimes)[] = [],
): Promise<ServerNode> {
  const prometheus = settings.metrics ? await import("./support/metrics.js") : undefined;
  const store = await openStore(settings.store, { sync: settings.sync, log, clock, userId: process.getuid?.() });
  const node = new ServerNode(store, settings, clock, log, admission, prometheus && new prometheus.Metrics(process));
  try {
    const earlier = await store.lifetimes();
    // The node shares this object, and reads no lifetime before it starts.
    for (const name of neverShortened) settings[name] = Math.max(settings[name], earlier?.[name] ?? 0);
    await node.start();
    return node;
  } catch (error) {
    await node.stop();
    throw new StartupError(
      `Cannot use ${store.name} (${messageOf(error)}). Check that it is running and takes writes.`,
    );
  }
}
