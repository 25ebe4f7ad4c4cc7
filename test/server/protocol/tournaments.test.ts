import { serverMessageSchema } from "@tictactoe/shared/protocol";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Tournaments } from "../../../server/tournaments/tournaments.js";
import {
  act,
  ask,
  idOf,
  pairingOf,
  playOut,
  playThrough,
  standingOf,
  untilTournament,
} from "../../support/entrants.js";
import { newClock, newStore, serve, serveNode } from "../../support/server.js";

const NAMES = ["Ada", "Grace", "Alan", "Edsger", "Barbara"];
const isFinished = ({ state }) => state === "finished";
const closing = (peer, code) => peer.until(({ type, room }) => type === "closed" && room === code);
const resign = (peer, room, fields) => peer.room({ type: "resign", room, ...fields });
const scores = ({ standings }) => standings.map(({ name, wins, losses }) => `${name} ${wins}-${losses}`).sort();

/** An open tournament with a clock that no test reaches, and some players who have not entered it. */
async function opened(server, options = {}, count = 2) {
  const host = await server.player("Host");
  const { code } = await act(host, "create", undefined, { turnSeconds: 3600, ...options });
  const players = [];
  for (const name of NAMES.slice(0, count)) players.push(await server.player(name));
  return { host, code, players };
}

/** The same, entered and started. `room` is that of its first game. */
async function started(server, options, count) {
  const { host, code, players } = await opened(server, options, count);
  for (const player of players) await act(player, "enter", code);
  const tournament = await act(host, "start", code);
  return { host, code, players, tournament, room: tournament.playing[0]?.room };
}

/** Moves a clock on until something has happened. */
async function passTimeUntil(clock, happening) {
  let isDone = false;
  const done = happening.finally(() => (isDone = true));
  while (!isDone) await clock.advance(100).then(() => new Promise(setImmediate));
  return done;
}

/** Until the test ends, a game's result is left unrecorded when it ends, as a crash at that moment would leave it. */
function loseResults() {
  const spy = vi.spyOn(Tournaments.prototype, "noteEnd").mockImplementation(() => {});
  onTestFinished(() => spy.mockRestore());
}

test("a new tournament has the defaults, and its key finds it again", async () => {
  const server = await serve();
  const [host, again, other] = [await server.player("Host"), await server.player("Host"), await server.player("Ada")];
  const create = (peer) => act(peer, "create", undefined, { title: "Friday", key: "k" });
  const [first, second] = await Promise.all([create(host), create(again)]);
  expect(first).toEqual({
    ...{ code: expect.stringMatching(/^T\w{6}$/), version: 1, title: "Friday", format: "round-robin", games: 2 },
    ...{ organiser: idOf(host), rules: { rows: 3, cols: 3, inARow: 3 }, turnSeconds: 30, startSeconds: 10 },
    ...{ private: true, state: "open", played: 0, total: 0, standings: [], playing: [] },
  });
  expect(second).toEqual(first);
  expect((await create(other)).code).not.toBe(first.code);
  expect(await act(other, "watch", ` ${first.code.toLowerCase()} `)).toEqual(first);
});

test.for([
  [{}, false],
  [{ private: false }, true],
])("with %j, whether a list or a replay gives a stranger the code is %s", async ([options, isTold]) => {
  const server = await serve();
  const { host, code, players, room } = await started(server, options);
  const stranger = await server.guest();
  const tells = async (peer, request) => JSON.stringify(await peer.ask(request)).includes(code);
  await players[0].room({ type: "join", room });
  for (const live of [false, true]) expect(await tells(stranger, { type: "list", live })).toBe(isTold);
  const review = { type: "review", game: (await resign(players[0], room)).game.id };
  expect((await stranger.ask(review)).game.id).toBe(review.game);
  expect(await tells(stranger, review)).toBe(isTold);
  for (const peer of [host, ...players]) expect(await tells(peer, review)).toBe(true);
});

