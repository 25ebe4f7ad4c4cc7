import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { build } from "esbuild";
import { chromium } from "playwright-core";
import { onTestFinished } from "vitest";

/** The browser takes this address for loopback. Like one on a home network, it is not a secure context. */
export const HOST = "192.0.2.1";

/** Starts the `chromium` on PATH. It can resolve no name but `HOST`. */
export function launchChromium() {
  const folders = process.env.PATH.split(path.delimiter);
  return chromium.launch({
    executablePath: folders.map((folder) => path.join(folder, "chromium")).find((file) => fs.existsSync(file)),
    args: [`--host-resolver-rules=MAP ${HOST} 127.0.0.1, MAP * ~NOTFOUND`, "--no-proxy-server"],
  });
}

/** Bundles `tictactoe-rooms/client` as a project in `folder` would, into a script that sets the global `library`. */
export async function bundleClient(folder) {
  const { outputFiles, warnings } = await build({
    stdin: { contents: 'import * as all from "tictactoe-rooms/client"; globalThis.library = all;', resolveDir: folder },
    bundle: true,
    platform: "browser",
    write: false,
  });
  return { script: outputFiles[0].text, warnings };
}

/** Opens a page at `HOST` that has run a script. Its uncaught errors are kept in `errors`. */
export async function openPage(browser, script) {
  const site = http.createServer((request, response) => {
    const isScript = request.url === "/script.js";
    response.setHeader("content-type", `${isScript ? "text/javascript" : "text/html"}; charset=utf-8`);
    response.end(isScript ? script : '<!doctype html><script src="script.js"></script>');
  });
  await once(site.listen(0, "127.0.0.1"), "listening");
  const page = await browser.newPage();
  onTestFinished(async () => {
    await page.close();
    site.close();
  });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  const origin = `http://${HOST}:${site.address().port}`;
  await page.goto(origin);
  return { page, origin, errors };
}

/**
 * A browser profile until the test ends: that of the client `as`, or else a stranger's.
 * `problems` keeps its pages' errors and CSP violations. Playwright taps faster than a person, so the page is told that
 * its taps are seconds apart, unless `tapsInRealTime`.
 */
export async function newVisitor(browser, { as, tapsInRealTime = false, ...options } = {}) {
  const context = await browser.newContext(options);
  onTestFinished(() => context.close());
  if (as) {
    const item = ["tictactoe:/", JSON.stringify({ version: 1, token: as.token, name: as.player.name, choices: {} })];
    await context.addInitScript(([key, text]) => localStorage.setItem(key, text), item);
  }
  if (!tapsInRealTime) {
    await context.addInitScript(() => {
      let time = 0;
      Object.defineProperty(MouseEvent.prototype, "timeStamp", { get: () => (time += 1000) });
    });
  }
  const problems = [];
  context.on("weberror", (error) => problems.push(error.error().message));
  context.on("console", (message) => {
    // Chromium logs each try to reach a server that is down.
    const isTry = /^WebSocket connection/.test(message.text()) || message.location().url.endsWith("/healthz");
    if (message.type() === "error" && !isTry) problems.push(message.text());
  });
  // A violation that the page catches is not logged otherwise.
  await context.addInitScript(() =>
    addEventListener("securitypolicyviolation", (event) => console.error(`CSP: ${event.violatedDirective}`)),
  );
  const open = async (url) => {
    const page = await context.newPage();
    await page.goto(url);
    return page;
  };
  return { context, problems, open };
}

/** The options for `newVisitor` that make it a small phone. */
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
