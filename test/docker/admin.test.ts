import { expect, test } from "vitest";
import { composeProject } from "../support/compose.js";
import { idOf } from "../support/entrants.js";
import { Peer } from "../support/peer.js";

test.each([
  ["docker-compose.yml", "server"],
  ["docker-compose.cluster.yml", "node"],
])("with %s, admin works through exec in %s, with nothing to set up", async (file, service) => {
  const { url, port, compose } = await composeProject(file);
  await compose(["up", "--detach", "--wait"]);
  await expect.poll(async () => (await fetch(`http://127.0.0.1:${port}/readyz`)).status).toBe(200);
  const admin = (...args) => compose(["exec", "-T", service, "tictactoe", "admin", ...args]);
  const [troll, ada] = [await Peer.named(url, "Troll"), await Peer.named(url, "Ada")];
  const { code } = await ada.room({ type: "join", room: (await troll.create({ opponent: "friend" })).code });
  await troll.room({ type: "resign", room: code });

  const players = (await admin("players", "--json")).split("\n").map((line) => JSON.parse(line).name);
  expect(players.sort()).toEqual(["Ada", "Troll"]);
  expect(await admin("rooms")).toContain(code);
  expect(await admin("erase", idOf(troll), "--yes")).toContain("closed 1 room");
  expect(await ada.until(({ type }) => type === "closed")).toMatchObject({ room: code, reason: "removed" });
  expect((await ada.ask({ type: "history" })).games).toMatchObject([{ players: { X: { name: "Removed" } } }]);
  expect(await compose(["exec", "-T", service, "stat", "-c", "%a", "/data/admin-secret.json"])).toBe("600");
});
