// Copies of the stores in `test/release/format-1`, with more rooms that are made from their rows.
import fs from "node:fs";
import path from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { Keyring } from "../../client/identity/keyring.js";
import { ROOT, scratch } from "./folders.js";
import { rawStore } from "./raw-store.js";
import { redisFromDump } from "./redis.js";

/** The fixtures were stored long ago, and their rooms must not expire as they are opened. */
export const FOR_EVER = { idleSeconds: 1e9, abandonedSeconds: 1e9 };

const ALPHABET = "ACDEFGHJKM";

/** A room code for each number below 100,000. */
export const codeFor = (number) => `X${[...String(number).padStart(5, "0")].map((digit) => ALPHABET[digit]).join("")}`;

/** A copy of the folder of one format's fixtures. */
export function copyOfFixtures(format = 1) {
  const folder = scratch();
  fs.cpSync(path.join(ROOT, `test/release/format-${format}`), folder, { recursive: true });
  return folder;
}

/**
 * A store of format 1, of the kind "sqlite" or "redis". `timed` gives the row of its timed game, where Ada is a move
 * from winning, under another code. `add` stores rows as format 1 did; each has `code`, `data`, `dueAt` and any `matchKey`.
 */
export function formatOne(kind) {
  return storeOfFormat(1, kind);
}

/** The same for any format, though `add` suits only format 1. */
export async function storeOfFormat(format, kind) {
  const folder = copyOfFixtures(format);
  const answers = JSON.parse(fs.readFileSync(path.join(folder, `${kind}.json`), "utf8"));
  const store = await (kind === "redis" ? redisIn : sqliteIn)(folder, answers.timed);
  return {
    ...store,
    answers,
    timed: (code) => JSON.parse(store.timedText.replace(answers.timed, code)),
    async signIn(peer, name = "Ada") {
      await peer.ask({ type: "hello", name, token: new Keyring(folder).tokenFor("ws://localhost:7333", name) });
      return peer;
    },
  };
}

const textOf = (data) => (typeof data === "string" ? data : JSON.stringify(data));

function sqliteIn(folder, timed) {
  const place = path.join(folder, "rooms.sqlite");
  const withFile = (task) => {
    const db = new DatabaseSync(place);
    try {
      return task(db);
    } finally {
      db.close();
    }
  };
  const add = (rows) =>
    withFile((db) => {
      const insert = db.prepare(`INSERT INTO rooms
        SELECT ?, version, ifnull(?, updated_at), unfinished, NULL, ?, ?, player_1, NULL, ? FROM rooms WHERE code = ?`);
      db.exec("BEGIN");
      for (const { code, data, dueAt, matchKey = null } of rows) {
        insert.run(code, data.updatedAt ?? null, dueAt, matchKey, textOf(data), timed);
      }
      // A prepared statement keeps the connection, and so its log, until it is garbage-collected.
      db.exec("COMMIT; PRAGMA wal_checkpoint(TRUNCATE)");
    });
  const timedText = withFile((db) => db.prepare("SELECT data FROM rooms WHERE code = ?").get(timed).data);
  return { place, timedText, add };
}

async function redisIn(folder, timed) {
  const redis = await redisFromDump(folder);
  const raw = await rawStore(redis.url);
  const version = await raw.send("HGET", `room:${timed}`, "version");
  const addOne = ({ code, data, dueAt, matchKey }) => [
    raw.send("HSET", `room:${code}`, "version", version, "data", textOf(data)),
    raw.send("ZADD", "due", dueAt, code),
    matchKey && raw.send("SET", `waiting:${matchKey}`, code),
  ];
  return {
    place: redis.url,
    timedText: await raw.read("room", timed),
    add: (rows) => Promise.all(rows.flatMap(addOne)),
    raw,
  };
}
