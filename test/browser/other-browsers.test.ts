// One whole game in each engine that the other tests do not use.
import { expect, test } from "vitest";
import { serveProcess } from "../support/command.js";
import { Peer } from "../support/peer.js";
import { hasProgram } from "../support/programs.js";
import { startFirefox, startWebKit } from "../support/webdriver.js";

const BROWSERS = [
  ["Firefox", startFirefox, hasProgram("firefox-esr", "--version")],
  ["WebKit", startWebKit, hasProgram("WebKitWebDriver", "--help") && hasProgram("Xvfb", "-help")],
];
const PATIENTLY = { timeout: 30_000, interval: 100 };

for (const [name, start, isInstalled] of BROWSERS) {
  test.skipIf(!isInstalled)(`${name} invites a friend, wins, and opens the replay`, { timeout: 180_000 }, async () => {
    const [server, browser] = await Promise.all([serveProcess(), start()]);
    const shows = (text) => expect.poll(() => browser.evaluate("document.body.innerText"), PATIENTLY).toMatch(text);
    const isShown = (selector) => browser.evaluate(`String(document.querySelector('${selector}') !== null)`);
    // It clicks until that has an effect, since the page drops a click that comes as soon as a double tap's.
    const clickUntil = async (selector, effect) => {
      const centre = `(() => {
        const element = document.querySelector('${selector}');
        element?.scrollIntoView({ block: "nearest" });
        const box = element?.getBoundingClientRect();
        return JSON.stringify(box ? [box.x + box.width / 2, box.y + box.height / 2].map(Math.round) : null);
      })()`;
      const attempt = async () => {
        const point = JSON.parse(await browser.evaluate(centre));
        if (point) await browser.click(point);
        return isShown(effect);
      };
      await expect.poll(attempt, PATIENTLY).toBe("true");
    };
    const play = (cell) =>
      clickUntil(`[aria-label^="${cell}, empty"][aria-disabled="false"]`, `[aria-label^="${cell}, X"]`);

    await browser.open(`http://127.0.0.1:${server.port}/`);
    await clickUntil(".ways button:nth-child(2)", ".invitation .code");
    const room = await browser.evaluate("location.hash.slice(1)");
    const grace = await Peer.named(server.url, "Grace");
    await grace.room({ type: "join", room });
    for (const [col, cell] of ["a1", "b1"].entries()) {
      await play(cell);
      // The page may show a move before the server has it.
      await expect.poll(async () => (await grace.room({ type: "join", room })).game.turn).toBe("O");
      await grace.room({ type: "move", room, row: 1, col });
    }
    await play("c1");
    await expect.poll(async () => (await grace.room({ type: "join", room })).game.reason).toBe("line");
    await clickUntil('a[href^="#game/"]', ".replay");
    await shows(/Grace/);
  });
}
