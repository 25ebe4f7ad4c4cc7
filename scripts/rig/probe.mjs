// Preloaded into a server under test. It reports memory when asked, and ends the server if its parent goes.
process.on("message", () => {
  globalThis.gc();
  globalThis.gc();
  process.send(process.memoryUsage());
});
process.on("disconnect", () => process.exit());
