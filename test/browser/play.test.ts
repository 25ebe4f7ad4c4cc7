// Playing from the web page, in Chromium, on an origin that is not a secure context.
import jsQR from "jsqr";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { HOST, launchChromium, newVisitor, PHONE } from "../support/browser.js";
import { ManualClock } from "../support/clock.js";
import { serveProcess, tictactoe } from "../support/command.js";
import { scratch } from "../support/folders.js";
import { freePort, relay } from "../support/network.js";
import { Peer } from "../support/peer.js";
import { hasProgram } from "../support/programs.js";
import { serveNode } from "../support/server.js";
import { openAt, players, stage } from "../support/staged-games.js";

const pageAt = ({ port }, hash = "") => `http://${HOST}:${port}/#${hash}`;
const button = (page, name) => page.getByRole("button", { name, exact: true });
const wayToPlay = (page, name) => page.getByRole("button", { name });
/** Playwright waits for a cell to be enabled, and so for the turn. */
const cell = (page, name) => page.getByRole("button", { name: new RegExp(`^${name}\\b`) });
const says = (page, text) => page.getByText(text).first().waitFor();
const hasStatus = (page, text) => page.getByRole("status").filter({ hasText: text }).waitFor();
const movesOn = (page) => page.getByRole("list", { name: "Moves" }).getByRole("listitem").allTextContents();

