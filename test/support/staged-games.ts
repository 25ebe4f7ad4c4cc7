// Games set up through the library, and a browser tab that belongs to one of their players.
import { parseMove } from "@tictactoe/shared/rules";
import { HOST, newVisitor } from "./browser.js";
import { connect } from "./client.js";

/** O's first move is a blunder, and X wins by a fork. */
export const X_WINS = "b2 b1 a1 c3 a3 a2 c1";

/** A client for each name. */
export function players(server, ...names) {
  return Promise.all(names.map((name) => connect(server.url, { name })));
}

/** Opens a room for two clients, and plays some moves in it, such as `b2 a1`. */
export async function stage(x, o, moves = "", options = {}) {
  let room = await o.join((await x.create({ opponent: "friend", symbol: "X", ...options })).code);
  for (const [ply, text] of (moves.match(/\S+/g) ?? []).entries()) {
    room = await (ply % 2 ? o : x).move(room, parseMove(text, room.rules));
  }
  return room;
}

/** Opens the page at `#path` for a new visitor, with `newVisitor`'s options. */
export async function openAt(browser, server, path, options) {
  const { open } = await newVisitor(browser, options);
  return open(`http://${HOST}:${server.port}/#${path}`);
}
