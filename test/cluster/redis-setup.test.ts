import { execFileSync } from "node:child_process";
import path from "node:path";
import { expect, test } from "vitest";
import { serveProcess, tictactoe } from "../support/command.js";
import { scratch } from "../support/folders.js";
import { freePort } from "../support/network.js";
import { Peer } from "../support/peer.js";
import { ownRedis } from "../support/redis.js";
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

test("it warns of settings that can lose moves, and logs no password", async () => {
  const [careless, durable] = [await ownRedis(["--requirepass", "hunter2"]), await ownRedis()];
  const { stdout } = await serveProcess(["--store", `redis://:hunter2@127.0.0.1:${careless.port}`]);
  expect(stdout).toContain("Set: appendonly yes, appendfsync always");
  expect(stdout).not.toContain("hunter2");
  expect((await serveProcess(["--store", durable.url])).stdout).not.toContain("can lose");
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
  const traces = async () => [(await redis.command("KEYS", "*")).sort(), await redis.command("PUBSUB", "CHANNELS")];
  await expect.poll(() => redis.command("EXISTS", "tictactoe:outage")).toBe(1);
  const before = await traces();
  for (let i = 0; i < 100; i++)
    await (await node.guest()).create({ opponent: ["computer", "friend", "anyone"][i % 3] });
  await expect.poll(traces).toEqual(before);
});

test("rediss:// connects over TLS, and only to a certificate that it trusts", async () => {
  const [folder, port] = [scratch(), await freePort()];
  const [cert, key] = [path.join(folder, "cert.pem"), path.join(folder, "key.pem")];
  const subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=IP:127.0.0.1"];
  execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", cert, ...subject], {
    stdio: "ignore",
  });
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
