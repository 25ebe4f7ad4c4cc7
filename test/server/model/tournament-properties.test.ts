// Random tournaments, each fixed by its seed.
import { serverMessageSchema } from "@tictactoe/shared/protocol";
import { describe, expect, test } from "vitest";
import { resignFor } from "../../../server/rooms/changes.js";
import { winnerOf } from "../../../server/rooms/room.js";
import { decodeTournament, encodeTournament } from "../../../server/tournaments/stored.js";
import { entrantOf, resignationsDue } from "../../../server/tournaments/tournament.js";
import { crosstableOf } from "../../../server/tournaments/view.js";
import { context, rowOf } from "../../support/rooms.js";
import { chance } from "../simulation/chance.js";
import { ORGANISER, player, TournamentRun } from "./tournament-run.js";

const SEEDS = Array.from({ length: 40 }, (_, seed) => seed);
const NO_GAME = { players: { X: {}, O: {} } };
const upTo = (count) => Array.from({ length: count }, (_, index) => index);
const sum = (rows, field) => rows.reduce((total, row) => total + row[field], 0);
const idsIn = ({ players }) => [players.X.id, players.O.id];
const between = (rooms, a, b) => rooms.filter((room) => idsIn(room).includes(a.id) && idsIn(room).includes(b.id));

/** One event of the many that can happen to a tournament of up to seven players. */
function happen(run, { pick, random }) {
  const who = player(pick(upTo(7)));
  const room = pick([...run.rooms.values()]);
  const entrant = entrantOf(run.tournament, who.id);
  const isOver = run.tournament.state === "finished";
  const roll = random();
  if (roll < 0.5) {
    if (entrant ? !entrant.withdrawn : !isOver) run.ready(who);
  } else if (roll < 0.55) run.hangUp(who);
  else if (roll < 0.57) {
    if (!isOver) run.apply("withdraw", pick([who, ORGANISER]), who.id);
  } else if (roll < 0.62) run.start();
  else if (roll < 0.67 && run.finished.length > 0) {
    const before = run.tournament;
    expect(run.apply("recordResult", pick(run.finished)).tournament).toBe(before);
  } else if (roll < 0.72 && room) {
    const due = resignationsDue(run.tournament).find(({ game }) => game === room.game.id);
    if (due) run.record(resignFor(room, due.player, due.game, context()));
    else if (run.rooms.delete(room.code)) run.apply("dropPairing", room.game.id);
  } else if (room) run.end(room, pick(["X", "O", undefined]), pick([undefined, { kind: "crashed" }]));
}

function expectSound(run) {
  const { view, tournament } = run;
  const { standings, playing } = view;
  const seated = playing.flatMap(({ X, O }) => [X, O]);
  expect(serverMessageSchema.parse({ type: "tournament", tournament: view }).tournament).toEqual(view);
  expect(playing.map(({ room, X, O }) => [room, X, O])).toEqual(
    [...run.rooms.values()].map((room) => [room.code, ...idsIn(room)]),
  );
  expect(playing.length).toBeLessThanOrEqual(view.concurrency ?? Infinity);
  expect(new Set(seated).size).toBe(seated.length);
  expect(standings.filter(({ id, ready, withdrawn }) => ready && (withdrawn || seated.includes(id)))).toEqual([]);
  expect(view.played - (view.unplayed ?? 0)).toBe(run.finished.length);
  expect(sum(standings, "faults")).toBe(run.finished.filter(({ game }) => game.fault).length);
  const counted = standings.filter(({ leftOut }) => !leftOut);
  const crosstable = crosstableOf(tournament);
  for (const row of standings) {
    const games = counted.filter((other) => other !== row).flatMap((other) => between(run.finished, row, other));
    const symbolIn = ({ players }) => (players.X.id === row.id ? "X" : "O");
    const wins = games.filter((room) => winnerOf(room) === symbolIn(room)).length;
    const draws = games.filter((room) => !winnerOf(room)).length;
    const taken = Object.values(crosstable[row.id]).reduce((total, points) => total + points, 0);
    expect([row.wins, row.draws, row.losses]).toEqual([wins, draws, games.length - wins - draws]);
    expect([row.points - row.unplayed, taken]).toEqual([wins + draws / 2, wins + draws / 2]);
  }
  const keyOf = (row) => [row.leftOut ? 0 : 1, row.points, view.format === "swiss" ? 0 : row.wins, row.tiebreak];
  const isAbove = (a, b) => keyOf(a).reduce((gap, value, at) => gap || value - keyOf(b)[at], 0) > 0;
  expect(standings.map(({ rank }) => rank)).toEqual(
    standings.map((row) => 1 + standings.filter((other) => isAbove(other, row)).length),
  );
  // The run goes on from the stored form, as it would on another node.
  run.tournament = decodeTournament(rowOf(tournament, encodeTournament(tournament)));
  expect(run.tournament).toEqual(tournament);
}

/** Everybody enters again after each game, and the oldest game ends first, until nobody can be paired. */
function playOut(run, afterPairing = () => {}) {
  for (;;) {
    for (const entrant of run.tournament.entrants) if (!entrant.withdrawn) run.ready(entrant);
    afterPairing(run.pair());
    const [room] = run.rooms.values();
    if (!room) return;
    run.end(room, "O");
  }
}

