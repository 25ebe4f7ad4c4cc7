// What real phones and their browsers do to the page, acted out in Chromium.
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { HOST, launchChromium, newVisitor, PHONE } from "../support/browser.js";
import { serveProcess, tictactoe } from "../support/command.js";
import { scratch } from "../support/folders.js";
import { freePort } from "../support/network.js";
import { hasProgram } from "../support/programs.js";

const pageAt = ({ port }, rest = "") => `http://${HOST}:${port}/${rest}`;
const button = (page, name) => page.getByRole("button", { name });
const says = (page, text) => page.getByText(text).first().waitFor();
const stored = (page) => page.evaluate(() => JSON.parse(localStorage.getItem("tictactoe:/")));

describe.skipIf(!hasProgram("chromium", "--version"))("the page on a phone", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  test("a link carries a player from the terminal to one browser and on to another, which can forget them", async () => {
    const server = await serveProcess();
    const [, secret] = await tictactoe(["link", "--name", "Ada J.", "--server", server.url]).prints(
      /#(player\/\S+)\nWhoever has this link is you/,
    );
    const first = await (await newVisitor(browser, PHONE)).open(pageAt(server, `#${secret}.`));
    await says(first, "Play here as Ada J.?");
    expect(first.url()).toBe(pageAt(server, "#player/"));
    expect(secret).not.toContain((await stored(first)).token);
    await button(first, "Yes, this is me").tap();
    await button(first, "Play a friend").tap();
    await says(first, "Waiting for a friend");
    await first.getByRole("link", { name: "Play", exact: true }).tap();
    await button(first, "Play on another device").tap();
    const link = await first.getByRole("textbox", { name: "Your own link" }).inputValue();
    expect(link).toBe(pageAt(server, `#${secret}`));

    const second = await (await newVisitor(browser, PHONE)).open(link);
    await button(second, "Yes, this is me").tap();
    await button(second, "Discard").tap();
    await first.getByText("Unfinished games").waitFor({ state: "detached" });
    await button(second, "Be a new player").tap();
    await button(second, "Yes").tap();
    expect(secret).not.toContain((await stored(second)).token);
    await second.goto(pageAt(server, "#player/short"));
    await says(second, "No player here");
  });

  test("an earlier version's nameless player plays without the newer built-ins, translated, and with a double tap", async () => {
    const server = await serveProcess();
    const { context, open, problems } = await newVisitor(browser, { ...PHONE, tapsInRealTime: true });
    const choices = { level: "classic", board: 3, symbol: "X", turnSeconds: 300 };
    const tournaments = [{ code: "TK7QX2M", title: "Friday", isWaiting: true }];
    const profile = { version: 1, token: "t".repeat(32), choices, tournaments };
    await context.addInitScript((text) => {
      if (location.host && localStorage.length === 0) localStorage.setItem("tictactoe:/", text);
      for (const name of ["toSorted", "toSpliced", "toReversed", "with"]) delete Array.prototype[name];
      delete Intl.Segmenter;
    }, JSON.stringify(profile));
    const page = await open(pageAt(server));
    await says(page, "Playing as Guest");
    await page.getByRole("radio", { name: "X, first" }).check();
    await page.getByRole("textbox", { name: "Your name" }).fill(" ");
    expect(await stored(page)).toMatchObject({ ...profile, nickname: "Guest" });

    // Both clicks are made in the page, so that a busy machine cannot put time between their stamps.
    const wasDropped = await button(page, "Two at one keyboard").evaluate(async (control) => {
      const { x, y } = control.getBoundingClientRect();
      const init = { bubbles: true, cancelable: true, detail: 1, clientX: x + 9, clientY: y + 9 };
      const [first, second] = [new MouseEvent("click", init), new MouseEvent("click", init)];
      control.dispatchEvent(first);
      while (!document.querySelector("td button")) await new Promise(requestAnimationFrame);
      return !document.querySelector("td button").dispatchEvent(second);
    });
    expect(wasDropped).toBe(true);

    for (const [index, cell] of ["a1", "a2", "b1", "b2", "c1"].entries()) {
      await page.evaluate(() => {
        for (const element of document.querySelectorAll("main :not(font, svg *)")) {
          for (const node of [...element.childNodes].filter((each) => each instanceof Text)) {
            node.replaceWith(Object.assign(document.createElement("font"), { textContent: node.data }));
          }
        }
      });
      const before = await page.getByRole("status").textContent();
      await button(page, `${cell}, empty`).press("Enter");
      await expect.poll(() => page.getByRole("status").textContent(), { message: `move ${index}` }).not.toBe(before);
    }
    expect(await page.locator(".board-labels").first().getAttribute("translate")).toBe("no");
    const room = page.url();
    const code = new URL(room).hash.slice(1);
    for (const rest of [code, `%23${code}.`, `#${code}.`]) {
      await page.goto(pageAt(server, rest));
      await button(page, "c1, X").waitFor();
      expect(page.url()).toBe(room);
    }
    await page.goto(pageAt(server, "#history"));
    await says(page, /Guest.* and /);
    expect(problems).toEqual([]);
  });

  test("while the server is down the page asks healthz and not for sockets, and a failure to draw is a sentence", async () => {
    const env = { TICTACTOE_HOME: scratch(), TICTACTOE_PORT: await freePort() };
    const server = await serveProcess([], env);
    const page = await (await newVisitor(browser, PHONE)).open(pageAt(server));
    await says(page, "online");
    let [sockets, checks] = [0, 0];
    page.on("websocket", () => sockets++);
    page.on("request", (request) => (checks += Number(request.url().endsWith("/healthz"))));
    await server.stop("SIGKILL");
    await expect.poll(() => checks).toBeGreaterThan(4);
    expect(sockets).toBe(1);
    await serveProcess([], env);
    await says(page, "online");

    await page.evaluate(() => delete Array.prototype.at);
    await page.getByRole("radio", { name: "4x4" }).click();
    await says(page, "This page could not be shown");
  });
});
