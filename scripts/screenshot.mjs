// Makes the README's picture, by playing the real program in tmux.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { terminalSvg } from "./terminal-svg.mjs";

const [COLS, ROWS] = [80, 24];
const home = fs.mkdtempSync(path.join(os.tmpdir(), "tictactoe-"));
const tmux = (...args) =>
  execFileSync("tmux", ["-u", "-f", "/dev/null", "-S", path.join(home, "tmux"), ...args], { encoding: "utf8" });

async function shows(pattern) {
  for (let tries = 0; !pattern.test(tmux("capture-pane", "-p")); tries++) {
    if (tries > 200) throw new Error(`The screen never showed ${pattern}.`);
    await sleep(50);
  }
}

const settings = [`TICTACTOE_HOME=${home}`, "TICTACTOE_PORT=0", "LC_ALL=C.UTF-8", "TERM=xterm-256color", "NO_COLOR="];
const play = [
  process.execPath,
  "entry/dist/tictactoe.js",
  "play",
  "--level",
  "classic",
  "--name",
  "Ada",
  "--turn-seconds",
  "30",
];
tmux("new-session", "-d", "-x", COLS, "-y", ROWS, "env", ...settings, ...play);
try {
  await shows(/Your move/);
  tmux("send-keys", "5", "2", "8", "y", "5", "2", "Down", "Down");
  await shows(/Ada +1[\s\S]* 4 [a-c]\d[\s\S]*Your move/);
  fs.writeFileSync("docs/screen.svg", await terminalSvg(tmux("capture-pane", "-p", "-e", "-N"), COLS, ROWS));
} finally {
  tmux("kill-server");
  fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}
