import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { emulate, emulateGame } from "../support/emulator.js";
import { serve } from "../support/server.js";

const gameOf = async (room, options) => emulateGame((await serve()).url, room, options);

test.each([
  [80, 24],
  [40, 15],
  [34, 13],
])("at %i×%i a game shows names, score, turn, clock, moves, code, connection and keys", async (width, height) => {
  const window = await gameOf({ level: "classic", turnSeconds: 90 }, { width, height });
  for (const part of [
    /▸ X Ada +0/,
    /O Computer +0/,
    /Your move/,
    /▸ X Ada.*\n.*━ 1:[23]\d/,
    /No moves yet/,
    /[A-Z\d]{6} +● online/,
    /q quit/,
  ]) {
    expect(window.text()).toMatch(part);
  }
});

test.each([
  [80, 24, /\( +## +## +\)/, /\* +\* .*\n.*## {3}##/],
  [40, 15, /\(O\)/, /\*X\*/],
])(
  "at %i×%i, without colour or Unicode, the last move and the line still stand out",
  async (width, height, last, line) => {
    const window = await gameOf({ level: "classic" }, { name: "Zoë 李", width, height, unicode: false, colours: 0 });
    window.press("5");
    await window.shows(last);
    window.press("2", "8");
    await window.shows(/X Zoe \?\? +1[\s\S]*You win!/);
    expect(window.text()).toMatch(line);
    expect(window.writes.join("")).toMatch(/^\p{ASCII}+$/u);
    const cells = window.rows().flatMap((_, y) => window.cells(y));
    const marks = cells.filter((cell) => /[#XO]/.test(cell.getChars()));
    expect(marks.some((cell) => cell.isDim())).toBe(true);
    expect(cells.every((cell) => cell.isFgDefault())).toBe(true);
  },
);

test.each(["李小龍", "👩‍👩‍👧 Family", "Zoe\u0308", "龍".repeat(40)])(
  "the name %s leaves the score in its column",
  async (name) => {
    const window = await gameOf({}, { name });
    const scoreColumn = (pattern) =>
      window
        .cells(window.rows().findIndex((row) => pattern.test(row)))
        .findLastIndex((cell) => cell.getChars() === "0");
    expect(scoreColumn(/▸ X/)).toBe(scoreColumn(/O Computer/));
    expect(scoreColumn(/▸ X/)).toBeGreaterThan(60);
  },
);

test("whatever a server sends is shown as text", async () => {
  const window = await gameOf({});
  const { client, code } = window;
  const hostile = "\x1b[2J\x9b\x07";
  const room = structuredClone(client.room(code));
  Object.assign(room, { version: 9 });
  Object.assign(room.players.O, { name: hostile, level: hostile });
  Object.assign(room.game, { state: "O_WON", turn: null, taunt: hostile, board: ["\x1bcX", "...", "..."] });
  client.emit("room", room);
  await window.shows(/\ufffd\[2J\ufffd\ufffd says/);
  for (const sequence of ["\x1b[2J", "\x9b", "\x07", "\x1bc"]) expect(window.writes.join("")).not.toContain(sequence);
});

test("moving the cursor redraws only the letters and the five rows of its cell, and an unchanged frame sends nothing", async () => {
  const window = await gameOf({});
  window.press("l");
  await window.shows(/│ +│ ┏━/);
  expect(window.writes.at(-1).match(/\d+;1H/g)).toHaveLength(6);
  const { length } = window.writes;
  window.press("l");
  // One turn of the event loop delivers the key, and the next draws the frame.
  await nextTurn();
  await nextTurn();
  expect(window.writes).toHaveLength(length);
});

test("an Enter that the computer's win overtakes does not skip the result", async () => {
  const window = await gameOf({ level: "classic" });
  window.press("2", "4", "6", "8", "enter");
  await window.shows(/Computer wins this one[\s\S]*Computer says/);
  expect((await window.client.list())[0].game.state).toBe("O_WON");
});

test("a wrong code is refused on the spot, and the right one starts the game", async () => {
  const server = await serve();
  const { code } = await (await server.player("Grace")).create({ opponent: "friend" });
  const window = await emulate(server.url);
  window.press("j", "j", "j", "j", "enter");
  await window.shows(/room's code/);
  for (const key of [..."nope", "enter"]) window.press(key);
  await window.shows(/no room "NOPE"/);
  for (const key of ["ctrl-u", ...code.toLowerCase(), "x", "backspace", "enter"]) window.press(key);
  await window.shows(/Grace to move/);
  window.press("5");
  await window.shows(/not your turn/);
});
