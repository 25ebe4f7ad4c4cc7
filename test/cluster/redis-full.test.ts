import { expect, test } from "vitest";
import { cell } from "../support/cells.js";
import { codeFor, FOR_EVER, formatOne } from "../support/format-1.js";
import { errorLog } from "../support/raw-store.js";
import { serveNode } from "../support/server.js";

const DAY = 86_400_000;
/** The players of a node that has stopped have 20 s to come back. */
const CLOCKS_RESUME = { timeout: 35_000 };

test.each([1, 2])(
  "a node starts on a full Redis of format %i, frees memory, and then plays",
  { timeout: 90_000 },
  async (format) => {
    const old = await formatOne("redis");
    const { raw } = old;
    const now = Date.now();
    const row = (number, updatedAt, turnEndsAt, dueAt) => {
      const data = { ...old.timed(codeFor(number)), updatedAt, turnEndsAt };
      data.room.turnSeconds = turnEndsAt ? 1 : null;
      return { code: codeFor(number), data, dueAt };
    };
    // These are overdue, and ahead of the expired rooms in the queue. Their timeouts cannot be saved while Redis is full.
    const timed = Array.from({ length: 500 }, (_, at) => row(at, now - 9000, now - 8000, now - 8000));
    const expired = Array.from({ length: 150 }, (_, at) => row(500 + at, now - 31 * DAY, undefined, now - 1000));
    const playable = row(999, now, undefined, now + DAY);
    if (format === 2) await (await serveNode({ store: old.place, ...FOR_EVER })).close();
    await old.add([...timed, ...expired, playable]);
    if (format === 2) await Promise.all(timed.map(({ code }) => raw.makeDue("clock", code)));
    const games = await raw.send("ZRANGE", "games", 0, -1);
    await Promise.all(games.map(raw.makeOld));
    await raw.client.configSet({ "maxmemory-policy": "noeviction", maxmemory: "1" });

    const log = errorLog();
    const server = await serveNode({ store: old.place, log, keepGamesDays: 1 });
    const count = (kind, names) => raw.client.exists(names.map((name) => `${raw.prefix}${kind}:${name}`));
    const rooms = (rows) =>
      count(
        "room",
        rows.map(({ code }) => code),
      );
    await expect.poll(async () => [await count("game", games), await rooms(expired)]).toEqual([0, 0]);
    expect([await rooms(timed), await raw.send("GET", "format"), await raw.client.keys("*games*")]).toEqual([
      500,
      "3",
      [],
    ]);

    // Once the time that the restart gave them is up, the clock sweep fails on them. Expiry goes on even then.
    await expect.poll(() => log.errors, CLOCKS_RESUME).toContain("the store is failing");
    const { code, data } = row(998, now - 31 * DAY);
    // A script that starts by deleting may write to a full Redis.
    const addExpired = `redis.call('DEL', KEYS[1]) redis.call('HSET', KEYS[1], 'version', ARGV[2], 'data', ARGV[3])
    return redis.call('ZADD', KEYS[2], ARGV[4], ARGV[1])`;
    const keys = [`${raw.prefix}room:${code}`, `${raw.prefix}due`];
    const args = [code, data.room.version, JSON.stringify(data), now].map(String);
    expect(await raw.client.eval(addExpired, { keys, arguments: args })).toBe(1);
    await expect.poll(() => count("room", [code])).toBe(0);
    expect(new Set(log.errors)).toEqual(new Set(["the store is failing"]));

    const ada = await old.signIn(await server.guest());
    const win = { type: "move", room: playable.code, ...cell(3) };
    expect([(await ada.ask(win)).code, (await server.http("/readyz")).status]).toEqual(["unavailable", 503]);

    await raw.client.configSet({ maxmemory: "0" });
    expect((await ada.room(win)).game.state).toBe("X_WON");
    expect((await server.http("/readyz")).status).toBe(200);
    const reasons = () =>
      Promise.all(timed.map(async ({ code }) => JSON.parse(await raw.read("room", code)).room.game.reason));
    await expect.poll(async () => new Set(await reasons()), CLOCKS_RESUME).toEqual(new Set(["timeout"]));
  },
);
