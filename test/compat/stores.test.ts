// A released server and this one never share a store.

import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { REDIS_SERVER } from "../../scripts/rig/redis.mjs";
import { serveProcess, start, tictactoe } from "../support/command.js";
import { scratch } from "../support/folders.js";
import { Peer } from "../support/peer.js";
import { needsPosix } from "../support/platform.js";
import { hasProgram } from "../support/programs.js";
import { ownRedis } from "../support/redis.js";
import { buildRelease, hasRelease, RELEASES } from "../support/release.js";

const hasRedis = hasProgram(REDIS_SERVER, "--version");

const hasReleases = RELEASES.every(({ commit }) => hasRelease(commit));

describe.skipIf(!hasReleases).each(RELEASES)(
  "with the released server of format $format",
  ({ format, commit, main }) => {
    let command = "";
    beforeAll(() => {
      command = path.join(buildRelease(commit), main);
    }, 120_000);

    const serveReleased = (store) =>
      start(process.execPath, [command, "serve", "--store", store, ...(format > 1 ? ["--no-web"] : [])], {
        env: { PATH: process.env.PATH, TICTACTOE_HOME: scratch(), TICTACTOE_PORT: "0" },
      });
    const urlOf = async (server) => (await server.prints(/listening on (ws:\/\/[\d.]+:\d+)/))[1];

    test.skipIf(!hasRedis)("a node leaves a Redis alone until the last released node has gone", async () => {
      const redis = await ownRedis();
      const released = serveReleased(redis.url);
      const ada = await Peer.named(await urlOf(released), "Ada");
      const { code } = await ada.play((await ada.create({ level: "classic", turnSeconds: 600 })).code, 5);
      await expect.poll(() => redis.command("EXISTS", `tictactoe:crowds:${code}`)).toBe(1);
      const contents = async () => {
        const keys = (await redis.command("KEYS", "*"))
          .filter((key) => !/:(nodes|outages?|time|stays:.*)$/.test(key))
          .toSorted();
        return Promise.all(keys.map(async (key) => [key, await redis.command("DUMP", key)]));
      };
      const before = await contents();

      expect(await tictactoe(["serve", "--store", redis.url]).exited).toMatchObject({
        status: 1,
        stderr: expect.stringContaining("in use by nodes of an older version"),
      });
      expect(await contents()).toEqual(before);
      await ada.play(code, 2);

      await released.stop("SIGKILL");
      const { url } = await serveProcess(["--store", redis.url]);
      expect((await (await Peer.named(url, "Ada")).play(code, 8)).game.state).toBe("X_WON");
    });

    test.skipIf(!hasRedis)("it also waits for a released node that has not checked in", async () => {
      needsPosix("SIGSTOP");
      const redis = await ownRedis();
      const store = `${redis.url}?prefix=a[1]:`;
      const released = serveReleased(store);
      await urlOf(released);
      released.child.kill("SIGSTOP");
      await redis.command("DEL", "a[1]:nodes");
      await tictactoe(["serve", "--store", store]).prints(/in use by nodes of an older version|listening/);
      expect(await redis.command("GET", "a[1]:format")).toBe(String(format));
    });

    test.each(hasRedis ? ["SQLite", "Redis"] : ["SQLite"])(
      "it refuses a %s store that has been upgraded",
      async (kind) => {
        const store = kind === "Redis" ? (await ownRedis()).url : path.join(scratch(), "rooms.db");
        const released = serveReleased(store);
        await urlOf(released);
        await released.stop();
        await (await serveProcess(["--store", store])).stop();
        expect(await serveReleased(store).exited).toMatchObject({
          status: 1,
          stderr: expect.stringContaining(`is from a newer version (format 3; this one reads up to ${format})`),
        });
      },
    );
  },
);
