import { Client } from "@tictactoe/client";
import xterm from "@xterm/headless";
import { expect, onTestFinished } from "vitest";
import { App } from "../../client/screen/app.js";
import { Painter } from "../../client/screen/paint.js";

const VENUE = {
  describeServer: (client) => `Server: ${client.url}`,
  commandFor: (...words) => `tictactoe ${words.join(" ")}`,
  reachingFromAfar: () => [],
};

/** The full screen in this process, on a real connection, drawn into an emulated terminal. */
export async function emulate(url, { name = "Ada", width = 80, height = 24, unicode = true, colours = 256 } = {}) {
  const client = await Client.connect({ server: url, name });
  onTestFinished(() => client.close());
  const terminal = new xterm.Terminal({ cols: width, rows: height, allowProposedApi: true });
  const painter = new Painter({ unicode, colours });
  const writes = [];
  const screen = {
    get display() {
      return { width, height, unicode, now: Date.now() };
    },
    draw(lines) {
      writes.push(painter.paint(lines, width));
      terminal.write(writes.at(-1));
    },
    ring() {},
  };
  const app = new App(client, { ...VENUE }, screen, () => {});
  onTestFinished(() => app.act({ type: "home" }));
  app.redraw();

  const line = (y) => terminal.buffer.active.getLine(y);
  const rows = () => Array.from({ length: height }, (_, y) => line(y).translateToString(true));
  return {
    app,
    writes,
    rows,
    text: () => rows().join("\n"),
    cells: (y) => Array.from({ length: width }, (_, x) => line(y).getCell(x)),
    shows: (pattern) => expect.poll(() => rows().join("\n")).toMatch(pattern),
    press(...keys) {
      for (const key of keys) app.input({ type: "key", key });
    },
  };
}
