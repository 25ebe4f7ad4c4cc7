import { once } from "node:events";
import fs from "node:fs";
import https from "node:https";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { HOST, launchChromium } from "../support/browser.js";
import { cell } from "../support/cells.js";
import { connect } from "../support/client.js";
import { serveProcess } from "../support/command.js";
import { example } from "../support/docs.js";
import { freePort } from "../support/network.js";
import { startNginx } from "../support/nginx.js";
import { Peer } from "../support/peer.js";
import { hasProgram } from "../support/programs.js";

const hasNginx = hasProgram("nginx", "-v");

/** A server behind the docs' example for a sub-path. */
async function proxiedServer() {
  const port = await freePort();
  const publicUrl = `https://${HOST}:${port}/ttt/`;
  const server = await serveProcess(["--metrics", "--trust-proxy", "loopback", "--public-url", publicUrl]);
  const cert = await startNginx(example("hosting.md", "nginx", 1), port, server.port);
  return { server, port, tls: { ca: fs.readFileSync(cert), family: 4 } };
}

test.skipIf(!hasNginx)(
  "under a sub-path, nginx hides /metrics, names the path, and takes WebSockets with or without the slash",
  async () => {
    const { port, tls } = await proxiedServer();
    for (const path of ["/ttt/metrics", "/ttt/metrics?x", "/ttt//metrics", "/ttt/%6detrics", "/metrics"]) {
      const [response] = await once(https.get({ host: "localhost", port, path, ...tls }), "response");
      expect([path, response.resume().statusCode]).toEqual([path, 404]);
    }
    const [landing] = await once(https.get({ host: "localhost", port, path: "/ttt/", ...tls }), "response");
    expect(await text(landing)).toContain(`tictactoe play --server wss://${HOST}:${port}/ttt/\n`);
    for (const path of ["/ttt", "/ttt/"]) {
      expect((await (await Peer.connect(`wss://localhost:${port}${path}`, tls)).create()).version).toBe(1);
    }
  },
);

test.skipIf(!hasNginx || !hasProgram("chromium", "--version"))(
  "Chromium joins by link and wins, through nginx with TLS under a sub-path",
  { timeout: 90_000 },
  async () => {
    const { server, port } = await proxiedServer();
    const ada = await connect(server.url, { name: "Ada" });
    const { code } = await ada.create({ opponent: "friend" });
    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ ignoreHTTPSErrors: true });
    const [problems, urls] = [[], []];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    for (const event of ["request", "websocket"]) page.on(event, (each) => urls.push(each.url()));

    // Without the slash, which the redirect must add while keeping the code.
    await page.goto(`https://${HOST}:${port}/ttt#${code}`);
    expect(page.url()).toBe(`${ada.webUrl}#${code}`);
    await page.getByRole("textbox", { name: "Your name" }).fill("Grace");
    await page.getByRole("button", { name: "Join", exact: true }).click();
    const square = (name) => page.getByRole("button", { name: new RegExp(`^${name}\\b`) });
    for (const [turn, [number, played, reply]] of [
      [1, "a1", "a2"],
      [2, "b1", "b2"],
      [9, "c3", "c2"],
    ].entries()) {
      await expect.poll(() => ada.room(code).game?.moves.length).toBe(2 * turn);
      await ada.move(ada.room(code), cell(number));
      await square(`${played}\\W+X`).waitFor();
      await square(reply).click();
    }
    await expect.poll(() => ada.room(code).game.state).toBe("O_WON");
    await page
      .getByRole("status")
      .filter({ hasText: /\b(wins?|won)\b/i })
      .first()
      .waitFor();

    expect(problems).toEqual([]);
    expect(urls.filter((url) => !url.includes(`s://${HOST}:${port}/ttt`))).toEqual([]);
  },
);
