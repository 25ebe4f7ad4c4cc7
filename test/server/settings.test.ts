import { once } from "node:events";
import { expect, test } from "vitest";
import { SILENT } from "../../server/support/log.js";
import { completeSettings } from "../../server/support/settings.js";
import { serveNode } from "../support/server.js";

test.each([
  [{ noMetrics: true }, "Did you mean metrics: false?"],
  [{ "no-rate-limits": true }, "Did you mean rateLimits: false?"],
  [{ keepGameDays: 30 }, "Did you mean keepGamesDays?"],
  [{ publicURL: "https://games.test" }, "Did you mean publicUrl?"],
  [{ max_connections_per_address: 5 }, "Did you mean maxConnectionsPerAddress?"],
  [{ logLevel: "info" }, "Give log, a logger at that level."],
  [{ colour: "blue" }, "so it is ignored."],
])("startServer starts with %j, and warns: %s", async (options, advice) => {
  const warnings = [];
  await serveNode({ ...options, log: { ...SILENT, warn: (_, message) => warnings.push(message) } });
  expect(warnings).toHaveLength(1);
  expect(warnings[0].startsWith(Object.keys(options)[0]) && warnings[0].endsWith(advice), warnings[0]).toBe(true);
});

test("with no log, the warning is the process's", async () => {
  const warned = once(process, "warning");
  await serveNode({ noWeb: true });
  expect((await warned)[0].message).toContain("Did you mean web: false?");
});

test("a setting may be the text that its flag takes", () => {
  const texts = { port: "80", maxRooms: "5", web: "false", sync: "FULL", trustProxy: "loopback, 10.0.0.0/8" };
  expect(completeSettings({ store: "a.db", ...texts })).toEqual({
    ...completeSettings({ store: "a.db" }),
    store: "a.db",
    port: 80,
    maxRooms: 5,
    web: false,
    sync: "full",
    trustProxy: ["loopback", "10.0.0.0/8"],
  });
});

test.each([
  [{ store: undefined }, "store must be given"],
  [{ store: 5 }, "store must be a string"],
  [{ store: "localhost:6379" }, "redis://HOST:PORT"],
  [{ port: 70_000 }, "port must be a whole number"],
  [{ maxRooms: 1.5 }, "maxRooms must be a whole number"],
  [{ sync: "always" }, "sync must be full or normal"],
  [{ metrics: "flase" }, "metrics must be true or false"],
  [{ trustProxy: true }, "takes addresses"],
])("startServer refuses %j", async (options, cause) => {
  await expect(serveNode(options)).rejects.toMatchObject({
    name: "StartupError",
    message: expect.stringContaining(cause),
  });
});
