// Taking up a quick match from the web page's lobby, in Chromium.
import { expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../support/browser.js";
import { hasProgram } from "../support/programs.js";
import { serveNode } from "../support/server.js";
import { openAt, players } from "../support/staged-games.js";

test.skipIf(!hasProgram("chromium", "--version"))(
  "the lobby asks only a newcomer for a name, who has a nickname without one",
  { timeout: 90_000 },
  async () => {
    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const server = await serveNode();
    const [ada, grace] = await players(server, "Ada", "Grace");
    await ada.create({ opponent: "anyone", turnSeconds: 600 });

    const known = await openAt(browser, server, "lobby", { as: grace });
    await known.getByRole("button", { name: "Play them" }).waitFor();
    expect(await known.getByLabel("Your name").count()).toBe(0);

    const newcomer = await openAt(browser, server, "lobby");
    await newcomer.getByLabel("Your name").pressSequentially("Joan");
    await newcomer.getByRole("button", { name: "Play them" }).click();
    await known.getByRole("link", { name: "Joan" }).waitFor();

    await grace.create({ opponent: "anyone", turnSeconds: 600 });
    const nameless = await openAt(browser, server, "lobby");
    const nickname = await nameless.getByLabel("Your name").getAttribute("placeholder");
    expect(nickname).toMatch(/^[A-Z][a-z]+ [A-Z][a-z]+$/);
    await nameless.reload();
    await nameless.getByRole("button", { name: "Play them" }).click();
    await known.getByRole("link", { name: nickname }).waitFor();
  },
);
