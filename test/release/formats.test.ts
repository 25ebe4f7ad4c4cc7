// Each `format-N` holds what a release wrote, and in `sqlite.json` and `redis.json` what it answered about it. Never write
// those files again: a new format gets a folder of its own, and every later version must open them all, whole.
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { ChoicesFile } from "../../client/identity/files.js";
import { Keyring } from "../../client/identity/keyring.js";
import { REDIS_SERVER } from "../../scripts/rig/redis.mjs";
import { adminSecretFile, readAdminSecret } from "../../server/commands/admin-secret.js";
import { act, ask, playThrough } from "../support/entrants.js";
import { copyOfFixtures, FOR_EVER } from "../support/format-1.js";
import { hasProgram } from "../support/programs.js";
import { redisFromDump } from "../support/redis.js";
import { serveNode } from "../support/server.js";

/** Starts a server on a copy of one format's store, of the kind "sqlite" or "redis". */
async function open(format, kind) {
  const folder = copyOfFixtures(format);
  const redis = kind === "redis" ? await redisFromDump(folder) : undefined;
  const server = await serveNode({ store: redis?.url ?? path.join(folder, "rooms.sqlite"), ...FOR_EVER });
  return { folder, server, answers: JSON.parse(fs.readFileSync(path.join(folder, `${kind}.json`), "utf8")) };
}

/** Checks the players, their games and the rooms, and plays on in two. Returns the players' connections. */
async function expectRoomsWhole({ folder, server, answers: { players, rooms, lobby, timed, tournaments = [] } }) {
  const peers = {};
  for (const [name, { id, unfinished, history }] of Object.entries(players)) {
    const peer = await server.guest();
    const token = new Keyring(folder).tokenFor("ws://localhost:7333", name);
    peer.welcome = await peer.ask({ type: "hello", name, token });
    expect([peer.welcome.player.id, peer.welcome.rooms.toSorted()]).toEqual([id, unfinished.toSorted()]);
    expect(await peer.ask({ type: "history" })).toMatchObject(history);
    // A review keeps a private tournament's code from a player who has been replaced in it.
    const replacedIn = tournaments.find(({ tournament }) =>
      tournament.standings.some((row) => row.formerIds?.includes(id)),
    );
    for (const game of history.games) {
      if (replacedIn && game.tournament === replacedIn.tournament.code) delete game.tournament;
      expect((await peer.ask({ type: "review", game: game.id })).game).toMatchObject(game);
    }
    peers[name] = peer;
  }
  expect((await peers.Ada.ask({ type: "list" })).rooms.map((room) => room.code)).toEqual(lobby);
  for (const { version, ...room } of rooms) {
    // A running clock is given back the time in which nothing served, and soon after the start a new version says so.
    const versions = room.game?.turn && (room.turnSeconds || room.clock) ? [version, version + 1] : [version];
    expect(await peers.Ada.watch(room.code)).toMatchObject({ ...room, version: expect.toBeOneOf(versions) });
  }

  // The time in which nothing was serving does not count against the clock, so the game can be won.
  expect((await peers.Ada.play(timed, 3)).game).toMatchObject({ board: ["XXX", "OO.", "..."], state: "X_WON" });
  const { games, totals } = await peers.Ada.ask({ type: "history" });
  expect([games.length, totals.wins]).toEqual([
    players.Ada.history.games.length + 1,
    players.Ada.history.totals.wins + 1,
  ]);
  const opened = rooms.find((room) => room.opponent === "local");
  const undo = () => peers.Ada.ask({ type: "undo", room: opened.code });
  expect([(await undo()).room.game.moves.length, (await undo()).code]).toEqual([2, "not_allowed"]);
  return peers;
}

test("a token file of format 1 keeps its name and its tokens", () => {
  const keyring = new Keyring(copyOfFixtures());
  expect([keyring.lastName, keyring.tokenFor("wss://games.example.org", "Ada")]).toEqual([
    "Ada",
    "CbSsWu2aKBL4mcpnFnA6zUBC6ZcndJd7UMha4loQieg",
  ]);
});

