// What a person asks for just before they look away, or while the server is down.
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { HOST, launchChromium, newVisitor, PHONE } from "../support/browser.js";
import { connect } from "../support/client.js";
import { serveProcess } from "../support/command.js";
import { scratch } from "../support/folders.js";
import { freePort } from "../support/network.js";
import { hasProgram } from "../support/programs.js";

describe.skipIf(!hasProgram("chromium", "--version"))("a page that is away", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  async function visit() {
    const env = { TICTACTOE_HOME: scratch(), TICTACTOE_PORT: await freePort() };
    const server = await serveProcess([], env);
    const home = `http://${HOST}:${server.port}/`;
    const page = await (await newVisitor(browser, PHONE)).open(home);
    const tap = (name) => page.getByRole("button", { name }).tap();
    const says = (text) => page.getByText(text).first().waitFor();
    const duringOutage = async (act) => {
      await server.stop("SIGKILL");
      await says("offline");
      await act();
      await serveProcess([], env);
      await says("online");
    };
    await says("online");
    return { url: server.url, home, page, tap, says, duringOutage };
  }

  test("takes a seat under a new name without starting its clock", async () => {
    const { url, home, page, tap, says } = await visit();
    const ada = await connect(url);
    const { code } = await ada.create({ opponent: "friend", symbol: "O", turnSeconds: 60 });
    await page.goto(`${home}#${code}`);
    await says("invites you");
    await page.getByRole("textbox", { name: "Your name" }).fill("Grace");
    await page.evaluate(() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
    });
    await tap("Join");
    await says("Your move");
    expect((await ada.watch(code)).game.awaited).toEqual(["X"]);
  });

  test("does not ask for a quick match once the person has gone elsewhere", async () => {
    const { page, tap, says, duringOutage } = await visit();
    const sent = [];
    page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(JSON.parse(payload).type)));
    await duringOutage(async () => {
      await tap("Quick match");
      await page.getByRole("link", { name: "History" }).tap();
    });
    await says("No finished games yet.");
    expect(sent).toContain("history");
    expect(sent).not.toContain("create");
  });

  test("resigns when the server is back", async () => {
    const { page, tap, says, duringOutage } = await visit();
    await tap("Two at one keyboard");
    await says("Others can watch");
    await duringOutage(async () => {
      await tap("Resign");
      await tap("Yes");
      await says("Your resignation is waiting to be sent.");
    });
    await expect.poll(() => page.getByRole("status").textContent()).toMatch(/resigned/);
  });

  test("unlists a room, and closes it when the server is back", async () => {
    const { url, page, tap, says, duringOutage } = await visit();
    const stranger = await connect(url);
    const code = () => new URL(page.url()).hash.slice(1);
    await tap("Play a friend");
    await says("Waiting for a friend");
    const listed = code();
    await tap("Unlist");
    await expect.poll(code).not.toBe(listed);
    await says("Waiting for a friend");
    const unlisted = code();
    expect((await stranger.watch(unlisted)).private).toBe(true);
    await expect(stranger.watch(listed)).rejects.toMatchObject({ code: "room_not_found" });
    await duringOutage(async () => {
      await tap(/^Close/);
      await says("The room will close when the server is back.");
    });
    await says("Play a friend");
    await expect(stranger.watch(unlisted)).rejects.toMatchObject({ code: "room_not_found" });
  });
});
