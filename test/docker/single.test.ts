import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { tictactoe } from "../support/command.js";
import { composeProject } from "../support/compose.js";
import { scratch } from "../support/folders.js";
import { expectPage } from "../support/page.js";
import { Peer } from "../support/peer.js";

test("the published port serves the page, and a game through it outlives its container", async () => {
  const { url, port, compose } = await composeProject("docker-compose.yml");
  await compose(["up", "--detach", "--wait"]);
  await expectPage(`http://127.0.0.1:${port}/`);
  const first = await compose(["ps", "--quiet", "server"]);
  const game = tictactoe(["play", "--level", "classic", "--server", url]);
  game.type("5");
  await game.prints(/Computer \(O\) plays/);

  await compose(["up", "--detach", "--wait", "--force-recreate"]);
  expect(await compose(["ps", "--quiet", "server"])).not.toBe(first);
  expect((await game.finish("2\n8\nno\n")).stdout).toMatch(/Reconnected[\s\S]*Result: X wins/);
});

test("the image runs as a plain user with no development tools, and offers the client", async () => {
  const { compose } = await composeProject("docker-compose.yml");
  expect(await compose(["run", "--rm", "-T", "client"], "5\nquit\n")).toContain(
    "docker compose run --rm client resume",
  );
  expect(await compose(["run", "--rm", "-T", "client", "resume"], "resign\n")).toContain("Result: O wins");

  expect(await compose(["exec", "-T", "server", "id", "-u"])).toBe("1000");
  expect(await compose(["exec", "-T", "server", "cat", "/proc/1/status"])).toMatch(/CapBnd:\s+0+\n/);
  expect(await compose(["exec", "-T", "server", "cat", "/proc/mounts"])).toMatch(/^\S+ \/ \S+ ro,/m);
  const modules = (await compose(["exec", "-T", "server", "ls", "/app/node_modules"])).split("\n");
  expect(modules).toContain("ws");
  expect(modules.filter((name) => ["typescript", "vitest"].includes(name))).toEqual([]);
});

test("the docs' backup and restore bring a game back", async () => {
  const { url, compose } = await composeProject("docker-compose.yml");
  const copy = path.join(scratch(), "backup.db");
  await compose(["up", "--detach", "--wait"]);
  const ada = await Peer.named(url, "Ada");
  const room = await ada.create();
  await compose(["exec", "-T", "server", "tictactoe", "backup", "/data/backup.db"]);
  await compose(["cp", "server:/data/backup.db", copy]);
  await ada.play(room.code, 5);

  await compose(["stop", "server"]);
  const restore = ["--entrypoint", "sh", "server", "-c", "rm -f /data/rooms.db*; cat >/data/rooms.db"];
  await compose(["run", "--rm", "-T", ...restore], fs.readFileSync(copy));
  await compose(["up", "--detach", "--wait"]);
  expect(await (await Peer.connect(url)).watch(room.code)).toEqual(room);
});
