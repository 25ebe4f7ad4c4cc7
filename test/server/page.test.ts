import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import zlib from "node:zlib";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { pageUrls } from "../../server/support/locations.js";
import { SILENT } from "../../server/support/log.js";
import { connect } from "../support/client.js";
import { ROOT } from "../support/folders.js";
import { linkedFiles } from "../support/page.js";
import { serveNode as serve } from "../support/server.js";

const BUILT = path.join(ROOT, "server/dist/page");
const HTML = fs.readFileSync(path.join(BUILT, "index.html"), "utf8");
const FILES = linkedFiles(HTML);
const BROWSER = { accept: "text/html,application/xhtml+xml,*/*;q=0.8" };

/** A request whose path is sent as it is written, and whose body is not decompressed. */
async function get({ port }, path, headers = {}, options = {}) {
  const [response] = await once(http.get({ host: "127.0.0.1", port, path, headers, ...options }), "response");
  const body = await buffer(response);
  return { status: response.statusCode, headers: response.headers, body, text: body.toString() };
}

test("the page is at most 100 KB gzipped in all", () => {
  const gzipped = fs.readdirSync(BUILT).filter((name) => name.endsWith(".gz"));
  expect(gzipped).toEqual(expect.arrayContaining(FILES.map((name) => `${name}.gz`)));
  expect(gzipped.reduce((sum, name) => sum + fs.statSync(path.join(BUILT, name)).size, 0)).toBeLessThanOrEqual(100_000);
});

test("the page holds no zod, which would be a quarter of it", () => {
  const script = fs.readdirSync(BUILT).find((name) => name.endsWith(".js"));
  expect(fs.readFileSync(path.join(BUILT, script), "utf8").includes("_zod")).toBe(false);
});

test("a failure to read the files is answered, and not kept", async () => {
  vi.resetModules();
  const { startServer } = await import("../../server/start-server.js");
  const readdir = vi.spyOn(fs.promises, "readdir").mockRejectedValueOnce(new Error("too many open files"));
  onTestFinished(() => readdir.mockRestore());
  const log = { ...SILENT, error: vi.fn() };
  const server = await startServer({ port: 0, store: ":memory:", log });
  onTestFinished(() => server.close());
  expect((await get(server, "/", BROWSER)).status).toBe(500);
  expect(log.error).toHaveBeenCalledOnce();
  for (const name of ["", ...FILES]) expect((await get(server, `/${name}`, BROWSER)).status).toBe(200);
  expect(readdir).toHaveBeenCalledTimes(2);
});

test("a browser gets the page at /, and anything else gets text that names it", async () => {
  const server = await serve();
  expect(await get(server, "/?from=chat", BROWSER)).toMatchObject({
    text: HTML,
    headers: { "content-type": "text/html; charset=utf-8", vary: "Accept, Accept-Encoding" },
  });
  for (const headers of [{}, { accept: "*/*" }, { accept: "text/html;q=0, */*" }]) {
    expect(await get(server, "/", headers)).toMatchObject({
      text: expect.stringContaining(`in a browser, at http://127.0.0.1:${server.port}/\n`),
      headers: { vary: "Accept" },
    });
  }
  expect(await connect(server.url)).toMatchObject({ hasWebPage: true, webUrl: undefined });
});

test("with the page off, a browser gets the text, and clients are told of no page", async () => {
  const server = await serve({ web: false });
  const { text } = await get(server, "/", BROWSER);
  expect(text).toContain("Play from a terminal");
  expect(text).not.toContain("browser");
  expect((await get(server, `/${FILES[0]}`)).status).toBe(404);
  expect((await connect(server.url)).hasWebPage).toBe(false);
});

test("a file is compressed as the request allows", async () => {
  const server = await serve();
  const decode = { br: zlib.brotliDecompressSync, gzip: zlib.gunzipSync };
  for (const [allowed, expected] of [
    ["gzip, deflate, br, zstd", "br"],
    ["gzip, deflate", "gzip"],
    ["BR; Q=0, GZIP", "gzip"],
    ["br;q=0.000, gzip;q=0.5", "gzip"],
    ["gzip;q=0", undefined],
    ["*;q=0, identity", undefined],
    [",,;", undefined],
  ]) {
    const { headers, body } = await get(server, "/", { ...BROWSER, "accept-encoding": allowed });
    expect([allowed, headers["content-encoding"]]).toEqual([allowed, expected]);
    expect(String(expected ? decode[expected](body) : body)).toBe(HTML);
  }
});

