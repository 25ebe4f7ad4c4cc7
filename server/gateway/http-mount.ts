import type { IncomingMessage } from "node:http";
import type { Admission } from "./admission.js";
import type { Interceptor } from "./http-intercept.js";
import { answer, asksForWebSocket, ignoreErrors, type RequestTarget } from "./http-server.js";
import { pathOf, type Site } from "./routes.js";

/** Takes exactly the game's own URLs under the site's path. `pagePaths` are those of the page's files. */
export function handlersUnder(
  site: Site,
  pagePaths: readonly string[],
  node: RequestTarget,
  admission: Admission,
): Interceptor {
  const prefix = site.path.slice(0, -1);
  const routes = ["/", "/healthz", "/readyz", ...(site.hasMetrics ? ["/metrics"] : []), ...pagePaths];
  const paths = new Set(routes.map((route) => prefix + route));
  const afterPrefix = ({ url = "" }: IncomingMessage): string => url.slice(prefix.length);
  return {
    request(request, response) {
      if (pathOf(request) === prefix) {
        // The page's relative URLs need the slash. This one is relative too, in case a proxy has a prefix of its own.
        const location = `.${prefix.slice(prefix.lastIndexOf("/"))}/${afterPrefix(request)}`;
        response.writeHead(302, { location }).end();
        return true;
      }
      if (!paths.has(pathOf(request))) return false;
      request.url = afterPrefix(request);
      answer(request, response, node, admission, site);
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
