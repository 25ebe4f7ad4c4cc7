// What the web page says when the host closes what it shows.
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { hostOf, SECRET } from "../support/admin.js";
import { launchChromium } from "../support/browser.js";
import { act, idOf, pairingOf, untilTournament } from "../support/entrants.js";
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

  test("an entrant is told that the host closed their game, and can play it again", async () => {
    const server = await serveNode({ adminToken: SECRET });
    const [organiser, troll] = [await server.player("Org"), await server.player("Troll")];
    const { code } = await act(organiser, "create", undefined, { games: 2, turnSeconds: 600 });
    const page = await openAt(browser, server, code);
    const press = (name) => page.getByRole("button", { name, exact: true }).click();
    const nextGame = async () => {
      const since = troll.messages.length;
      await act(troll, "enter", code);
      const paired = await untilTournament(troll, (latest) => pairingOf(latest, troll), since);
      await page.getByRole("button", { name: "Resign" }).waitFor();
      return pairingOf(paired, troll).room;
    };
    await page.getByRole("textbox", { name: "Your name" }).fill("Bea");
    await press("Join");
    await page.getByText("You are in.").waitFor();
    await act(organiser, "start", code);
    await troll.room({ type: "resign", room: await nextGame() });
    await untilTournament(troll, ({ played }) => played === 1);
    await press("Next game");
    await nextGame();

    await (await hostOf(server)).ask("closePlayer", { player: idOf(troll) });
    await page.getByText("The organiser or the server's host has closed this room. The game does not count.").waitFor();
    expect(await page.locator("body").textContent()).not.toContain("Bea won");
    await press("Tournament");
    await page.getByText("Your last result: Bea won").waitFor();
    await press("Next game");
    await nextGame();
  });
});
