// A tournament's requests and refusals, its formats, and the rooms of its games.
import { serverMessageSchema } from "@tictactoe/shared/protocol";
import { expect, test } from "vitest";
import { act, ask, idOf, pairingOf, playThrough, standingOf, untilTournament } from "../../support/entrants.js";
import { serve } from "../../support/server.js";
import { isFinished, NAMES, opened, resign, started } from "../../support/tournaments.js";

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
