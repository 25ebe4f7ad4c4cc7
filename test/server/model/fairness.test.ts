// Whole tournaments among people of known strength, in the model alone. `FAIRNESS_RUNS=400` prints how often each
// format's winner was the strongest entrant, which is the table in docs/tournaments.md.
import { expect, test } from "vitest";
import { winnerOf } from "../../../server/rooms/room.js";
import { entrantOf } from "../../../server/tournaments/tournament.js";
import { chance } from "../simulation/chance.js";
import { ORGANISER, player, TournamentRun } from "./tournament-run.js";

const RUNS = Number(process.env.FAIRNESS_RUNS ?? 2);
const MINUTE = 60_000;
/** The organiser finishes whatever is still running then. */
const LESSON_MS = 40 * MINUTE;
const FORMATS = {
  "round-robin": { format: "round-robin" },
  arena: { format: "arena", seconds: LESSON_MS / 1000 },
  swiss: { format: "swiss" },
};

/** Strengths are even steps over 800 Elo, in random order. Of all but the strongest, a tenth are late and a tenth leave. */
function peopleOf(count, { random, between }) {
  const people = Array.from({ length: count }, (_, number) => ({
    ...player(number),
    elo: (-800 * number) / (count - 1),
    pace: between(0.5, 1.5),
    arrivesAfter: number > 0 && random() < 0.1 ? between(1, 10) * MINUTE : 0,
    leavesAfter: number > 0 && random() < 0.1 ? between(10, 30) * MINUTE : Infinity,
    order: random(),
  }));
  return people.sort((a, b) => a.order - b.order);
}

/** Plays one tournament. At a speed of 1, a game takes about 2 minutes, and the pause after it 2 to 40 s. */
function simulate(options, count, seed, speed = 1) {
  const luck = chance(seed);
  const people = peopleOf(count, luck);
  const run = new TournamentRun(options);
  const startedAt = run.now;
  const events = [];
  const after = (ms, happen) => events.push({ at: run.now + Math.round(ms / speed), happen });
  const comeBack = (person) => {
    if (run.tournament.state !== "running") return;
    if ((run.now - startedAt) * speed < person.leavesAfter) return run.ready(person);
    // They go without a word, and the organiser notices two minutes later.
    run.hangUp(person);
    return after(2 * MINUTE, () => run.apply("withdraw", ORGANISER, person.id));
  };
  const play = (room) => {
    const [x, o] = [room.players.X, room.players.O].map(({ id }) => people.find((person) => person.id === id));
    // X is worth 50 Elo, and up to a fifth of the games are drawn.
    const expected = 1 / (1 + 10 ** ((o.elo - x.elo - 50) / 400));
    const roll = luck.random() - expected;
    const isDrawn = Math.abs(roll) < 0.2 * Math.min(expected, 1 - expected);
    after((x.pace + o.pace) * luck.between(0.5, 1.5) * MINUTE, () => {
      run.end(room, isDrawn ? undefined : roll < 0 ? "O" : "X");
      for (const person of [x, o]) after(luck.spread(2000, 40_000), () => comeBack(person));
    });
  };

  for (const person of people) {
    if (person.arrivesAfter > 0) after(person.arrivesAfter, () => comeBack(person));
    else run.ready(person);
  }
  after(LESSON_MS, () => run.apply("finish", ORGANISER));
  for (run.start(); ; ) {
    for (const room of run.pair()) play(room);
    if (run.tournament.state === "finished") return { run, minutes: (run.now - startedAt) / MINUTE };
    events.sort((a, b) => a.at - b.at);
    run.now = Math.min(events[0].at, run.nextCheck ?? Infinity);
    if (events[0].at === run.now) events.shift().happen();
  }
}

/** An entrant's games in order: against whom, with which symbol, and for how many points. */
function gamesOf({ finished }, id) {
  return finished.flatMap((room) => {
    const [symbol, other] = room.players.X.id === id ? ["X", "O"] : ["O", "X"];
    const points = winnerOf(room) ? Number(winnerOf(room) === symbol) : 0.5;
    return room.players[symbol].id === id ? [{ opponent: room.players[other].id, symbol, points }] : [];
  });
}

function expectFair(run) {
  const { format, games: perPair, standings } = run.view;
  let rematches = 0;
  for (const { id, points, unplayed } of standings) {
    const games = gamesOf(run, id);
    const counted = games.filter(({ opponent }) => !entrantOf(run.tournament, opponent).leftOut);
    expect(points - unplayed).toBe(counted.reduce((sum, game) => sum + game.points, 0));
    rematches += games.filter(({ opponent }, at) => opponent === games[at - 1]?.opponent).length / 2;
    if (format === "arena") continue;
    for (const opponent of new Set(games.map((game) => game.opponent))) {
      const symbols = games.filter((game) => game.opponent === opponent).map(({ symbol }) => symbol);
      expect([symbols.length <= perPair, new Set(symbols).size]).toEqual([true, symbols.length]);
    }
    if (format !== "swiss") continue;
    expect(run.byes.get(id)?.size ?? 0).toBeLessThanOrEqual(1);
    const asX = games.filter(({ symbol }) => symbol === "X").length;
    expect(Math.abs(2 * asX - games.length)).toBeLessThanOrEqual(2);
  }
  return rematches;
}

const CASES = Object.entries({
  ...FORMATS,
  "swiss of single games": { format: "swiss", games: 1, rounds: 10 },
}).flatMap(([name, options]) => [6, 20, 31].map((count) => [name, count, options]));

test.for(CASES)("a %s of %i is fair", { timeout: 5000 * RUNS }, ([name, count, options]) => {
  const sums = { won: 0, minutes: 0, games: 0, rematches: 0 };
  for (let seed = 0; seed < RUNS; seed++) {
    const { run, minutes } = simulate(options, count, seed);
    const winners = run.view.standings.filter(({ rank }) => rank === 1);
    sums.won += winners.some(({ id }) => id === player(0).id) ? 1 / winners.length : 0;
    sums.minutes += minutes;
    sums.games += run.finished.length;
    sums.rematches += expectFair(run);
  }
  const rematches = sums.rematches / sums.games;
  // Among six people, nobody else may finish a game within the 30 s that a pair waits.
  if (name === "arena" && count > 6) expect(rematches).toBeLessThan(0.1);
  if (!process.env.FAIRNESS_RUNS) return;
  const [won, minutes] = [(100 * sums.won) / RUNS, sums.minutes / RUNS].map(Math.round);
  console.log(`${name} of ${count}: ${won}% in ${minutes} min`);
});

test.for([6, 20])("an arena of %i programs mixes", (count) => {
  const { run } = simulate(FORMATS.arena, count, 0, 100);
  expect(expectFair(run) / run.finished.length).toBeLessThan(0.1);
  const opponents = gamesOf(run, run.view.standings[0].id).map(({ opponent }) => opponent);
  expect(new Set(opponents).size).toBeGreaterThanOrEqual(4);
});