test("a round-robin plays every pair twice, and every follower ends on the last version", async () => {
  const server = await serve();
  const { host, code, players } = await opened(server, {}, 5);
  const [fan, checker] = [await server.guest(), await server.guest()];
  await act(fan, "watch", code);
  for (const player of players) await act(player, "enter", code);
  const seen = [];
  fan.socket.on("message", () => {
    const rooms = fan.messages.at(-1).tournament?.playing.map(({ room }) => room) ?? [];
    seen.push(...rooms.map((room) => checker.ask({ type: "join", room })));
  });
  const [, last] = await Promise.all([act(host, "start", code), ...players.map((each) => playThrough(each, code))]);

  expect(last).toMatchObject({ state: "finished", played: 20, total: 20, playing: [] });
  expect(last.standings).toMatchObject(NAMES.map((name) => ({ name, rank: 1, points: 4, wins: 4, losses: 4 })));
  for (const peer of [host, fan, ...players]) {
    expect(await untilTournament(peer, isFinished)).toEqual(last);
    const versions = peer.messages.flatMap(({ tournament }) => tournament?.version ?? []);
    expect(versions).toEqual(versions.toSorted((a, b) => a - b));
    for (const message of peer.messages) expect(serverMessageSchema.parse(message)).toEqual(message);
  }
  // Each room existed, with both seats taken, as soon as it was shown.
  expect(new Set((await Promise.all(seen)).map((reply) => reply.code))).toEqual(new Set(["room_full"]));

  const first = await ask(players[0], "games", code, { limit: 15 });
  const rest = await ask(fan, "games", code, { before: first.games.at(-1).id });
  const games = [...first.games, ...rest.games];
  expect([first.games.length, rest.games.length, first.totals]).toEqual([15, 5, { wins: 4, losses: 4, draws: 0 }]);
  expect(new Set(games.map(({ players: { X, O } }) => `${X.name} ${O.name}`)).size).toBe(20);
  expect(games).toMatchObject(games.map(() => ({ opponent: "tournament", tournament: code })));
});

test("a pairing's room seats its players under their shown names, and has no rematch, hint or undo", async () => {
  const server = await serve();
  const { host, code, players } = await opened(server, { private: true, startSeconds: 7 }, 1);
  const namesake = await server.player("ADA");
  for (const player of [...players, namesake]) await act(player, "enter", code);
  const [{ room, X }] = (await act(host, "start", code)).playing;
  const joined = await namesake.room({ type: "join", room });
  expect(joined).toMatchObject({
    opponent: "tournament",
    tournament: code,
    startSeconds: 7,
    players: { X: { id: X } },
  });
  expect([joined.players.X.name, joined.players.O.name].sort()).toEqual(["ADA 2", "Ada"]);
  expect((await server.player("Ada")).welcome.rooms).toEqual([room]);
  expect((await host.ask({ type: "list" })).rooms).toEqual([]);
  for (const type of ["hint", "undo"]) expect((await namesake.ask({ type, room })).code).toBe("not_allowed");
  await resign(namesake, room, { fault: { kind: "crashed" } });
  expect((await namesake.ask({ type: "rematch", room })).code).toBe("not_allowed");
  expect(await namesake.ask({ type: "move", room, row: 0, col: 0 })).toMatchObject({
    code: "game_over",
    message: `The game is over. Enter ${code} for your next game.`,
  });
  expect(standingOf(await untilTournament(host, ({ played }) => played === 1), namesake).faults).toBe(1);
});

test("each refusal has its code", async () => {
  const server = await serve();
  const { host, code, players, room } = await started(server);
  const [ada, grace] = players;
  const late = await server.player("Late");
  for (const name of ["watch", "leave", "enter", "withdraw", "start", "finish", "games", "crosstable"]) {
    for (const wrong of ["TAAAAAA", room, ""]) expect((await ask(ada, name, wrong)).code).toBe("tournament_not_found");
  }
  for (const name of ["start", "finish"]) expect((await ask(ada, name, code)).code).toBe("not_allowed");
  expect((await ask(ada, "withdraw", code, { player: idOf(grace) })).code).toBe("not_allowed");
  for (const bad of [
    { games: 21 },
    { seconds: 4 },
    { format: "knockout" },
    { rounds: 21 },
    { clock: { seconds: 9, increment: 0 }, turnSeconds: 9 },
    { concurrency: 0 },
    { rules: { rows: 2 } },
  ]) {
    expect((await ask(host, "create", undefined, bad)).code).toBe("bad_request");
  }
  expect((await host.ask({ type: "create", opponent: "tournament" })).code).toBe("bad_request");
  for (const type of ["watch", "join"]) {
    expect((await late.ask({ type, room: code })).message).toMatch(/tournament, not of a room/);
  }
  const own = await resign(late, (await late.create()).code);
  expect((await ask(late, "games", code, { before: own.game.id })).code).toBe("game_not_found");

  expect(await act(host, "finish", code)).toMatchObject({ state: "running", finishing: true });
  expect((await ask(late, "enter", code)).code).toBe("not_allowed");
  await resign(ada, room);
  expect(await act(ada, "enter", code)).toMatchObject({ state: "finished", played: 1, total: 2 });
  expect((await ask(late, "enter", code)).code).toBe("not_allowed");
});

