// Every page of the web page, on a 360 px phone, checked by axe-core in both colour schemes.
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, describe, test } from "vitest";
import { expectAccessible } from "../support/accessibility.js";
import { launchChromium, PHONE } from "../support/browser.js";
import { hasProgram } from "../support/programs.js";
import { serveNode } from "../support/server.js";
import { openAt, players, stage, X_WINS } from "../support/staged-games.js";

const OPTIONS = { ...PHONE, reducedMotion: "reduce" };
const WIDEST_NAME = "W".repeat(40);

/** Goes to `#path` if one is given, waits for something to show, and checks the page. */
async function check(page: Page, path: string | undefined, shown: string): Promise<void> {
  if (path !== undefined) await page.goto(new URL(`#${path}`, page.url()).href);
  await page.locator(shown).first().waitFor();
  await expectAccessible(page, shown);
}

describe.skipIf(!hasProgram("chromium", "--version"))(
  "no serious finding, and no sideways scrolling",
  { timeout: 120_000 },
  () => {
    let browser: Browser;
    beforeAll(async () => {
      browser = await launchChromium();
    });
    afterAll(() => browser?.close());

    test("for a newcomer", async () => {
      const server = await serveNode();
      const [host, guest] = await players(server, WIDEST_NAME, "Grace");
      const page = await openAt(browser, server, "", OPTIONS);
      await check(page, undefined, "main button");
      await check(page, "lobby", "text=No games are on.");
      await check(page, "history", "text=No finished games yet.");
      await check(page, "game/wrong", "text=No such game");
      await check(page, "no/such/page", "text=Nothing here");
      const { code } = await host.create({ opponent: "friend" });
      await check(page, code, "role=button[name='Join']");
      await check(page, "ZZZZZZ", ".notice");
      await check(page, (await stage(host, guest, "e5 d4", { rules: { variant: "ultimate" } })).code, "role=grid");
    });

    test("for a player", async () => {
      const server = await serveNode();
      const [ada, rival, alan] = await players(server, "Ada", WIDEST_NAME, "Alan");
      const won = await stage(ada, rival, X_WINS);
      const big = await stage(rival, ada, "j10", { rules: { rows: 19, cols: 19 }, turnSeconds: 600 });
      const waiting = await ada.create({ opponent: "friend" });
      await alan.create({ opponent: "anyone" });
      const page = await openAt(browser, server, "", { as: ada, ...OPTIONS });
      await check(page, undefined, `main a[href='#${big.code}']`);
      await check(page, big.code, "role=grid");
      await check(page, waiting.code, "role=img[name=/QR/]");
      await check(page, won.code, "role=grid");
      await check(page, "lobby", "text=Play them");
      await check(page, "history", "role=table");
      await check(page, `game/${won.game.id}`, "text=Show why");
      await page.getByRole("button", { name: "Show why" }).click();
      await check(page, undefined, "text=Back to the game");
    });
  },
);
