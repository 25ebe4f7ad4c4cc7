// Takes some requests from an HTTP server that is somebody else's, and changes nothing about the rest.
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Server } from "node:net";
import type { Duplex } from "node:stream";
import { Server as TlsServer } from "node:tls";
import { pathOf } from "./admission.js";
import { asksForWebSocket, ignoreErrors } from "./gateway.js";
import { answer, codeIn, type RequestTarget, type Site } from "./routes.js";

/** Each returns whether it has taken the request. */
interface Interceptor {
  request(request: IncomingMessage, response: ServerResponse): boolean;
  upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): boolean;
}

const interceptorsOf = new WeakMap<Server, Set<Interceptor>>();

/** Serves a node under a path, until the function that it returns is called. `files` are the paths of the page's. */
export function mount(http: Server, path: string, files: readonly string[], node: RequestTarget): () => void {
  const interceptor = interceptorFor({ path, hasMetrics: node.settings.metrics }, files, node);
  const interceptors = interceptorsOf.get(http) ?? wrapEmit(http);
  if (interceptors.size === 0) http.on("upgrade", askForUpgrades);
  interceptors.add(interceptor);
  return () => {
    interceptors.delete(interceptor);
    if (interceptors.size === 0) http.off("upgrade", askForUpgrades);
  };
}

/** A listener cannot keep an event from the others, least of all from those added later. So `emit` is wrapped. */
function wrapEmit(http: Server): Set<Interceptor> {
  const interceptors = new Set<Interceptor>();
  interceptorsOf.set(http, interceptors);
  const emit: (event: string, ...values: unknown[]) => boolean = http.emit.bind(http);
  const take = (event: string, [request, target, head]: EventValues): boolean => {
    if (event === "request") return [...interceptors].some((each) => each.request(request, target));
    if (event !== "upgrade") return false;
    if ([...interceptors].some((each) => each.upgrade(request, target, head))) return true;
    if (http.listeners("upgrade").some((listener) => listener !== askForUpgrades)) return false;
    replayAsRequest(http, request, target, head);
    return true;
  };
  Object.assign(http, {
    emit: (event: string, ...values: EventValues): boolean => take(event, values) || emit(event, ...values),
  });
  return interceptors;
}

/** What comes with `request` or with `upgrade`. */
type EventValues = [IncomingMessage, ServerResponse & Duplex, Buffer];

/** Node emits `upgrade` only while it has a listener. */
function askForUpgrades(): void {}

/**
 * Takes an offer to upgrade as a plain request, body and all, as a server with no listener for upgrades does. Java's client
 * and `curl --http2` make such offers. Node has stopped parsing this one, so it is handed the socket again, without the offer.
 */
export function replayAsRequest(http: Server, request: IncomingMessage, stream: Duplex, head: Buffer): void {
  const lines = [`${request.method} ${request.url} HTTP/${request.httpVersion}`];
  for (let index = 0; index < request.rawHeaders.length; index += 2) {
    const [name = "", value = ""] = request.rawHeaders.slice(index, index + 2);
    // Closing afterwards keeps one socket from being handed over again and again.
    lines.push(`${name}: ${/^(proxy-)?connection$/i.test(name) ? "close" : value}`);
  }
  stream.unshift(Buffer.concat([Buffer.from(`${lines.join("\r\n")}\r\n\r\n`, "latin1"), head]));
  http.emit(http instanceof TlsServer ? "secureConnection" : "connection", stream);
}

/** Takes exactly the game's own URLs under the site's path. */
function interceptorFor(site: Site, files: readonly string[], node: RequestTarget): Interceptor {
  const prefix = site.path.slice(0, -1);
  const routes = ["/", "/healthz", "/readyz", ...(site.hasMetrics ? ["/metrics"] : []), ...files];
  const paths = new Set(routes.map((route) => prefix + route));
  const afterPrefix = ({ url = "" }: IncomingMessage): string => url.slice(prefix.length);
  // A path such as `/search` fits the pattern of a code, so it must have the `#`, or be in capitals below a prefix.
  const namesCode = (path: string): boolean => {
    const rest = path.slice(prefix.length);
    const isMarked = rest.startsWith("/%23") || (prefix !== "" && rest === rest.toUpperCase());
    return node.settings.web && path.startsWith(site.path) && isMarked && codeIn(rest) !== undefined;
  };
  return {
    request(request, response) {
      if (pathOf(request) === prefix) {
        // The page's relative URLs need the slash. This one is relative too, in case a proxy has a prefix of its own.
        const location = `.${prefix.slice(prefix.lastIndexOf("/"))}/${afterPrefix(request)}`;
        response.writeHead(302, { location }).end();
        return true;
      }
      if (!paths.has(pathOf(request)) && !namesCode(pathOf(request))) return false;
      request.url = afterPrefix(request);
      answer(request, response, node, site);
      return true;
    },
    upgrade(request, stream, head) {
      if (![prefix, site.path].includes(pathOf(request)) || !asksForWebSocket(request)) return false;
      request.url = "/";
      ignoreErrors(stream);
      node.gateway.upgrade(request, stream, head);
      return true;
    },
  };
}
