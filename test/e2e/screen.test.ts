import fs from "node:fs";
import path from "node:path";
import { describe, expect, test, vi } from "vitest";
import { serveProcess } from "../support/command.js";
import { scratch } from "../support/folders.js";
import { freePort } from "../support/network.js";
import { serve } from "../support/server.js";
import { hasTmux, terminal } from "../support/tmux.js";

const CLASSIC = "tictactoe play --level classic --name Ada";
const MODES =
  "alternate #{alternate_on}, cursor #{cursor_flag}, mouse #{mouse_any_flag}#{mouse_sgr_flag}, wrap #{wrap_flag}";
const AS_FOUND = "alternate 0, cursor 1, mouse 00, wrap 1";

describe.skipIf(!hasTmux)("in a real terminal", () => {
  test("a whole game by keys, from the home screen, and another after it", async () => {
    const window = await terminal();
    window.run("tictactoe --name Ada");
    await window.shows(/Play the computer/);
    window.press("k", "Left", "Left", "Left", "Down", "Enter");
    await window.shows(/classic[\s\S]*Your move/);
    window.press("Enter", "k", "Space", "8");
    await window.shows(/You win!/);
    window.press("y", "r");
    await window.shows(/Resign this game\?/);
    window.press("n", "5", "5");
    await window.shows(/b2 is taken/);
    window.press("r", "y");
    await window.shows(/You resigned\. Computer wins this one\.\s+Computer says/);
    window.press("q");
    await window.shows(/Score: Ada 1, Computer 1, drawn 0\nThanks for playing/);
  });

  test("a whole game by mouse", async () => {
    const window = await terminal();
    window.run("tictactoe");
    await window.shows(/Two at one keyboard/);
    await window.clickUntil(/Two at one/, /second player/);
    window.press("Grace", "Enter");
    for (const [ply, cell] of ["a1", "a2", "b1", "b2", "c3", "c2"].entries()) {
      await window.shows(ply % 2 ? /O Grace to move/ : /X \w+ \w+ to move/);
      await window.clickCellUntil(cell, ply % 2 ? /X \w+ \w+ to move|O wins/ : /O Grace to move/);
    }
    await window.shows(/O wins\. Well played, Grace/);
    await window.clickUntil(/play again/, /X Grace to move/);
  });

  test("Ultimate from the home screen, by keys and mouse", async () => {
    const window = await terminal();
    window.run("tictactoe --name Ada");
    await window.shows(/Play the computer/);
    window.press("k", "k", "k", "k", "h", "h");
    await window.shows(/‹ Ultimate ›/);
    await window.clickUntil(/Two at one/, /second player/);
    window.press("Grace", "Enter");
    await window.shows(/e5 sends O to the centre board\s+Win three small boards/);
    window.press("Enter", "3");
    await window.shows(/X Ada to move in the top right board/);
    window.press("Left", "Left", "Enter");
    await window.shows(/Play in the top right board: the last move, f4,/);
    await window.clickCellUntil("g3", /O Grace to move in the bottom left board/);
    window.press("r", "y");
    await window.shows(/Grace resigned/);
    window.press("r", "Right", "Right", "Right");
    await window.shows(/Move 3: Ada \(X\) plays g3/);
  });

  test("two terminals play with no set-up, the bell rings, and the game outlives the one that hosted it", async () => {
    const env = { TICTACTOE_HOME: scratch(), TICTACTOE_PORT: await freePort() };
    const [first, second] = [await terminal(env), await terminal(env)];
    first.run("tictactoe play --friend --name Ada");
    second.run(await vi.waitFor(() => first.screen().match(/tictactoe join \w{6}/)[0], { timeout: 20_000 }));
    await second.shows(/your own room/);
    second.press("Grace", "Enter");
    await first.shows(/Your move/);
    expect(first.ask("#{window_bell_flag}")).toBe("1");

    first.press("5", "q");
    await second.shows(/not connected[\s\S]*Your move/);
    second.press("1");
    first.run("tictactoe");
    await first.shows(/UNFINISHED GAMES\n.*Grace.*your move/);
    first.press("r");
    await first.shows(/1 b2 +2 a1[\s\S]*Your move/);
  });

  test("the lobby waits, keeps itself fresh, and Enter and Escape go in and out", async () => {
    const server = await serve();
    const window = await terminal({ TICTACTOE_SERVER: server.url });
    window.run("tictactoe");
    await window.shows(/Watch/);
    window.press("Right", "Down", "Down", "Enter");
    await window.shows(/No games are on/);
    const grace = await server.player("Grace");
    const { code } = await grace.create();
    await window.shows(new RegExp(`${code} +Grace +Computer`));
    window.press("Enter");
    await window.shows(/Watching +1/);
    await grace.play(code, 5, 2, 8);
    await window.shows(/X wins/);
    window.press("Escape");
    await window.shows(/lobby[\s\S]*X won/);
  });

  test("it follows a resize, to huge, to tiny and back, with the game intact", async () => {
    const window = await terminal();
    window.run(CLASSIC);
    await window.shows(/Your move/);
    window.press("5");
    window.resize(480, 154);
    await window.shows(/ {200}.*███/);
    window.resize(10, 5);
    await window.shows(/too small/);
    window.resize(40, 15);
    await window.shows(/1 {3}O {2}│ {2}· {2}│[\s\S]*2 {3}· {2}│ {2}X {2}│/);
    window.resize(80, 24);
    await window.shows(/███/);
    window.press("2", "8");
    await window.shows(/You win!/);
  });

  test.each(["q", "C-c", "SIGTERM", "a crash", "the server lost", "C-z"])(
    "after %s the terminal is as it was found",
    async (ending) => {
      const server = await serveProcess();
      const crash = path.join(scratch(), "crash.cjs");
      fs.writeFileSync(crash, 'process.on("SIGUSR2", () => { throw new Error("A planted fault."); });');
      const window = await terminal({ TICTACTOE_SERVER: server.url, NODE_OPTIONS: `--require ${crash}` });
      window.run(`before=$(stty -g); check() { [ "$before" = "$(stty -g)" ] && echo "stty is the" same; }; clear`);
      window.run(`${CLASSIC}; check`);
      await window.shows(/Your move/);
      window.press("5");
      await window.shows(/███[\s\S]*Your move/);
      expect(window.ask(MODES)).toBe("alternate 1, cursor 0, mouse 11, wrap 0");

      if (ending === "the server lost") {
        await server.stop("SIGKILL");
        await window.shows(/reconnecting/);
        window.press("2", "q");
      } else if (ending === "SIGTERM") process.kill(window.pid(), "SIGTERM");
      else if (ending === "a crash") process.kill(window.pid(), "SIGUSR2");
      else window.press(ending);

      if (ending === "C-z") {
        await window.shows(/Stopped/);
        expect(window.ask(MODES)).toBe(AS_FOUND);
        window.run("clear; fg; check");
        await window.shows(/███[\s\S]*Your move/);
        window.press("q");
      }
      await window.shows(/4 \| X \| 6[\s\S]*tictactoe resume[\s\S]*stty is the same/);
      expect(window.ask(MODES)).toBe(AS_FOUND);
      expect(window.screen().includes("tictactoe: A planted fault.")).toBe(ending === "a crash");
    },
  );

  test("a suspended game can be killed", async () => {
    const window = await terminal();
    window.run(`set -b; ${CLASSIC}`);
    await window.shows(/Your move/);
    window.press("C-z");
    await window.shows(/Stopped/);
    window.run("kill %1");
    await window.shows(/Your seat is kept[\s\S]*Terminated/);
  });

  test("--plain is line mode, in which quit works while waiting", async () => {
    const window = await terminal();
    window.run("tictactoe play --friend --plain");
    await window.shows(/Waiting for a friend/);
    expect(window.ask(MODES)).toBe(AS_FOUND);
    window.run("quit");
    await window.shows(/Your seat is kept/);
  });
});
