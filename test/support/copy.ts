// Stores to copy between, and ways to tell that one has not changed.
import { hash, randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { inject } from "vitest";
import { copyStore } from "../../server/admin/copy.js";
import { scratch } from "./folders.js";
import { rawStore } from "./raw-store.js";
import { serveNode } from "./server.js";

export const STORE_KINDS = ["sqlite", "redis"];

/** A store of a kind that does not exist yet. */
export function unusedStore(kind) {
  return kind === "redis" ? `${inject("redis")}?prefix=${randomUUID()}:` : path.join(scratch(), "rooms.db");
}

/** Copies in this process. */
export function copy(from, to, options = {}) {
  return copyStore(from, to, {
    sync: "full",
    signal: new AbortController().signal,
    progress() {},
    damaged() {},
    ...options,
  });
}

/** Stops a server, and waits until its Redis, if it has one, has seen it go. */
export async function stop(server, store) {
  await server.close();
  if (!store.startsWith("redis:")) return;
  const { client, prefix } = await rawStore(store);
  while ((await client.pubSubChannels()).some((channel) => channel.startsWith(prefix)));
}

/** A stopped store in which Ada has resigned two games, and has their rooms. */
export async function playedStore(kind) {
  const store = unusedStore(kind);
  const server = await serveNode({ store });
  const ada = await server.player("Ada");
  const lose = async () => ada.room({ type: "resign", room: (await ada.play((await ada.create()).code, 5)).code });
  const rooms = [await lose(), await lose()];
  await stop(server, store);
  return { store, rooms, player: ada.welcome.player.id };
}

/** Everything in a store, byte for byte. */
export async function bytesOf(store) {
  if (!store.startsWith("redis:")) return hash("sha256", fs.readFileSync(store));
  const { client, prefix } = await rawStore(store);
  const keys = (await client.keys("*")).filter((key) => key.startsWith(prefix)).sort();
  const read = { string: (key) => client.get(key), hash: (key) => client.hGetAll(key) };
  const contents = async (key) => (await read[await client.type(key)]?.(key)) ?? client.zRangeWithScores(key, 0, -1);
  return Promise.all(keys.map(async (key) => [key, await contents(key)]));
}
