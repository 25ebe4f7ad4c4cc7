// The web page's lobby, history, replay and board, in Chromium.
import type { Browser, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launchChromium, PHONE } from "../support/browser.js";
import { hasProgram } from "../support/programs.js";
import { serveNode } from "../support/server.js";
import { openAt, players, stage, X_WINS } from "../support/staged-games.js";

const cell = (page: Page, name: string): Locator => page.getByRole("button", { name: new RegExp(`^${name},`) });
const labelOf = (page: Page, name: string) => expect.poll(() => cell(page, name).getAttribute("aria-label"));
const focusOf = (page: Page) => expect.poll(() => page.evaluate(() => document.activeElement?.ariaLabel));
const textOf = (locator: Locator) => expect.poll(() => locator.textContent());
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

describe.skipIf(!hasProgram("chromium", "--version"))("in Chromium", { timeout: 90_000 }, () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  test("the lobby follows a game that begins, hands it to the room's page, and leaves it on closing", async () => {
    const server = await serveNode();
    const [ada, grace, alan] = await players(server, "Ada", "<b>Grace</b>", "Alan");
    const page = await openAt(browser, server, "lobby");
    await page.getByText("No games are on.").waitFor();

    const room = await stage(ada, grace, "b2");
    const spectators = () => expect.poll(() => ada.presence(room.code)?.spectators);
    const card = page.getByRole("link", { name: "Ada" });
    await textOf(card).toMatch(/<b>Grace<\/b>.*1 move O to move/);
    await spectators().toBe(1);

    // A hidden tab asks for no list, so this move can only have been pushed.
    await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true, configurable: true }));
    const next = await grace.move(room, { row: 0, col: 0 });
    await textOf(card).toContain("2 moves X to move");
    await page.evaluate(() => Reflect.deleteProperty(document, "hidden"));
    await page.getByRole("link", { name: "History" }).click();
    await spectators().toBe(0);

    await page.goBack();
    await spectators().toBe(1);
    await card.click();
    await labelOf(page, "a1").toBe("a1, O, last move");
    await ada.move(next, { row: 2, col: 2 });
    await labelOf(page, "c3").toBe("c3, X, last move");

    await page.goBack();
    const waiting = await alan.create({ opponent: "anyone", rules: { rows: 5, cols: 5 }, turnSeconds: 600 });
    await page.getByText("Somebody is waiting to play 5x5").waitFor();
    await press(page, "Play them");
    await labelOf(page, "e5").toBe("e5, empty");
    expect(page.url()).toContain(`#${waiting.code}`);
  });

  test("history leads to a replay, which explains the blunder and opens for a stranger", async () => {
    const server = await serveNode();
    const [ada, grace] = await players(server, "Ada", "Grace");
    for (let count = 0; count < 20; count++)
      await ada.resign(await stage(ada, grace, "a1", { rules: { rows: 4, cols: 4 } }));
    await stage(ada, grace, X_WINS);
    const page = await openAt(browser, server, "history", { as: grace });
    const record = page.getByRole("row", { name: "people" });
    await expect.poll(() => record.allInnerTexts()).toEqual(["3x3\tpeople\t0\t1\t0", "4x4\tpeople\t20\t0\t0"]);
    expect(await page.getByRole("listitem").count()).toBe(20);
    await press(page, "Show more");
    await expect.poll(() => page.getByRole("listitem").count()).toBe(21);

    await page.getByRole("link", { name: "lost" }).click();
    const coach = page.locator(".replay-coach");
    await textOf(coach).toMatch(/Move 2: Grace \(O\) plays b1.*Blunder: this threw the game away/);
    await labelOf(page, "a1").toContain("best move");
    await press(page, "Show why");
    await page.keyboard.press("End");
    await textOf(coach).toMatch(/X wins at.*not the real game/);
    await press(page, "Back to the game");
    await press(page, "Show why");
    await page.keyboard.press("Escape");
    await textOf(coach).toContain("Proved: a win for X");
    expect(await page.locator(".graph span").count()).toBe(7);
    await page.keyboard.press("ArrowRight");
    await textOf(coach).toContain("Move 3");
    await page.getByRole("button", { name: "7 X c1" }).click();
    await labelOf(page, "b2").toBe("b2, X, winning line");
    await press(page, "Start");
    await labelOf(page, "b2").toBe("b2, empty");

    const link = await page.getByRole("textbox").inputValue();
    const stranger = await openAt(browser, server, "game/wrong", PHONE);
    await textOf(stranger.getByRole("alert")).toContain("no finished game at this link");
    await stranger.goto(link);
    await textOf(stranger.locator(".replay-coach")).toContain("Blunder");
    await press(stranger, "Try again");
    await labelOf(stranger, "b2").toBe("b2, X, last move");
    expect(stranger.url()).toMatch(/#\w{6}$/);
  });

  test("the board has one tab stop, plays by keys, and keeps the focus as the turn passes", async () => {
    const server = await serveNode();
    const [ada, grace] = await players(server, "Ada", "Grace");
    const { code } = await stage(ada, grace, "", { rules: { rows: 15, cols: 15 } });
    const page = await openAt(browser, server, code, { as: ada });
    await expect.poll(() => cell(page, "h8").getAttribute("aria-disabled")).toBe("false");
    await page.getByRole("grid").locator("[tabindex='0']").focus();
    for (const key of ["ArrowUp", "Home", "ArrowLeft", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    await focusOf(page).toBe("b7, X, last move");

    await expect.poll(() => grace.room(code).game.moves).toEqual([[6, 1]]);
    await grace.move(grace.room(code), { row: 0, col: 0 });
    await focusOf(page).toBe("b7, X");
    await page.keyboard.press("ArrowDown");
    await expect.poll(() => cell(page, "b8").getAttribute("aria-disabled")).toBe("false");
    await page.keyboard.press("Space");
    await focusOf(page).toBe("b8, X, last move");
    expect(await page.getByRole("grid").locator("[tabindex='0']").count()).toBe(1);
  });

  test("in Ultimate a finger plays on its second tap of a cell in the lit board, and a mouse at once", async () => {
    const server = await serveNode();
    const [ada, grace] = await players(server, "Ada", "Grace");
    const { code } = await stage(ada, grace, "d4", { rules: { variant: "ultimate" } });
    const moves = () => expect.poll(() => ada.room(code).game.moves.join(" "));
    const page = await openAt(browser, server, code, { as: grace, ...PHONE });
    await cell(page, "a2").tap();
    await page.getByText("Tap a2 again to play it.").waitFor();
    for (const _ of [1, 2]) await cell(page, "e5").tap({ force: true });
    await cell(page, "a2").tap();
    await cell(page, "b2").tap();
    await page.getByText("Tap b2 again to play it.").waitFor();
    await cell(page, "b2").tap();
    await moves().toBe("3,3 1,1");

    await ada.move(ada.room(code), { row: 5, col: 5 });
    await cell(page, "i9").click();
    await moves().toBe("3,3 1,1 5,5 8,8");
  });
});
