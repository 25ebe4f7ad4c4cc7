#!/usr/bin/env node
// Compiling takes much of the launch time, and Node 22 can cache the result. That only covers modules that are
// loaded afterwards, so the program is not imported statically.
import module from "node:module";

if ("enableCompileCache" in module && typeof module.enableCompileCache === "function") module.enableCompileCache();
// This is main.ts, as `scripts/build-command.mjs` bundles it.
module.createRequire(import.meta.url)("./command.cjs");
