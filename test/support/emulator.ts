import { EventEmitter } from "node:events";
import { PassThrough, Writable } from "node:stream";
import { Client } from "@tictactoe/client";
import { DEFAULT_PORT } from "@tictactoe/shared/protocol";
import xterm from "@xterm/headless";
import { expect, onTestFinished } from "vitest";
import { shellLinks } from "../../client/commands/shell.js";
import { Screen } from "../../client/screen/screen.js";
import { DEFAULT_CHOICES } from "../../client/view-models/choices.js";

const SEQUENCES = { enter: "\r", escape: "\x1b", backspace: "\x7f", "ctrl-u": "\x15", left: "\x1b[D", home: "\x1b[H" };

/** Builds commands as the real ones do for a server on the default port. */
export const LINKS = shellLinks("tictactoe", { local: { port: DEFAULT_PORT } }, (url) => url);

/** Stands in for `process`: a stdin to type into, and a stdout that hands each write to `onWrite`. */
export function fakeSystem(onWrite, { env = {}, stdout = {} } = {}) {
  const output = () => new Writable({ decodeStrings: false, write: (text, _, done) => onWrite(text, done) });
  return Object.assign(new EventEmitter(), {
    stdin: Object.assign(new PassThrough(), { setRawMode() {} }),
    stdout: Object.assign(output(), stdout),
    stderr: output(),
    env,
    platform: "linux",
  });
}

/**
 * The full screen in this process, on a real connection, drawn into an emulated terminal.
 * It opens on `start`, or in a new room if `room` gives the options for one. `beforeOpening` is given the client.
 * A test that fakes timers sets `isDrawn` to false, since the emulated terminal has timers of its own.
 */
export async function emulate(url, options = {}) {
  const { name = "Ada", width = 80, height = 24, unicode = true, colours = 256, start = { type: "home" } } = options;
  const client = await Client.connect({ server: url, name, token: options.token });
  onTestFinished(() => client.close());
  const room = options.room && (await client.create(options.room));
  const terminal = new xterm.Terminal({ cols: width, rows: height, allowProposedApi: true });
  const writes = [];
  const system = fakeSystem(
    (text, done) => {
      writes.push(text);
      if (options.isDrawn !== false) terminal.write(text);
      done();
    },
    {
      env: { LANG: unicode ? "C.UTF-8" : "C", TERM: "xterm-256color", NO_COLOR: colours ? "" : "1" },
      stdout: { isTTY: true, columns: width, rows: height },
    },
  );
  const connector = {
    isNameChosen: false,
    hasTokenFor: () => false,
    chooseName() {},
    useServer() {},
    async connect(otherName, server = url) {
      const other = await Client.connect({ server, name: otherName });
      onTestFinished(() => other.close());
      return other;
    },
  };
  const choicesFile = options.choicesFile ?? { load: () => DEFAULT_CHOICES, save() {} };
  options.beforeOpening?.(client);
  const screen = new Screen(
    { system, connector, links: LINKS, choicesFile },
    client,
    room ? { type: "seated", room } : start,
  );
  onTestFinished(() => screen.dispose());

  const row = (y) => terminal.buffer.active.getLine(y);
  const rows = () => Array.from({ length: height }, (_, y) => row(y).translateToString(true));
  return {
    screen,
    system,
    client,
    code: room?.code,
    writes,
    rows,
    text: () => rows().join("\n"),
    cells: (y) => Array.from({ length: width }, (_, x) => row(y).getCell(x)),
    shows: (pattern) => expect.poll(() => rows().join("\n")).toMatch(pattern),
    press: (...keys) => system.stdin.write(keys.map((key) => SEQUENCES[key] ?? key).join("")),
  };
}

/** The full screen, showing the start of a new game. */
export async function emulateGame(url, room, options = {}) {
  const window = await emulate(url, { ...options, room });
  await window.shows(/move/);
  return window;
}
