// Bundles the command, from what tsc has compiled, since finding and loading hundreds of modules is most of a launch.
// What a command imports dynamically stays a file of its own. The library is not bundled.
import fs from "node:fs";
import { build } from "esbuild";

const OUT = "entry/dist/command";
/** These load files of their own by path, or are used only by `serve`. */
const EXTERNAL = ["@photostructure/sqlite", "piscina", "pino", "prom-client", "redis"];
/** Bundled CommonJS packages call `require` for Node's own modules. */
const REQUIRE = 'import nodeModule from "node:module"; const require = nodeModule.createRequire(import.meta.url);';

fs.rmSync(OUT, { recursive: true, force: true });
await build({
  entryPoints: ["entry/dist/main.js"],
  outdir: OUT,
  external: EXTERNAL,
  banner: { js: REQUIRE },
  bundle: true,
  splitting: true,
  platform: "node",
  format: "esm",
  target: "node20",
});
