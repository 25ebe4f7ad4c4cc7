// Makes the docs' pictures, by playing one game between the real program in tmux and a phone-sized Chromium.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { terminalSvg } from "./terminal-svg.mjs";

const [COLS, ROWS] = [80, 24];
const PHONE = { viewport: { width: 375, height: 700 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };
/** The terminal's key and the phone's answer, for each turn. */
const TURNS = [
  ["5", "a1"],
  ["3", "a3"],
];

const home = fs.mkdtempSync(path.join(os.tmpdir(), "tictactoe-"));
const tmux = (...args) =>
  execFileSync("tmux", ["-u", "-f", "/dev/null", "-S", path.join(home, "tmux"), ...args], { encoding: "utf8" });

async function shows(pattern) {
  for (let tries = 0; tries < 400; tries++) {
    const match = tmux("capture-pane", "-p").match(pattern);
    if (match) return match;
    await sleep(50);
  }
  throw new Error(`The screen never showed ${pattern}.`);
}

/** Plays some moves, and returns a picture of each side. The server stays on loopback. */
async function play(browser) {
  const [, port, code] = await shows(/TICTACTOE_PORT=(\d+) .* join (\w+)/);
  const phone = await browser.newPage({ ...PHONE, reducedMotion: "reduce" });
  await phone.goto(`http://127.0.0.1:${port}/#${code}`);
  await phone.getByRole("textbox", { name: "Your name" }).fill("Grace");
  await phone.getByRole("button", { name: "Join" }).tap();
  await shows(/Your move/);
  for (const [key, cell] of TURNS) {
    tmux("send-keys", key);
    await phone.getByText("Your move").first().waitFor();
    await phone.getByRole("button", { name: new RegExp(`^${cell}`) }).tap();
    await shows(new RegExp(String.raw`\d ${cell}[\s\S]*Your move`));
  }
  tmux("send-keys", "Down", "Left", "Left", "C-l");
  await phone.getByText("Your move").first().waitFor({ state: "detached" });
  await sleep(500);
  const terminal = await terminalSvg(tmux("capture-pane", "-p", "-e", "-N"), COLS, ROWS);
  return { terminal, phone: await phone.screenshot() };
}

async function sideBySide(browser, { terminal, phone }) {
  const page = await browser.newPage({ deviceScaleFactor: 2 });
  await page.setContent(`<main style="display: inline-flex; align-items: center; gap: 28px">${terminal}
    <img src="data:image/png;base64,${phone.toString("base64")}"
      style="height: 468px; border: 8px solid #30343c; border-radius: 30px"></main>`);
  return page.locator("main").screenshot({ omitBackground: true });
}

const folders = process.env.PATH.split(path.delimiter);
const executablePath = folders.map((folder) => path.join(folder, "chromium")).find((file) => fs.existsSync(file));
const browser = await chromium.launch({ executablePath });
const settings = [`TICTACTOE_HOME=${home}`, "TICTACTOE_PORT=0", "LC_ALL=C.UTF-8", "TERM=xterm-256color", "NO_COLOR="];
const command = "entry/dist/tictactoe.js play --friend --as x --name Ada --turn-seconds 30".split(" ");
tmux("new-session", "-d", "-x", COLS, "-y", ROWS, "env", ...settings, process.execPath, ...command);
try {
  const pictures = await play(browser);
  fs.writeFileSync("docs/screen.svg", pictures.terminal);
  fs.writeFileSync("docs/terminal-and-phone.png", await sideBySide(browser, pictures));
} finally {
  await browser.close();
  tmux("kill-server");
  fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}