test("the HTML is revalidated, the other files are cached for good, and HEAD has no body", async () => {
  const server = await serve();
  const { headers } = await get(server, "/", BROWSER);
  expect(headers["cache-control"]).toBe("no-cache");
  const again = (tag) => get(server, "/", { ...BROWSER, "if-none-match": tag });
  expect(await again(`"old", ${headers.etag}`)).toMatchObject({
    status: 304,
    text: "",
    headers: { etag: headers.etag },
  });
  expect(await again('W/"old"')).toMatchObject({ status: 200, text: HTML });
  for (const name of FILES) {
    const text = fs.readFileSync(path.join(BUILT, name), "utf8");
    const headers = {
      "cache-control": "public, max-age=31536000, immutable",
      "content-length": `${Buffer.byteLength(text)}`,
    };
    expect(await get(server, `/${name}`)).toMatchObject({ text, headers });
    expect(await get(server, `/${name}`, {}, { method: "HEAD" })).toMatchObject({ text: "", headers });
  }
});

test("the page may load and connect to nothing but its own server", async () => {
  const server = await serve({ trustProxy: ["loopback"] });
  const { headers } = await get(server, "/", { ...BROWSER, host: "game.test:81" });
  expect(headers).toMatchObject({ "x-content-type-options": "nosniff", "referrer-policy": "no-referrer" });
  expect(headers["content-security-policy"].split("; ")).toEqual([
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "connect-src 'self' ws://game.test:81 wss://game.test:81",
  ]);
  for (const host of ["a; script-src *", "*", "[::1]:81"]) {
    expect((await get(server, "/", { ...BROWSER, host })).headers["content-security-policy"]).toMatch(
      /connect-src 'self'$/,
    );
  }
});

test("no other file can be reached", async () => {
  const server = await serve();
  const paths = [
    "/../index.js",
    "/%2e%2e/index.js",
    "/..\\index.js",
    "/%00",
    "/%",
    "//",
    "/constructor",
    `/${FILES[0]}.gz`,
  ];
  for (const each of paths) expect([each, (await get(server, each, BROWSER)).status]).toEqual([each, 404]);
});

test("30 phones at one address each load the page on six sockets, and play", async () => {
  const server = await serve();
  const phone = async () => {
    const agent = new http.Agent({ keepAlive: true });
    onTestFinished(() => agent.destroy());
    const names = ["", "", "", ...FILES].slice(-6);
    const replies = await Promise.all(names.map((name) => get(server, `/${name}`, BROWSER, { agent })));
    const guest = await server.guest({ origin: `http://127.0.0.1:${server.port}` });
    return [...replies.map(({ status }) => status), (await guest.create()).version];
  };
  expect(await Promise.all(Array.from({ length: 30 }, phone))).toEqual(Array(30).fill([...Array(6).fill(200), 1]));
});

describe("a public URL", () => {
  test("is given to clients, the text and the log, and its origin may connect", async () => {
    const log = { ...SILENT, info: vi.fn() };
    const server = await serve({ publicUrl: "https://Games.test/ttt", log });
    expect((await connect(server.url)).webUrl).toBe("https://games.test/ttt/");
    expect((await get(server, "/")).text).toMatch(
      /--server wss:\/\/games\.test\/ttt\/\n.*at https:\/\/games\.test\/ttt\/\n/s,
    );
    expect(log.info).toHaveBeenCalledWith({}, "play in a browser at https://games.test/ttt/");
    expect((await get(server, "/", BROWSER)).headers["content-security-policy"]).toContain(" wss://games.test");
    await server.guest({ origin: "https://games.test" });
    await expect(server.guest({ origin: "http://games.test" })).rejects.toThrow("403");
  });

  test.each([
    "games.test",
    "wss://games.test",
    "https://",
    "https://a:secret@games.test",
    "http://a/?b",
    "http://a/#b",
  ])("cannot be %s", async (publicUrl) => {
    const message = expect.stringMatching(/^--public-url takes(?!.*secret)/);
    await expect(serve({ publicUrl })).rejects.toMatchObject({ name: "StartupError", message });
  });
});

test("a server on every address names ones that a browser can open", () => {
  for (const host of ["0.0.0.0", "::"]) {
    expect(pageUrls(host, 81)).toContain("http://localhost:81/");
    expect(pageUrls(host, 81).join()).not.toMatch(/\/\/0\.0\.0\.0|\[::\]/);
  }
  expect(pageUrls("::1", 81)).toEqual(["http://[::1]:81/"]);
});
