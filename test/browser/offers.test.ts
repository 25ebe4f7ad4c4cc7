// Two friends, on a phone and in a terminal, with a clock for the whole game.
import { expect, onTestFinished, test } from "vitest";
import { Client } from "../../client/api/client.js";
import { HOST, launchChromium, newVisitor, PHONE } from "../support/browser.js";
import { serveProcess, tictactoe } from "../support/command.js";
import { scratch } from "../support/folders.js";
import { freePort } from "../support/network.js";
import { hasProgram } from "../support/programs.js";
import { hasTmux, terminal } from "../support/tmux.js";

const canRun = hasTmux && hasProgram("chromium", "--version");

test.skipIf(!canRun)("a clock waits for a hidden page, and offers are answered", { timeout: 120_000 }, async () => {
  const server = await serveProcess([], { TICTACTOE_HOME: scratch(), TICTACTOE_PORT: await freePort() });
  const [browser, ada] = [await launchChromium(), await terminal()];
  onTestFinished(() => browser.close());
  ada.run(`tictactoe play --friend --clock 3+2 --name Ada --server ${server.url}`);
  await ada.shows(/Listed, so anybody/);
  const [, code] = /room (\w{6})/.exec(ada.screen());
  const grace = await newVisitor(browser, { ...PHONE, viewport: { width: 320, height: 640 } });
  const phone = await grace.open(`http://${HOST}:${server.port}/#${code}`);
  const tap = (name) => phone.getByRole("button", { name }).tap();
  const says = (text) => phone.getByText(text).first().waitFor();
  const setHidden = (value) =>
    phone.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);

  await says("Ada invites you");
  await setHidden(true);
  await tap("Join");
  await ada.shows(/is away\. Their clock waits/);
  await setHidden(false);
  await ada.shows(/is back/);
  ada.press("5");
  await says("Your move");
  await phone.evaluate(() => {
    const { send } = WebSocket.prototype;
    const held = [];
    WebSocket.prototype.send = function (text) {
      held.push(() => send.call(this, text));
    };
    globalThis.sendHeld = () => {
      WebSocket.prototype.send = send;
      for (const each of held) each();
    };
  });
  await tap(/^a1\b/);
  const opacity = () =>
    phone.locator(".game-board .board-O.board-mark").evaluate((mark) => getComputedStyle(mark).opacity);
  await expect.poll(opacity).toBe("0.45");
  await phone.evaluate(() => globalThis.sendHeld());
  await expect.poll(opacity).toBe("1");
  await ada.shows(/2 a1/);
  expect(await phone.getByRole("timer").count()).toBe(2);
  const topOf = async (name) => (await phone.getByRole("button", { name, exact: true }).boundingBox()).y;
  expect(await topOf("Resign")).toBe(await topOf("Draw"));

  await tap("Take back");
  await ada.shows(/asks to take back a move/);
  ada.press("-");
  await says("No takeback for now.");
  ada.press("к");
  await ada.shows(/The keys are Latin letters/);
  ada.press("=");
  await says("Ada offers a draw.");
  await tap("Accept");
  await ada.shows(/a draw, by agreement/);

  await tap("Play again");
  await ada.shows(/wants to play again/);
  await phone.getByRole("link", { name: "Replay" }).tap();
  await expect.poll(ada.screen).not.toMatch(/- decline/);
  expect(grace.problems).toEqual([]);
});

test("in line mode a draw is offered, declined and agreed", { timeout: 60_000 }, async () => {
  const server = await serveProcess([], { TICTACTOE_HOME: scratch(), TICTACTOE_PORT: await freePort() });
  const ada = tictactoe(["play", "--friend", "--clock", "3+2", "--name", "Ada", "--server", server.url]);
  const [, code] = await ada.prints(/tictactoe join (\w{6})/);
  const grace = await Client.connect({ server: server.url, name: "Grace" });
  onTestFinished(() => grace.close());
  const room = await grace.join(code);
  await grace.offer(room, "draw");
  await ada.prints(/Grace offers a draw\.\s+Type draw to accept, or decline\./);
  ada.type("decline");
  await ada.prints(/No draw for now/);
  ada.type("draw");
  await ada.prints(/Ada offers a draw/);
  await grace.offer(room, "draw");
  await ada.prints(/a draw, by agreement/);
});
