#!/usr/bin/env node
// Compiling is much of a start, and from Node 22 its result can be kept. Only modules loaded afterwards gain.
import module from "node:module";

if ("enableCompileCache" in module && typeof module.enableCompileCache === "function") module.enableCompileCache();
await import("./main.js");
