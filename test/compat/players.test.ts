// Somebody who played on a release is the same player after an upgrade, whether or not they ever gave a name.
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { HOST, launchChromium, newVisitor } from "../support/browser.js";
import { serveProcess, start, tictactoe } from "../support/command.js";
import { ROOT, scratch } from "../support/folders.js";
import { freePort } from "../support/network.js";
import { Peer } from "../support/peer.js";
import { hasProgram } from "../support/programs.js";
import { buildRelease, hasRelease, RELEASES } from "../support/release.js";

describe.skipIf(!RELEASES.every(({ commit }) => hasRelease(commit)))("in a terminal", () => {
  test.for(RELEASES)(
    "a player of format $format who never gave a name keeps their history and their seat",
    { timeout: 180_000 },
    async ({ commit, main }) => {
      const command = path.join(buildRelease(commit), main);
      const env = { PATH: process.env.PATH, TICTACTOE_HOME: scratch(), TICTACTOE_PORT: String(await freePort()) };
      const released = (...args) => start(process.execPath, [command, ...args], { env });
      await released("play", "--level", "classic").finish("5\n2\n8\nyes\n5\n");
      const history = async (run) => JSON.parse((await run.finish()).stdout);
      const game = await history(released("history", "--json"));

      expect(await history(tictactoe(["history", "--json"], env))).toMatchObject(game);
      const { stdout } = await tictactoe(["resume"], env).finish("2\n8\nno\n");
      expect(stdout).toContain(`${game.players.X.name} (X), your move`);
      expect(await history(tictactoe(["history", "--json", "--limit", "1"], env))).toMatchObject({
        state: "X_WON",
        players: { X: { ...game.players.X, wins: 2 } },
      });
    },
  );
});

/** By the player's name, what the released page left in `localStorage`. "Guest" gave no name. */
const STORED = JSON.parse(fs.readFileSync(path.join(ROOT, "test/release/format-2/browser.json"), "utf8"));
const LEVEL_NUMBERS = { medium: "4", hard: "10" };

describe.skipIf(!hasProgram("chromium", "--version"))("in a browser", () => {
  test.for(Object.keys(STORED))("%s keeps their name, choices, tournaments and history", async (name, context) => {
    const { token, choices, tournaments } = JSON.parse(STORED[name][0].value);
    const server = await serveProcess();
    const player = await Peer.connect(server.url);
    await player.ask({ type: "hello", name, token });
    await player.play((await player.create({ level: "classic" })).code, 5, 2, 8);

    const browser = await launchChromium();
    context.onTestFinished(() => browser.close());
    const origin = `http://${HOST}:${server.port}`;
    const storageState = { cookies: [], origins: [{ origin, localStorage: STORED[name] }] };
    const page = await (await newVisitor(browser, { storageState })).open(origin);
    await page.getByText(`Playing as ${name}`).waitFor();
    for (const choice of [LEVEL_NUMBERS[choices.level], `${choices.board}x${choices.board}`])
      await page.getByRole("radio", { name: choice, exact: true, checked: true }).waitFor();
    for (const { title } of tournaments) await page.getByRole("link", { name: title }).waitFor();
    await page.getByRole("link", { name: "History" }).click();
    await expect.poll(() => page.getByRole("main").textContent()).toContain("classic");
  });
});
