// Bundles the command, from what tsc has compiled, since finding and loading hundreds of modules is most of a launch.
// The library is not bundled.
import { build } from "esbuild";

await build({
  entryPoints: ["entry/dist/main.js"],
  outfile: "entry/dist/command.cjs",
  // These load files of their own by path, or are large and used by few commands.
  external: ["@photostructure/sqlite", "encoding-sniffer", "piscina", "pino", "prom-client", "redis"],
  bundle: true,
  platform: "node",
  target: "node20",
  // In CommonJS a module, or an external package, that is imported dynamically does not run until then.
  format: "cjs",
  // Its only use is in `createRequire`, which takes a path too.
  define: { "import.meta.url": "__filename" },
  // V8 parses every literal of a file as it loads, and those with Unicode properties slowly. This makes them calls.
  supported: { "regexp-set-notation": false, "regexp-unicode-property-escapes": false },
  // Names are kept, for the stack traces in the log.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
});
