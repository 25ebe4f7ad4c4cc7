import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { selfSigned } from "../support/certificate.js";
import { tictactoe } from "../support/command.js";
import { ROOT, scratch } from "../support/folders.js";
import { freePort } from "../support/network.js";
import { hasProgram } from "../support/programs.js";
import { answering, forwardProxy, subPathFront, tlsFront } from "../support/proxies.js";
import { serve } from "../support/server.js";

/** The commands of one player, who has one data folder. */
function player(variables = {}) {
  const env = { TICTACTOE_HOME: scratch(), TICTACTOE_NAME: "Ada", ...variables };
  const run = (...args) => tictactoe(args, env).finish();
  return {
    home: env.TICTACTOE_HOME,
    run,
    win: (...args) => tictactoe(["play", "--level", "classic", ...args], env).finish("5\n2\n8\n"),
    async countGames(server) {
      const { status, stdout, stderr } = await run("history", "--json", "--server", server);
      expect(status, stderr).toBe(0);
      return stdout.split("\n").length - 1;
    },
  };
}

test("a slash makes no difference to a new player, even where the address without it redirects", async () => {
  const [ada, { host }] = [player(), await subPathFront((await serve()).port)];
  expect((await ada.win("--server", `${host}/ttt`)).stdout).toContain(`Server: ws://${host}/ttt/\n`);
  expect([await ada.countGames(`${host}/ttt`), await ada.countGames(`${host}/ttt/`)]).toEqual([1, 1]);
});

test("with a released token file, a redirect never changes who you are", async () => {
  const [ada, { host }] = [player(), await subPathFront((await serve()).port)];
  fs.copyFileSync(path.join(ROOT, "test/release/format-1/tokens.json"), path.join(ada.home, "tokens.json"));
  expect(await ada.run("history", "--server", `${host}/ttt`)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`tictactoe moved ws://${host}/ttt ws://${host}/ttt/\n`),
  });
});

test("after a move you are a new player until you say that it moved, which can be undone", {
  timeout: 120_000,
}, async () => {
  const [ada, server] = [player(), await serve()];
  const moved = `ws://${(await subPathFront(server.port)).host}/ttt/`;
  await ada.win("--server", server.url);
  expect(await ada.countGames(moved)).toBe(0);
  expect((await ada.run("moved", server.url, moved)).stdout).toContain("is now the player");
  expect([await ada.countGames(moved), await ada.countGames(server.url)]).toEqual([1, 1]);
  await ada.run("moved", server.url, moved, "--undo");
  expect(await ada.countGames(moved)).toBe(0);
  expect((await ada.run("moved", server.url, moved, "--undo")).status).toBe(1);
});

test("a redirect to another server is reported, and not followed", async () => {
  const elsewhere = await forwardProxy();
  const { host } = await answering(301, { location: elsewhere.url });
  const { status, stderr } = await player().run("rooms", "--server", host);
  expect(status).toBe(1);
  expect(stderr).toMatch(`redirects to ws://${elsewhere.host} (HTTP 301)`);
  expect(stderr).toMatch(`tictactoe moved ws://${host} ws://${elsewhere.host}`);
});

test("HTTPS_PROXY is not used, but a failure suggests it, without its password", async () => {
  const proxy = await forwardProxy();
  const ada = player({ HTTPS_PROXY: `http://ada:hunter2@${proxy.host}` });
  expect((await ada.run("rooms", "--server", (await serve()).url)).status).toBe(0);
  const { stderr } = await ada.run("rooms", "--server", `127.0.0.1:${await freePort()}`);
  expect(stderr).toMatch(/Nothing is listening.*HTTPS_PROXY is set.*add --proxy /);
  expect([stderr.includes("hunter2"), proxy.tunnels]).toEqual([false, []]);
});

test("--proxy is in your own commands, without its password, and not in a friend's", async () => {
  const [{ port }, proxy] = [await serve({ trustProxy: ["loopback"] }), await forwardProxy({ login: "ada:hunter2" })];
  const game = tictactoe(["--proxy", `ada:hunter2@${proxy.host}`, "--server", `games.test:${port}`, "--name", "Ada"]);
  const { stdout } = await game.finish("5\n");
  expect(stdout).toContain(`resume --name Ada --proxy ${proxy.url} --server ws://games.test:${port}\n`);
  expect(stdout).toMatch(/tictactoe watch \w{6} --server \S+\n/);
});

test("this computer's own server is reached directly, whatever TICTACTOE_PROXY says", async () => {
  const proxy = await forwardProxy();
  expect((await player({ TICTACTOE_PROXY: proxy.url }).win()).stdout).toContain("X wins");
  expect(proxy.tunnels).toEqual([]);
});

test("a bad --proxy is wrong usage, and is not quoted", async () => {
  const { status, stderr } = await player().run("rooms", "--proxy", "ada:hunter#2@127.0.0.1:1");
  expect([status, stderr.includes("hunter"), stderr.includes("Percent-encode")]).toEqual([2, false, true]);
});

test("--port names this computer's server, and does not go with --server", async () => {
  const [ada, port] = [player(), String(await freePort())];
  expect((await ada.run("rooms", "--port", port)).stdout).toContain(`ws://localhost:${port} (hosted by this terminal)`);
  expect((await ada.run("rooms", "--port", port, "--server", "localhost")).status).toBe(2);
});

test.skipIf(!hasProgram("openssl", "version")).each([
  ["IP:127.0.0.1", /Server: wss:/],
  ["DNS:localhost", /certificate is for another name/],
])(
  "a trusted certificate for %s is checked against the server's address, through a proxy too",
  async (name, outcome) => {
    const certificate = selfSigned(name);
    const [{ host }, proxy] = [await tlsFront((await serve()).port, certificate), await forwardProxy()];
    const ada = player({ NODE_EXTRA_CA_CERTS: certificate.file });
    for (const route of [[], ["--proxy", proxy.url]]) {
      const { stdout, stderr } = await ada.run("rooms", "--server", `wss://${host}`, ...route);
      expect(stdout + stderr).toMatch(outcome);
    }
    expect(proxy.tunnels).toEqual([host]);
  },
);
