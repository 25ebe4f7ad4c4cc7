import { Client } from "@tictactoe/client";
import { expect, onTestFinished, test } from "vitest";
import { newClock, newStore, serve, serveNode } from "../../support/server.js";

const HIDE = { type: "visibility", hidden: true };
const SHOW = { type: "visibility", hidden: false };
const isClosed = ({ type }) => type === "closed";

/** Ada, who is X, invites Grace. `meanwhile` is what Ada does before Grace joins. */
async function friends(options, meanwhile) {
  const clock = newClock();
  const server = await serve({ clock, heartbeatSeconds: 3600 });
  const [ada, grace] = [await server.player("Ada"), await server.player("Grace")];
  const { code } = await ada.create({ opponent: "friend", ...options });
  await meanwhile?.(ada);
  const { game } = await grace.room({ type: "join", room: code });
  const ask = (peer, type, fields) => peer.ask({ type, room: code, ...fields });
  return { clock, server, ada, grace, code, game, ask };
}

test("a clock waits for a hidden player, who hears everything, and runs for good once they have looked", async () => {
  const { clock, ada, grace, code, game } = await friends({ turnSeconds: 1 }, (ada) => ada.ask(HIDE));
  expect([game.awaited, game.turnEndsInMs]).toEqual([["X"], undefined]);
  await clock.advance(2000);
  await ada.untilRoom((room) => room.game);
  expect(grace.messages.findLast(({ type }) => type === "presence").connected).toEqual(["O"]);
  expect((await ada.watch(code)).game).toMatchObject({ state: "PLAYING", awaited: ["X"] });
  await ada.ask(SHOW);
  await ada.ask(HIDE);
  await clock.advance(2000);
  expect((await grace.untilRoom((room) => room.game.reason)).game).toMatchObject({ state: "O_WON", reason: "timeout" });
});

test("it waits through a restart, and a spectator's look does not start it", async () => {
  const [clock, store] = [newClock(), newStore()];
  const first = await serveNode({ clock, store });
  const ada = await first.player("Ada");
  const { code } = await ada.create({ opponent: "friend", turnSeconds: 1 });
  await ada.close();
  await (await first.player("Grace")).room({ type: "join", room: code });
  await first.close();
  const back = await (await serveNode({ clock, store })).player("Ada");
  expect((await back.room({ type: "watch", room: code, spectate: true })).game.awaited).toEqual(["X"]);
  expect((await back.watch(code)).game.turnEndsInMs).toBeGreaterThan(500);
});

test("it waits in a rematch too", async () => {
  const { ada, grace, ask, game } = await friends({ turnSeconds: 5 });
  expect(game.awaited).toBeUndefined();
  await ask(ada, "resign");
  await ask(grace, "rematch");
  await grace.ask(HIDE);
  expect((await ask(ada, "rematch")).room.game.awaited).toEqual(["X"]);
});

test.each([{ turnSeconds: 1 }, { clock: { seconds: 1, increment: 0 } }])(
  "a quick match with %j that a player never came to is abandoned, with no result",
  async (time) => {
    const clock = newClock();
    const server = await serve({ clock });
    const [ada, grace] = [await server.player("Ada"), await server.player("Grace")];
    const { code } = await ada.create({ opponent: "anyone", ...time });
    await ada.ask(HIDE);
    expect((await grace.ask({ type: "list", live: true })).waiting).toMatchObject([time]);
    expect((await grace.create({ opponent: "anyone", ...time })).code).toBe(code);
    await clock.advance(2000);
    expect((await grace.until(isClosed)).reason).toBe("abandoned");
    expect((await ada.ask({ type: "history" })).games).toEqual([]);
  },
);

test("a client stays hidden when it reconnects", async () => {
  const store = newStore();
  const first = await serveNode({ store });
  const client = await Client.connect({ server: first.url });
  onTestFinished(() => client.close());
  await client.setHidden(true);
  const { code } = await client.create({ turnSeconds: 5 });
  await first.close();
  await serveNode({ store, port: first.port });
  expect((await client.watch(code)).game.awaited).toEqual(["X"]);
  await client.setHidden(false);
  await expect.poll(() => client.room(code).game.turnEndsInMs).toBeGreaterThan(0);
});

test("a draw is offered once for each ply, ended by a move, and agreed once", async () => {
  const { ada, grace, code, ask } = await friends();
  const draw = (peer, ply) => ask(peer, "offer", { kind: "draw", ply });
  const { room } = await draw(ada, 0);
  expect(room.game.offer).toEqual({ kind: "draw", by: "X" });
  expect((await draw(ada, 0)).room).toEqual(room);
  expect((await ask(grace, "decline")).room.game.offer).toBeUndefined();
  expect((await draw(ada, 0)).code).toBe("not_allowed");
  await draw(grace, 0);
  expect((await ada.play(code, 5)).game.offer).toBeUndefined();
  await draw(ada, 1);
  expect((await ask(grace, "decline", { ply: 0 })).room.game.offer).toBeDefined();
  const drawn = (await draw(grace, 1)).room;
  expect(drawn).toMatchObject({ draws: 1, game: { state: "DRAW", reason: "agreed" } });
  expect((await draw(grace, 1)).room).toEqual(drawn);
  expect((await ada.ask({ type: "history" })).totals.draws).toBe(1);
});

