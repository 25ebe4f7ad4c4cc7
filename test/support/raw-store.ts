// A store's rows as an operator's tools would see them, behind the server's back.
import fs from "node:fs";
import { DatabaseSync } from "@photostructure/sqlite";
import { createClient } from "redis";
import { onTestFinished } from "vitest";

/** Opens a SQLite file or a Redis URL until the test ends. A `kind` is "room", "tournament" or "game". */
export async function rawStore(place) {
  return place.startsWith("redis:") ? rawRedis(place) : rawSqlite(place);
}

/** Every byte of a SQLite file and its write-ahead log, or every key and value of a Redis, as text. */
export async function wholeStore(place) {
  if (!place.startsWith("redis:")) {
    const files = [place, `${place}-wal`].filter((file) => fs.existsSync(file));
    return files.map((file) => fs.readFileSync(file, "latin1")).join();
  }
  const { client, prefix } = await rawRedis(place);
  const reads = { none: ["GET"], string: ["GET"], hash: ["HGETALL"], zset: ["ZRANGE", "0", "-1"] };
  const entry = async (key) => {
    const [command, ...args] = reads[await client.type(key)];
    return `${key} ${await client.sendCommand([command, key, ...args])}`;
  };
  return (await Promise.all((await client.keys(`${prefix}*`)).map(entry))).join("\n");
}

/** A log that keeps its errors. */
export function errorLog() {
  const errors = [];
  const ignore = () => {};
  const error = (fields, message) => errors.push(fields.err ? `${message}: ${fields.err.stack}` : message);
  return { errors, debug: ignore, info: ignore, warn: ignore, error };
}

function rawSqlite(file) {
  const db = new DatabaseSync(file, { timeout: 5000 });
  onTestFinished(() => db.close());
  const row = (kind) => [`${kind}s`, kind === "game" ? "id" : "code"];
  const set = (kind, name, column, value) =>
    db.prepare(`UPDATE ${row(kind)[0]} SET ${column} = ? WHERE ${row(kind)[1]} = ?`).run(value, name);
  return {
    db,
    read: (kind, name) => db.prepare(`SELECT data FROM ${row(kind).join(" WHERE ")} = ?`).get(name)?.data,
    write: (kind, name, data) => set(kind, name, "data", data),
    readDamaged: (kind, name) =>
      db.prepare("SELECT data FROM damaged WHERE kind = ? AND name = ?").get(kind, name)?.data,
    makeDue: (queue, code) => set("room", code, queue === "clock" ? "clock_at" : "due_at", 0),
    makeOld: (id) => set("game", id, "ended_at", 0),
  };
}

async function rawRedis(place) {
  const { protocol, host, searchParams } = new URL(place);
  const client = await createClient({ url: `${protocol}//${host}`, RESP: 2 }).connect();
  onTestFinished(() => client.destroy());
  const prefix = searchParams.get("prefix") ?? "tictactoe:";
  const send = (command, key, ...args) => client.sendCommand([command, prefix + key, ...args.map(String)]);
  const read = (kind, key) => (kind !== "game" ? send("HGET", key, "data") : send("GET", key));
  return {
    client,
    prefix,
    send,
    read: async (kind, name) => (await read(kind, `${kind}:${name}`)) ?? undefined,
    write: (kind, name, data) =>
      kind !== "game" ? send("HSET", `${kind}:${name}`, "data", data) : send("SET", `game:${name}`, data),
    readDamaged: (kind, name) => read(kind, `damaged:${kind}:${name}`),
    makeDue: (queue, code) => send("ZADD", queue === "clock" ? "clocks" : "due", 0, code),
    makeOld: (id) => send("ZADD", "games", 0, id),
  };
}
