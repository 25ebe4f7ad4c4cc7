// The released client plays on this server, and this client on the released server. Both sides are real builds.
import path from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { BEATS_CLASSIC, cell } from "../support/cells.js";
import { start } from "../support/command.js";
import { ROOT, scratch } from "../support/folders.js";
import { relay } from "../support/network.js";
import { Peer } from "../support/peer.js";
import { buildRelease, hasRelease } from "../support/release.js";

const versions = {};

/** One version's library, server and command, through its public entry points. */
async function load(folder) {
  const entryPoint = (name) => import(pathToFileURL(path.join(folder, name)).href);
  const [{ Client }, { startServer }] = [await entryPoint("client.js"), await entryPoint("server.js")];
  return {
    async serve() {
      const server = await startServer({ port: 0, store: ":memory:" });
      onTestFinished(() => server.close());
      return server;
    },
    async connect(server, options) {
      const client = await Client.connect({ server, ...options });
      onTestFinished(() => client.close());
      return client;
    },
    command(args, home = scratch()) {
      const env = { PATH: process.env.PATH, TICTACTOE_HOME: home, TICTACTOE_PORT: "0" };
      return start(process.execPath, [path.join(folder, "tictactoe.js"), ...args], { env });
    },
  };
}

const next = (client, event, matches = () => true) =>
  new Promise((resolve) => client.on(event, (value) => matches(value) && resolve(value)));

