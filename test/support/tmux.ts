import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished } from "vitest";
import { COMMAND } from "./command.js";
import { scratch } from "./folders.js";
import { hasProgram } from "./programs.js";

export const hasTmux = hasProgram("tmux", "-V");

/** A real terminal, running a shell in which `tictactoe` is the real command. */
export async function terminal(env = {}) {
  const folder = scratch();
  fs.writeFileSync(
    path.join(folder, "tictactoe"),
    `#!/bin/sh\necho $$ >"${folder}/pid"\nexec "${process.execPath}" "${COMMAND}" "$@"\n`,
    { mode: 0o755 },
  );
  const settings = {
    PATH: `${folder}:${process.env.PATH}`,
    HOME: folder,
    LANG: "C.UTF-8",
    TICTACTOE_HOME: folder,
    TICTACTOE_PORT: "0",
    ...env,
  };
  const tmux = (...args) =>
    execFileSync("tmux", ["-u", "-f", "/dev/null", "-S", path.join(folder, "socket"), ...args], {
      encoding: "utf8",
      env: settings,
    });
  tmux("new-session", "-d", "-x", "80", "-y", "24", "env", "PS1=shell> ", "HISTFILE=", "bash", "--norc");
  onTestFinished(() => tmux("kill-server"));

  /** A page ignores clicks for its first moment, so this may take two. */
  const clickAtUntil = (x, y, result) => {
    const at = `${x + 1};${y + 1}`;
    const look = () => {
      const screen = window.screen();
      if (!result.test(screen)) tmux("send-keys", "-l", `\x1b[<0;${at}M\x1b[<0;${at}m`);
      return screen;
    };
    return expect.poll(look, { interval: 300 }).toMatch(result);
  };

  const window = {
    screen: () => tmux("capture-pane", "-p"),
    styledScreen: () => tmux("capture-pane", "-p", "-e", "-N"),
    shows: (pattern) => expect.poll(window.screen, { interval: 50 }).toMatch(pattern),
    press: (...keys) => tmux("send-keys", ...keys),
    run: (line) => tmux("send-keys", line, "Enter"),
    resize: (width, height) => tmux("resize-window", "-x", width, "-y", height),
    /** Closes the terminal, as closing its window does. A second one keeps tmux running until the test ends. */
    close: () => tmux("new-window", "-d", "cat", ";", "kill-pane"),
    ask: (format) => tmux("display-message", "-p", format).trim(),
    pid: () => Number(fs.readFileSync(path.join(folder, "pid"), "utf8")),
    /** Clicks where some text first appears. */
    clickUntil(pattern, result) {
      const rows = window.screen().split("\n");
      const y = rows.findIndex((row) => pattern.test(row));
      return clickAtUntil(rows[y].search(pattern), y, result);
    },
    /** Clicks a cell such as `b2`, which is found by the board's labels. */
    clickCellUntil([letter, number], result) {
      const rows = window.screen().split("\n");
      const x = rows.find((row) => /^ +a +b +c\b/.test(row)).indexOf(letter);
      const y = rows.findIndex((row) => row.trimStart().startsWith(`${number} `));
      return clickAtUntil(x, y, result);
    },
  };
  await window.shows(/shell>/);
  return window;
}
