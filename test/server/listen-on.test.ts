import { once } from "node:events";
import net from "node:net";
import { describe, expect, onTestFinished, test } from "vitest";
import { expectPage } from "../support/page.js";
import { Peer } from "../support/peer.js";
import { serveNode as serve } from "../support/server.js";

const OTHER = "127.0.0.2";

// Only Linux answers at every address of 127.0.0.0/8.
describe.skipIf(process.platform !== "linux")("listening on another address", () => {
  test("keeps the games, serves the page but no metrics, and ends with the server", async () => {
    const server = await serve({ metrics: true });
    const other = `${OTHER}:${server.port}`;
    const ada = await server.player("Ada");
    const { code } = await ada.create({ opponent: "friend" });
    await expect(Peer.connect(`ws://${other}`)).rejects.toThrow("ECONNREFUSED");

    await Promise.all([OTHER, OTHER, "127.0.0.1"].map((address) => server.listenOn(address)));
    const grace = await Peer.named(`ws://${other}`, "Grace");
    await grace.ask({ type: "join", room: code });
    expect((await ada.play(code, 5)).game.turn).toBe("O");
    await expectPage(`http://${other}/`);
    expect([(await fetch(`http://${other}/metrics`)).status, (await server.http("/metrics")).status]).toEqual([
      404, 200,
    ]);

    const idle = net.connect(server.port, OTHER).on("error", () => {});
    const dropped = new Promise((resolve) => idle.on("close", resolve));
    await once(idle, "connect");
    await server.close();
    await dropped;
    await expect(Peer.connect(`ws://${other}`)).rejects.toThrow("ECONNREFUSED");
    await expect(server.listenOn(OTHER)).rejects.toThrow("has been closed");
  });

  test("shares the limits and the check of origins", async () => {
    const server = await serve({ maxConnections: 1 });
    await server.listenOn(OTHER);
    const url = `ws://${OTHER}:${server.port}`;
    await expect(Peer.connect(url, { origin: "http://elsewhere.test" })).rejects.toThrow("403");
    await server.guest();
    await expect(Peer.connect(url)).rejects.toThrow("503");
  });

  test("names the cause of a failure, and can be tried again", async () => {
    const server = await serve();
    const rival = net.createServer().listen(server.port, OTHER);
    onTestFinished(() => rival.close());
    await once(rival, "listening");
    const message = expect.stringContaining("Another program");
    await expect(server.listenOn(OTHER)).rejects.toMatchObject({ name: "StartupError", code: "EADDRINUSE", message });
    for (const address of ["", "localhost", "0.0.0.0", "::"]) {
      await expect(server.listenOn(address)).rejects.toThrow("Give one IP address");
    }
    await once(rival.close(), "close");
    await server.listenOn(OTHER);
    await Peer.connect(`ws://${OTHER}:${server.port}`);
  });

  test("leaves nothing open if the server closes meanwhile", async () => {
    const server = await serve();
    await Promise.all([expect(server.listenOn(OTHER)).rejects.toThrow("has been closed"), server.close()]);
    await expect(Peer.connect(`ws://${OTHER}:${server.port}`)).rejects.toThrow("ECONNREFUSED");
  });
});
