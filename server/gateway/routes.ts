import type { IncomingMessage, ServerResponse } from "node:http";
import { VERSION } from "@tictactoe/shared/version";

/** What the routes report on. */
export interface HealthChecks {
  /** Why the node should be given no traffic; nothing if it is ready. */
  whyNotReady(): Promise<string | undefined>;
  /** Nothing if metrics are off. */
  scrape(): Promise<string | undefined>;
}

/** Answers the plain HTTP requests that share the WebSocket's port. */
export async function route(request: IncomingMessage, response: ServerResponse, health: HealthChecks): Promise<void> {
  const send = (status: number, text: string): void => {
    response.writeHead(status, { "content-type": "text/plain; charset=utf-8", "x-content-type-options": "nosniff" });
    response.end(`${text}\n`);
  };
  if (request.method !== "GET" && request.method !== "HEAD") {
    response.setHeader("allow", "GET, HEAD");
    send(405, "Only GET and HEAD work here.");
    return;
  }
  const path = pathOf(request);
  const metrics = path === "/metrics" ? await health.scrape() : undefined;
  const problem = path === "/readyz" ? await health.whyNotReady() : undefined;
  if (metrics) response.writeHead(200, { "content-type": "text/plain; version=0.0.4; charset=utf-8" }).end(metrics);
  else if (path === "/healthz") send(200, "ok");
  else if (path === "/readyz") send(problem ? 503 : 200, problem ? `not ready: ${problem}` : "ready");
  else if (path === "/") send(200, howToConnect(request));
  else send(404, "Nothing is here. Try /.");
}

/** The request's path, without its query. */
export function pathOf(request: IncomingMessage): string | undefined {
  return request.url?.split("?")[0];
}

function howToConnect({ headers }: IncomingMessage): string {
  const host = headers.host?.match(/^[\w.:[\]-]+$/)?.[0] ?? "HOST";
  const url = `${headers["x-forwarded-proto"] === "https" ? "wss" : "ws"}://${host}`;
  return [
    `This is a tictactoe-rooms ${VERSION} server. Play from a terminal:`,
    "",
    `  tictactoe play --server ${url}`,
    `  tictactoe watch --server ${url}`,
    "",
    `Or open a WebSocket to ${url} and send {"type":"create"}.`,
  ].join("\n");
}
