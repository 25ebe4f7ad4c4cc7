// Entrants who are ready, away, withdrawn or replaced.
import { expect, test } from "vitest";
import { act, ask, idOf, pairingOf, playThrough, standingOf, untilTournament } from "../../support/entrants.js";
import { serve } from "../../support/server.js";
import { closing, loseResults, opened, resign, scores, started } from "../../support/tournaments.js";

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
