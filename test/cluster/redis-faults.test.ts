import { Client } from "@tictactoe/client";
import { expect, onTestFinished, test } from "vitest";
import { startBalancer } from "../../scripts/rig/balancer.mjs";
import { cell } from "../support/cells.js";
import { relay } from "../support/network.js";
import { ownRedis } from "../support/redis.js";
import { serveNode } from "../support/server.js";

const status = async (node) => (await node.http("/readyz")).status;

/** X, on one node, is a move from winning. The spectator is on another, which reaches Redis through a relay. */
async function nearlyWon() {
  const redis = await ownRedis();
  const line = await relay(redis.port);
  const nodes = [await serveNode({ store: redis.url }), await serveNode({ store: `redis://127.0.0.1:${line.port}` })];
  const [ada, spectator] = [await nodes[0].player("Ada"), await nodes[1].guest()];
  const room = await ada.play((await ada.create()).code, 5, 2);
  await spectator.watch(room.code);
  const win = { type: "move", room: room.code, ply: 4, ...cell(8) };
  const seesWin = async () => expect((await spectator.untilRoom(({ game }) => game?.turn === null)).version).toBe(4);
  return { redis, line, nodes, ada, spectator, room, win, seesWin };
}

test("while Redis is dead nodes are unavailable and not ready, and then they recover by themselves", async () => {
  const { redis, nodes, ada, win, seesWin } = await nearlyWon();
  await redis.kill();
  expect(await ada.ask(win)).toMatchObject({ code: "unavailable", retryAfterMs: 500 });
  expect([await status(nodes[0]), (await nodes[0].http("/healthz")).status]).toEqual([503, 200]);
  await redis.start();
  await expect.poll(() => status(nodes[0])).toBe(200);
  expect((await ada.room(win)).version).toBe(4);
  await seesWin();
});

test("a move that a paused Redis applies late reaches every follower unasked, and counts once", async () => {
  const { redis, nodes, ada, win, seesWin } = await nearlyWon();
  redis.child.kill("SIGSTOP");
  expect((await ada.ask(win)).code).toBe("unavailable");
  expect(await status(nodes[0])).toBe(503);
  redis.child.kill("SIGCONT");
  await seesWin();
  await ada.untilRoom(({ game }) => !game.turn);
  await expect.poll(() => status(nodes[0])).toBe(200);
  expect((await ada.room(win)).version).toBe(4);
});

test("spectators get the result though their node's subscription was cut during the winning move", async () => {
  const { redis, ada, win, seesWin } = await nearlyWon();
  expect(await redis.command("CLIENT", "KILL", "TYPE", "pubsub")).toBe(2);
  await ada.room(win);
  await seesWin();
});

test("a node whose connections go silent finds out, and catches up on changes and closings", async () => {
  const { line, ada, spectator, win, seesWin } = await nearlyWon();
  const { code } = await spectator.watch((await ada.create({ opponent: "friend" })).code);
  line.losesReplies = true;
  await ada.room(win);
  await ada.ask({ type: "leave", room: code });
  expect((await spectator.ask({ type: "list" })).code).toBe("unavailable");
  line.losesReplies = false;
  await seesWin();
  expect(await spectator.until(({ type }) => type === "closed")).toMatchObject({ room: code, reason: "cancelled" });
});

test("nothing is refused on the word of a cache that has missed a change", async () => {
  const { redis, ada, room } = await nearlyWon();
  const key = `tictactoe:room:${room.code}`;
  const data = await redis.command("HGET", key, "data");
  const undone = data
    .replace('"version":3', '"version":4')
    .replace(/"board":.*?\]\]/, '"board":["...","...","..."],"moves":[]');
  await redis.command("HSET", key, "version", "4", "data", undone);
  expect((await ada.play(room.code, 5)).version).toBe(5);
});

test("if Redis loses a move, followers are closed with 1012 and never see a version go down", async () => {
  const { redis, nodes, ada, spectator, room, win, seesWin } = await nearlyWon();
  const key = `tictactoe:room:${room.code}`;
  const earlier = await redis.command("HGETALL", key);
  await ada.room(win);
  await seesWin();
  await redis.command("HSET", key, ...earlier);
  await redis.command("CLIENT", "KILL", "TYPE", "pubsub");
  expect([await ada.closed, await spectator.closed]).toEqual([1012, 1012]);
  expect(spectator.messages.findLast(({ type }) => type === "room").room.version).toBe(4);
  expect(await (await nodes[1].guest()).watch(room.code)).toEqual(room);
});

test("a Redis that is out of memory writes no part of a move, and one that forgets its scripts is taught again", async () => {
  const { redis, nodes, ada, room, win } = await nearlyWon();
  await redis.command("CONFIG", "SET", "maxmemory", "1");
  expect([(await ada.ask(win)).code, await status(nodes[0])]).toEqual(["unavailable", 503]);
  await redis.command("CONFIG", "SET", "maxmemory", "0");
  await redis.command("SCRIPT", "FLUSH");
  expect(await ada.watch(room.code)).toEqual(room);
  expect((await ada.room(win)).game.state).toBe("X_WON");
});