test("a round-robin takes 64, however they race", async () => {
  const server = await serve();
  const { host, code } = await opened(server, {}, 0);
  const guests = await Promise.all(Array.from({ length: 66 }, () => server.guest()));
  const replies = await Promise.all(guests.map((guest) => ask(guest, "enter", code)));
  expect(replies.flatMap((reply) => reply.code ?? [])).toEqual(["not_allowed", "not_allowed"]);
  expect(new Set((await act(host, "watch", code)).standings.map(({ name }) => name)).size).toBe(64);
  expect((await guests[replies.findIndex((reply) => !reply.code)].ask({ type: "hello" })).code).toBe("not_allowed");
});

test("a repeated request changes nothing, and nor does entering during a game", async () => {
  const { host, code, players, tournament } = await started(await serve(), {}, 3);
  for (const player of players) expect(await act(player, "enter", code)).toEqual(tournament);
  expect(await act(host, "start", code)).toEqual(tournament);
  const waiting = players.find((player) => !pairingOf(tournament, player));
  for (const repeat of [() => act(waiting, "withdraw", code), () => act(host, "finish", code)]) {
    expect(await repeat()).toEqual(await repeat());
  }
});

test("entering after a game's end counts on any node, even if the result has not been recorded", async () => {
  loseResults();
  const { code, players, room } = await started(await serve());
  const [ada, grace] = players;
  await resign(ada, room);
  expect(standingOf(await act(grace, "enter", code), grace)).toMatchObject({ wins: 1, ready: true });
  const next = await act(ada, "enter", code);
  expect([next.played, next.playing.length, next.playing[0].room === room]).toEqual([1, 1, false]);
});

test("the games of somebody who leaves or hangs up wait for them, and a late entrant adds to the total", async () => {
  const server = await serve();
  const { host, code, players } = await opened(server, { games: 1 }, 3);
  const [ada, grace, alan] = players;
  for (const player of [ada, grace]) await act(player, "enter", code);
  expect(await ask(ada, "leave", code)).toMatchObject({ type: "ok" });
  const heard = ada.messages.length;
  await grace.close();
  await untilTournament(host, ({ standings }) => standings.length === 2 && standings.every(({ ready }) => !ready));
  expect(await act(host, "start", code)).toMatchObject({ state: "running", total: 1, playing: [] });
  expect(await act(alan, "enter", code)).toMatchObject({ total: 3, playing: [] });
  await ada.ask({ type: "ping" });
  expect(ada.messages.length).toBe(heard + 1);
  const ends = await Promise.all([ada, await server.player("Grace"), alan].map((each) => playThrough(each, code)));
  expect(ends[0]).toMatchObject({ played: 3, total: 3 });
});

test("being ready ends with the connection that asked, though another of theirs watches", async () => {
  const server = await serve();
  const { host, code, players } = await opened(server);
  const [ada, grace] = players;
  const [adaAgain, graceAgain] = [await server.player("Ada"), await server.player("Grace")];
  await act(adaAgain, "watch", code);
  for (const player of [ada, grace, graceAgain]) await act(player, "enter", code);
  await grace.close();
  await ada.close();
  await untilTournament(host, ({ standings }) => standings.length === 2 && !standings[0].ready && !standings[0].away);
  const tournament = await act(host, "start", code);
  expect([tournament.playing, standingOf(tournament, grace).ready]).toEqual([[], true]);
});

