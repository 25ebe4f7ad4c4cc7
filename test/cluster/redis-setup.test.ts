import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { pipeline } from "node:stream";
import tls from "node:tls";
import { expect, onTestFinished, test } from "vitest";
import { tlsServerName } from "../../server/store/redis/keys.js";
import { serveProcess, tictactoe } from "../support/command.js";
import { playedStore, unusedStore } from "../support/copy.js";
import { scratch } from "../support/folders.js";
import { freePort } from "../support/network.js";
import { Peer } from "../support/peer.js";
import { ownRedis, STOCK } from "../support/redis.js";
import { serveNode } from "../support/server.js";

const refusal = async (store) => {
  const { status, stdout, stderr } = await tictactoe(["serve", "--store", store]).exited;
  expect([status, stdout, stderr.split("\n").length]).toEqual([1, "", 2]);
  expect(stderr).not.toContain("hunter");
  return stderr;
};

test("a Redis that cannot be used is one line, with no password", async () => {
  const { port } = await ownRedis(["--requirepass", "hunter2"]);
  expect(await refusal(`redis://:hunter3@127.0.0.1:${port}`)).toContain("Check the user and password");
  expect(await refusal(`redis://127.0.0.1:${port}`)).toContain("Check the user and password");
  expect(await refusal(`redis://:hunter2@127.0.0.1:${await freePort()}`)).toContain("ECONNREFUSED");
  expect(await refusal(`redis://:hunter%2@127.0.0.1:${port}`)).toContain("percent-encoded");
});

test("a Redis with its stock settings is refused untouched, with the settings that it needs", async () => {
  const redis = await ownRedis(STOCK);
  expect(await refusal(redis.url)).toMatch(/Set: appendonly yes, appendfsync always\. .*--sync normal/);
  expect(await redis.command("DBSIZE")).toBe(0);
});

test.each([
  ["appendonly", "no", "yes"],
  ["appendfsync", "everysec", "always"],
  ["no-appendfsync-on-rewrite", "yes", "no"],
  ["maxmemory-policy", "allkeys-lru", "noeviction"],
])("the library refuses a Redis with %s %s, unless sync is normal", async (name, value, wanted) => {
  const { url } = await ownRedis([`--${name}`, value]);
  await expect(serveNode({ store: url })).rejects.toThrow(`Set: ${name} ${wanted}. `);
  expect((await (await (await serveNode({ store: url, sync: "normal" })).guest()).create()).version).toBe(1);
});

test("a Redis without CONFIG is refused for what INFO shows", async () => {
  const { url } = await ownRedis([...STOCK, "--maxmemory-policy", "volatile-lru", "--rename-command", "CONFIG", ""]);
  expect(await refusal(url)).toContain(
    "Set: appendonly yes, appendfsync always, no-appendfsync-on-rewrite no, maxmemory-policy noeviction. ",
  );
});

test("the log names the settings that a Redis does not show, and no password", async () => {
  const hidden = await ownRedis(["--requirepass", "hunter2", "--rename-command", "CONFIG", ""]);
  const { stdout } = await serveProcess(["--store", `redis://:hunter2@127.0.0.1:${hidden.port}`]);
  expect(stdout).toContain("Make sure of: appendfsync always, no-appendfsync-on-rewrite no");
  expect(stdout).not.toContain("hunter2");
  expect((await serveProcess(["--store", (await ownRedis()).url])).stdout).not.toContain("Make sure of");
});

test("copy writes to a Redis that is not durable only with --sync normal, and reads from any", async () => {
  const [{ store }, redis] = [await playedStore("sqlite"), await ownRedis(STOCK)];
  const copy = (...args) => tictactoe(["copy", ...args]).exited;
  expect(await copy(store, redis.url)).toMatchObject({ status: 1, stderr: expect.stringContaining("appendonly yes") });
  expect(await redis.command("DBSIZE")).toBe(0);
  expect((await copy(store, redis.url, "--sync", "normal")).status).toBe(0);
  expect((await copy(redis.url, unusedStore("sqlite"))).status).toBe(0);
});