test("the second release's data folder keeps its moved server, its record of TLS, its choices and its secret", () => {
  const folder = copyOfFixtures(2);
  const keyring = new Keyring(folder);
  for (const url of ["wss://games.example.org", "wss://play.example.org/ttt", "wss://play.example.org/ttt/"]) {
    expect(keyring.tokenFor(url, keyring.lastName)).toBe("rdNTQiCO6y49A48TXo3XJ3BcopB492MqOX_vggTGrfU");
  }
  expect(() => keyring.credentialsFor("ws://games.example.org", "Ada")).toThrow("has played on this server over TLS");
  expect(new ChoicesFile(folder).load()).toEqual({ level: "hard", board: "ultimate", symbol: "O", turnSeconds: 60 });
  expect(readAdminSecret(adminSecretFile(folder))).toBe("gkJ-xeoNOc6Ez9UbfJv8J5xSM9_m7AV_B101VEqULb8");
});

test("a token file with a nickname keeps it", () => {
  expect(new Keyring(copyOfFixtures(3)).lastName).toBe("Steady Narwhal");
});

describe.for(["sqlite", "redis"])("a store in %s", (kind) => {
  const testIfPossible = test.skipIf(kind === "redis" && !hasProgram(REDIS_SERVER, "--version"));

  testIfPossible("opens whole from format 1", async () => {
    await expectRoomsWhole(await open(1, kind));
  });

  testIfPossible("opens whole from format 2, and its tournaments go on", async () => {
    const opened = await open(2, kind);
    const { tournaments, halfPlayed, keyed } = opened.answers;
    const [ada, zoe] = Object.values(await expectRoomsWhole(opened));
    const again = await zoe.create({ opponent: "friend", rules: { variant: "ultimate" }, key: keyed.key });
    expect(again.code).toBe(keyed.code);
    for (const { tournament, games } of tournaments) {
      expect(await act(ada, "watch", tournament.code)).toMatchObject(tournament);
      expect((await ask(ada, "games", tournament.code)).games).toMatchObject(games);
    }
    const [finished] = await Promise.all([ada, zoe].map((peer) => playThrough(peer, halfPlayed)));
    expect(finished).toMatchObject({ played: 2, total: 2 });
  });

  testIfPossible("opens whole from format 3, and its offers, its clocks and its Swiss go on", async () => {
    const opened = await open(3, kind);
    const { rooms, agreed, drawOffered, takeback, tournaments, halfPlayed, keyed } = opened.answers;
    const peers = Object.values(await expectRoomsWhole(opened));
    const [ada, zoe] = peers;
    expect((await zoe.create({ ...keyed.request, key: keyed.key })).code).toBe(keyed.code);

    const accept = async (room, offer) => (await ada.room({ type: "offer", room, kind: offer })).game;
    expect(await accept(drawOffered, "draw")).toMatchObject({ state: "DRAW", reason: "agreed" });
    const { moves, timeLeftMs } = await accept(takeback, "takeback");
    expect(moves).toEqual([[1, 1]]);
    const { seconds } = rooms.find(({ code }) => code === takeback).clock;
    for (const ms of Object.values(timeLeftMs)) expect(Math.abs(ms / 1000 - seconds)).toBeLessThan(120);
    expect(await ada.room({ type: "rematch", room: agreed })).toMatchObject({ draws: 1, game: { moves: [] } });

    for (const { tournament, games, crosstable } of tournaments) {
      expect(await act(ada, "watch", tournament.code)).toMatchObject(tournament);
      expect((await ask(ada, "games", tournament.code)).games).toMatchObject(games);
      expect((await ask(ada, "crosstable", tournament.code)).points).toEqual(crosstable.points);
    }
    const [finished] = await Promise.all(peers.map((peer) => playThrough(peer, halfPlayed)));
    expect(finished).toMatchObject({ round: 2, played: 4 });
    const { points } = await ask(ada, "crosstable", halfPlayed);
    expect(Object.values(points).map((opponents) => Object.keys(opponents).length)).toEqual([2, 2, 2, 2]);
  });
});