test("a hidden connection is away and cannot be ready, and is back once it is shown", async () => {
  const { host, code, players } = await opened(await serve());
  const [ada, grace] = players;
  for (const player of players) await act(player, "enter", code);
  await ada.ask({ type: "visibility", hidden: true });
  expect(standingOf(await act(host, "start", code), ada).away).toBe(true);
  expect((await act(ada, "enter", code)).playing).toEqual([]);
  await ada.ask({ type: "visibility", hidden: false });
  const { away, ready } = standingOf(await act(host, "watch", code), ada);
  expect([away, ready]).toEqual([undefined, undefined]);
  expect(pairingOf(await act(ada, "enter", code), grace)).toBeDefined();
});

test("a withdrawn entrant's game says why it ended, and counts for nobody if it was early", async () => {
  const { host, code, players, room } = await started(await serve(), {}, 3);
  const [ada, grace, alan] = players;
  await grace.watch(room);
  await act(host, "withdraw", code, { player: idOf(ada) });
  const ending = { reason: "resigned", withdrawn: true };
  expect((await grace.untilRoom(({ game }) => !game.turn)).game).toMatchObject(ending);
  expect((await ask(ada, "enter", code)).code).toBe("not_allowed");
  const [last] = await Promise.all([grace, alan].map((each) => playThrough(each, code)));
  expect([last.played, last.unplayed, last.total, scores(last)]).toEqual([
    6,
    3,
    6,
    ["Ada 0-1", "Alan 1-1", "Grace 1-1"],
  ]);
  expect(standingOf(last, ada)).toMatchObject({ withdrawn: true, leftOut: true, rank: 3 });
  expect((await ask(ada, "games", code)).games.at(-1)).toMatchObject(ending);
  expect((await ask(ada, "crosstable", code)).points[idOf(grace)]).toEqual({ [idOf(alan)]: 1 });
});

test("a tournament's rooms have its clock for the whole game", async () => {
  const clock = { seconds: 600, increment: 2 };
  const { players, tournament, room } = await started(await serve(), { turnSeconds: undefined, clock });
  for (const each of [tournament, await players[0].watch(room)])
    expect(each).toMatchObject({ turnSeconds: null, clock });
});

test("a Swiss plays its rounds", async () => {
  const { code, players, tournament } = await started(await serve(), { format: "swiss" }, 5);
  expect(tournament).toMatchObject({ round: 1, rounds: 3, games: 2, waitSeconds: 30 });
  const [last] = await Promise.all(players.map((each) => playThrough(each, code)));
  expect([last.round, last.played, last.standings.map(({ unplayed }) => unplayed).sort()]).toEqual([
    3,
    12,
    [0, 0, 2, 2, 2],
  ]);
});

test("somebody's new self takes over their place, and plays on", async () => {
  const server = await serve();
  const { host, code, players, room } = await started(server);
  const [ada, grace] = players;
  await resign(grace, room);
  await untilTournament(host, ({ played }) => played === 1);
  const phone = await server.player("Phone");
  await act(phone, "enter", code);
  const replace = () => act(host, "replace", code, { player: idOf(ada), by: idOf(phone) });
  expect(await replace()).toEqual(await replace());
  const [last] = await Promise.all([phone, grace].map((each) => playThrough(each, code)));
  expect([last.played, scores(last), standingOf(last, phone).name]).toEqual([2, ["Ada 1-1", "Grace 1-1"], "Ada"]);
});

test.for(["round-robin", "arena"])(
  "in a running %s, a replacement calls off the new device's first game",
  async (format) => {
    const server = await serve();
    const { host, code, players, room } = await started(server, { format });
    const [ada, grace] = players;
    await resign(grace, room);
    await act(grace, "enter", code);
    const phone = await server.player("Phone");
    const [first] = (await act(phone, "enter", code)).playing;
    await grace.watch(first.room);
    const after = await act(host, "replace", code, { player: idOf(ada), by: idOf(phone) });
    expect([after.playing, after.played, scores(after)]).toEqual([[], 1, ["Ada 1-0", "Grace 0-1"]]);
    expect(await closing(grace, first.room)).toMatchObject({ reason: "removed" });
    await act(grace, "enter", code);
    expect((await act(phone, "enter", code)).playing).toHaveLength(1);
    expect((await ask(host, "games", code)).games).toHaveLength(1);
  },
);

