import { expect, test, vi } from "vitest";
import { LocalServer } from "../../client/commands/local-server.js";

/** This computer's server, on a port that only the first to ask for it gets. */
function localServer({ isStoreInUse }) {
  const hosted = { port: 7444, close: vi.fn() };
  const host = vi.fn().mockResolvedValueOnce(hosted).mockResolvedValue(undefined);
  const local = new LocalServer(
    { port: 7444 },
    { system: { env: {} }, host, loadStoreCheck: async () => () => isStoreInUse },
  );
  /** Connects while another process hosts. In place of a client, it gives the hooks that a client would call. */
  const connect = () =>
    local.connect(async (_, hooks) => {
      hooks.beforeHello();
      return hooks;
    });
  return { local, hosted, host, connect };
}

test("when two clients lose the server together, this process takes over once, and can stop it", async () => {
  const { local, hosted, connect } = localServer({ isStoreInUse: true });
  const clients = [await connect(), await connect()];
  await Promise.all(clients.map((client) => client.whenRefused()));
  expect(local.isHosted).toBe(true);
  await local.stop();
  expect(hosted.close).toHaveBeenCalledOnce();
});

test("a lost server whose games are in another store is not replaced", async () => {
  const { host, connect } = localServer({ isStoreInUse: false });
  await (await connect()).whenRefused();
  expect(host).not.toHaveBeenCalled();
});
