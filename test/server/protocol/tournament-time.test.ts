// What happens to a tournament as time passes, and after a restart.
import { describe, expect, test } from "vitest";
import { act, ask, pairingOf, playOut, playThrough, untilTournament } from "../../support/entrants.js";
import { newClock, newStore, serve } from "../../support/server.js";
import { closing, isFinished, loseResults, opened, resign, scores, started } from "../../support/tournaments.js";

/** Moves a clock on until something has happened. */
async function passTimeUntil(clock, happening) {
  let isDone = false;
  const done = happening.finally(() => (isDone = true));
  while (!isDone) await clock.advance(100).then(() => new Promise(setImmediate));
  return done;
}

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
