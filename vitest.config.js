import os from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { REDIS_SERVER } from "./scripts/rig/redis.mjs";
import { hasProgram } from "./test/support/programs.ts";

const source = (path) => fileURLToPath(new URL(path, import.meta.url));
const project = (name, test) => ({ extends: true, test: { name, ...test } });
// The tests on Redis pause it, and its nodes, with signals.
const canRunRedis = process.platform !== "win32" && hasProgram(REDIS_SERVER, "--version");
/** Tests often wait, so a project has more workers than there are cores. Each has its turn, and the cores to itself. */
const inTurn = (groupOrder, extraWorkers) => ({
  sequence: { groupOrder },
  maxWorkers: os.availableParallelism() + extraWorkers,
});
const SLOW = { testTimeout: 300_000, hookTimeout: 300_000, fileParallelism: false };

export default defineConfig({
  // Tests in this process run the source, so that coverage sees it. Tests that spawn the command run the build.
  resolve: {
    alias: [
      { find: /^@tictactoe\/shared\/(rules|protocol)$/, replacement: source("shared/$1/index.ts") },
      { find: /^@tictactoe\/shared\/(.*)$/, replacement: source("shared/$1.ts") },
      { find: /^@tictactoe\/server$/, replacement: source("server/index.ts") },
      { find: /^@tictactoe\/client$/, replacement: source("client/api/client.ts") },
    ],
  },
  test: {
    testTimeout: 60_000,
    hookTimeout: 30_000,
    expect: { requireAssertions: true, poll: { timeout: 15_000, interval: 20 } },
    coverage: {
      include: ["{shared,server,client}/**/*.ts"],
      exclude: ["**/dist/**"],
      reporter: ["text-summary", "html"],
    },
    projects: [
      project("main", {
        include: ["test/{shared,server,client,release,lint}/**/*.test.ts"],
        // A worker loads the source once for all of its files, so a test must undo its mocks and fake timers.
        isolate: false,
        ...inTurn(1, 2),
      }),
      project("e2e", {
        globalSetup: "test/support/announce-skips.ts",
        include: ["test/{e2e,browser,compat}/*.test.ts"],
        ...inTurn(2, 1),
      }),
      project("redis", {
        globalSetup: "test/support/shared-redis.ts",
        include: canRunRedis ? ["test/{server/protocol,server/store,cluster}/*.test.ts"] : [],
        // These limits are counted in a node's memory, whatever its store.
        exclude: ["test/server/protocol/{limits,http-limits,classroom}.test.ts"],
        ...inTurn(3, 2),
      }),
      project("install", { include: ["test/install/*.test.ts"], ...SLOW }),
      project("docker", { include: ["test/docker/*.test.ts"], ...SLOW }),
    ],
  },
});
