import type { IncomingMessage, ServerResponse } from "node:http";
import { VERSION } from "@tictactoe/shared/protocol";
import type { Settings } from "../support/settings.js";
import { pathOf } from "./admission.js";
import type { ConnectionServices } from "./connection.js";
import type { Gateway } from "./gateway.js";
import { headerNames, sendPageFile } from "./web-page.js";

const METRICS_TYPE = "text/plain; version=0.0.4; charset=utf-8";

/** What HTTP requests need of a node. */
export interface RequestTarget extends ConnectionServices {
  readonly gateway: Gateway;
  /** Why the node should be given no traffic; nothing if it is ready. */
  whyNotReady(): Promise<string | undefined>;
  scrape(): Promise<string | undefined>;
}

/** What differs between the places at which a node is served. */
export interface Site {
  /** The path that clients reach it by, with its final slash. Requests come to `answer` without it. */
  readonly path: string;
  readonly hasMetrics: boolean;
}

/** Answers the plain HTTP requests that share the WebSocket's port, with a 500 if a route fails. */
export function answer(request: IncomingMessage, response: ServerResponse, node: RequestTarget, site: Site): void {
  route(request, response, node, site).catch((error) => {
    node.onFault(error);
    if (!response.headersSent) sendText(response, 500, "The server could not answer. Its log says why.");
  });
}

async function route(request: IncomingMessage, response: ServerResponse, node: RequestTarget, site: Site) {
  const { web: hasPage, publicUrl } = node.settings;
  const refusal = node.admission.hostRefusalFor(request);
  if (refusal) return sendText(response, 403, refusal);
  if (request.method !== "GET" && request.method !== "HEAD") {
    // Closing the socket saves reading the request's body.
    response.setHeader("allow", "GET, HEAD").setHeader("connection", "close");
    return sendText(response, 405, "Only GET and HEAD work here.");
  }
  const path = pathOf(request);
  if (path === "/healthz") return sendText(response, 200, "ok");
  if (path === "/readyz") {
    const problem = await node.whyNotReady();
    return sendText(response, problem ? 503 : 200, problem ? `not ready: ${problem}` : "ready");
  }
  const metrics = path === "/metrics" && site.hasMetrics ? await node.scrape() : undefined;
  if (metrics) return response.writeHead(200, { "content-type": METRICS_TYPE }).end(metrics);
  if (path === "/" && !(hasPage && headerNames(request.headers.accept, "text/html"))) {
    return sendText(response.setHeader("vary", "Accept"), 200, howToConnect(request, site.path, node.settings));
  }
  if (hasPage && (await sendPageFile(path, request, response, publicUrl))) return;
  const code = hasPage && codeIn(path);
  if (code) return response.writeHead(302, { location: `./#${code}` }).end();
  sendText(response, 404, "Nothing is here. Try /.");
}

/** The code in a link whose `#` was left out or escaped, such as `/K7QX2M` or `/%23K7QX2M.` */
export function codeIn(path: string): string | undefined {
  return /^\/(?:%23)?(T?[2-9A-HJKMNP-Z]{6})\.?$/i.exec(path)?.[1]?.toUpperCase();
}

function sendText(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { "content-type": "text/plain; charset=utf-8", "x-content-type-options": "nosniff" });
  response.end(`${text}\n`);
}

function howToConnect({ headers, socket }: IncomingMessage, path: string, { web, publicUrl }: Settings): string {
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
    ...(web ? [`Or play in a browser, at ${webUrl}`] : []),
    `Or open a WebSocket to ${url} and send {"type":"create"}.`,
  ].join("\n");
}
