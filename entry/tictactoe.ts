#!/usr/bin/env node
// Runs main.ts, as `scripts/build-command.mjs` bundles it. Compiling that is a third of a launch, so V8's code is kept.

// Importing these would also load parts of them that no game uses.
const fs = process.getBuiltinModule("node:fs");
const module = process.getBuiltinModule("node:module");
const require = module.createRequire(import.meta.url);
const bundle = require.resolve("./command.cjs");

if ("enableCompileCache" in module && typeof module.enableCompileCache === "function") {
  module.enableCompileCache();
  require(bundle);
} else {
  runWithCache();
}

/** Node 20 has no cache of its own. This one is beside the bundle, so only who may change the program can write to it. */
function runWithCache(): void {
  // A cache holds only the functions that have run, so each command has its own. V8 does not notice a changed source.
  const command = /^[a-z]+$/.exec(process.argv[2] ?? "") ?? "home";
  const folder = `${bundle}.cache`;
  const file = `${folder}/${command}-${process.version}-${process.arch}-${fs.statSync(bundle).mtimeMs}`;
  const source = `(function (require, __filename) {${fs.readFileSync(bundle, "latin1")}\n})`;
  const cachedData = fs.existsSync(file) ? fs.readFileSync(file) : undefined;
  const script = new (process.getBuiltinModule("node:vm").Script)(source, { filename: bundle, cachedData });
  process.once("exit", (status) => {
    if (script.cachedDataRejected === false || status !== 0) return;
    try {
      fs.mkdirSync(folder, { recursive: true });
      fs.writeFileSync(`${file}.${process.pid}`, script.createCachedData(), { flush: true });
      fs.renameSync(`${file}.${process.pid}`, file);
    } catch {
      // The folder is read-only or full, so each launch compiles.
    }
  });
  script.runInThisContext()(require, bundle);
}
