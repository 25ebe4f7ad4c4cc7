import { expect, test } from "vitest";
import { keyClaim } from "../../../server/rooms/room.js";
import { tournamentKeyClaim } from "../../../server/tournaments/tournament.js";
import { hostOf, SECRET } from "../../support/admin.js";
import { act, ask, idOf, pairingOf, playThrough, standingOf } from "../../support/entrants.js";
import { errorLog, rawStore, wholeStore } from "../../support/raw-store.js";
import { openForTest } from "../../support/rooms.js";
import { newStore, serve } from "../../support/server.js";

const NAME = "Trollface";

async function community() {
  const [store, log] = [newStore(), errorLog()];
  const server = await serve({ store, log, adminToken: SECRET, rateLimits: false, maxFollowedRooms: 1000 });
  const [troll, ada, grace] = [await server.player(NAME), await server.player("Ada"), await server.player("Grace")];
  const host = await hostOf(server);
  const erase = (peer = troll) => host.ask("erase", { player: idOf(peer) });
  /** The troll's name and id, and any further texts, that the store or the host's lists still hold. */
  const traces = async (...others) => {
    const lists = await Promise.all(["players", "rooms", "tournaments"].map((name) => host.list(name)));
    const text = JSON.stringify(lists) + (await wholeStore(store));
    return [NAME, idOf(troll), ...others].filter((trace) => text.includes(trace));
  };
  return { store, log, server, host, troll, ada, grace, erase, traces };
}

/** A game that `loser` resigns. Returns its room. */
async function game(x, o, loser, { fault, ...options } = {}) {
  const { code } = await x.create({ opponent: "friend", ...options });
  await o.room({ type: "join", room: code });
  return loser.room({ type: "resign", room: code, fault });
}

/** A player's totals, and their games, read a few at a time. */
async function historyOf(peer, before) {
  const { games, totals } = await peer.ask({ type: "history", limit: 4, before });
  return { totals, games: games.length < 4 ? games : [...games, ...(await historyOf(peer, games[3].id)).games] };
}

/** The same history, with the troll's seats as they should be after an erase. */
function withRemoved({ totals, games }, id = "removed") {
  const seat = (each) => (each.name === NAME ? { ...each, id, name: "Removed" } : each);
  return {
    totals,
    games: games.map((each) => ({ ...each, players: { X: seat(each.players.X), O: seat(each.players.O) } })),
  };
}

test("an erased player is in no reply and nowhere in the store, and the others' histories are whole", async () => {
  const { log, troll, ada, grace, erase, traces } = await community();
  for (let round = 0; round < 3; round++) {
    await game(troll, ada, troll, { key: `key ${round}` });
    await game(ada, grace, ada);
    await game(ada, troll, ada);
    await game(grace, troll, troll, { turnSeconds: 600 });
  }
  await troll.room({ type: "resign", room: (await troll.create()).code });
  await troll.room({ type: "resign", room: (await troll.create({ opponent: "local", otherName: "Sidekick" })).code });
  await troll.create({ opponent: "anyone" });
  const running = await troll.room({
    type: "join",
    room: (await ada.create({ opponent: "friend", turnSeconds: 600 })).code,
  });
  const before = [await historyOf(ada), await historyOf(grace)];
  const others = ["Sidekick", keyClaim(idOf(troll), "key 0")];
  expect(await traces(...others)).toHaveLength(4);

  expect(await erase()).toMatchObject({ rooms: 13, games: 11, tournaments: 0, stillActive: false });
  // Another node may still be telling the store who had been in a room.
  await expect.poll(() => traces(...others)).toEqual([]);
  expect(await ada.until(({ type, room }) => type === "closed" && room === running.code)).toMatchObject({
    reason: "removed",
  });
  expect([await historyOf(ada), await historyOf(grace)]).toEqual(before.map((each) => withRemoved(each)));
  const reads = [{ type: "list" }, { type: "list", live: true }, { type: "review", game: before[0].games[0].id }];
  const replies = await Promise.all(reads.map((request) => ada.ask(request)));
  expect(replies.map(({ type }) => type)).toEqual(["rooms", "rooms", "review"]);
  expect(JSON.stringify(replies)).not.toMatch(new RegExp(`${NAME}|${idOf(troll)}`));
  expect(await erase()).toMatchObject({ rooms: 0, games: 0, tournaments: 0, records: 0 });
  expect(log.errors).toEqual([]);
});

