// `format-1` holds what version 1.0.0 wrote, and in `*.json` what it answered about it. Never write those files again:
// a new format gets a folder of its own, and every later version must open them all, whole.
import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Keyring } from "../../client/identity/keyring.js";
import { REDIS_SERVER, startRedis } from "../../scripts/rig/redis.mjs";
import { copyOfFixtures, FOR_EVER } from "../support/format-1.js";
import { hasProgram } from "../support/programs.js";
import { serveNode } from "../support/server.js";

async function expectWhole(folder, store, answersFile) {
  const { players, rooms, lobby, timed } = JSON.parse(fs.readFileSync(path.join(folder, answersFile), "utf8"));
  const server = await serveNode({ store, ...FOR_EVER });
  const peers = {};
  for (const [name, { id, unfinished, history }] of Object.entries(players)) {
    const peer = await server.guest();
    const token = new Keyring(folder).tokenFor("ws://localhost:7333", name);
    const welcome = await peer.ask({ type: "hello", name, token });
    expect([welcome.player.id, welcome.rooms.toSorted()]).toEqual([id, unfinished.toSorted()]);
    expect(await peer.ask({ type: "history" })).toMatchObject(history);
    for (const game of history.games)
      expect((await peer.ask({ type: "review", game: game.id })).game).toMatchObject(game);
    peers[name] = peer;
  }
  expect((await peers.Ada.ask({ type: "list" })).rooms.map((room) => room.code)).toEqual(lobby);
  for (const room of rooms) expect(await peers.Ada.watch(room.code)).toMatchObject(room);

  // The clock ran out while nothing was serving, so it starts again, and the game can be won.
  expect((await peers.Ada.play(timed, 3)).game).toMatchObject({ board: ["XXX", "OO.", "..."], state: "X_WON" });
  const { games, totals } = await peers.Ada.ask({ type: "history" });
  expect([games.length, totals.wins]).toEqual([
    players.Ada.history.games.length + 1,
    players.Ada.history.totals.wins + 1,
  ]);
  const opened = rooms.find((room) => room.opponent === "local");
  const undo = () => peers.Ada.ask({ type: "undo", room: opened.code });
  expect([(await undo()).room.game.moves.length, (await undo()).code]).toEqual([2, "not_allowed"]);
}

test("a token file of format 1 keeps its name and its tokens", () => {
  const keyring = new Keyring(copyOfFixtures());
  expect([keyring.lastName, keyring.tokenFor("wss://games.example.org", "Ada")]).toEqual([
    "Ada",
    "CbSsWu2aKBL4mcpnFnA6zUBC6ZcndJd7UMha4loQieg",
  ]);
});

test("a SQLite file of format 1 opens whole", async () => {
  const folder = copyOfFixtures();
  await expectWhole(folder, path.join(folder, "rooms.sqlite"), "sqlite.json");
});

test.skipIf(!hasProgram(REDIS_SERVER, "--version"))("a Redis dump of format 1 opens whole", async () => {
  const folder = copyOfFixtures();
  const redis = await startRedis(folder, []);
  onTestFinished(() => redis.kill());
  await expectWhole(folder, redis.url, "redis.json");
});