/** A client of the library's that is dealt the node behind the relay first. */
async function clientOf(nodes) {
  const balancer = await startBalancer([nodes[1].port, nodes[0].port]);
  const client = await Client.connect({ server: balancer.url });
  onTestFinished(() => client.close().then(balancer.close));
  return client;
}

test("a client whose node alone has lost Redis moves to another", async () => {
  const { line, nodes } = await nearlyWon();
  const client = await clientOf(nodes);
  const [room, statuses] = [await client.create(), []];
  client.on("status", (each) => statuses.push(each));
  line.refuses = true;
  line.cut();
  expect((await client.move(room, cell(5))).version).toBe(2);
  expect(statuses).toEqual(["delayed", "connected"]);
});

test("a room that was stored, though Redis's reply was lost, is not opened twice", async () => {
  const { redis, line, nodes } = await nearlyWon();
  const client = await clientOf(nodes);
  line.losesRepliesAfter = '"opponent":"friend"';
  const { code } = await client.create({ opponent: "friend" });
  expect(line.losesReplies).toBe(true);
  expect(await redis.command("ZRANGE", `tictactoe:rooms-of:${client.player.id}`, "0", "-1")).toEqual([code]);
});

test("a node dials again when its Redis has become a replica", async () => {
  const { redis, nodes } = await nearlyWon();
  const primary = await ownRedis();
  const oldest = async () => (await redis.command("CLIENT", "LIST", "TYPE", "normal")).match(/^id=(\d+)/)[1];
  const before = await oldest();
  await redis.command("REPLICAOF", "127.0.0.1", String(primary.port));
  await expect.poll(oldest).not.toBe(before);
  await redis.command("REPLICAOF", "NO", "ONE");
  await expect.poll(() => status(nodes[0])).toBe(200);
});

test("when a replica is promoted and the old primary demoted, both of a node's connections move", async () => {
  const old = await ownRedis(["--repl-diskless-sync-delay", "0"]);
  const promoted = await ownRedis(["--replicaof", "127.0.0.1", old.port]);
  const line = await relay(old.port);
  const store = `redis://127.0.0.1:${line.port}`;
  const nodes = [await serveNode({ store }), await serveNode({ store })];
  await expect.poll(() => promoted.command("HLEN", "tictactoe:nodes")).toBe(2);

  await promoted.command("REPLICAOF", "NO", "ONE");
  line.target = promoted.port;
  await old.command("REPLICAOF", "127.0.0.1", String(promoted.port));
  const subscribers = async (redis) => (await redis.command("PUBSUB", "NUMSUB", "tictactoe:0:activity"))[1];
  await expect.poll(() => Promise.all([old, promoted].map(subscribers))).toEqual([0, 2]);
  await expect.poll(() => Promise.all(nodes.map(status))).toEqual([200, 200]);

  const [ada, grace] = [await nodes[0].player("Ada"), await nodes[1].player("Grace")];
  const { code } = await ada.create({ opponent: "anyone" });
  expect((await grace.create({ opponent: "anyone" })).code).toBe(code);
  expect((await ada.untilRoom(({ game }) => game)).code).toBe(code);
});

test("a quick match whose room was slow to save is not taken for deserted by another node", async () => {
  const redis = await ownRedis();
  const line = await relay(redis.port);
  const slow = await serveNode({ store: `redis://127.0.0.1:${line.port}` });
  const [ada, grace] = [await slow.player("Ada"), await (await serveNode({ store: redis.url })).player("Grace")];
  // A round trip then outlasts the second between two rounds of presence.
  line.delayMs = 550;
  const { code } = await ada.create({ opponent: "anyone" });
  expect((await grace.create({ opponent: "anyone" })).code).toBe(code);
});

test("a Redis that is out of memory still expires rooms", async () => {
  const redis = await ownRedis();
  const ada = await (await serveNode({ store: redis.url, idleSeconds: 1 })).guest();
  await ada.create({ opponent: "friend" });
  await redis.command("CONFIG", "SET", "maxmemory", "1");
  expect(await ada.until(({ type }) => type === "closed")).toMatchObject({ reason: "expired" });
});

test("a waiting room that Redis has evicted holds up no quick match, and leaves no index behind", async () => {
  const redis = await ownRedis();
  const node = await serveNode({ store: redis.url });
  const { code } = await (await node.guest()).create({ opponent: "anyone" });
  await redis.command("DEL", `tictactoe:room:${code}`);
  expect((await (await node.guest()).create({ opponent: "anyone" })).game).toBeNull();
  await expect.poll(() => redis.command("ZSCORE", "tictactoe:due", code)).toBeNull();
});
