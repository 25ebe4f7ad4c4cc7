import type { IncomingMessage, ServerResponse } from "node:http";
import { encodingFor } from "./negotiation.js";
import { type PageFile, readPageFiles } from "./page-files.js";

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

/** Serves the web page from memory. Its files are read when the first is asked for, so they cost a start nothing. */
export class WebPage {
  readonly #publicHost: string | undefined;
  #files: Promise<Map<string, PageFile>> | undefined;

  constructor(publicUrl: string | undefined) {
    this.#publicHost = publicUrl && new URL(publicUrl).host;
  }

  /** The file at exactly this URL path. Rejects if the page was not built, or cannot be read. */
  async find(path: string): Promise<PageFile | undefined> {
    return (await this.#read()).get(path);
  }

  /** The URL path of every file. Rejects as `find` does. */
  async paths(): Promise<string[]> {
    return [...(await this.#read()).keys()];
  }

  /** Answers a GET or a HEAD with a file. */
  send(request: IncomingMessage, response: ServerResponse, { type, tag, bodies }: PageFile): void {
    // Every other file has a hash of its contents in its name.
    const isHtml = type.startsWith("text/html");
    const headers = {
      "cache-control": isHtml ? "no-cache" : "public, max-age=31536000, immutable",
      vary: isHtml ? "Accept, Accept-Encoding" : "Accept-Encoding",
      // Weak, since it stands for all three encodings.
      etag: `W/${tag}`,
      "content-security-policy": this.#policyFor(request),
      "referrer-policy": "no-referrer",
      "x-content-type-options": "nosniff",
    };
    if (request.headers["if-none-match"]?.includes(tag)) {
      response.writeHead(304, headers).end();
      return;
    }
    const encoding = encodingFor(request);
    const body = bodies[encoding];
    if (encoding !== "identity") response.setHeader("content-encoding", encoding);
    response.writeHead(200, { ...headers, "content-type": type, "content-length": body.length }).end(body);
  }

  #read(): Promise<Map<string, PageFile>> {
    this.#files ??= readPageFiles().catch((error) => {
      this.#files = undefined;
      throw error;
    });
    return this.#files;
  }

  /** Names the WebSocket's host, since not every Safari takes `'self'` to include `ws:` and `wss:`. */
  #policyFor({ headers }: IncomingMessage): string {
    const hosts = [...new Set([headers.host, this.#publicHost])].filter((host) => host && POLICY_HOST.test(host));
    const sources = hosts.flatMap((host) => [`ws://${host}`, `wss://${host}`]);
    return `${POLICY}; connect-src ${["'self'", ...sources].join(" ")}`;
  }
}