test("`concurrency` holds games back", async () => {
  const { host, code, players } = await started(await serve(), { concurrency: 1, games: 1 }, 4);
  const [last] = await Promise.all(players.map((each) => playThrough(each, code)));
  const counts = [host, ...players].flatMap((peer) =>
    peer.messages.map((each) => each.tournament?.playing.length ?? 0),
  );
  expect([last.played, Math.max(...counts)]).toEqual([6, 1]);
});

test("a tournament's games are of its variant", async () => {
  const { players, room } = await started(await serve(), { rules: { variant: "ultimate" } });
  expect((await players[0].watch(room)).rules.variant).toBe("ultimate");
});

describe("in time", { timeout: 90_000 }, () => {
  test("an arena pairs until its time is up, and plays out the game in progress", async () => {
    const clock = newClock();
    const { host, code, players } = await opened(await serve({ clock }), { format: "arena", seconds: 5 }, 3);
    const [ada, grace, alan] = players;
    for (const player of players) await act(player, "enter", code);
    const first = await act(host, "start", code);
    expect([first.total, first.endsInMs <= 5000, pairingOf(first, alan)]).toEqual([undefined, true, undefined]);
    await passTimeUntil(
      clock,
      untilTournament(host, ({ finishing }) => finishing),
    );
    await Promise.all([ada, grace].map((each) => playOut(each, first.playing[0].room)));
    expect(await untilTournament(alan, isFinished)).toMatchObject({ played: 1, endsInMs: 0, playing: [] });
  });

  test("an arena gives a new opponent if one is ready", async () => {
    const { host, code, players, room } = await started(await serve(), { format: "arena" }, 3);
    const [ada, grace, alan] = players;
    await resign(ada, room);
    expect(pairingOf(await act(ada, "enter", code), ada)).toEqual(pairingOf(await act(grace, "enter", code), alan));
    await act(host, "finish", code);
    expect((await Promise.all(players.map((each) => playThrough(each, code))))[0].played).toBe(2);
  });

  test("a game lost on time is counted", async () => {
    const clock = newClock();
    const options = { games: 1, turnSeconds: 1, startSeconds: 0 };
    const { host, players, room } = await started(await serve({ clock }), options);
    for (const player of players) await player.ask({ type: "join", room });
    expect((await passTimeUntil(clock, untilTournament(host, isFinished))).played).toBe(1);
  });

  test("after a restart, a result that was lost is recorded once, and the room of a recorded one closes", async () => {
    const [clock, store] = [newClock(), newStore()];
    const before = await serve({ clock, store });
    const [kept, lost] = [await started(before, { games: 1 }), await started(before, { games: 1 })];
    await resign(kept.players[0], kept.room);
    loseResults();
    await resign(lost.players[0], lost.room);
    await before.close();

    const fan = await (await serve({ clock, store })).guest();
    await Promise.all([act(fan, "watch", lost.code), fan.watch(kept.room)]);
    const [closed] = await passTimeUntil(
      clock,
      Promise.all([closing(fan, kept.room), untilTournament(fan, isFinished)]),
    );
    expect(closed.reason).toBe("finished");
    for (const { code } of [kept, lost]) {
      expect(scores(await act(fan, "watch", code))).toEqual(["Ada 0-1", "Grace 1-0"]);
      expect((await ask(fan, "games", code)).games.length).toBe(1);
    }
  });

  test("a game whose room has gone is played again", async () => {
    const [clock, store] = [newClock(), newStore()];
    const before = await serve({ clock, store });
    const { code, room } = await started(before, { games: 1 });
    await before.close();
    const brief = await serve({ clock, store, abandonedSeconds: 1 });
    const fan = await brief.guest();
    if ((await fan.ask({ type: "watch", room })).room) await passTimeUntil(clock, closing(fan, room));
    await brief.close();

    const after = await serve({ store });
    const players = [await after.player("Ada"), await after.player("Grace")];
    expect((await Promise.all(players.map((each) => playThrough(each, code))))[0].played).toBe(1);
  });

  test("an idle tournament expires, but one with results is finished and kept", async () => {
    const [clock, store] = [newClock(), newStore()];
    const before = await serve({ clock, store });
    const [idle, { code, players, room }] = [await opened(before, { key: "k" }), await started(before)];
    await resign(players[0], room);
    await before.close();

    const host = await (await serve({ clock, store, idleSeconds: 1, abandonedSeconds: 1 })).player("Host");
    await act(host, "watch", code);
    if ((await ask(host, "watch", idle.code)).tournament) await passTimeUntil(clock, closing(host, idle.code));
    await passTimeUntil(clock, untilTournament(host, isFinished));
    await clock.advance(2000);
    expect(await act(host, "watch", code)).toMatchObject({ state: "finished", played: 1 });
    expect((await ask(host, "watch", idle.code)).code).toBe("tournament_not_found");
    expect((await act(host, "create", undefined, { key: "k" })).code).not.toBe(idle.code);
  });

  test("a tournament that has not started lasts as a running game does", async () => {
    const clock = newClock();
    const { host, code } = await opened(await serve({ clock, idleSeconds: 1 }));
    await passTimeUntil(clock, closing(host, (await host.create({ opponent: "friend" })).code));
    await clock.advance(1000);
    expect(await act(host, "watch", code)).toMatchObject({ state: "open" });
  });

  test("games wait while the store has no space for their rooms", async () => {
    const clock = newClock();
    const server = await serve({ clock, maxRooms: 1 });
    const { host, code, players } = await opened(server);
    const { code: taken } = await host.create({ opponent: "friend" });
    expect((await ask(host, "create")).code).toBe("unavailable");
    for (const player of players) await act(player, "enter", code);
    expect((await act(host, "start", code)).playing).toEqual([]);
    await host.ask({ type: "leave", room: taken });
    const [{ room }] = (
      await passTimeUntil(
        clock,
        untilTournament(host, ({ playing }) => playing.length),
      )
    ).playing;
    expect((await host.watch(room)).tournament).toBe(code);
  });
});

