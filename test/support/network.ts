import { randomInt } from "node:crypto";
import { once } from "node:events";
import net from "node:net";
import { onTestFinished } from "vitest";

const PORTS_PER_WORKER = 200;
const FIRST_PORT = 12_000 + (Number(process.env.VITEST_POOL_ID) % 100) * PORTS_PER_WORKER;
let portsTried = randomInt(PORTS_PER_WORKER);

/**
 * A loopback port that stays free while other files' tests run. It is one of this worker's own, and below those that
 * the system gives out for port 0.
 */
export async function freePort() {
  for (let tries = 0; tries < PORTS_PER_WORKER; tries++) {
    const port = FIRST_PORT + (portsTried++ % PORTS_PER_WORKER);
    const server = net.createServer().listen(port, "127.0.0.1");
    const isFree = await once(server, "listening").then(Boolean, () => false);
    await new Promise((resolve) => server.close(resolve));
    if (isFree) return port;
  }
  throw new Error(`None of the ${PORTS_PER_WORKER} ports from ${FIRST_PORT} is free.`);
}

/** A TCP relay to a loopback port, which can delay or lose what either end says, refuse connections and cut them. */
export async function relay(port) {
  const sockets = new Set();
  /** For each connection, its first requests, and whether its replies are lost. */
  const connections = new Set();
  const control = {
    losesRequests: false,
    losesReplies: false,
    /** Text that sets `losesReplies`, when it is seen in a request. */
    losesRepliesAfter: undefined,
    refuses: false,
    /** Added to each direction. */
    delayMs: 0,
    /** Where new connections lead. */
    target: port,
    /** Loses the replies on the connections now open whose first requests include a command. */
    silence(command) {
      for (const each of connections) each.isSilent ||= each.sent.toUpperCase().includes(`\n${command}\r`);
    },
    cut() {
      for (const socket of sockets) socket.destroy();
      control.losesRequests = false;
      control.losesReplies = false;
    },
  };
  const pass = (data, to) => (control.delayMs ? setTimeout(() => to.write(data), control.delayMs) : to.write(data));
  const server = net.createServer((near) => {
    if (control.refuses) return near.destroy();
    const far = net.connect(control.target, "127.0.0.1");
    const connection = { sent: "", isSilent: false };
    connections.add(connection);
    near.on("data", (data) => {
      if (connection.sent.length < 10_000) connection.sent += data;
      if (control.losesRepliesAfter && data.includes(control.losesRepliesAfter)) control.losesReplies = true;
      if (!control.losesRequests) pass(data, far);
    });
    far.on("data", (data) => control.losesReplies || connection.isSilent || pass(data, near));
    for (const [socket, other] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(socket.setNoDelay());
      socket.on("error", () => {}).on("close", () => sockets.delete(socket) && other.end());
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    control.cut();
  });
  return Object.assign(control, { port: server.address().port, url: `ws://127.0.0.1:${server.address().port}` });
}