test("an erased player who plays on starts afresh, and a game goes when both its players have", async () => {
  const { host, troll, ada, grace, erase } = await community();
  const first = await game(troll, ada, troll);
  await erase();
  const second = await game(troll, grace, grace);
  expect(await historyOf(troll)).toMatchObject({ games: [{ id: second.game.id }], totals: { wins: 1, losses: 0 } });
  expect((await host.list("players")).map(({ name }) => name)).toContain(NAME);
  await erase(ada);
  expect(await grace.ask({ type: "review", game: first.game.id })).toMatchObject({ code: "game_not_found" });
});

test("part of the way through an erase, the player's history has nobody else's games", async () => {
  const { store, server, troll, ada, grace } = await community();
  const others = await game(ada, grace, ada, { private: true });
  const shared = await game(troll, ada, troll);
  await server.close();
  const raw = await rawStore(store);
  // As if the erase had been cut short after one game.
  const edited = (await raw.read("game", shared.game.id)).replaceAll(idOf(troll), "removed");
  const opened = await openForTest(store);
  await opened.games.erase(shared.game.id, idOf(troll), () => ({ data: edited }));
  await opened.close();
  const again = await serve({ store });
  const idsOf = async ({ welcome: { token } }) => {
    const peer = await again.guest();
    await peer.ask({ type: "hello", token });
    return (await peer.ask({ type: "history" })).games.map(({ id }) => id);
  };
  expect(await idsOf(troll)).not.toContain(others.game.id);
  expect(await idsOf(ada)).toContain(others.game.id);
});

test("what the player's program printed goes, and the opponent's stays", async () => {
  const { troll, ada, erase, traces } = await community();
  await game(troll, ada, troll, { fault: { kind: "bad_answer", answer: `${NAME} was here` } });
  await game(troll, ada, ada, { fault: { kind: "bad_answer", answer: "b9" } });
  await erase();
  const faults = (await historyOf(ada)).games.map(({ fault }) => fault);
  expect(faults).toEqual([{ kind: "bad_answer", answer: "b9" }, { kind: "bad_answer" }]);
  await expect.poll(traces).toEqual([]);
});

test("somebody who has taken the id as their name is left alone", async () => {
  const { server, troll, ada, erase } = await community();
  const lookAlike = await server.player(idOf(troll));
  await game(lookAlike, ada, ada);
  await act(lookAlike, "enter", (await act(ada, "create")).code);
  const before = await historyOf(lookAlike);
  expect(await erase()).toMatchObject({ rooms: 0, games: 0, tournaments: 0, stillActive: false });
  expect(await historyOf(lookAlike)).toEqual(before);
});

test("a finished tournament keeps its scores, and its games still match its standings", async () => {
  const { log, server, troll, ada, grace, erase, traces } = await community();
  const { code } = await act(troll, "create", undefined, { title: `${NAME} Cup`, key: "cup", turnSeconds: 600 });
  for (const peer of [ada, troll, grace]) await act(peer, "enter", code);
  await act(troll, "start", code);
  const [before] = await Promise.all([ada, troll, grace].map((peer) => playThrough(peer, code)));
  const history = await historyOf(ada);

  expect(await erase()).toMatchObject({ games: 4, tournaments: 1 });
  await expect.poll(() => traces(tournamentKeyClaim(idOf(troll), "cup"))).toEqual([]);
  const after = await act(await server.guest(), "watch", code);
  const removed = { ...standingOf(before, troll), id: "removed-2", name: "Removed" };
  expect(after.standings).toEqual(before.standings.map((each) => (each.name === NAME ? removed : each)));
  expect([after.organiser, after.title]).toEqual(["removed", undefined]);
  expect(await historyOf(ada)).toEqual(withRemoved(history, "removed-2"));

  await erase(grace);
  const { standings } = await act(ada, "watch", code);
  expect(standings.map(({ name }) => name).sort()).toEqual(["Ada", "Removed", "Removed 2"]);
  const seats = (await ask(ada, "games", code)).games.flatMap(({ players }) => [players.X.id, players.O.id]);
  expect(standings.map(({ id }) => seats.filter((seat) => seat === id).length)).toEqual([4, 4, 4]);
  expect(log.errors).toEqual([]);
});

