// What may stand between a client and a server. Each listens on loopback until the test ends, and reaches only loopback.
import { once } from "node:events";
import http from "node:http";
import net from "node:net";
import tls from "node:tls";
import { onTestFinished } from "vitest";

/** Starts a server. Returns its `host:port`, and its open sockets. */
export async function listen(server) {
  const sockets = new Set();
  server.on("connection", (socket) => {
    sockets.add(socket.on("error", () => {}).on("close", () => sockets.delete(socket)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(() => {
    server.close();
    cut();
  });
  const { port } = server.address();
  return { port, host: `127.0.0.1:${port}`, sockets, cut };
}

function pipeTo(port, near, onConnect) {
  const far = net.connect(port, "127.0.0.1", onConnect);
  near.pipe(far).pipe(near);
  near.on("error", () => {}).on("close", () => far.destroy());
  return far.on("error", () => near.destroy());
}

/** A forward proxy that tunnels any host to loopback, and lists what it was asked for. `login` is `user:password`. */
export async function forwardProxy({ login, status = 200 } = {}) {
  const tunnels = [];
  const server = http.createServer().on("connect", ({ url, headers }, socket) => {
    const isAllowed = !login || headers["proxy-authorization"] === `Basic ${btoa(login)}`;
    if (!isAllowed || status !== 200) return socket.end(`HTTP/1.1 ${isAllowed ? status : 407} No\r\n\r\n`);
    tunnels.push(url);
    pipeTo(Number(url.split(":").at(-1)), socket, () => socket.write("HTTP/1.1 200 OK\r\n\r\n"));
  });
  const listening = await listen(server);
  return { ...listening, url: `http://${listening.host}`, tunnels };
}

/** Ends TLS in front of a port. */
export function tlsFront(port, { cert, key }) {
  return listen(tls.createServer({ cert, key }, (socket) => pipeTo(port, socket)));
}

/** Serves a port under `/ttt/`, and redirects `/ttt` there, as nginx does. */
export function subPathFront(port) {
  const server = http.createServer().on("upgrade", ({ url, headers }, socket) => {
    if (url === "/ttt") return socket.end(`HTTP/1.1 301 Moved\r\nLocation: http://${headers.host}/ttt/\r\n\r\n`);
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    pipeTo(port, socket).write(`GET / HTTP/1.1\r\n${lines.join("")}\r\n`);
  });
  return listen(server);
}

/** A reverse proxy that leaves a header out of what it passes on. */
export function frontWithout(header, port) {
  return listen(
    http.createServer(({ url, headers: { [header]: _, ...headers } }, response) => {
      http.get({ host: "127.0.0.1", port, path: url, headers, agent: false }, (answer) => {
        answer.pipe(response.writeHead(answer.statusCode));
      });
    }),
  );
}

/** Answers every request in the same way. */
export function answering(status, headers = {}) {
  return listen(http.createServer((_, response) => response.writeHead(status, headers).end()));
}