test("a takeback returns to before the asker's last move, once", async () => {
  const { ada, grace, code, ask } = await friends();
  const takeback = (peer, ply) => ask(peer, "offer", { kind: "takeback", ply });
  await ada.play(code, 5);
  expect((await takeback(grace, 1)).code).toBe("not_allowed");
  await grace.play(code, 1);
  expect((await takeback(ada, 1)).code).toBe("stale");
  await takeback(ada, 2);
  const { room } = await takeback(grace, 2);
  expect(room.game).toMatchObject({ moves: [], assisted: true });
  expect((await takeback(grace, 2)).room).toEqual(room);
});

test.each(["decline", "leave"])("%s withdraws a request for a rematch", async (type) => {
  const { ada, grace, ask } = await friends();
  await ask(ada, "resign");
  await ask(ada, "rematch");
  await ask(ada, type);
  expect((await ask(grace, "rematch")).room.game).toMatchObject({ state: "O_WON", rematch: ["O"] });
});

test("a clock for the whole game counts each side's time, and an offer gives none back", async () => {
  const { clock, ada, grace, code, ask } = await friends({ clock: { seconds: 2, increment: 1 } });
  await clock.advance(600);
  await ask(ada, "offer", { kind: "draw" });
  const { game, turnSeconds } = await ada.play(code, 5);
  expect(turnSeconds).toBeNull();
  expect(game.timeLeftMs.X).toBeGreaterThan(2000);
  expect(game.timeLeftMs.X).toBeLessThan(2550);
  expect(game.timeLeftMs.O).toBe(game.turnEndsInMs);
  await clock.advance(3000);
  const lost = (await grace.untilRoom((room) => room.game.reason)).game;
  expect(lost).toMatchObject({ state: "X_WON", timeLeftMs: { X: game.timeLeftMs.X, O: 0 } });
  const both = await ada.ask({ type: "create", turnSeconds: 5, clock: { seconds: 2, increment: 1 } });
  expect(both.message).toContain("turnSeconds");
});

test("a player in a quick match who asks for another kind gets that", async () => {
  const server = await serve();
  const [ada, grace] = [await server.player("Ada"), await server.player("Grace")];
  for (const peer of [ada, grace]) await peer.create({ opponent: "anyone" });
  const big = await ada.create({ opponent: "anyone", rules: { rows: 15, cols: 15 } });
  expect(big).toMatchObject({ rules: { rows: 15 }, game: null });
});

test("a game is discarded only by a player who has not moved, and whom nobody is waiting for", async () => {
  const { server, ada, grace, code, ask } = await friends();
  await ada.play(code, 5);
  expect((await ask(await server.guest(), "discard")).code).toBe("not_a_player");
  for (const peer of [ada, grace]) expect((await ask(peer, "discard")).code).toBe("not_allowed");
  await ada.ask(HIDE);
  expect((await ask(grace, "discard")).type).toBe("ok");
  expect((await ada.until(isClosed)).reason).toBe("discarded");
  expect((await grace.ask({ type: "history" })).games).toEqual([]);
});

test("a timed game that both have come to is not discarded to escape a loss", async () => {
  const { ada, grace, code, ask } = await friends({ turnSeconds: 60 });
  expect((await ask(ada, "discard")).code).toBe("not_allowed");
  await ada.play(code, 5);
  await ada.ask(HIDE);
  expect((await ask(grace, "discard")).code).toBe("not_allowed");
  const neverCame = await friends({ turnSeconds: 60 }, (ada) => ada.ask(HIDE));
  expect((await neverCame.ask(neverCame.grace, "discard")).type).toBe("ok");
});

test("moves that are taken back keep no increment", async () => {
  const { ada, grace, code, ask } = await friends({ clock: { seconds: 60, increment: 30 } });
  await ada.play(code, 5);
  await grace.play(code, 1);
  await ask(ada, "offer", { kind: "takeback" });
  const { timeLeftMs } = (await ask(grace, "offer", { kind: "takeback" })).room.game;
  for (const ms of [timeLeftMs.X, timeLeftMs.O]) expect(Math.ceil(ms / 10_000)).toBe(6);
});

test("an opening is counted in snapshots and records, and is nobody's move", async () => {
  const ada = await (await serve()).player("Ada");
  const options = { opponent: "local", opening: [[0, 0]] };
  const { code, game } = await ada.create(options);
  await ada.ask({ type: "resign", room: code });
  expect([game, ...(await ada.ask({ type: "history" })).games].map((each) => each.openingPlies)).toEqual([1, 1]);
  expect((await ada.ask({ type: "discard", room: (await ada.create(options)).code })).type).toBe("ok");
});