test("keys from a newer version are refused untouched", async () => {
  const redis = await ownRedis();
  await redis.command("SET", "tictactoe:format", "99");
  expect(await refusal(redis.url)).toContain("from a newer version");
  expect(await redis.command("KEYS", "*")).toEqual(["tictactoe:format"]);
});

test("clusters with another prefix or database keep apart", async () => {
  const { url } = await ownRedis();
  const [first, ...others] = await Promise.all(
    [url, `${url}/1`, `${url}?prefix=b:`].map((store) => serveNode({ store })),
  );
  const { code } = await (await first.guest()).create();
  for (const other of others)
    expect((await (await other.guest()).ask({ type: "watch", room: code })).code).toBe("room_not_found");
});

test("abandoned rooms leave no key and no subscription behind", async () => {
  const redis = await ownRedis();
  const node = await serveNode({ store: redis.url, idleSeconds: 2, abandonedSeconds: 2 });
  const traces = async () => [
    (await redis.command("KEYS", "*")).sort(),
    (await redis.command("PUBSUB", "CHANNELS")).sort(),
  ];
  await expect.poll(() => redis.command("EXISTS", "tictactoe:outages")).toBe(1);
  const before = await traces();
  for (let i = 0; i < 100; i++)
    await (await node.guest()).create({ opponent: ["computer", "friend", "anyone"][i % 3] });
  await expect.poll(traces).toEqual(before);
});

/** The files of a self-signed certificate for this machine. */
function certificate() {
  const folder = scratch();
  const [cert, key] = [path.join(folder, "cert.pem"), path.join(folder, "key.pem")];
  const subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=IP:127.0.0.1,DNS:localhost"];
  execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", cert, ...subject], {
    stdio: "ignore",
  });
  return { cert, key };
}

test.each([
  ["localhost", "localhost"],
  ["127.0.0.1", false],
])("on each connection to rediss://%s, the TLS server name is %s", async (host, expected) => {
  const [{ cert, key }, redis, names] = [certificate(), await ownRedis(), new Set()];
  const proxy = tls.createServer({ cert: fs.readFileSync(cert), key: fs.readFileSync(key) }, (socket) => {
    names.add(socket.servername);
    pipeline(socket, net.connect(redis.port, "127.0.0.1"), socket, () => {});
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  const store = `rediss://${host}:${proxy.address().port}`;
  const node = await serveProcess(["--store", store], { NODE_EXTRA_CA_CERTS: cert });
  expect((await (await Peer.connect(node.url)).create()).version).toBe(1);
  expect([...names]).toEqual([expected]);
});

test("a server name has no final dot, and is not sent for an IPv6 address or without TLS", () => {
  const urls = ["rediss://cache.example.:6380", "rediss://[::1]", "redis://cache.example"];
  expect(urls.map(tlsServerName)).toEqual(["cache.example", undefined, undefined]);
});

test("rediss:// connects over TLS, and only to a certificate that it trusts", async () => {
  const [{ cert, key }, port] = [certificate(), await freePort()];
  await ownRedis(["--tls-port", port, "--tls-cert-file", cert, "--tls-key-file", key, "--tls-auth-clients", "no"]);
  expect(await refusal(`rediss://127.0.0.1:${port}`)).toContain("Check its certificate");
  const node = await serveProcess(["--store", `rediss://127.0.0.1:${port}`], { NODE_EXTRA_CA_CERTS: cert });
  expect((await (await Peer.connect(node.url)).create()).version).toBe(1);
});

test("the SQLite store does not load the Redis client", async () => {
  const loaded = async (store) =>
    (await (await serveProcess(["--store", store], { NODE_DEBUG: "module" })).stop()).stderr;
  expect(await loaded((await ownRedis()).url)).toContain("@redis");
  expect(await loaded(":memory:")).not.toContain("@redis");
});
