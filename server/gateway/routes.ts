import type { IncomingMessage, ServerResponse } from "node:http";
import { VERSION } from "@tictactoe/shared/protocol";
import { headerNames, sendPageFile } from "./web-page.js";

/** What the routes report on. */
export interface HealthChecks {
  /** Why the node should be given no traffic; nothing if it is ready. */
  whyNotReady(): Promise<string | undefined>;
  /** Nothing if metrics are off. */
  scrape(): Promise<string | undefined>;
}

/** What one listening address serves, besides the health checks. */
export interface Site {
  /** The path that clients reach it by, with its final slash. Requests come to `route` without it. */
  readonly path: string;
  readonly hasPage: boolean;
  readonly publicUrl: string | undefined;
  readonly hasMetrics: boolean;
}

/** Answers the plain HTTP requests that share the WebSocket's port. Rejects, unanswered, if the page cannot be read. */
export async function route(
  request: IncomingMessage,
  response: ServerResponse,
  health: HealthChecks,
  site: Site,
): Promise<void> {
  if (request.method !== "GET" && request.method !== "HEAD") {
    // Closing the socket saves reading the request's body.
    response.setHeader("allow", "GET, HEAD").setHeader("connection", "close");
    return sendText(response, 405, "Only GET and HEAD work here.");
  }
  const path = pathOf(request);
  if (path === "/healthz") return sendText(response, 200, "ok");
  if (path === "/readyz") {
    const problem = await health.whyNotReady();
    return sendText(response, problem ? 503 : 200, problem ? `not ready: ${problem}` : "ready");
  }
  const metrics = path === "/metrics" && site.hasMetrics ? await health.scrape() : undefined;
  if (metrics) {
    response.writeHead(200, { "content-type": "text/plain; version=0.0.4; charset=utf-8" }).end(metrics);
    return;
  }
  if (path === "/" && !(site.hasPage && headerNames(request.headers.accept, "text/html"))) {
    return sendText(response.setHeader("vary", "Accept"), 200, howToConnect(request, site));
  }
  if (site.hasPage && (await sendPageFile(path, request, response, site.publicUrl))) return;
  const code = site.hasPage && codeIn(path);
  if (code) {
    response.writeHead(302, { location: `./#${code}` }).end();
    return;
  }
  sendText(response, 404, "Nothing is here. Try /.");
}

/** The code in a link whose `#` was left out or escaped, such as `/K7QX2M` or `/%23K7QX2M.` */
export function codeIn(path: string): string | undefined {
  return /^\/(?:%23)?(T?[2-9A-HJKMNP-Z]{6})\.?$/i.exec(path)?.[1]?.toUpperCase();
}

/** Answers with a line or more of plain text. */
export function sendText(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { "content-type": "text/plain; charset=utf-8", "x-content-type-options": "nosniff" });
  response.end(`${text}\n`);
}

/** The request's path, without its query. */
export function pathOf(request: IncomingMessage): string {
  return request.url?.split("?")[0] ?? "";
}

function howToConnect({ headers, socket }: IncomingMessage, { path, hasPage, publicUrl }: Site): string {
  const host = headers.host?.match(/^[\w.:[\]-]+$/)?.[0] ?? "HOST";
  const isSecure = "encrypted" in socket || headers["x-forwarded-proto"] === "https";
  const webUrl = publicUrl ?? `${isSecure ? "https" : "http"}://${host}${path}`;
  // A sub-path keeps its slash: a proxy answers without it by a redirect, which a WebSocket does not follow.
  const url = webUrl.replace(/^http/, "ws").replace(/^(\w+:\/\/[^/]+)\/$/, "$1");
  return [
    `This is a tictactoe-rooms ${VERSION} server. Play from a terminal:`,
    "",
    `  tictactoe play --server ${url}`,
    `  tictactoe watch --server ${url}`,
    "",
    ...(hasPage ? [`Or play in a browser, at ${webUrl}`] : []),
    `Or open a WebSocket to ${url} and send {"type":"create"}.`,
  ].join("\n");
}
