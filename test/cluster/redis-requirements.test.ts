import { once } from "node:events";
import net from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { parseAddress } from "../../server/store/redis/keys.js";
import { COMMANDS, checkRequirements } from "../../server/store/redis/requirements.js";
import { example } from "../support/docs.js";
import { freePort } from "../support/network.js";
import { ownRedis, STOCK } from "../support/redis.js";
import { serveNode } from "../support/server.js";

const ACL = example("redis.md", "redis").trim().split(/\s+/);
/** A node starts without these, but then checks less. */
const OPTIONAL = ["+info", "+pubsub|channels"];
const GRANTED = ACL.filter((rule) => rule.startsWith("+") && !OPTIONAL.includes(rule)).map((rule) =>
  rule.slice(1).split("|")[0].toUpperCase(),
);

/** Makes the documented user, with any further rules, and returns its URL. */
async function user(redis, ...rules) {
  await redis.command(...ACL, ...rules);
  return `redis://tictactoe:PASSWORD@127.0.0.1:${redis.port}`;
}

/** Why a node would not start. */
async function refusal(store) {
  const error = await serveNode({ store }).catch((error) => error);
  expect(error.name).toBe("StartupError");
  expect(error.message).not.toMatch(/\n|PASSWORD/);
  return error.message;
}

/** A relay to a Redis that changes what clients send. Returns its address. */
async function rewritingRelay({ port }, from, to) {
  const relay = net.createServer((client) => {
    const upstream = net.connect(port, "127.0.0.1").on("error", () => client.destroy());
    client.on("data", (bytes) => upstream.write(String(bytes).replaceAll(from, to)));
    client.on("error", () => {}).on("close", () => upstream.destroy());
    upstream.pipe(client);
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void relay.close());
  return `127.0.0.1:${relay.address().port}`;
}

test("the documented ACL grants the store's commands, and no others", () => {
  expect(GRANTED.toSorted()).toEqual([...Object.keys(COMMANDS), "MULTI", "SELECT"].sort());
});

test("as the documented user, two nodes play a timed game to its end, and Redis refuses nothing that they need", async () => {
  const redis = await ownRedis();
  const store = `${await user(redis)}/1`;
  const [first, second] = [await serveNode({ store, keepGamesDays: 1 }), await serveNode({ store })];
  const [ada, grace] = [await first.player("Ada"), await second.player("Grace")];
  const { code } = await ada.create({ opponent: "friend", symbol: "X", turnSeconds: 2, key: "once" });
  await grace.room({ type: "join", room: code });
  await ada.play(code, 5);
  const { game } = await ada.untilRoom((room) => room.game?.turn === null);
  expect(game).toMatchObject({ state: "X_WON", reason: "timeout" });
  expect(await ada.ask({ type: "history" })).toMatchObject({ games: [{ id: game.id }], totals: { wins: 1 } });
  expect((await grace.ask({ type: "list" })).rooms).toMatchObject([{ code }]);
  await Promise.all([first.close(), second.close()]);

  const refused = (await redis.command("ACL", "LOG", "100")).map((entry) => entry[entry.indexOf("object") + 1]);
  // The client library announces itself with CLIENT, and ignores a refusal.
  const commands = new Set(refused.map((name) => name.split("|")[0]).filter((name) => name !== "client"));
  expect([...commands]).toEqual(["config"]);
});

test("the documented user sees that a Redis is not durable", async () => {
  expect(await refusal(await user(await ownRedis(STOCK)))).toContain("Set: appendonly yes");
});

test("each command that the user may not run is named, and nothing is written", async () => {
  const redis = await ownRedis();
  for (const command of GRANTED) {
    expect(await refusal(`${await user(redis, `-${command}`)}/1`)).toContain(`may not run ${command}. `);
  }
  expect(await redis.command("INFO", "keyspace")).not.toContain("keys=");
});

test.each([
  ["resetkeys", 'may not read and write all keys that start with "tictactoe:". '],
  ["resetkeys ~tictactoe:format ~tictactoe:nodes ~tictactoe:outage", "may not read and write all keys"],
  ["resetchannels", 'may not use all channels that start with "tictactoe:". '],
  ["resetchannels &tictactoe:0:node:*", "may not use all channels"],
  ["-time -zadd resetchannels", "may not run TIME, ZADD, or use all channels"],
])("a user with %s is told what it lacks", async (rules, cause) => {
  expect(await refusal(await user(await ownRedis(), ...rules.split(" ")))).toContain(cause);
});

test("a full Redis passes the check, and a missing permission still shows", async () => {
  const redis = await ownRedis(["--maxmemory", "1", "--maxmemory-policy", "noeviction"]);
  await expect(redis.command("SET", "key", "value")).rejects.toThrow("OOM");
  await checkRequirements(parseAddress(await user(redis)), "full");
  await expect(checkRequirements(parseAddress(await user(redis, "-zadd")), "full")).rejects.toThrow("may not run ZADD");
});

test("a command that has been renamed away is named", async () => {
  const { url } = await ownRedis(["--rename-command", "HINCRBY", ""]);
  expect(await refusal(url)).toContain("does not have HINCRBY");
});

test("a Redis with neither INFO nor CONFIG works", async () => {
  const { url } = await ownRedis(["--rename-command", "INFO", "", "--rename-command", "CONFIG", ""]);
  const ada = await (await serveNode({ store: url })).player("Ada");
  expect((await ada.play((await ada.create()).code, 5)).version).toBe(2);
});

test("Redis Cluster is named, with slots or without, and with a database number", async () => {
  const redis = await ownRedis(["--cluster-enabled", "yes", "--cluster-port", await freePort()]);
  expect(await refusal(redis.url)).toContain("is a Redis Cluster");
  await redis.command("CLUSTER", "ADDSLOTSRANGE", "0", "16383");
  await expect.poll(() => redis.command("CLUSTER", "INFO")).toContain("cluster_state:ok");
  for (const store of [redis.url, `${redis.url}/1`]) expect(await refusal(store)).toContain("is a Redis Cluster");
  expect(await redis.command("DBSIZE")).toBe(0);
});

test("a database that a plain Redis lacks is not taken for a cluster", async () => {
  expect(await refusal(`${await user(await ownRedis())}/99`)).toContain("DB index is out of range");
});

test("a Redis that does not know the options of 6.2 is named as too old", async () => {
  const redis = await ownRedis();
  const address = await rewritingRelay(redis, "BYSCORE", "UNKNOWN");
  expect(await refusal(`redis://${address}`)).toContain("older than Redis 6.2");
  expect(await redis.command("DBSIZE")).toBe(0);
});

test("a Redis whose AUTH takes no user is named as too old", async () => {
  const withUser = "*3\r\n$4\r\nAUTH\r\n$3\r\nada\r\n$8\r\nPASSWORD\r\n";
  const address = await rewritingRelay(await ownRedis(), withUser, "*1\r\n$4\r\nAUTH\r\n");
  expect(await refusal(`redis://ada:PASSWORD@${address}`)).toContain("older than Redis 6.2");
});