test("a tournament in progress goes on without the player, and one that they have not started closes", async () => {
  const { log, troll, ada, grace, erase, traces } = await community();
  const [open, own] = [await act(grace, "create"), await act(troll, "create")];
  await act(troll, "enter", open.code);
  await act(ada, "enter", own.code);
  const { code } = await act(grace, "create", undefined, { turnSeconds: 600 });
  for (const peer of [ada, troll, grace]) await act(peer, "enter", code);
  expect(pairingOf(await act(grace, "start", code), troll)).toBeDefined();

  await erase();
  await expect.poll(traces).toEqual([]);
  expect(await ada.until(({ type }) => type === "closed")).toMatchObject({ room: own.code, reason: "removed" });
  expect((await act(ada, "watch", open.code)).standings).toEqual([]);
  const [last] = await Promise.all([ada, grace].map((peer) => playThrough(peer, code)));
  expect(last.standings).toMatchObject([{ wins: 1 }, { wins: 1 }, { name: "Removed", losses: 1, leftOut: true }]);
  expect(log.errors).toEqual([]);
});

test("a player whose place was taken over is no longer named by it", async () => {
  const { troll, ada, grace, erase, traces } = await community();
  const { code } = await act(ada, "create");
  for (const peer of [troll, grace]) await act(peer, "enter", code);
  await act(ada, "replace", code, { player: idOf(troll), by: idOf(grace) });
  expect(await erase()).toMatchObject({ tournaments: 1 });
  // The name is now that of whoever has the place.
  expect(await traces()).toEqual([NAME]);
  await erase(grace);
  expect(await traces()).toEqual([]);
});

test("a client that enters again after each game does not bring the player back, but may enter elsewhere", async () => {
  const { troll, ada, grace, erase } = await community();
  const { code } = await act(grace, "create", undefined, { turnSeconds: 600 });
  for (const peer of [ada, troll, grace]) await act(peer, "enter", code);
  await act(grace, "start", code);
  await erase();
  expect(await ask(troll, "enter", code)).toMatchObject({ code: "not_allowed" });
  const other = await act(troll, "watch", (await act(ada, "create")).code);
  expect((await act(troll, "enter", other.code)).standings).toMatchObject([{ name: NAME }]);
});

test("damaged rows that name the player go too, whether or not they had been set aside", async () => {
  const { store, troll, ada, grace, erase, traces } = await community();
  const oldest = await game(ada, grace, ada);
  const [noticed, unnoticed] = [await game(troll, ada, ada), await game(ada, troll, ada)];
  const tournament = await act(troll, "create");
  const raw = await rawStore(store);
  const damage = async (kind, name) => raw.write(kind, name, (await raw.read(kind, name)).slice(0, -1));
  await damage("game", noticed.game.id);
  await damage("room", oldest.code);
  await ada.ask({ type: "history" });
  await ada.ask({ type: "watch", room: oldest.code });
  await damage("game", unnoticed.game.id);
  await damage("room", unnoticed.code);
  await damage("tournament", tournament.code);
  await raw.send?.("SET", `totals-of:${idOf(troll)}`, "not a hash");
  await troll.ask({ type: "history" });
  await raw.send?.("ZADD", "damaged:key:other", 1, idOf(troll));

  await erase();
  await expect.poll(traces).toEqual([]);
  expect(await historyOf(ada)).toMatchObject({ games: [{ id: oldest.game.id }], totals: { losses: 3 } });
  expect(await raw.readDamaged("room", oldest.code)).toContain("Grace");
});

test("many games are erased in steps, between which others play", { timeout: 120_000 }, async () => {
  const { troll, ada, grace, erase, traces } = await community();
  const { code } = await game(troll, ada, troll);
  for (let count = 1; count < 300; count++) {
    for (const peer of [troll, ada]) await peer.room({ type: "rematch", room: code });
    await troll.room({ type: "resign", room: code });
  }
  let result = null;
  const erasing = erase().then((answer) => {
    result = answer;
  });
  let played = 0;
  for (; !result; played++) await game(ada, grace, grace);
  await erasing;
  expect(result).toMatchObject({ games: 300, stillActive: false });
  const { games, totals } = await historyOf(ada);
  expect([games.length, totals.wins]).toEqual([300 + played, 300 + played]);
  await expect.poll(traces).toEqual([]);
});
