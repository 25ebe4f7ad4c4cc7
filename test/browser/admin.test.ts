// What the web page says when the host closes what it shows.
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { hostOf, SECRET } from "../support/admin.js";
import { launchChromium } from "../support/browser.js";
import { act } from "../support/entrants.js";
import { hasProgram } from "../support/programs.js";
import { serveNode } from "../support/server.js";
import { openAt } from "../support/staged-games.js";

describe.skipIf(!hasProgram("chromium", "--version"))("in Chromium", { timeout: 90_000 }, () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  test.each([
    ["room", (peer) => peer.create(), "The server's host has closed this room."],
    ["tournament", (peer) => act(peer, "create", undefined, { title: "Troll" }), "closed by the server's host."],
  ])("the page says that the host closed a %s", async (_, open, sentence) => {
    const server = await serveNode({ adminToken: SECRET });
    const { code } = await open(await server.player("Troll"));
    const page = await openAt(browser, server, code);
    await page.getByText("Troll").first().waitFor();
    await (await hostOf(server)).ask("close", { codes: [code] });
    await expect.poll(() => page.locator("body").textContent()).toContain(sentence);
  });
});
