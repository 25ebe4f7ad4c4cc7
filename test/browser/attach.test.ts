import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { HOST, launchChromium, newVisitor } from "../support/browser.js";
import { cell } from "../support/cells.js";
import { connect } from "../support/client.js";
import { start, tictactoe } from "../support/command.js";
import { example } from "../support/docs.js";
import { ROOT, scratch } from "../support/folders.js";
import { IS_POSIX } from "../support/platform.js";
import { hasProgram } from "../support/programs.js";

/** Runs the docs' example of `attachServer`, as a project that has installed the package would. */
async function runExample() {
  const cwd = scratch();
  fs.mkdirSync(path.join(cwd, "node_modules"));
  fs.symlinkSync(ROOT, path.join(cwd, "node_modules/tictactoe-rooms"), "junction");
  fs.writeFileSync(path.join(cwd, "site.mjs"), example("library.md", "js", 3));
  const site = start(process.execPath, ["site.mjs"], { cwd, env: { PORT: "0" } });
  const [, url] = await site.prints(/Play at (\S+)\n/);
  return { site, url };
}

test("the docs' example keeps its own pages, plays a terminal under its path, and stops with a player on", async () => {
  const { site, url } = await runExample();
  expect(await (await fetch(new URL("/", url))).text()).toBe("The club's own pages\n");
  const { stdout } = await tictactoe(["play", "--level", "classic", "--server", url]).finish("5\n2\n8\n");
  expect(stdout).toContain("X wins");
  await connect(url);
  expect(await site.stop()).toMatchObject({ status: IS_POSIX ? 0 : null, stderr: "" });
});

test.skipIf(!hasProgram("chromium", "--version"))(
  "Chromium joins by link and plays under the example's path",
  { timeout: 90_000 },
  async () => {
    const { url } = await runExample();
    const ada = await connect(url, { name: "Ada" });
    const { code } = await ada.create({ opponent: "friend" });
    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const { open, problems } = await newVisitor(browser);

    // Without the slash, which the redirect must add while keeping the code.
    const link = `http://${HOST}:${new URL(url).port}/ttt`;
    const page = await open(`${link}#${code}`);
    expect(page.url()).toBe(`${link}/#${code}`);
    await page.getByRole("textbox", { name: "Your name" }).fill("Grace");
    await page.getByRole("button", { name: "Join", exact: true }).click();
    await expect.poll(() => ada.room(code).game?.moves.length).toBe(0);
    await ada.move(ada.room(code), cell(1));
    await page.getByRole("button", { name: /^a1\W+X/ }).waitFor();
    await page.getByRole("button", { name: /^b2\b/ }).click();
    await expect.poll(() => ada.room(code).game.board).toEqual(["X..", ".O.", "..."]);
    expect(problems).toEqual([]);
  },
);