describe("a round-robin", () => {
  test("gives every pair its games, swapping symbols, whatever happens in whatever order", () => {
    for (const seed of SEEDS) {
      const luck = chance(seed);
      const games = luck.pick([1, 2, 3, 4]);
      const run = new TournamentRun({ games, concurrency: luck.pick([undefined, 1, 2]), title: 'A "cup"', key: "k" });
      run.enter(7, 8);
      for (let step = 0; step < 120; step++) {
        happen(run, luck);
        if (luck.random() < 0.5) continue;
        run.pair(luck.pick([0, 1, Infinity]));
        expectSound(run);
      }
      playOut(run.start());
      expectSound(run);

      const { standings, state, played, total } = run.view;
      const each = games * (standings.length - 1);
      expect([seed, state, played, total]).toEqual([seed, "finished", (each * standings.length) / 2, played]);
      for (const [index, a] of standings.entries()) {
        const owed = standings
          .filter((b) => b.withdrawn && !b.leftOut && !a.withdrawn)
          .map((b) => games - between(run.finished, a, b).length);
        expect(a.unplayed).toBe(owed.reduce((all, count) => all + count, 0));
        for (const b of standings.slice(index + 1)) {
          const starters = between(run.finished, a, b).map(({ players }) => players.X.id);
          if (!a.withdrawn && !b.withdrawn) expect(starters).toHaveLength(games);
          expect(starters.filter((id, game) => id === starters[game - 1])).toEqual([]);
        }
      }
    }
  });

  test.each([6, 7])("of %i, with one game a pair, lets everybody start half of theirs", (count) => {
    const run = new TournamentRun({ games: 1 }).enter(...upTo(count)).start();
    playOut(run);
    expect(run.view.standings.filter(({ wins, losses }) => Math.abs(wins - losses) > 1)).toEqual([]);
  });

  test("of 64 plays 4,032 games, in a value that stays small", () => {
    const run = new TournamentRun().enter(...upTo(64)).start();
    let longest = 0;
    for (let rooms = run.pair(); rooms.length > 0; rooms = run.pair()) {
      longest = Math.max(longest, encodeTournament(run.tournament).length);
      for (const room of rooms) run.end(room, "X").ready(room.players.X).ready(room.players.O);
    }
    expect([run.finished.length, run.view.state]).toEqual([4032, "finished"]);
    // Each of the 2,016 pairs has its score, in 9 characters.
    expect(longest - 2016 * 9).toBeLessThan(10_000);
  });
});

describe("an arena", () => {
  test("pairs all who are ready, by points, and repeats an opponent at once only if nobody else is there", () => {
    for (const seed of SEEDS) {
      const luck = chance(seed);
      const run = new TournamentRun({ format: "arena" }).start();
      const lastPlayers = (id) => idsIn(run.finished.findLast((room) => idsIn(room).includes(id)) ?? NO_GAME);
      const isRepeat = (a, b) => lastPlayers(a.id).includes(b.id) || lastPlayers(b.id).includes(a.id);
      for (let step = 0; step < 120; step++) {
        happen(run, luck);
        if (luck.random() < 0.8) continue;
        let ready = run.view.standings.filter((row) => row.ready);
        for (const room of run.pair()) {
          const [x, o] = idsIn(room).map((id) => ready.find((row) => row.id === id));
          ready = ready.filter((row) => row !== x && row !== o);
          const isAnybodyElse = run.view.standings.filter((row) => !row.away && !row.withdrawn).length > 2;
          const gap = (a, b) => Math.abs(a.points - b.points);
          const hasNearer = (a) => ready.some((other) => !isRepeat(a, other) && gap(a, other) < gap(x, o));
          expect([seed, hasNearer(x) && hasNearer(o), isRepeat(x, o) && isAnybodyElse]).toEqual([seed, false, false]);
        }
        expect(ready.length < 2 || isRepeat(...ready)).toBe(true);
        expectSound(run);
      }
    }
  });
});

test("a Swiss stays sound and comes to its end, whatever happens in whatever order", () => {
  for (const seed of SEEDS) {
    const luck = chance(seed);
    const options = {
      games: luck.pick([1, 2, 3]),
      rounds: luck.pick([undefined, 9]),
      concurrency: luck.pick([undefined, 1]),
    };
    const run = new TournamentRun({ format: "swiss", ...options }).enter(7, 8);
    for (let step = 0; step < 120; step++) {
      happen(run, luck);
      run.now += luck.pick([0, 10_000]);
      run.pair(luck.pick([0, 1, Infinity]));
      expectSound(run);
    }
    playOut(run.start());
    expectSound(run);
    expect([seed, run.view.state]).toEqual([seed, "finished"]);
  }
});

test.each(["round-robin", "arena"])("in a %s with few games at once, nobody waits long", (format) => {
  for (const concurrency of [1, 2, 3]) {
    const run = new TournamentRun({ format, concurrency }).enter(...upTo(11)).start();
    const waits = new Map();
    let longest = 0;
    playOut(run, () => {
      for (const { id, wins, losses } of run.tournament.entrants) {
        const isWaiting = entrantOf(run.tournament, id).readySince > 0 && (format === "arena" || wins + losses < 20);
        waits.set(id, isWaiting ? (waits.get(id) ?? 0) + 1 : 0);
      }
      longest = Math.max(longest, ...waits.values());
      if (run.finished.length === 110) run.apply("finish", ORGANISER);
    });
    expect(run.finished.length).toBeGreaterThanOrEqual(110);
    expect(longest).toBeLessThan(11);
  }
});
