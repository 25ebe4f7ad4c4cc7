import net from "node:net";
import { describe, expect, test } from "vitest";
import * as browser from "../../client/api/browser-socket.js";
import * as node from "../../client/api/node-socket.js";
import { openFailureError } from "../../client/api/node-socket.js";
import { selfSigned } from "../support/certificate.js";
import { connect } from "../support/client.js";
import { freePort } from "../support/network.js";
import { hasProgram } from "../support/programs.js";
import { answering, forwardProxy, frontWithout, listen, tlsFront } from "../support/proxies.js";
import { serve } from "../support/server.js";
import { WAITING } from "./snapshots.js";

describe("a connection that fails names its remedy", () => {
  test.each(["upgrade", "connection"])("a proxy that drops the %s header", async (header) => {
    const { host } = await frontWithout(header, (await serve()).port);
    await expect(connect(host)).rejects.toThrow("must pass on the Upgrade and Connection headers");
  });

  test("wss for ws", async () => {
    const { url } = await serve();
    await expect(connect(url.replace("ws", "wss"))).rejects.toThrow(
      `does not speak TLS. To go unencrypted, use ${url}`,
    );
  });

  test.skipIf(!hasProgram("openssl", "version"))("ws for wss, and then a self-signed certificate", async () => {
    const { host } = await tlsFront((await serve()).port, selfSigned("IP:127.0.0.1"));
    await expect(connect(host)).rejects.toThrow(`If that port speaks TLS, use wss://${host} instead`);
    await expect(connect(`wss://${host}`)).rejects.toThrow(/self-signed.*NODE_EXTRA_CA_CERTS/);
  });

  test.each([
    [
      301,
      { location: "https://new.test/ttt/?session=secret" },
      "redirects to wss://new.test/ttt/ (HTTP 301). Use that",
    ],
    [307, { location: "/games" }, /redirects to ws:\/\/127\.0\.0\.1:\d+\/games /],
    [302, { location: "mailto:ada" }, "refused the connection (HTTP 302). Check the address"],
    [400, {}, "If that port speaks TLS, use wss://"],
    [403, {}, "A sign-in or a firewall"],
    [403, {}, "call it localhost"],
    [404, {}, "Check the address's path"],
    [502, {}, "the server behind it did not"],
  ])("HTTP %i %j", async (status, headers, remedy) => {
    await expect(connect((await answering(status, headers)).host)).rejects.toThrow(remedy);
  });

  const network = (code) => Object.assign(new Error(""), { code });
  test.each([
    ["wss://a.test", network("CERT_HAS_EXPIRED"), "renew"],
    ["wss://a.test", network("UNABLE_TO_VERIFY_LEAF_SIGNATURE"), "lacks its chain"],
    ["wss://a.test", network("ECONNREFUSED"), "If it has no TLS, use ws://a.test:7333 "],
    ["ws://a.test:7333/ttt/", network("ECONNREFUSED"), "If it is behind TLS, use wss://a.test/ttt/ "],
    ["ws://a.test:443", { statusCode: 400, headers: {} }, "use wss://a.test instead"],
    ["wss://a.test", { statusCode: 301, headers: { location: "http://a.test/" } }, "That address has no TLS"],
  ])("%s with %j", (url, failure, remedy) => {
    expect(openFailureError(url, failure).message).toContain(remedy);
  });
});

describe("through a proxy", () => {
  test("a client logs in to it, plays, and reconnects through it", async () => {
    const [{ port }, proxy] = [await serve({ trustProxy: ["loopback"] }), await forwardProxy({ login: "ada:p/ss" })];
    const client = await connect(`games.test:${port}`, { proxy: `ada:p%2Fss@${proxy.host}` });
    const room = await client.create({ level: "classic" });
    proxy.cut();
    expect((await client.move(room, { row: 1, col: 1 })).game.moves).toHaveLength(2);
    expect(proxy.tunnels).toEqual([`games.test:${port}`, `games.test:${port}`]);
  });

  test.each([
    [{ login: "ada:other" }, "needs a valid user and password"],
    [{ status: 403 }, "refused a tunnel to ws://games.test:7333"],
    [{ status: 503 }, "could not reach ws://games.test:7333"],
  ])("a refusal by %j is the proxy's, and shows no password", async (options, cause) => {
    const proxy = await forwardProxy(options);
    const { message } = await connect("games.test", { proxy: `http://ada:hunter2@${proxy.host}` }).catch((e) => e);
    expect(message).toContain(`The proxy at ${proxy.url} ${cause}`);
    expect(message).not.toContain("hunter2");
  });

  test("one that is not there, hangs up or lacks TLS is not taken for the server", async () => {
    const options = { proxy: `127.0.0.1:${await freePort()}`, whenRefused: () => expect.unreachable() };
    await expect(connect("games.test", options)).rejects.toThrow(/^The proxy at .* cannot be reached \(ECONNREFUSED/);
    const rude = await listen(net.createServer((socket) => socket.end()));
    await expect(connect("games.test", { proxy: rude.host })).rejects.toThrow(/^The proxy at .* cannot be reached/);
    const plain = await forwardProxy();
    await expect(connect("games.test", { proxy: `https://${plain.host}` })).rejects.toThrow("with http://");
  });

  test("a failure beyond it is the server's", async () => {
    const [{ host }, proxy] = [await answering(502), await forwardProxy()];
    await expect(connect(host, { proxy: proxy.url })).rejects.toThrow(`ws://${host} (through ${proxy.url}) refused`);
  });

  test("closing the client ends a tunnel that has not been granted", async () => {
    const [{ url }, proxy] = [await serve(), await forwardProxy()];
    let isSilent = false;
    const gate = await listen(
      net.createServer((near) => {
        if (isSilent) return near.resume();
        const far = net.connect(proxy.port, "127.0.0.1").on("error", () => {});
        near.pipe(far).pipe(near);
      }),
    );
    const client = await connect(url, { proxy: gate.host });
    const [first] = gate.sockets;
    isSilent = true;
    gate.cut();
    await expect.poll(() => gate.sockets.size === 1 && !gate.sockets.has(first)).toBe(true);
    await client.close();
    await expect.poll(() => gate.sockets.size).toBe(0);
  });

  test.each(["socks5://127.0.0.1:1080", "http://ada:100%@127.0.0.1:1", "http://ada:1/2@127.0.0.1:1", "a b"])(
    "the address %s is refused",
    async (proxy) => {
      await expect(connect("games.test", { proxy })).rejects.toThrow("A proxy's address is");
    },
  );
});

test.each([
  ["Node", node],
  ["a browser", browser],
])("in %s, what has a variant of a newer server's is left out", (_, { read }) => {
  const matchOf = (variant) => ({ rules: { rows: 9, cols: 9, inARow: 3, variant }, turnSeconds: 30 });
  const roomOf = (variant) => ({ ...WAITING, ...matchOf(variant) });
  const listOf = (...variants) => ({ type: "rooms", rooms: variants.map(roomOf), waiting: variants.map(matchOf) });
  expect(read(listOf(undefined, "cubic", "ultimate"))).toEqual(listOf(undefined, "ultimate"));
  expect(read({ type: "room", room: roomOf("ultimate") })).toEqual({ type: "room", room: roomOf("ultimate") });
  expect(read({ type: "room", room: roomOf("cubic") })).toBeUndefined();
  expect(read({})).toBeUndefined();
});
