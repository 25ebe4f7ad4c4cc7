// What a server acknowledges is on its disk. `support/disk.c` stands for the disk.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { describe, expect, test } from "vitest";
import { serveProcess, tictactoe } from "../support/command.js";
import { ROOT, scratch } from "../support/folders.js";
import { Peer } from "../support/peer.js";
import { hasProgram } from "../support/programs.js";

const BIG_BOARD = { opponent: "local", rules: { rows: 15, cols: 15, inARow: 15 } };

function newDisk() {
  const [folder, home] = [scratch(), scratch()];
  const file = (name) => path.join(folder, name);
  execFileSync("cc", ["-shared", "-fPIC", "-o", file("disk.so"), path.join(ROOT, "test/support/disk.c")]);
  return {
    env: { LD_PRELOAD: file("disk.so"), DISK: folder, TICTACTOE_HOME: home },
    store: path.join(home, "rooms.db"),
    set: (state) => fs.writeFileSync(file(state), ""),
    clear: (state) => fs.rmSync(file(state)),
    flushes: () => fs.readFileSync(file("flushes"), "utf8").split("\n").slice(0, -1),
    /** Kills the server, and starts another on what had been flushed. */
    async cutPower(server) {
      await server.stop("SIGKILL");
      return Peer.named((await serveProcess(["--store", file("rooms.db")])).url, "Ada");
    },
  };
}

const move = (code, ply) => ({ type: "move", room: code, row: Math.floor(ply / 15), col: ply % 15 });

/** Plays in ten rooms at once, cuts the power, and returns how many acknowledged changes are gone. */
async function lostInPowerCut(disk, server, url) {
  const versions = new Map();
  const play = async (name) => {
    const player = await Peer.named(url, name);
    const { code } = await player.create(BIG_BOARD);
    for (let ply = 0; ply < 12; ply++) versions.set(code, (await player.room(move(code, ply))).version);
  };
  await Promise.all([..."ABCDEFGHIJ"].map(play));
  const ada = await disk.cutPower(server);
  let lost = 0;
  for (const [room, version] of versions)
    lost += version - ((await ada.ask({ type: "watch", room })).room?.version ?? 0);
  return lost;
}

describe.runIf(process.platform === "linux" && hasProgram("cc", "--version"))("on a disk", () => {
  test.each([
    ["by default, a power cut loses nothing", [], 0],
    ["with --sync normal, a power cut loses what was acknowledged", ["--sync", "normal"], 130],
  ])("%s", async (_, args, lost) => {
    const disk = newDisk();
    const server = await serveProcess(args, disk.env);
    expect(await lostInPowerCut(disk, server, server.url)).toBe(lost);
  });

  test("a terminal that hosts loses nothing either", async () => {
    const disk = newDisk();
    const probe = await serveProcess();
    await probe.stop();
    const terminal = tictactoe(["play", "--friend"], { ...disk.env, TICTACTOE_PORT: probe.port });
    await terminal.prints(/join [A-Z\d]{6}/);
    expect(await lostInPowerCut(disk, terminal, probe.url)).toBe(0);
  });

  test("while a flush lasts, nobody hears of its change, and a ping and another room are answered", async () => {
    const disk = newDisk();
    const { url } = await serveProcess([], disk.env);
    const [ada, spectator, lister, other] = await Promise.all(
      ["Ada", "B", "C", "D"].map((name) => Peer.named(url, name)),
    );
    const [room, otherRoom] = [await ada.create(BIG_BOARD), await ada.create()];
    await spectator.watch(room.code);
    disk.set("hold");
    const before = disk.flushes().length;
    const moved = ada.room(move(room.code, 0));
    await expect.poll(() => disk.flushes().length).toBeGreaterThan(before);
    const listed = lister.ask({ type: "list" });
    expect(await other.ask({ type: "ping" })).not.toMatchObject({ type: "error" });
    expect(await other.watch(otherRoom.code)).toEqual(otherRoom);
    expect(JSON.stringify([ada, spectator, lister].map(({ messages }) => messages))).not.toContain('"version":2');

    disk.clear("hold");
    expect((await moved).version).toBe(2);
    expect((await listed).rooms[0].version).toBe(2);
  });

  test("after a flush fails, nothing is acknowledged or shown until a restart, though later flushes would succeed", async () => {
    const disk = newDisk();
    const server = await serveProcess([], disk.env);
    const ada = await Peer.named(server.url, "Ada");
    const { code } = await ada.create(BIG_BOARD);
    disk.set("fail");
    expect(await ada.ask(move(code, 0))).toMatchObject({ code: "unavailable" });
    disk.clear("fail");
    const again = await Peer.connect(server.url);
    for (const request of [{ type: "watch", room: code }, { type: "list" }]) {
      expect(await again.ask(request)).toMatchObject({ code: "unavailable" });
    }
    const ready = await fetch(`http://127.0.0.1:${server.port}/readyz`);
    expect([ready.status, await ready.text()]).toEqual([503, expect.stringContaining("restart the server")]);
    expect((await (await disk.cutPower(server)).watch(code)).version).toBe(1);
  });

  test("each checkpoint flushes nothing on the main thread, keeps the log short, and loses nothing", async () => {
    const disk = newDisk();
    const server = await serveProcess([], disk.env);
    const ada = await Peer.named(server.url, "Ada");
    const { code } = await ada.create(BIG_BOARD);
    const before = disk.flushes().length;
    // A checkpoint follows the first write after its thread has started, and `readyz` makes a write.
    const logBytes = () =>
      fetch(`http://127.0.0.1:${server.port}/readyz`).then(() => fs.statSync(`${disk.store}-wal`).size);
    for (let ply = 0; ply < 2; ply++) {
      const db = new DatabaseSync(disk.store, { timeout: 5000 });
      db.exec("PRAGMA wal_autocheckpoint = 0; INSERT INTO damaged VALUES ('room', 'padding', hex(zeroblob(34000000)))");
      db.close();
      await ada.room(move(code, ply));
      await expect.poll(logBytes).toBe(64 * 2 ** 20);
    }
    await ada.room(move(code, 2));
    expect(new Set(disk.flushes().slice(before))).toEqual(new Set(["other rooms.db-wal", "other rooms.db"]));
    expect((await (await disk.cutPower(server)).watch(code)).version).toBe(4);
  });
});

test("a server whose log has been deleted acknowledges nothing more", async () => {
  const home = scratch();
  const ada = await Peer.named((await serveProcess([], { TICTACTOE_HOME: home })).url, "Ada");
  const { code } = await ada.create(BIG_BOARD);
  fs.rmSync(path.join(home, "rooms.db-wal"));
  expect(await ada.ask(move(code, 0))).toMatchObject({ code: "unavailable" });
});
