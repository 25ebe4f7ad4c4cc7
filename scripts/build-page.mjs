// Bundles the web page, from what tsc has compiled, into the few files that the server holds.
import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";
import { build } from "esbuild";

const OUT = "server/dist/page";
const ENTRIES = ["client/dist/web/main.js", "client/web/styles/style.css", "client/web/icon.svg"];

const { outputFiles } = await build({
  entryPoints: ENTRIES,
  entryNames: "[name]-[hash]",
  outdir: OUT,
  loader: { ".svg": "copy" },
  bundle: true,
  minify: true,
  format: "esm",
  target: ["es2022", "safari15.4", "chrome108", "firefox115"],
  write: false,
});

const files = new Map(outputFiles.map((file) => [path.basename(file.path), file.contents]));
let html = fs.readFileSync("client/web/index.html", "utf8");
for (const name of files.keys()) html = html.replace(`"${name.replace(/-\w+\./, ".")}"`, `"${name}"`);
files.set("index.html", html);

fs.rmSync(OUT, { recursive: true, force: true });
fs.mkdirSync(OUT, { recursive: true });
for (const [name, contents] of files) {
  fs.writeFileSync(path.join(OUT, name), contents);
  fs.writeFileSync(path.join(OUT, `${name}.gz`), zlib.gzipSync(contents, { level: 9 }));
  fs.writeFileSync(path.join(OUT, `${name}.br`), zlib.brotliCompressSync(contents));
}