describe.skipIf(!hasRelease())("with the released version", () => {
  beforeAll(async () => {
    versions.released = await load(buildRelease());
    versions.current = await load(path.join(ROOT, "entry/dist"));
  }, 120_000);

  test("the released build runs the released code, which knows no ping", async () => {
    const ping = async (version) => (await Peer.connect((await version.serve()).url)).ask({ type: "ping" });
    expect([(await ping(versions.released)).code, (await ping(versions.current)).type]).toEqual(["bad_request", "ok"]);
  });

  test.each([[["play"]], [["play", "--anyone"]], [["bot", process.execPath]]])(
    "%j with --board ultimate says that the released server is too old, and opens nothing",
    async (args) => {
      const { url } = await versions.released.serve();
      const refused = await versions.current.command([...args, "--board", "ultimate", "--server", url]).finish();
      expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining("needs a newer server") });
      expect(await (await versions.current.connect(url)).list()).toEqual([]);
    },
  );

  test("the released command is never shown a game of Ultimate, even its own player's", async () => {
    const [{ url }, home] = [await versions.current.serve(), scratch()];
    const run = (version, ...args) => version.command([...args, "--server", url, "--name", "Ada"], home);
    const played = await run(versions.current, "play", "--board", "ultimate", "--local").finish(
      "e5\nresign\nyes\ne5\n",
    );
    const [, code] = played.stdout.match(/Room (\w{6})/);
    const { id } = JSON.parse((await run(versions.current, "history", "--json").finish()).stdout);
    const released = (...args) => run(versions.released, ...args).finish();

    for (const name of ["rooms", "history"])
      expect(await released(name, "--json")).toMatchObject({ status: 0, stdout: "" });
    expect(await released("resume")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("no unfinished game"),
    });
    for (const args of [
      ["join", code],
      ["watch", code],
      ["replay", id],
    ]) {
      expect(await released(...args)).toEqual({
        status: 1,
        stdout: expect.stringMatching(/^Server: .*\n$/),
        stderr: expect.stringMatching(/^tictactoe: .*upgrade.*\n$/i),
      });
    }
  });

  test("a released client's quick match on 9×9 is not paired with one of Ultimate", async () => {
    const { url } = await versions.current.serve();
    await (await versions.current.connect(url)).create({ opponent: "anyone", rules: { variant: "ultimate" } });
    const rules = { rows: 9, cols: 9, inARow: 3 };
    expect((await (await versions.released.connect(url)).create({ opponent: "anyone", rules })).game).toBeNull();
  });

  describe.each([
    ["released", "current", 1],
    // The released server predates `key`, so a resent `create` opens a spare room.
    ["current", "released", 2],
  ])("the %s client on the %s server", (clientVersion, serverVersion, roomsAfterResend) => {
    const serve = () => versions[serverVersion].serve();
    const connect = (...args) => versions[clientVersion].connect(...args);
    const command = (...args) => versions[clientVersion].command(...args);

    test("plays the computer with a hint and an undo, then reviews the game and has a rematch", async () => {
      const client = await connect((await serve()).url, { name: "Ada" });
      let room = await client.create({ level: "classic" });
      expect(await client.hint(room)).toMatchObject({ outcome: "draw" });
      room = await client.undo(await client.move(room, cell(9)));
      for (const number of BEATS_CLASSIC) room = await client.move(room, cell(number));
      expect(room.game).toMatchObject({ state: "X_WON", reason: "line", assisted: true });
      expect((await client.history()).games.map(({ id }) => id)).toEqual([room.game.id]);
      expect((await client.review(room.game.id)).verdicts).toHaveLength(5);
      expect((await client.rematch(room)).game).toMatchObject({ state: "PLAYING", moves: [] });
    });

    test("plays a timed game on a big board with a friend of the other version, and is watched", async () => {
      const { url } = await serve();
      const [ada, spectator] = [await connect(url, { name: "Ada" }), await connect(url)];
      const grace = await versions[serverVersion].connect(url, { name: "Grace" });
      const rules = { rows: 15, cols: 15, inARow: 5 };
      const { code } = await ada.create({ opponent: "friend", rules, turnSeconds: 60 });
      const joined = await grace.join(code);
      const present = next(spectator, "presence", ({ connected }) => connected.length === 2);
      await spectator.watch((await spectator.list())[0].code);
      expect(await present).toMatchObject({ connected: ["X", "O"] });
      const ended = next(spectator, "room", ({ game }) => !game.turn);
      await ada.resign(await grace.move(await ada.move(joined, { row: 7, col: 7 }), { row: 14, col: 14 }));
      expect(await ended).toMatchObject({ rules, turnSeconds: 60, game: { state: "O_WON", reason: "resigned" } });
    });

    test("is paired in a quick match with a client of the other version", async () => {
      const { url } = await serve();
      const { code } = await (await connect(url)).create({ opponent: "anyone" });
      const rival = await versions[serverVersion].connect(url);
      expect(await rival.create({ opponent: "anyone" })).toMatchObject({ code, game: { state: "PLAYING" } });
    });

    test("gets refusals with their codes, and hears of a room that closes", async () => {
      const { url } = await serve();
      const [ada, spectator] = [await connect(url), await connect(url)];
      await expect(ada.join("ZZZZZZ")).rejects.toMatchObject({ name: "RequestError", code: "room_not_found" });
      const { code } = await spectator.watch((await ada.create({ opponent: "friend" })).code);
      const closed = next(spectator, "closed");
      await ada.leave(code);
      expect(await closed).toMatchObject({ room: code, reason: "cancelled" });
    });

    test("gets a room and plays in it, though the replies to its create and its move are lost", async () => {
      const server = await serve();
      const network = await relay(server.port);
      const [client, spectator] = [await connect(network.url), await connect(server.url)];
      network.losesReplies = true;
      const creating = client.create({ opponent: "local" });
      await expect.poll(() => spectator.list()).toHaveLength(1);
      network.cut();
      const room = await spectator.watch((await creating).code);
      expect(await spectator.list()).toHaveLength(roomsAfterResend);
      network.losesReplies = true;
      const moving = client.move(room, cell(5));
      await next(spectator, "room");
      network.cut();
      expect(await moving).toMatchObject({ version: 2, game: { moves: [[1, 1]] } });
    });

    test("its command wins a game, and the other version's command is then the same player", async () => {
      const [{ url }, home] = [await serve(), scratch()];
      const game = await command(["play", "--level", "classic", "--server", url, "--name", "Ada"], home).finish(
        "5\n2\n8\n",
      );
      expect(game).toMatchObject({ status: 0, stdout: expect.stringContaining("X wins") });
      for (const version of Object.values(versions)) {
        const { stdout } = await version.command(["history", "--json", "--server", url], home).finish();
        expect(JSON.parse(stdout)).toMatchObject({ state: "X_WON", players: { X: { name: "Ada" } } });
      }
    });
  });
});
