import { expect, test } from "vitest";
import { connect } from "../support/client.js";
import { relay } from "../support/network.js";
import { serveNode } from "../support/server.js";

test("wake finds a dead connection without waiting for the heartbeat", async () => {
  const network = await relay((await serveNode()).port);
  const client = await connect(network.url, { heartbeatMs: 3_600_000 });
  const nextStatus = () => new Promise((resolve) => client.on("status", resolve));
  network.losesReplies = true;
  client.wake();
  expect(await nextStatus()).toBe("reconnecting");
  network.cut();
  client.wake();
  expect(await nextStatus()).toBe("connected");
});
