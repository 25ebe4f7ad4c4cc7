import { createServer } from "node:http";
import { DEFAULT_PORT } from "@tictactoe/shared/protocol";
import { Gateway } from "./gateway/gateway.js";
import { listen } from "./gateway/listen.js";
import { route } from "./gateway/routes.js";
import { type Log, SILENT } from "./log.js";
import { repeat } from "./repeat.js";
import { Hub } from "./rooms/hub.js";
import { RoomService } from "./rooms/room-service.js";
import { sweep } from "./rooms/sweep.js";
import type { RoomStore } from "./store/room-store.js";
import { SqliteStore } from "./store/sqlite/sqlite-store.js";

/** How to run a server. */
export interface ServerOptions {
  /** A SQLite file, or `:memory:` to keep nothing. */
  store: string;
  /** 127.0.0.1 by default. */
  host?: string;
  /** 7333 by default; 0 picks a free one. */
  port?: number;
  /** How long a waiting or finished room lasts without a change; a day by default. */
  idleSeconds?: number;
  /** How long a running game lasts without a move; 30 days by default. */
  abandonedSeconds?: number;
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

/** Starts a server in this process. Rejects with `StartupError` if the port or the store cannot be used. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { host = "127.0.0.1", log = SILENT } = options;
  // The port comes first: of two processes that race to host, the loser must not touch the store.
  const http = createServer();
  const port = await listen(http, host, options.port ?? DEFAULT_PORT);
  let store: RoomStore;
  try {
    store = new SqliteStore(options.store);
  } catch (error) {
    http.close();
    throw error;
  }

  const { idleSeconds = 86_400, abandonedSeconds = 30 * 86_400 } = options;
  const hub = new Hub(store, { idleSeconds, abandonedSeconds }, log);
  await hub.outages.checkIn();
  const failed = (error: unknown): void => log.error({ err: error }, "upkeep failed");
  const upkeep = [repeat(250, () => sweep(hub), failed), repeat(1000, () => hub.presence.announce(), failed)];
  const gateway = new Gateway({ rooms: new RoomService(hub), log });
  http.on("request", route);
  http.on("upgrade", (request, stream, head) => gateway.upgrade(request, stream, head));
  http.on("error", (error) => log.error({ err: error }, "cannot accept a connection"));

  const url = `ws://${host.includes(":") ? `[${host}]` : host}:${port}`;
  log.info({ host, port, store: options.store }, `listening on ${url}`);

  const stop = async (): Promise<void> => {
    http.close();
    await Promise.all([gateway.close(), ...upkeep.map((task) => task.stop())]);
    http.closeAllConnections();
    await store.close();
    log.info({}, "stopped");
  };
  let stopping: Promise<void> | undefined;
  return { port, url, close: () => (stopping ??= stop()) };
}
