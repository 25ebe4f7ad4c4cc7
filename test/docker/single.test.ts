import { expect, test } from "vitest";
import { tictactoe } from "../support/command.js";
import { composeProject } from "../support/compose.js";

test("a game through the published port outlives its container", async () => {
  const { url, compose } = await composeProject("docker-compose.yml");
  await compose(["up", "--detach", "--wait"]);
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
  const modules = (await compose(["exec", "-T", "server", "ls", "/app/node_modules"])).split("\n");
  expect(modules).toContain("ws");
  expect(modules.filter((name) => ["typescript", "vitest"].includes(name))).toEqual([]);
});
