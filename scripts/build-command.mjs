// Bundles the command, from what tsc has compiled, since finding and loading hundreds of modules is most of a launch.
// The library is not bundled.
import fs from "node:fs";
import { build } from "esbuild";

const OUT = "entry/dist/command.cjs";

fs.rmSync(`${OUT}.cache`, { recursive: true, force: true });
await build({
  entryPoints: ["entry/dist/main.js"],
  outfile: OUT,
  // These load files of their own by path, or are large and used by few commands.
  external: ["@photostructure/sqlite", "piscina", "pino", "prom-client", "redis"],
  bundle: true,
  platform: "node",
  target: "node20",
  // In CommonJS a module, or an external package, that is imported dynamically does not run until then.
  format: "cjs",
  // Its only use is in `createRequire`, which takes a path too.
  define: { "import.meta.url": "__filename" },
  supported: {
    // V8 parses every literal of a file as it loads, and those with Unicode properties slowly. This makes them calls.
    "regexp-set-notation": false,
    "regexp-unicode-property-escapes": false,
    // On Node 20 the bundle runs as a script, which has only `require`.
    "dynamic-import": false,
  },
  // Names are kept, for the stack traces in the log.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
});

// The bundle is read as ASCII, which is faster. esbuild escapes strings, but not regular expressions.
const escaped = (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
fs.writeFileSync(OUT, fs.readFileSync(OUT, "utf8").replace(/[\u0080-\uffff]/g, escaped));
