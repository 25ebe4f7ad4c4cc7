// The client library in Chromium. Functions given to `page.evaluate` run in the page, where `library` is the bundle.
import { startServer } from "@tictactoe/server";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { bundleClient, HOST, launchChromium, openPage } from "../support/browser.js";
import { BEATS_CLASSIC, cell } from "../support/cells.js";
import { ROOT } from "../support/folders.js";
import { freePort, relay } from "../support/network.js";
import { Peer } from "../support/peer.js";
import { hasProgram } from "../support/programs.js";

test("the client bundles for a browser with no warning, and with nothing of Node's", async () => {
  const { script, warnings } = await bundleClient(ROOT);
  expect(warnings).toEqual([]);
  expect(script.match(/["']node:|\bprocess\.(env|version)|\bBuffer\.|node_modules\/ws\//g)).toBeNull();
});

describe.skipIf(!hasProgram("chromium", "--version"))("in Chromium", () => {
  let browser: Browser;
  let script: string;

  beforeAll(async () => {
    [browser, { script }] = await Promise.all([launchChromium(), bundleClient(ROOT)]);
  });
  afterAll(() => browser?.close());

  /** A page whose global `client` is connected through a relay, and whose `statuses` lists each change of status. */
  async function connectedPage(options = {}) {
    const { page, origin, errors } = await openPage(browser, script);
    const server = await startServer({ port: 0, store: ":memory:", allowOrigin: [origin] });
    onTestFinished(() => server.close());
    const network = await relay(server.port);
    const framesReceived = [];
    page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => framesReceived.push(JSON.parse(payload))),
    );
    await page.evaluate(
      async (options) => {
        globalThis.statuses = [];
        globalThis.client = await library.Client.connect({ ...options, onStatus: (status) => statuses.push(status) });
      },
      { server: `${HOST}:${network.port}`, name: "Ada", ...options },
    );
    return { page, errors, server, network, framesReceived };
  }

  test("it wins a game and closes, on a page that is not a secure context", async () => {
    const { page, errors } = await connectedPage();
    expect(await page.evaluate(() => [isSecureContext, typeof crypto.randomUUID])).toEqual([false, "undefined"]);
    const outcome = await page.evaluate(async (moves) => {
      let room = await client.create({ level: "classic" });
      for (const move of moves) room = await client.move(room, move);
      const refusal = await client.join("ZZZZZZ").catch((error) => error);
      await client.close();
      return [room.game.state, refusal instanceof library.RequestError && refusal.code, statuses];
    }, BEATS_CLASSIC.map(cell));
    expect([outcome, errors]).toEqual([["X_WON", "room_not_found", ["closed"]], []]);
  });

  test("it reconnects as the same player, and a move whose reply was lost counts once", async () => {
    const { page, errors, server, network } = await connectedPage();
    const room = await page.evaluate(() => client.create({ opponent: "local" }));
    const spectator = await Peer.connect(server.url);
    await spectator.watch(room.code);
    network.losesReplies = true;
    const moving = page.evaluate((room) => client.move(room, { row: 1, col: 1 }), room);
    await spectator.untilRoom(({ version }) => version === 2);
    network.cut();
    expect(await moving).toMatchObject({ version: 2, game: { moves: [[1, 1]] } });
    expect([await page.evaluate(() => statuses), errors]).toEqual([["reconnecting", "connected"], []]);
  });

  test("it drops a server that has gone silent, without waiting for the socket to close", async () => {
    const { page, errors, network } = await connectedPage({ heartbeatMs: 300 });
    const room = await page.evaluate(() => client.create({ opponent: "local" }));
    network.losesRequests = true;
    const moving = page.evaluate((room) => client.move(room, { row: 1, col: 1 }), room);
    await expect.poll(() => page.evaluate(() => statuses), { timeout: 5000 }).toEqual(["reconnecting"]);
    network.cut();
    expect([(await moving).version, errors]).toEqual([2, []]);
  });

  test("it stays with an idle server, which answers its ping requests", async () => {
    const { page, errors, framesReceived } = await connectedPage({ heartbeatMs: 300 });
    await expect.poll(() => framesReceived.slice(1, 4)).toMatchObject(Array(3).fill({ type: "ok" }));
    expect([await page.evaluate(() => statuses), errors]).toEqual([[], []]);
  });

  test("a server that is not there is a ConnectionError that names it", async () => {
    const { page, errors } = await openPage(browser, script);
    const server = `${HOST}:${await freePort()}`;
    const failure = await page.evaluate((server) => library.Client.connect({ server }).catch(String), server);
    expect([failure, errors]).toEqual([
      expect.stringContaining(`ConnectionError: Cannot connect to ws://${server}`),
      [],
    ]);
  });
});
