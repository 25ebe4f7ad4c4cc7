import fs from "node:fs";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { serveProcess, start } from "../support/command.js";
import { doc, example } from "../support/docs.js";
import { ROOT, scratch } from "../support/folders.js";
import { freePort } from "../support/network.js";
import { runNginx, temporaryPaths } from "../support/nginx.js";
import { Peer } from "../support/peer.js";
import { IS_POSIX } from "../support/platform.js";
import { hasProgram } from "../support/programs.js";
import { hasTmux, terminal } from "../support/tmux.js";

describe.skipIf(!IS_POSIX)("with POSIX signals", () => {
  test.each(["SIGINT", "SIGQUIT"])("the log names %s as the cause of a stop", async (signal) => {
    const { status, stdout } = await (await serveProcess()).stop(signal);
    expect({ status, stdout }).toEqual({ status: 0, stdout: expect.stringContaining(`stopping on ${signal}`) });
  });

  test("the log names an unexpected error as the cause of a stop", async () => {
    const fault = path.join(scratch(), "fault.cjs");
    fs.writeFileSync(fault, 'process.on("SIGUSR2", () => { throw new Error("planted"); });');
    const { status, stdout } = await (await serveProcess([], { NODE_OPTIONS: `--require ${fault}` })).stop("SIGUSR2");
    expect({ status, stdout }).toEqual({ status: 1, stdout: expect.stringMatching(/planted.*stopping on an unexp/) });
  });

  test("a supervisor can stop the command that the docs host with", async () => {
    const line = example("hosting.md", "sh", 1).trim();
    expect(doc("../README.md")).toContain(line);
    const [program, ...args] = line.replace("0.0.0.0", "127.0.0.1").split(" ");
    const env = { PATH: process.env.PATH, TICTACTOE_HOME: scratch(), TICTACTOE_PORT: "0" };
    const server = start(program, args, { cwd: ROOT, env });
    const ada = await Peer.connect((await server.prints(/listening on (ws:[^"]+)/))[1]);
    expect([(await server.stop()).status, await ada.closed]).toEqual([0, 1001]);
  });

  test.skipIf(!hasTmux)("under nohup it outlives its terminal", async () => {
    const [folder, port] = [scratch(), await freePort()];
    const window = await terminal({ TICTACTOE_PORT: port });
    const log = () => fs.readFileSync(path.join(folder, "nohup.out"), "utf8");
    window.run(`cd ${folder}; nohup tictactoe serve &`);
    await expect.poll(log).toContain("listening");
    const pid = window.pid();
    onTestFinished(() => log().includes('"stopped"') || process.kill(pid, "SIGKILL"));

    window.close();
    await expect.poll(log).toContain("ignoring SIGHUP");
    expect((await (await Peer.connect(`ws://127.0.0.1:${port}`)).create()).version).toBe(1);
    process.kill(pid, "SIGTERM");
    await expect.poll(log).toMatch(/stopping on SIGTERM[\s\S]*"stopped"/);
  });

  test.skipIf(!hasTmux)("without nohup it stops with its terminal, even if its log goes to a file", async () => {
    const file = path.join(scratch(), "log");
    const window = await terminal();
    const log = () => fs.readFileSync(file, "utf8");
    window.run(`tictactoe serve >${file}`);
    await expect.poll(log).toContain("listening");
    window.close();
    await expect.poll(log).toMatch(/stopping on SIGHUP[\s\S]*"stopped"/);
  });

  test.skipIf(!hasProgram("nginx", "-v"))("the balancer stops while a spectator is connected", async () => {
    const [server, folder, port] = [await serveProcess(), scratch(), await freePort()];
    const config = fs
      .readFileSync(path.join(ROOT, "docker/nginx.conf"), "utf8")
      .replace(/worker_rlimit_nofile.*/, "")
      .replace("worker_processes auto", "worker_processes 1")
      .replace("include /tmp/resolver.conf;", temporaryPaths(folder))
      .replace("listen 7333", `listen 127.0.0.1:${port}`)
      .replace("$nodes node", "$nodes 127.0.0.1")
      .replace("$nodes:7333", `$nodes:${server.port}`);
    const balancer = await runNginx(folder, config, port);
    const { code } = await (await Peer.connect(server.url)).create();
    await (await Peer.connect(`ws://127.0.0.1:${port}`)).watch(code);
    // The signal that the image stops it with.
    expect((await balancer.stop("SIGQUIT")).status).toBe(0);
  });
});
