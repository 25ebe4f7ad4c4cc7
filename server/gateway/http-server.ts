// The HTTP servers of a node that has a port of its own: one for each address that it listens on.
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { isIP } from "node:net";
import { codeOf, messageOf, quote } from "@tictactoe/shared/text";
import { StartupError } from "../support/errors.js";
import { asksForWebSocket, ignoreErrors } from "./gateway.js";
import { replayAsRequest } from "./http-mount.js";
import { answer, type RequestTarget, type Site } from "./routes.js";

/** Sockets allowed beyond the connections: for handshakes, refusals, health checks and the web page. */
const SPARE_SOCKETS = 2048;
/** A balancer usually reuses an idle socket for 60 s, and answers 502 if the server closes it at that moment. */
const KEEP_ALIVE_MS = 75_000;
/** The last answer on a socket asks the client to open another. This bounds the work that pipelining can queue. */
const MOST_REQUESTS_PER_SOCKET = 100;

/** What a node has before its store is open. */
type Setup = Pick<RequestTarget, "settings" | "admission" | "log">;

/** Binds the port. Requests that come while the node is starting wait for it. Rejects with `StartupError` if it cannot. */
export async function listen(setup: Setup, starting: () => Promise<RequestTarget>) {
  const { settings, log } = setup;
  const bind = async (host: string, port: number, hasMetrics: boolean, explain: typeof explainFlags) => {
    const http = createHttpServer(setup, starting, { path: "/", hasMetrics });
    await once(http.listen({ host, port, backlog: 4096 }), "listening").catch((error) => {
      throw new StartupError(explain(codeOf(error) ?? messageOf(error), host, port), codeOf(error));
    });
    return http.on("error", (error) => log.error({ cause: error.message }, "cannot accept a connection"));
  };
  const first = await bind(settings.host, settings.port, settings.metrics, explainFlags);
  const bound = first.address();
  const { address, port } = typeof bound === "object" && bound ? bound : { ...settings, address: settings.host };
  const extras = new Map<string, Promise<Server>>();

  return {
    port,

    /** Listens on another address too, unless the server does already. */
    async listenOn(other: string): Promise<void> {
      if (!isIP(other) || /^[0.:]+$/.test(other)) {
        throw new StartupError(`Cannot listen on ${quote(other)}. Give one IP address of this machine.`);
      }
      const isCovered = [other, "::", isIP(other) === 4 && "0.0.0.0"].includes(address);
      if (first.listening && !isCovered && !extras.has(other))
        extras.set(other, bind(other, port, false, explainOther));
      await extras.get(other)?.catch((error) => {
        extras.delete(other);
        throw error;
      });
      if (!first.listening) throw new StartupError(`Cannot listen on ${other}: the server has been closed.`);
    },

    /** Stops accepting, waits for `finish`, and drops the sockets that are left. */
    async close(finish?: () => Promise<void>): Promise<void> {
      const servers = [first.close()];
      for (const extra of await Promise.allSettled(extras.values())) {
        if (extra.status === "fulfilled") servers.push(extra.value.close());
      }
      await finish?.();
      for (const server of servers) server.closeAllConnections();
    },
  };
}

function createHttpServer({ settings, admission }: Setup, starting: () => Promise<RequestTarget>, site: Site): Server {
  const limitMs = settings.handshakeSeconds * 1000;
  const http = createServer({
    headersTimeout: limitMs,
    requestTimeout: limitMs,
    connectionsCheckingInterval: 1000,
    keepAliveTimeout: KEEP_ALIVE_MS,
  });
  http.maxConnections = settings.maxConnections + SPARE_SOCKETS;
  http.maxRequestsPerSocket = MOST_REQUESTS_PER_SOCKET;
  http.on("dropRequest", (request) => request.socket.destroy());
  http.on("connection", (socket) => admission.limitSockets(socket));
  http.on("request", (request, response) => {
    starting().then(
      (node) => request.socket.destroyed || answer(request, response, node, site),
      () => response.destroy(),
    );
  });
  return http.on("upgrade", (request, stream, head) => {
    ignoreErrors(stream);
    if (!asksForWebSocket(request)) return replayAsRequest(http, request, stream, head);
    admission.noteUpgrade(request);
    starting().then(
      (node) => node.gateway.upgrade(request, stream, head),
      () => stream.destroy(),
    );
  });
}

function explainFlags(cause: string, host: string, port: number): string {
  if (cause === "EADDRINUSE") {
    return `Port ${port} is already in use. Stop what is using it, such as a game that is hosting, or choose another with --port.`;
  }
  if (cause === "EACCES") return `This user may not listen on port ${port}. Choose one above 1023 with --port.`;
  return `Cannot listen on ${quote(host)}, port ${port} (${cause}). Give --host an address of this machine, or 0.0.0.0 for all of them.`;
}

function explainOther(cause: string, address: string, port: number): string {
  if (cause === "EADDRINUSE") return `Another program is using port ${port} on ${address}. Stop it, and try again.`;
  if (cause !== "EADDRNOTAVAIL") return `Cannot listen on ${address}, port ${port} (${cause}).`;
  return `${address} is not an address of this machine. Check that it is still on that network.`;
}
