import { randomUUID } from "node:crypto";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "@tictactoe/server";
import { inject, onTestFinished } from "vitest";
import { SYSTEM_CLOCK } from "../../server/support/clock.js";
import { ManualClock } from "./clock.js";
import { scratch } from "./folders.js";
import { Peer } from "./peer.js";

/** Set in the project that runs the tests again on Redis. */
const redis = inject("redis");

/** An empty store that outlasts a server. */
export function newStore() {
  return redis ? `${redis}?prefix=${randomUUID()}:` : path.join(scratch(), "rooms.db");
}

/** A clock to give a server, with `advance`. Redis keeps its own time, so there the test really waits. */
export function newClock() {
  return redis ? { ...SYSTEM_CLOCK, advance: sleep } : new ManualClock();
}

/** A real node in this process, on a free port, until the test ends. */
export async function serveNode({ clock, ...options } = {}) {
  const server = await startServer({ port: 0, store: redis ? newStore() : ":memory:", ...options }, clock);
  onTestFinished(() => server.close());
  return {
    ...server,
    http: (path) => fetch(`http://127.0.0.1:${server.port}${path}`),
    guest: (socketOptions) => Peer.connect(server.url, socketOptions),
    player: (name) => Peer.named(server.url, name),
  };
}

/** A server. On Redis that is three nodes, and each new connection goes to the next. */
export async function serve(options = {}) {
  if (!redis) return serveNode(options);
  const store = options.store ?? newStore();
  const nodes = await Promise.all([1, 2, 3].map(() => serveNode({ ...options, store })));
  let turn = 0;
  const next = () => nodes[turn++ % nodes.length];
  return {
    ...nodes[0],
    guest: (socketOptions) => next().guest(socketOptions),
    player: (name) => next().player(name),
    close: () => Promise.all(nodes.map((node) => node.close())),
  };
}
