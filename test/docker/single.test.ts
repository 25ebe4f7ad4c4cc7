import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { tictactoe } from "../support/command.js";
import { composeProject } from "../support/compose.js";
import { expectPage } from "../support/page.js";
import { followDoc, playGames, storedState } from "../support/restore.js";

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

test("the documented restore refuses an empty backup, and brings a whole one back, also onto a new volume", async () => {
  const { url, folder, env, compose } = await composeProject("docker-compose.yml");
  const restore = (succeeds) => followDoc("Restore with Compose", folder, env, { page: "admin.md", succeeds });
  await compose(["up", "--detach", "--wait"]);
  await playGames(url);
  const backedUp = await storedState(url);
  await followDoc("Back up", folder, env, { page: "admin.md" });
  await playGames(url);

  const backup = path.join(folder, "backup.db");
  const [whole, playedOn] = [fs.readFileSync(backup), await storedState(url)];
  fs.writeFileSync(backup, "");
  await restore(false);
  await compose(["up", "--detach", "--wait"]);
  expect(await storedState(url)).toEqual(playedOn);

  fs.writeFileSync(backup, whole);
  await restore(true);
  expect(await storedState(url)).toEqual(backedUp);
  await compose(["down", "--volumes", "--timeout", "2"]);
  await restore(true);
  expect(await storedState(url)).toEqual(backedUp);
});
