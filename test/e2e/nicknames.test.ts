import fs from "node:fs";
import { userInfo } from "node:os";
import path from "node:path";
import { expect, test } from "vitest";
import { Keyring } from "../../client/identity/keyring.js";
import { tictactoe } from "../support/command.js";
import { scratch } from "../support/folders.js";
import { serve } from "../support/server.js";

/** The player whom a stranger sees, after a game is started from a data folder with no name given. */
async function playerFrom(home, server) {
  await tictactoe(["play", "--server", server.url], { TICTACTOE_HOME: home }).finish();
  return (await (await server.guest()).ask({ type: "list" })).rooms[0].players.X;
}

test("a new player has a nickname, and keeps it", async () => {
  const [home, server] = [scratch(), await serve()];
  const { id, name } = await playerFrom(home, server);
  expect(name).toMatch(/^[A-Z][a-z]+ [A-Z][a-z]+$/);
  expect(await playerFrom(home, server)).toMatchObject({ id, name });
});

test("somebody who has played under their login name stays that player", async () => {
  const [home, server, name] = [scratch(), await serve(), userInfo().username];
  fs.writeFileSync(path.join(home, "tokens.json"), JSON.stringify({ version: 1, secret: "s".repeat(43) }));
  const id = new Keyring(home).playerIdFor(server.url, name);
  expect(await playerFrom(home, server)).toMatchObject({ id, name });
});
