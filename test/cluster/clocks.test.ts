// A fault of one node concerns only the players who are on it.
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@tictactoe/client";
import { expect, onTestFinished, test } from "vitest";
import { startBalancer } from "../../scripts/rig/balancer.mjs";
import { cell } from "../support/cells.js";
import { wrongClock } from "../support/clock.js";
import { serveProcess } from "../support/command.js";
import { relay } from "../support/network.js";
import { Peer } from "../support/peer.js";
import { ownRedis } from "../support/redis.js";
import { serveNode } from "../support/server.js";
import { expectTimeoutOnTime } from "../support/timeouts.js";

/** A healthy node, and a process that reaches the same Redis through a relay. */
async function twoNodes() {
  const redis = await ownRedis();
  const link = await relay(redis.port);
  const healthy = await serveNode({ store: redis.url });
  const sick = await serveProcess(["--store", `redis://127.0.0.1:${link.port}`]);
  const readiness = async () => {
    const response = await fetch(`http://127.0.0.1:${sick.port}/readyz`);
    return `${response.status} ${await response.text()}`;
  };
  return { redis, link, healthy, sick, readiness };
}

test("a node with a slow link holds no clock elsewhere, says why it is not ready, and stops when told", async () => {
  const { link, healthy, sick, readiness } = await twoNodes();
  const grace = await Peer.named(sick.url, "Grace");
  const { code } = await grace.create({ turnSeconds: 3 });
  link.delayMs = 600;
  const ada = await healthy.player("Ada");
  await expectTimeoutOnTime(ada, 4);
  await expect.poll(readiness).toMatch(/^503 not ready: the store is slow \(a round trip took \d+ ms\)/);
  expect(await grace.closed).toBe(1012);
  expect((await (await healthy.player("Grace")).play(code, 5)).game.state).toBe("PLAYING");

  const busy = await Peer.connect(sick.url);
  for (let rooms = 0; rooms < 20; rooms++) void busy.ask({ type: "create", opponent: "anyone" });
  await sleep(100);
  const outcome = await Promise.race([sick.stop("SIGTERM"), sleep(5000, { status: "still running" })]);
  expect(outcome.status).toBe(0);
  expect(sick.stdout).toContain("not ready: the store is slow");
});

test("a hung node holds its own player's clock, and not their opponent's in another game", async () => {
  const { healthy, sick } = await twoNodes();
  const [ada, grace] = [await healthy.player("Ada"), await Peer.named(sick.url, "Grace")];
  const games = [];
  for (const symbol of ["X", "O"]) {
    const { code } = await ada.create({ opponent: "friend", symbol, turnSeconds: 2 });
    games.push(await grace.room({ type: "join", room: code }));
  }
  await grace.ask({ type: "ping" });
  sick.child.kill("SIGSTOP");
  expect((await ada.untilRoom(({ game }) => game?.reason === "timeout")).code).toBe(games[0].code);
  await sleep(1500);
  sick.child.kill("SIGCONT");
  expect((await grace.play(games[1].code, 5)).game.state).toBe("PLAYING");
});

test.each(["refuses", "losesReplies"])(
  "the followers of a node whose link %s go elsewhere, and lose no time",
  async (fault) => {
    const { link, healthy, sick, readiness } = await twoNodes();
    const balancer = await startBalancer([sick.port, sick.port, healthy.port]);
    const grace = await Client.connect({ server: balancer.url });
    onTestFinished(() => grace.close().then(balancer.close));
    const ada = await healthy.player("Ada");
    const { code } = await ada.create({ opponent: "friend", turnSeconds: 2 });
    await grace.join(code);
    await grace.list();
    link.cut();
    link[fault] = true;
    await ada.play(code, 5);

    await expect.poll(() => grace.room(code).game.turn, { timeout: 25_000 }).toBe("O");
    expect(grace.room(code).game.turnEndsInMs).toBeGreaterThan(1800);
    await sleep(1500);
    expect((await grace.move(grace.room(code), cell(1))).game.state).toBe("PLAYING");
    expect(await readiness()).toMatch(/^503 not ready: the store is failing/);
  },
);

test("a node whose time is an hour fast times turns as the rest do", async () => {
  const redis = await ownRedis();
  const [right, wrong] = [
    await serveNode({ store: redis.url }),
    await serveNode({ store: redis.url, clock: wrongClock(3_600_000) }),
  ];
  const [ada, grace] = [await right.player("Ada"), await wrong.player("Grace")];
  await Promise.all([expectTimeoutOnTime(ada, 2), expectTimeoutOnTime(grace, 2)]);
  const [{ endedAt }] = (await grace.ask({ type: "history" })).games;
  expect(Math.abs(Date.parse(endedAt) - Date.now())).toBeLessThan(60_000);
  await Promise.all([right.close(), wrong.close()]);
  await expectTimeoutOnTime(await (await serveNode({ store: redis.url })).player("Ada"), 2);
});

test("a pause of Redis rewrites no room that is not due, and is given back", async () => {
  const { redis, healthy } = await twoNodes();
  const ada = await healthy.player("Ada");
  const [long, short] = [await ada.create({ turnSeconds: 60 }), await ada.create({ turnSeconds: 2 })];
  await ada.ask({ type: "ping" });
  redis.child.kill("SIGSTOP");
  await sleep(3000);
  redis.child.kill("SIGCONT");
  await expect.poll(async () => (await healthy.http("/readyz")).status).toBe(200);
  expect((await ada.play(short.code, 5)).game.state).toBe("PLAYING");
  const { version, game } = await ada.watch(long.code);
  expect(version).toBe(1);
  expect(game.turnEndsInMs).toBeGreaterThan(58_000);
});

test("a turn starts when Redis takes the move before it, however slow the opponent's link", async () => {
  const { link, healthy, sick } = await twoNodes();
  const [ada, grace] = [await healthy.player("Ada"), await Peer.named(sick.url, "Grace")];
  const { code } = await grace.create({ opponent: "friend", turnSeconds: 2 });
  await ada.room({ type: "join", room: code });
  await grace.untilRoom(({ game }) => game);
  link.delayMs = 1000;
  void grace.ask({ type: "move", room: code, ...cell(5) });
  await ada.untilRoom(({ game }) => game?.turn === "O");
  await sleep(1800);
  expect((await ada.play(code, 1)).game.state).toBe("PLAYING");
});

test("a node whose subscription alone goes silent costs its player no time", async () => {
  const { link, healthy, sick } = await twoNodes();
  const [ada, grace] = [await healthy.player("Ada"), await Peer.named(sick.url, "Grace")];
  const { code } = await ada.create({ opponent: "friend", turnSeconds: 2 });
  await grace.room({ type: "join", room: code });
  await grace.ask({ type: "ping" });
  link.silence("SUBSCRIBE");
  await ada.play(code, 5);
  await grace.untilRoom(({ game }) => game.turn === "O");
  await sleep(1500);
  expect((await grace.play(code, 1)).game.state).toBe("PLAYING");
});
