// Real processes on one Redis, killed, paused and restarted.
import { Client } from "@tictactoe/client";
import { expect, onTestFinished, test } from "vitest";
import { startBalancer } from "../../scripts/rig/balancer.mjs";
import { cell } from "../support/cells.js";
import { serveProcess } from "../support/command.js";
import { Peer } from "../support/peer.js";
import { newStore, serveNode } from "../support/server.js";

async function twoNodes() {
  const store = newStore();
  const [doomed, survivor] = await Promise.all([serveProcess(["--store", store]), serveNode({ store })]);
  return { doomed, survivor };
}

async function friendsAcross(options) {
  const { doomed, survivor } = await twoNodes();
  const [ada, grace] = [await Peer.named(doomed.url, "Ada"), await survivor.player("Grace")];
  const { code } = await ada.create({ opponent: "friend", ...options });
  await grace.room({ type: "join", room: code });
  const presence = () => grace.messages.findLast(({ type }) => type === "presence")?.connected;
  return { doomed, survivor, ada, grace, code, presence };
}

test.each(["SIGKILL", "SIGTERM"])("a game goes on while each node in turn gets %s and restarts", async (signal) => {
  const store = newStore();
  const nodes = await Promise.all([1, 2].map(() => serveProcess(["--store", store])));
  const balancer = await startBalancer(nodes.map((node) => node.port));
  const [ada, grace] = await Promise.all([1, 2].map(() => Client.connect({ server: balancer.url })));
  onTestFinished(() => Promise.all([ada.close(), grace.close(), balancer.close()]));
  let room = await grace.join((await ada.create({ opponent: "friend" })).code);
  for (const [index, node] of nodes.entries()) {
    await node.stop(signal);
    room = await grace.move(await ada.move(room, cell(1 + index)), cell(4 + index));
    await serveProcess(["--store", store, "--port", node.port]);
  }
  expect(await ada.move(room, cell(3))).toMatchObject({ version: 7, game: { state: "X_WON" } });
  await expect.poll(() => grace.room(room.code).version).toBe(7);
});

test("a dead node's players are shown as away, and its clocks are judged by another", async () => {
  const { doomed, grace, presence } = await friendsAcross({ turnSeconds: 3 });
  await expect.poll(presence).toEqual(["X", "O"]);
  await doomed.stop("SIGKILL");
  await expect.poll(presence).toEqual(["O"]);
  const ended = await grace.untilRoom((room) => room.game?.turn === null);
  expect(ended).toMatchObject({ players: { O: { wins: 1 } }, game: { reason: "timeout" } });
});

test("a computer turn whose node died is played by another", async () => {
  const { doomed, survivor } = await twoNodes();
  const [ada, spectator] = [await Peer.named(doomed.url, "Ada"), await survivor.guest()];
  const { code } = await spectator.watch((await ada.create({ level: "hard", rules: { rows: 15 } })).code);
  await ada.room({ type: "move", room: code, row: 7, col: 7 });
  await doomed.stop("SIGKILL");
  expect((await spectator.untilRoom(({ game }) => game.moves.length === 2)).version).toBe(3);
});

test("nobody is paired with a player whose node has died", async () => {
  const { doomed, survivor } = await twoNodes();
  await (await Peer.named(doomed.url, "Ghost")).create({ opponent: "anyone" });
  await doomed.stop("SIGKILL");
  expect((await (await survivor.player("Ada")).create({ opponent: "anyone" })).game).toBeNull();
});

test("after a node is paused for longer than its lease, each room is listed once and still playable", async () => {
  const { doomed, ada, grace, code, presence } = await friendsAcross({ turnSeconds: 5 });
  await ada.play(code, 5);
  await expect.poll(presence).toEqual(["X", "O"]);
  doomed.child.kill("SIGSTOP");
  await grace.play(code, 1);
  await expect.poll(presence, { timeout: 30_000 }).toEqual(["O"]);

  doomed.child.kill("SIGCONT");
  expect((await ada.play(code, 2)).game).toMatchObject({ board: ["OX.", ".X.", "..."], state: "PLAYING" });
  await expect.poll(presence).toEqual(["X", "O"]);
  expect((await ada.ask({ type: "list" })).rooms.map((room) => room.code)).toEqual([code]);
}, 60_000);

test("a node that hangs or dies takes its live games out of the list, and brings them back if it wakes", async () => {
  const { doomed, survivor } = await twoNodes();
  const [ada, grace] = [await Peer.named(doomed.url, "Ada"), await survivor.player("Grace")];
  const [far, near] = [(await ada.create()).code, (await grace.create()).code];
  const live = async () => (await grace.ask({ type: "list", live: true })).rooms.map(({ code }) => code).sort();
  const both = [far, near].sort();
  await expect.poll(live).toEqual(both);
  doomed.child.kill("SIGSTOP");
  await expect.poll(live).toEqual([near]);
  doomed.child.kill("SIGCONT");
  await expect.poll(live).toEqual(both);
  await doomed.stop("SIGKILL");
  await expect.poll(live).toEqual([near]);
});
