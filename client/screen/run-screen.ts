import { plainText } from "@tictactoe/shared/text";
import type { Client } from "../api/client.js";
import { mayResume } from "../follow/chair.js";
import type { Table } from "../follow/table.js";
import { farewell, type Venue } from "../follow/venue.js";
import { matchUp, resultOf, scoreOf } from "../follow/wording.js";
import { boardText } from "../line/board-text.js";
import { App } from "./app.js";
import type { Input } from "./keys.js";
import type { Start } from "./navigator.js";
import { Terminal } from "./terminal.js";

/** Often enough for the clock's seconds to look even. A frame that changes nothing sends nothing. */
const TICK_MS = 250;
const WAKING_MS = 50;

/** Runs the full screen until the player quits or the process is stopped. However it ends, the terminal is put back. */
export function runScreen(venue: Venue, client: Client, start: Start, stopped: Promise<void>): Promise<void> {
  return new Promise((resolve) => {
    const terminal = new Terminal(onInput, () => app.redraw());
    const app = new App(client, venue, terminal, end);
    const ticker = setInterval(
      () => app.navigator.table?.room.game?.turnEndsInMs !== undefined && app.redraw(),
      TICK_MS,
    );
    let hasEnded = false;

    function end(): void {
      if (hasEnded) return;
      hasEnded = true;
      clearInterval(ticker);
      terminal.release();
      const { table } = app.navigator;
      const canResume = app.hasOtherGame || (table !== undefined && !table.isClosed && mayResume(table));
      const lines = [...(table ? lastSeen(venue, table) : []), farewell(venue, app.navigator.client, canResume)];
      process.stdout.write(`${lines.join("\n")}\n`);
      resolve();
    }

    async function suspend(): Promise<void> {
      // A stopped process would freeze everybody who plays on its server.
      await venue.stopHosting();
      if (hasEnded) return;
      terminal.suspend();
      // A `kill` is what wakes some jobs. Let it be heard first: taking the terminal would stop this one again.
      process.on("exit", dieInBackground);
      setTimeout(() => {
        if (hasEnded) return;
        process.off("exit", dieInBackground);
        terminal.hold();
      }, WAKING_MS);
    }

    function onInput(input: Input): void {
      const key = input.type === "key" ? input.key : undefined;
      if (key === "ctrl-c" || key === "ctrl-d") end();
      else if (key === "ctrl-z") void suspend();
      else if (key === "ctrl-l") terminal.repaint();
      else app.input(input);
    }

    // The monitor runs before a crash is reported, so the report lands on the normal screen.
    process.on("uncaughtExceptionMonitor", end).on("exit", end).on("SIGTSTP", suspend).on("SIGQUIT", end);
    process.stdin.on("end", end);
    void stopped.then(end);
    terminal.hold();
    app.act(start);
  });
}

/** A normal exit sets the terminal's modes once more, and that stops a job that is in the background. */
function dieInBackground(): void {
  process.removeAllListeners("SIGTERM").kill(process.pid, "SIGTERM");
}

/** What stays in the scrollback of the last room. */
function lastSeen(venue: Venue, table: Table): string[] {
  const { room } = table;
  const { game } = room;
  const code = plainText(room.code);
  const lines = game ? [`Room ${code}: ${matchUp(room)}`, "", ...boardText(game), ""] : [];
  if (game && !game.turn) lines.push(`Result: ${resultOf(room, game)}`, `Score: ${scoreOf(room)}`);
  if (table.isClosed) return lines;
  if (!table.playerId) return [...lines, `Watch again with: ${venue.commandFor("watch", code)}`];
  if (!game && mayResume(table)) lines.push(`Room ${code}. Your friend joins with: ${venue.commandFor("join", code)}`);
  return lines;
}
