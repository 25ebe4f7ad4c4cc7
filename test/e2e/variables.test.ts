import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { COMMAND, serveProcess, start, tictactoe } from "../support/command.js";
import { ROOT, scratch } from "../support/folders.js";
import { freePort } from "../support/network.js";

const KUBERNETES = {
  TICTACTOE_PORT: "tcp://127.0.0.1:7333",
  TICTACTOE_PORT_7333_TCP: "tcp://127.0.0.1:7333",
  TICTACTOE_PORT_7333_TCP_PORT: "7333",
  TICTACTOE_SERVICE_HOST: "127.0.0.1",
  TICTACTOE_SERVICE_PORT_HTTP: "7333",
  TICTACTOE_REDIS_PORT: "tcp://127.0.0.1:6379",
};

test("the server reads values as env files hold them", async () => {
  const [folder, port] = [scratch(), String(await freePort())];
  const server = await serveProcess([], {
    TICTACTOE_STORE: `"${path.join(folder, "club.db")}"\r`,
    TICTACTOE_PORT: ` '${port}' `,
    TICTACTOE_LOG_LEVEL: "INFO\r",
    TICTACTOE_SYNC: '"Full"',
    TICTACTOE_METRICS: "TRUE\r",
    TICTACTOE_NO_WEB: '"0"',
    TICTACTOE_TRUST_PROXY: '"Loopback, private"\r',
    TICTACTOE_MAX_ROOMS: '""\r',
  });
  expect(server.port).toBe(port);
  expect(fs.readdirSync(folder)).toContain("club.db");
  expect((await fetch(`http://127.0.0.1:${port}/metrics`)).status).toBe(200);
  expect(await server.stop()).toMatchObject({ stdout: expect.stringContaining("in a browser"), stderr: "" });
});

test.each([
  [[], {}, 404],
  [[], { TICTACTOE_METRICS: "0" }, 404],
  [[], { TICTACTOE_NO_METRICS: "1" }, 404],
  [["--no-metrics"], { TICTACTOE_METRICS: "1" }, 404],
  [["--metrics"], { TICTACTOE_NO_METRICS: "1" }, 200],
])("with the options %j and the variables %j, /metrics answers %i", async (args, env, status) => {
  const server = await serveProcess(args, env);
  expect((await fetch(`http://127.0.0.1:${server.port}/metrics`)).status).toBe(status);
  expect((await server.stop()).stderr).toBe("");
});

test("the client reads such values too, and ~ is the home folder", async () => {
  const home = scratch();
  const homes = { HOME: home, USERPROFILE: home };
  const { url } = await serveProcess([], { ...homes, TICTACTOE_STORE: "~/club.db" });
  const env = { ...homes, TICTACTOE_HOME: '"~/data"\r', TICTACTOE_SERVER: `'${url}'\r`, TICTACTOE_NAME: '"Ada #1"\r' };
  expect((await tictactoe(["play"], env).finish()).stdout).toContain("Ada #1 (X) vs");
  expect(fs.readdirSync(home)).toEqual(expect.arrayContaining(["club.db", "data"]));
});

test.each([
  ["serve", "TICTACTOE_STORE", "localhost:6379", "redis://HOST:PORT"],
  ["serve", "TICTACTOE_STORE", "redis:6379", "redis://USER:PASSWORD@HOST"],
  ["serve", "TICTACTOE_STORE", "club.db # ours", "comment"],
  ["backup copy.db", "TICTACTOE_STORE", ":hunter2@localhost:6379", "redis://HOST:PORT"],
  ["play", "TICTACTOE_HOME", "$HOME/games", "variable"],
])("%s refuses %s=%s in one line, and makes no file", async (line, name, value, cause) => {
  const cwd = scratch();
  const env = { TICTACTOE_HOME: cwd, TICTACTOE_PORT: "0", [name]: value };
  const { status, stderr } = await start(process.execPath, [COMMAND, ...line.split(" ")], { cwd, env }).finish();
  expect([status, fs.readdirSync(cwd)]).toEqual([1, []]);
  expect(stderr).toMatch(new RegExp(`^tictactoe: ${name} (?!.*hunter2).*${cause}.*\n$`));
});

test("games that were kept under a literal ~ are pointed out, not replaced by an empty file", async () => {
  const [cwd, home] = [scratch(), scratch()];
  fs.mkdirSync(path.join(cwd, "~"));
  fs.writeFileSync(path.join(cwd, "~/club.db"), "");
  const env = { HOME: home, USERPROFILE: home, TICTACTOE_PORT: "0", TICTACTOE_STORE: "~/club.db" };
  const { stderr } = await start(process.execPath, [COMMAND, "serve"], { cwd, env }).exited;
  expect(stderr).toContain(path.join(path.basename(cwd), "~", "club.db"));
  expect(fs.readdirSync(home)).toEqual([]);
});

test("Kubernetes' variables are ignored in silence by the server, the client and the image's health check", async () => {
  const env = { ...KUBERNETES, PORT: `"${await freePort()}"\r` };
  const server = await serveProcess([], env);
  expect(env.PORT).toContain(server.port);
  expect(await tictactoe(["rooms", "--server", server.url], env).exited).toMatchObject({ status: 0, stderr: "" });

  const [, script] = /HEALTHCHECK[^[]*\["node", "\/app\/(.*)"\]/.exec(fs.readFileSync(`${ROOT}/Dockerfile`, "utf8"));
  const check = async () => (await start(process.execPath, [script], { cwd: ROOT, env }).exited).status;
  expect(await check()).toBe(0);
  expect((await server.stop()).stderr).toBe("");
  expect(await check()).toBe(1);
});

test("a misspelt variable gets a warning that names the right one, and no value", async () => {
  const meant = {
    TICTACTOE_KEEP_GAME_DAYS: "TICTACTOE_KEEP_GAMES_DAYS",
    TICTACTOE_METRIC: "TICTACTOE_METRICS",
    TICTACTOE_DISABLE_METRICS: "TICTACTOE_NO_METRICS",
    TICTACTOE_ADMIN_TOKN: "TICTACTOE_ADMIN_TOKEN",
    TICTACTOE_LOGLEVEL: "TICTACTOE_LOG_LEVEL",
    TIC_TAC_TOE_SERVER: "TICTACTOE_SERVER",
    TICTACTOE_WALLPAPER: "--help",
  };
  const env = Object.fromEntries(Object.keys(meant).map((name) => [name, "hunter2"]));
  const server = await serveProcess([], env);
  const client = await tictactoe(["rooms", "--server", server.url], env).exited;
  for (const { stderr } of [client, await server.stop()]) {
    for (const [name, advice] of Object.entries(meant)) expect(stderr).toMatch(new RegExp(`${name} .*${advice}`));
    expect(stderr).not.toContain("hunter2");
  }
});
