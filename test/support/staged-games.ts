// Games set up through the library, and a browser tab that belongs to one of their players.
import { parseMove } from "@tictactoe/shared/rules";
import { onTestFinished } from "vitest";
import { HOST } from "./browser.js";
import { connect } from "./client.js";

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
/** O's first move is a blunder, and X wins by a fork. */
export const X_WINS = "b2 b1 a1 c3 a3 a2 c1";

/** A client for each name. */
export function players(server, ...names) {
  return Promise.all(names.map((name) => connect(server.url, { name, variants: ["ultimate"] })));
}

/** Opens a room for two clients, and plays some moves in it, such as `b2 a1`. */
export async function stage(x, o, moves = "", options = {}) {
  let room = await o.join((await x.create({ opponent: "friend", symbol: "X", ...options })).code);
  for (const [ply, text] of (moves.match(/\S+/g) ?? []).entries()) {
    room = await (ply % 2 ? o : x).move(room, parseMove(text, room.rules));
  }
  return room;
}

/** Opens the page at `#path` in a fresh profile: that of the client `as`, or else a stranger's. */
export async function openAt(browser, server, path, { as, ...options } = {}) {
  const context = await browser.newContext(options);
  onTestFinished(() => context.close());
  if (as) {
    const saved = JSON.stringify({ version: 1, token: as.token, name: as.player.name, choices: {} });
    await context.addInitScript((text) => localStorage.setItem("tictactoe:/", text), saved);
  }
  const page = await context.newPage();
  await page.goto(`http://${HOST}:${server.port}/#${path}`);
  return page;
}
