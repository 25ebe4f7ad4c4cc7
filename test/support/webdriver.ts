// Just enough WebDriver to play in Firefox and in WebKit, which Playwright drives only in builds of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { scratch } from "./folders.js";
import { freePort } from "./network.js";

const STARTING = { timeout: 90_000, interval: 200 };

/** Runs a program, with a home of its own, until the test ends. Its children end with it. */
function start(program, args, env = {}) {
  const options = { env: { PATH: process.env.PATH, HOME: scratch(), ...env }, detached: true };
  const child = spawn(program, args, { ...options, stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(child, "exit");
  onTestFinished(async () => {
    if (child.exitCode === null) process.kill(-child.pid, program === "Xvfb" ? "SIGTERM" : "SIGKILL");
    await exited;
  });
  return child;
}

const clickAt = ([x, y]) => [
  {
    type: "pointer",
    id: "mouse",
    actions: [
      { type: "pointerMove", x, y },
      { type: "pointerDown", button: 0 },
      { type: "pointerUp", button: 0 },
    ],
  },
];

/** Firefox, through the WebDriver BiDi that it has built in. `evaluate` takes an expression whose value is a string. */
export async function startFirefox() {
  const [profile, port, closedPort] = [scratch(), await freePort(), await freePort()];
  // Whatever is not for loopback goes to a proxy that is not there.
  const proxy = { type: 1, http: "127.0.0.1", http_port: +closedPort, ssl: "127.0.0.1", ssl_port: +closedPort };
  const settings = Object.entries({ ...proxy, failover_direct: false, allow_bypass: false }).map(
    ([name, value]) => `user_pref("network.proxy.${name}", ${JSON.stringify(value)});\n`,
  );
  fs.writeFileSync(path.join(profile, "user.js"), settings.join(""));
  start("firefox-esr", ["--headless", "--profile", profile, "--remote-debugging-port", String(port)]);
  let socket: WebSocket;
  const connect = () => {
    socket = new WebSocket(`ws://127.0.0.1:${port}/session`);
    return once(socket, "open");
  };
  await expect.poll(connect, STARTING).toEqual([]);
  // With no subscription to events, the next message is the reply.
  const send = async (method, params) => {
    socket.send(JSON.stringify({ id: 1, method, params }));
    const reply = JSON.parse((await once(socket, "message"))[0]);
    if (reply.error) throw new Error(reply.message);
    return reply.result;
  };
  await send("session.new", { capabilities: {} });
  const { context } = await send("browsingContext.create", { type: "tab" });
  return {
    open: (url) => send("browsingContext.navigate", { context, url, wait: "complete" }),
    evaluate: async (expression) =>
      (await send("script.evaluate", { expression, target: { context }, awaitPromise: false })).result?.value,
    click: (point) => send("input.performActions", { context, actions: clickAt(point) }),
  };
}

/** WebKitGTK, on a display of its own. It has the methods of `startFirefox`. */
export async function startWebKit() {
  const [display] = await once(start("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x1024x24"]).stdout, "data");
  const port = await freePort();
  const env = { DISPLAY: `:${String(display).trim()}`, WEBKIT_DISABLE_COMPOSITING_MODE: "1", NO_AT_BRIDGE: "1" };
  start("WebKitWebDriver", [`--port=${port}`], env);
  const post = async (route, body) => {
    const response = await fetch(`http://127.0.0.1:${port}/${route}`, { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(value.message);
    return value;
  };
  await expect.poll(async () => (await fetch(`http://127.0.0.1:${port}/status`)).ok, STARTING).toBe(true);
  const session = `session/${(await post("session", { capabilities: {} })).sessionId}`;
  return {
    open: (url) => post(`${session}/url`, { url }),
    evaluate: (expression) => post(`${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
    click: (point) => post(`${session}/actions`, { actions: clickAt(point) }),
  };
}
