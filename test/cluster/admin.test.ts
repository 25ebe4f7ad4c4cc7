// What `admin` does on Redis alone. The rest is in `test/server/protocol`, which runs on both stores.
import { expect, test } from "vitest";
import { hostOf, SECRET } from "../support/admin.js";
import { serveProcess } from "../support/command.js";
import { example } from "../support/docs.js";
import { idOf } from "../support/entrants.js";
import { rawStore, wholeStore } from "../support/raw-store.js";
import { ownRedis } from "../support/redis.js";
import { openForTest } from "../support/rooms.js";
import { serveNode } from "../support/server.js";

/** Two players who have finished a game on a node. */
async function afterAGame(store) {
  const node = await serveNode({ store, adminToken: SECRET });
  const [troll, ada] = [await node.player("Troll"), await node.player("Ada")];
  const { code } = await ada.room({ type: "join", room: (await troll.create({ opponent: "friend" })).code });
  await troll.room({ type: "resign", room: code });
  return { troll, ada, host: await hostOf(node) };
}

test("the documented user can erase, on a Redis that is full", async () => {
  const redis = await ownRedis();
  await redis.command(...example("redis.md", "redis").trim().split(/\s+/));
  const { troll, host } = await afterAGame(`redis://tictactoe:PASSWORD@127.0.0.1:${redis.port}`);
  await redis.command("CONFIG", "SET", "maxmemory", "1");
  expect(await host.ask("erase", { player: idOf(troll) })).toMatchObject({ rooms: 1, games: 1 });
  await expect.poll(() => wholeStore(redis.url)).not.toContain(idOf(troll));
});

test("a prefix that looks like a pattern reaches only its own keys", async () => {
  const { url } = await ownRedis();
  const [own, other] = [await afterAGame(`${url}?prefix=[ab]*:`), await afterAGame(`${url}?prefix=a:`)];
  expect(await own.host.ask("erase", { player: idOf(own.troll) })).toMatchObject({ rooms: 1, games: 1 });
  expect((await other.ada.ask({ type: "history" })).games).toMatchObject([{ players: { X: { name: "Troll" } } }]);
  expect(await other.host.list("rooms")).toHaveLength(1);
});

test("a node that hangs is counted, and the others' players are still listed", async () => {
  const { url } = await ownRedis();
  const [{ host }, hung] = await Promise.all([afterAGame(url), serveProcess(["--store", url])]);
  hung.child.kill("SIGSTOP");
  await expect.poll(() => host.ask("players")).toMatchObject({ players: [{}, {}], silentNodes: 1 });
});

test("a node that replaces one that hung is waited for", async () => {
  const { url } = await ownRedis();
  const report = { aliveAt: undefined, outages: [], deadNodes: [] };
  const [{ peers }, { client: hung }] = [await openForTest(url), await rawStore(url)];
  await peers.checkIn(report);
  const questions = (await hung.pubSubChannels()).find((channel) => channel.endsWith("activity"));
  await hung.subscribe(questions, () => {});
  expect(await peers.ask("players ")).toEqual({ asked: 1, answers: [] });

  await hung.unsubscribe(questions);
  const { peers: replacement } = await openForTest(url);
  replacement.listen({ answer: () => "[]", presenceChanged() {} });
  await replacement.checkIn({ ...report, aliveAt: (await replacement.checkIn(report)).gameTime });
  await peers.checkIn(report);
  const { answers } = await peers.ask("players ");
  expect(answers).toEqual(["[]"]);
});
