import { expect, test } from "vitest";
import { emulate, emulateGame } from "../support/emulator.js";
import { serve } from "../support/server.js";

const gameOf = async (room, options) => emulateGame((await serve()).url, room, options);

test("a hint moves the cursor, and undo takes the move back", async () => {
  const window = await gameOf({ level: "classic" }, { width: 40, height: 15, colours: 0 });
  window.press("5", "2", "?");
  await window.shows(/3 +· +│ \[·\][\s\S]*Hint: b3/);
  window.press("u");
  await window.shows(/1 +\(?O\)? +│ +· +│ +· /);
  expect(window.text()).not.toContain("Hint:");
  expect(window.text()).toContain("does not count");
});

test("a replay is one key from the result, opens on the mistake, and leads back or on", async () => {
  const window = await gameOf({ level: "classic" });
  window.press("5", "2", "8", "r");
  await window.shows(/▸ +4 O c1 +blunder[\s\S]*threw the game away\. Better: b3\.\s+X threatened b3/);
  window.press("left");
  await window.shows(/Move 3: Ada \(X\)[\s\S]*Good/);
  window.press("escape");
  await window.shows(/You win/);
  window.press("r", "home", "m", "p");
  await window.shows(/Your move/);
  expect((await window.client.list())[0].game).toMatchObject({ assisted: true, turn: "X" });
});

test("a small window offers to try a blunder again too, beside every other key", async () => {
  const window = await gameOf({ level: "classic" }, { width: 40, height: 15 });
  window.press("5", "2", "8", "r");
  await window.shows(/Blunder[\s\S]*step +w why +m mistake +p try again\s+esc back +q quit/);
});

test("past games on a bigger board are listed over the record, and replayed", async () => {
  const window = await emulate((await serve()).url, {
    room: { rules: { rows: 15 } },
  });
  await window.shows(/a b c d e f g h i j k l m n o[\s\S]*In a row +5/);
  window.press("r", "y", "escape");
  await window.shows(/Past games/);
  window.press(..."jjjjjj");
  await window.shows(/▸ Past games/);
  window.press("enter");
  await window.shows(/lost +15x15 +medium[\s\S]*15x15 +medium +0 +1 +0/);
  window.press("enter");
  await window.shows(/Computer won: Ada resigned\. No move was played/);
});

test.each([15, 19])("a board of side %i fits 80×24 whole", async (rows) => {
  const window = await gameOf({ rules: { rows } });
  expect(window.text().match(/·/g)).toHaveLength(rows * rows);
});

test("in a smaller window it scrolls with the cursor, and shows where it goes on", async () => {
  const window = await gameOf({ opponent: "local", rules: { rows: 19 } }, { width: 40, height: 15, colours: 0 });
  expect(window.text()).toMatch(/‹.*›[\s\S]*↑[\s\S]*↓/);
  window.press(..."jjjjjjjjjlllllllll", "enter");
  await window.shows(/r s +[\s\S]*19 .*\[[X◆]\]/);
  expect(window.text()).not.toMatch(/[›↓]/);
});
