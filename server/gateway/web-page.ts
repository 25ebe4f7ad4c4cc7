// Serves the few files that the build makes of the web page. They are read once, when the first is asked for.
import { hash } from "node:crypto";
import fs from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { createRequire } from "node:module";
import path from "node:path";

const TYPES: Record<string, string | undefined> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
};

/** The endings of the compressed copies that the build puts beside each file, smallest first. */
const ENCODINGS = { br: ".br", gzip: ".gz" };

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

/** The hosts that a Content-Security-Policy can name. It has no syntax for an IPv6 address. */
const POLICY_HOST = /^[a-z\d.-]+(:\d+)?$/i;

/** By name. */
let files: Promise<Map<string, Buffer>> | undefined;

/** The URL path of every file but the HTML, which is at `/`. Rejects if the page was not built, or cannot be read. */
export async function pagePaths(): Promise<string[]> {
  const names = [...(await readFiles()).keys()];
  return names.filter((name) => name !== "index.html" && TYPES[path.extname(name)]).map((name) => `/${name}`);
}

/** Answers a GET or a HEAD with the file at a URL path. Returns false if there is none. Rejects as `pagePaths` does. */
export async function sendPageFile(
  urlPath: string,
  { headers }: IncomingMessage,
  response: ServerResponse,
  publicUrl: string | undefined,
): Promise<boolean> {
  const isHtml = urlPath === "/";
  const name = isHtml ? "index.html" : urlPath.slice(1);
  const [encoding, ending = ""] =
    Object.entries(ENCODINGS).find(([each]) => headerNames(headers["accept-encoding"], each)) ?? [];
  const type = TYPES[path.extname(name)];
  const body = (await readFiles()).get(name + ending);
  if (!type || !body) return false;
  // Not every Safari takes `'self'` to include `ws:` and `wss:`.
  const hosts = [...new Set([headers.host, publicUrl && new URL(publicUrl).host])].filter((host) =>
    POLICY_HOST.test(host ?? ""),
  );
  const sources = ["'self'", ...hosts.flatMap((host) => [`ws://${host}`, `wss://${host}`])];
  // Every other file has a hash of its contents in its name.
  const etag = isHtml ? `"${hash("sha256", body, "base64url")}"` : undefined;
  const common = {
    "cache-control": isHtml ? "no-cache" : "public, max-age=31536000, immutable",
    vary: isHtml ? "Accept, Accept-Encoding" : "Accept-Encoding",
    "content-security-policy": `${POLICY}; connect-src ${sources.join(" ")}`,
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    ...(etag && { etag }),
  };
  const content = {
    "content-type": type,
    "content-length": body.length,
    ...(encoding && { "content-encoding": encoding }),
  };
  if (etag && headers["if-none-match"]?.includes(etag)) response.writeHead(304, common).end();
  else response.writeHead(200, { ...common, ...content }).end(body);
  return true;
}

/** Whether a header such as `gzip, br;q=0` names a value, and does not rule it out. A wildcard does not count. */
export function headerNames(header: string | undefined, value: string): boolean {
  const entries = (header ?? "").toLowerCase().replaceAll(" ", "").split(",");
  return entries.some((entry) => entry.split(";")[0] === value && !/;q=0[.0]*$/.test(entry));
}

function readFiles(): Promise<Map<string, Buffer>> {
  const read = async (): Promise<Map<string, Buffer>> => {
    const folder = path.dirname(createRequire(import.meta.url).resolve("@tictactoe/server/page"));
    const entry = async (name: string) => [name, await fs.readFile(path.join(folder, name))] as const;
    return new Map(await Promise.all((await fs.readdir(folder)).map(entry)));
  };
  files ??= read().catch((error) => {
    files = undefined;
    throw error;
  });
  return files;
}