describe("limits", () => {
  /** A node whose rate buckets never refill. */
  const frozen = (options) =>
    serveNode({ ...options, clock: { now: Date.now, monotonic: () => 0, after: () => () => {} } });

  test("opening and entering count as new rooms, and a repeat does not", async () => {
    const server = await frozen({ maxRoomBurst: 2 });
    const { host, code, players } = await opened(server, { key: "k" }, 3);
    const [ada, grace, alan] = players;
    for (const player of [ada, grace, ada]) await act(player, "enter", code);
    expect((await act(host, "create", undefined, { key: "k" })).code).toBe(code);
    for (const reply of [
      await ask(alan, "enter", code),
      await ask(host, "create"),
      await host.ask({ type: "create" }),
    ]) {
      expect(reply).toMatchObject({ code: "rate_limited", retryAfterMs: expect.any(Number) });
    }
    await resign(ada, (await act(host, "start", code)).playing[0].room);
    expect((await ask(ada, "enter", code)).code).toBe("rate_limited");
  });

  test("a followed tournament takes a followed room's place", async () => {
    const { host, code, players } = await opened(await serve({ maxFollowedRooms: 1 }), {}, 1);
    await players[0].create();
    for (const name of ["watch", "enter", "create"])
      expect((await ask(players[0], name, code)).code).toBe("rate_limited");
    expect((await host.ask({ type: "create" })).code).toBe("rate_limited");
  });

  test("wrong codes count as guesses, which keep out all but those who take part", async () => {
    const server = await frozen({ maxUnknownCodesPerMinute: 2 });
    const { code, players } = await opened(server);
    const [ada, grace] = players;
    await act(ada, "enter", code);
    for (const wrong of ["TAAAAAA", "TBBBBBB"]) await ask(grace, "watch", wrong);
    for (const tried of ["TCCCCCC", code]) expect((await ask(grace, "watch", tried)).code).toBe("rate_limited");
    for (const name of ["Ada", "Host"]) expect((await act(await server.player(name), "watch", code)).code).toBe(code);
  });
});