describe.skipIf(!hasProgram("chromium", "--version"))("the web page", { timeout: 120_000 }, () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  test("a phone plays the terminal through a crash, with a move in flight, while a third watches", async () => {
    const env = { TICTACTOE_HOME: scratch(), TICTACTOE_PORT: await freePort() };
    const server = await serveProcess([], env);
    const network = await relay(Number(server.port));
    const ada = tictactoe(["play", "--friend", "--name", "Ada", "--server", server.url]);
    const [, code] = await ada.prints(/tictactoe join (\w{6})/);
    const [grace, third] = [await newVisitor(browser, PHONE), await newVisitor(browser)];
    const watcher = await third.open(pageAt(server, code));
    await hasStatus(watcher, "Ada invites you");
    const phone = await grace.open(pageAt(network, code));
    expect(await phone.evaluate(() => isSecureContext)).toBe(false);
    await phone.getByRole("textbox", { name: "Your name" }).fill("<img src=x>Grace");
    await button(phone, "Join").tap();
    await ada.prints(/Ada \(X\) vs <img src=x>Grace \(O\)/);
    await says(watcher, "Both seats are taken");

    ada.type("a1");
    await hasStatus(phone, "Your move");
    await says(phone, "Ada (X) plays row 1, column 1");
    const { y, height } = await phone.getByRole("status").boundingBox();
    expect(y + height).toBeLessThanOrEqual(PHONE.viewport.height);
    expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);

    network.losesReplies = true;
    await cell(phone, "b2").tap();
    await ada.prints(/plays row 2, column 2/);
    ada.type("b1");
    await cell(watcher, "b1, X").waitFor();
    await server.stop("SIGKILL");
    network.cut();
    await says(phone, "The connection was lost");
    await serveProcess([], env);
    await cell(phone, "c3").tap();
    await ada.prints(/plays row 3, column 3/);
    ada.type("c1");

    await hasStatus(phone, "Ada wins this one");
    await hasStatus(watcher, "X wins");
    for (const page of [phone, watcher]) {
      expect(await movesOn(page)).toEqual(["a1", "b2", "b1", "c3", "c1"]);
      expect(await page.locator("img").count()).toBe(0);
    }
    await button(phone, "Play again").tap();
    await says(watcher, "<img src=x>Grace wants to play again.");
    expect([...grace.problems, ...third.problems]).toEqual([]);
  });

  test("a seat outlasts a reload, another page and a second tab, and its link and QR code invite", async () => {
    const server = await serveProcess();
    const { context, open, problems } = await newVisitor(browser, { colorScheme: "dark" });
    const [first, second] = await Promise.all([open(pageAt(server)), open(pageAt(server))]);
    await first.bringToFront();
    await first.getByRole("textbox", { name: "Your name" }).fill("Ada");
    await first.getByRole("radio", { name: "4x4" }).check();
    await wayToPlay(first, "Play a friend").click();
    await hasStatus(first, "Waiting for a friend");
    const link = first.url();
    expect(await scan(first, await first.getByRole("img", { name: "QR code" }).screenshot())).toBe(link);

    await button(first, "Copy").click();
    await first.getByRole("link", { name: "Play", exact: true }).click();
    await first.getByRole("textbox", { name: "Code or link" }).press("ControlOrMeta+v");
    await button(first, "Open").click();
    await hasStatus(first, "Waiting for a friend");
    await first.reload();
    await hasStatus(first, "Waiting for a friend");

    const code = new URL(link).hash.slice(1);
    const grace = await Peer.named(server.url, "Grace");
    const room = await grace.room({ type: "join", room: code });
    expect(room).toMatchObject({ rules: { rows: 4 }, players: { X: { name: "Ada" } } });
    await second.bringToFront();
    await second.getByRole("link", { name: /Grace.*your move/ }).click();
    await cell(second, "d4").click();
    await first.bringToFront();
    await hasStatus(first, "Grace to move");
    await grace.close();
    await says(first, "Grace has left");

    await button(first, "Resign").click();
    // The focus goes to No, and then back to the button that asked.
    await first.keyboard.press("Enter");
    await button(first, "Resign").and(first.locator(":focus")).click();
    await button(first, "Yes").click();
    await hasStatus(second, "You resigned");
    expect((await context.storageState()).origins[0].localStorage).toMatchObject([{ name: "tictactoe:/" }]);
    expect(problems).toEqual([]);
  });

  test("the computer stands in for a quick match, with hints, undo, a taunt and the next level", async () => {
    const server = await serveProcess();
    const { open, problems } = await newVisitor(browser, { reducedMotion: "reduce" });
    const page = await open(pageAt(server));
    await page.getByRole("radio", { name: "classic" }).check();
    await wayToPlay(page, "Quick match").click();
    await hasStatus(page, "Looking for an opponent");
    await button(page, "Play the computer").click();
    await cell(page, "b1").press("Enter");
    await button(page, "Hint").click();
    await says(page, /^Hint: [a-c][1-3]\..*does not count/);
    await button(page, "Undo").click();
    await says(page, "No moves yet");
    for (const name of ["b1", "a2", "c2", "b3"]) await cell(page, name).click();
    await says(page, "Computer says:");

    await page.getByRole("link", { name: "New game" }).click();
    await wayToPlay(page, "Play the computer").click();
    for (const name of ["b2", "b1", "b3"]) await cell(page, name).click();
    await hasStatus(page, "You win!");
    await button(page, "Try level 2").click();
    await page.getByRole("heading", { name: "Computer (O, level 2)" }).waitFor();
    await page.goto(pageAt(server, "/"));
    await says(page, "Beaten on 3x3: classic.");
    expect(problems).toEqual([]);
  });

  test("the wait for a quick match outlasts a reload, but not Stop looking", async () => {
    const server = await serveNode();
    const [ada, grace] = await players(server, "Ada", "Grace");
    const wanted = { opponent: "anyone", rules: { variant: "ultimate" }, turnSeconds: 600 };
    const page = await openAt(browser, server, "", { as: ada });
    const waitIn = async () => {
      const { code } = await ada.create(wanted);
      await page.goto(pageAt(server, code));
      await hasStatus(page, "Looking for an opponent");
      return code;
    };
    const isClosed = (code) => expect.poll(() => grace.watch(code).catch((error) => error.code)).toBe("room_not_found");

    const stopped = await waitIn();
    await page.getByRole("link", { name: "Stop looking" }).click();
    await isClosed(stopped);
    await page.goBack();
    await says(page, "There is no room");

    const reloaded = await waitIn();
    await ada.close();
    // Leaving and coming back is a reload in which the server is sure to have closed the room.
    await page.goto(`${pageAt(server).slice(0, -1)}healthz`);
    await isClosed(reloaded);
    await page.goto(pageAt(server, reloaded));
    await hasStatus(page, "Looking for an opponent");
    const { code, game } = await grace.create(wanted);
    expect([pageAt(server, code), game.turn]).toEqual([page.url(), "X"]);
    await cell(page, "i9").waitFor();
  });

  test("a page whose timers are frozen reconnects when it shows again, or goes online", async () => {
    const server = await serveNode();
    const network = await relay(server.port);
    const [ada, grace] = await players(server, "Ada", "Grace");
    const page = await openAt(browser, network, (await stage(ada, grace)).code, { as: ada });
    await hasStatus(page, "Your move");
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(3_600_000);
    const notice = page.getByText("The connection was lost");
    for (const wake of [
      "document.dispatchEvent(new Event('visibilitychange'))",
      "dispatchEvent(new Event('online'))",
    ]) {
      network.cut();
      await notice.waitFor();
      await page.evaluate(wake);
      await expect.poll(() => notice.count()).toBe(0);
    }
  });

  test("a clock counts down, and the server says when it has run out", async () => {
    const clock = new ManualClock();
    const server = await serveNode({ clock });
    const [ada, grace] = await players(server, "Ada", "Grace");
    const { code } = await stage(ada, grace, "b2 a1", { turnSeconds: 1 });
    const page = await openAt(browser, server, code, { as: ada });
    await page.getByRole("timer").filter({ hasText: "0:00" }).waitFor();
    await hasStatus(page, "Your move");
    await clock.advance(3000);
    await hasStatus(page, "Your time ran out");
    expect(await page.getByRole("timer").count()).toBe(0);
  });

  test("a link that only this computer can open gets a warning, and no QR code", async () => {
    const server = await serveNode({ publicUrl: "http://localhost:7333/" });
    const [ada] = await players(server, "Ada");
    const page = await openAt(browser, server, (await ada.create({ opponent: "friend" })).code, { as: ada });
    await says(page, "Only this computer can open that link");
    await says(page, "Keep using this page");
    expect(await page.getByRole("img", { name: "QR code" }).count()).toBe(0);
    await page.getByRole("link", { name: "Play", exact: true }).click();
    await page.getByRole("button", { name: "Play on another device" }).click();
    await says(page, "Whoever has this link is you");
    const text = await page.locator(".invitation").first().textContent();
    expect([text.includes("--public-url"), text.includes("Open it on the other device")]).toEqual([true, false]);
  });

  test("servers under two paths of one origin are each sent a token of their own", async () => {
    const server = await serveNode();
    const { context, open } = await newVisitor(browser);
    await context.route(/(\/|\.js|\.css)$/, async (route) => {
      const file = route.request().url().split("/").at(-1);
      await route.fulfill({ response: await route.fetch({ url: `http://127.0.0.1:${server.port}/${file}` }) });
    });
    const tokens = new Map();
    await context.routeWebSocket(/./, (socket) =>
      socket.onMessage((text) => {
        const { type, token } = JSON.parse(text);
        if (type === "hello") tokens.set(new URL(socket.url()).pathname, token);
      }),
    );
    const tokenAt = async (path) => {
      tokens.delete(path);
      const page = await open(`http://${HOST}:${server.port}${path}`);
      await expect.poll(() => tokens.get(path)).toBeDefined();
      await page.close();
      return tokens.get(path);
    };
    const [first, other, again] = [await tokenAt("/a/"), await tokenAt("/b/"), await tokenAt("/a/")];
    expect(other).not.toBe(first);
    expect(again).toBe(first);
  });

  test("no server, blocked or damaged storage, a wrong link and a closed room each get a sentence", async () => {
    const server = await serveProcess();
    const { context, open, problems } = await newVisitor(browser);
    let isReachable = false;
    await context.routeWebSocket(/./, (socket) => (isReachable ? socket.connectToServer() : socket.close()));
    const page = await open(pageAt(server, "ZZZZZZ"));
    await says(page, "The server cannot be reached");
    isReachable = true;
    await says(page, 'There is no room "ZZZZZZ"');
    await page.goto(pageAt(server, "nonsense!"));
    await says(page, "This link leads nowhere");

    const ada = await Peer.named(server.url, "Ada");
    const { code } = await ada.create({ opponent: "friend" });
    await page.goto(pageAt(server, code.toLowerCase()));
    await page.getByRole("textbox", { name: "Your name" }).fill("x".repeat(41));
    await says(page, "A name must be at most 40 characters");
    await button(page, "Join").click();
    await ada.ask({ type: "leave", room: code });
    await says(page, "The room was closed before a game began.");

    await page.getByRole("link", { name: "Start a game" }).click();
    await page.evaluate(() => localStorage.setItem("tictactoe:/", "{"));
    await page.reload();
    await says(page, "could not be read");
    await page.addInitScript(() =>
      Object.defineProperty(window, "localStorage", {
        get() {
          throw new DOMException("Access is denied.", "SecurityError");
        },
      }),
    );
    await page.reload();
    await says(page, "does not let the page save anything");
    await wayToPlay(page, "Play the computer").click();
    await cell(page, "b2").click();
    await cell(page, "b2, X").waitFor();
    expect(problems).toEqual([]);
  });
});

/** What the QR code in a screenshot says. The page decodes the PNG. */
async function scan(page, png) {
  const { pixels, width, height } = await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const { width, height } = image;
      const canvas = new OffscreenCanvas(width, height).getContext("2d");
      canvas.drawImage(image, 0, 0);
      return { pixels: canvas.getImageData(0, 0, width, height).data, width, height };
    },
    [...png],
  );
  return jsQR(pixels, width, height, { inversionAttempts: "dontInvert" })?.data;
}
