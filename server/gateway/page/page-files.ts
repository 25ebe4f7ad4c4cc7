import { createHash } from "node:crypto";
import fs from "node:fs/promises";
import { createRequire } from "node:module";
import path from "node:path";

const TYPES = new Map([
  [".html", "text/html; charset=utf-8"],
  [".js", "text/javascript; charset=utf-8"],
  [".css", "text/css; charset=utf-8"],
  [".svg", "image/svg+xml"],
]);

/** A content coding that the build has applied to every file. */
export type Encoding = "br" | "gzip" | "identity";

/** One file of the web page. */
export interface PageFile {
  readonly type: string;
  /** The quoted part of its ETag. */
  readonly tag: string;
  readonly bodies: Readonly<Record<Encoding, Buffer>>;
}

/** Reads the built page into memory, keyed by URL path. The HTML is at `/`. */
export async function readPageFiles(): Promise<Map<string, PageFile>> {
  const index = createRequire(import.meta.url).resolve("@tictactoe/server/page");
  const folder = path.dirname(index);
  const files = new Map<string, PageFile>();
  for (const name of await fs.readdir(folder)) {
    const type = TYPES.get(path.extname(name));
    const file = path.join(folder, name);
    if (type) files.set(file === index ? "/" : `/${name}`, await readFile(file, type));
  }
  return files;
}

async function readFile(file: string, type: string): Promise<PageFile> {
  const [identity, gzip, br] = await Promise.all([
    fs.readFile(file),
    fs.readFile(`${file}.gz`),
    fs.readFile(`${file}.br`),
  ]);
  return {
    type,
    tag: `"${createHash("sha256").update(identity).digest("base64url")}"`,
    bodies: { identity, gzip, br },
  };
}
