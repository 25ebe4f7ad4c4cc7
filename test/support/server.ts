import path from "node:path";
import { startServer } from "@tictactoe/server";
import { onTestFinished } from "vitest";
import { scratch } from "./folders.js";
import { Peer } from "./peer.js";

/** An empty store that outlasts a server. */
export function newStore() {
  return path.join(scratch(), "rooms.db");
}

/** A real server in this process, on a free port, until the test ends. */
export async function serve(options = {}) {
  const server = await startServer({ port: 0, store: ":memory:", ...options });
  onTestFinished(() => server.close());
  return {
    ...server,
    http: (path) => fetch(`http://127.0.0.1:${server.port}${path}`),
    guest: (socketOptions) => Peer.connect(server.url, socketOptions),
    player: (name) => Peer.named(server.url, name),
  };
}
