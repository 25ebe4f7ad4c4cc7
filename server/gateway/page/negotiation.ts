import type { IncomingMessage } from "node:http";
import type { Encoding } from "./page-files.js";

/** Whether a request names HTML, as a browser's does. A wildcard, which is what curl sends, does not count. */
export function acceptsHtml({ headers }: IncomingMessage): boolean {
  return (weightsOf(headers.accept).get("text/html") ?? 0) > 0;
}

/** The compression that a request prefers, or the smaller if it has no preference. */
export function encodingFor({ headers }: IncomingMessage): Encoding {
  const weights = weightsOf(headers["accept-encoding"]);
  const weight = (encoding: Encoding): number => weights.get(encoding) ?? weights.get("*") ?? 0;
  const best = weight("gzip") > weight("br") ? "gzip" : "br";
  return weight(best) > 0 ? best : "identity";
}

/** Reads a header such as `gzip, br;q=0.5`. */
function weightsOf(header = ""): Map<string, number> {
  return new Map(
    header.split(",").map((entry) => {
      const [name = "", ...parameters] = entry.split(";").map((part) => part.trim().toLowerCase());
      const weight = parameters.find((parameter) => parameter.startsWith("q="));
      return [name, weight ? Number(weight.slice(2)) || 0 : 1];
    }),
  );
}
