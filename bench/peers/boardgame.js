// boardgame.io, with its default store in memory.
import { createRequire } from "node:module";
import { initial, isLegal, play, reset } from "./game.js";

const require = createRequire(import.meta.url);
const { Server, Origins } = require("boardgame.io/server");
const { INVALID_MOVE } = require("boardgame.io/core");

const game = {
  name: "game",
  minPlayers: 1,
  maxPlayers: 1,
  // Otherwise the undo stack grows with every move of the one endless turn.
  disableUndo: true,
  setup: initial,
  moves: {
    move: ({ G }, cell) => (isLegal(G, cell) ? play(G, cell) : INVALID_MOVE),
    reset: ({ G }) => reset(G),
  },
};
// `run` takes no host, but hands `port` to `listen`, which takes an object.
const server = Server({ games: [game], origins: [Origins.LOCALHOST] });
const { appServer } = await server.run({ port: { host: "127.0.0.1", port: 0 } });
console.log(`listening on ws://127.0.0.1:${appServer.address().port}`);
