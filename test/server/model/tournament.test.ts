import { nameSchema } from "@tictactoe/shared/protocol";
import { describe, expect, test } from "vitest";
import { nextVersion } from "../../../server/core/hub.js";
import { resignFor } from "../../../server/rooms/changes.js";
import { decodeRoom, encodeRoom } from "../../../server/rooms/stored.js";
import { recordView, roomView } from "../../../server/rooms/view.js";
import { NewerValue } from "../../../server/support/errors.js";
import { pair } from "../../../server/tournaments/pairing.js";
import {
  decodeTournament,
  encodeTournament,
  expiryDue,
  nextClockCheck,
  tournamentWrite,
} from "../../../server/tournaments/stored.js";
import { distinctName, resignationsDue, tournamentKeyClaim } from "../../../server/tournaments/tournament.js";
import { crosstableOf } from "../../../server/tournaments/view.js";
import { context, LIFETIMES, next, rowOf } from "../../support/rooms.js";
import { ORGANISER, player, TournamentRun } from "./tournament-run.js";

const DAY_MS = 86_400_000;
const NOT_ALLOWED = expect.objectContaining({ code: "not_allowed" });
const numberOf = ({ name }) => Number(name.replace("Player ", ""));
/** Some fields of each row, after the entrant's number. */
const rows = ({ view }, ...fields) =>
  view.standings.map((row) => [numberOf(row), ...fields.map((field) => row[field])]);
const pairsIn = (rooms) => rooms.map(({ players }) => [players.X, players.O].map(numberOf).sort().join("-"));

/** Has two entrants play, with nobody else ready. Each result is the first's points. */
function play(run, first, second, ...results) {
  for (const result of results) {
    for (const entrant of run.tournament.entrants) run.hangUp(entrant);
    const [room] = run.enter(first, second).pair();
    const loser = player(result === 1 ? second : first).id;
    run.end(room, result === 0.5 ? undefined : room.players.X.id === loser ? "X" : "O");
  }
}

/** Ends every game in progress with a win for the lower number. */
function lowerWins(run) {
  for (const room of run.rooms.values()) run.end(room, numberOf(room.players.X) < numberOf(room.players.O) ? "O" : "X");
}

test.each([
  ["ada", ["Ada", "ADA 2"], "ada 3"],
  ["Zoe\u0308", ["Zoë"], "Zoe\u0308 2"],
  ["Ａ\u200bda", ["Ada"], "Ａ\u200bda 2"],
  ["x".repeat(40), ["x".repeat(40)], `${"x".repeat(38)} 2`],
  ["👨‍👩‍👧‍👦".repeat(8), ["👨‍👩‍👧‍👦".repeat(8)], `${"👨‍👩‍👧‍👦".repeat(7)} 2`],
])("%s is shown apart from %j", (wanted, taken, shown) => {
  expect(nameSchema.parse(distinctName(wanted, taken))).toBe(shown);
});

test("a pairing's room has the tournament's settings and shown names, no help and no rematch", () => {
  const run = new TournamentRun({ private: true, rules: { rows: 4 } }).enter(0).start();
  const [room] = run.ready({ ...player(1), name: "Player 0" }).pair();
  expect(roomView(decodeRoom(rowOf(room, encodeRoom(room))), run.now)).toMatchObject({
    opponent: "tournament",
    tournament: "T234567",
    private: true,
    rules: { rows: 4 },
    players: { X: { name: "Player 0" }, O: { name: "Player 0 2" } },
    game: { turnEndsInMs: 40_000 },
  });
  expect(() => next({ room }, "undo", player(0))).toThrow(NOT_ALLOWED);

  const ended = next({ room }, "resign", player(0));
  expect(() => next(ended, "rematch", player(0))).toThrow(NOT_ALLOWED);
  expect(recordView(ended.room).tournament).toBe("T234567");
  expect(ended.clockCheckBy).toBe(ended.updatedAt + 10_000);
});

describe("in a round-robin", () => {
  test("somebody who withdraws before half their games changes nobody's score, and ranks last", () => {
    const run = new TournamentRun().enter(0, 1, 2, 3).start();
    play(run, 0, 1, 1, 1);
    run.apply("withdraw", ORGANISER, player(0).id);
    play(run, 1, 2, 1, 0.5);
    play(run, 1, 3, 1, 1);
    expect(rows(run, "done").filter(([, done]) => done)).toEqual([[1, true]]);
    play(run, 2, 3, 1, 1);
    expect(rows(run, "rank", "points", "losses", "unplayed", "tiebreak", "leftOut")).toEqual([
      [1, 1, 3.5, 0, 0, 3.75, undefined],
      [2, 2, 2.5, 1, 0, 1.75, undefined],
      [3, 3, 0, 4, 0, 0, undefined],
      [0, 4, 2, 0, 0, 7, true],
    ]);
    expect(run.view).toMatchObject({ state: "finished", played: 12, unplayed: 4, total: 12 });
    expect(crosstableOf(run.tournament)[player(1).id]).toEqual({ [player(2).id]: 1.5, [player(3).id]: 2 });
  });

  test("somebody who withdraws later loses the game in progress, and forfeits the rest, to later entrants too", () => {
    const run = new TournamentRun().enter(0, 1, 2, 3).apply("withdraw", ORGANISER, player(3).id).start();
    play(run, 1, 2, 1, 1);
    const [room] = run.enter(0, 1).pair();
    run.apply("withdraw", player(1), player(1).id);
    expect(nextClockCheck(run.tournament, 0)).toBe(2000);
    const [due] = resignationsDue(run.tournament);
    run.record(resignFor(room, due.player, due.game, context())).enter(4);
    expect(rows(run, "points", "wins", "losses", "unplayed")).toEqual([
      [1, 2, 2, 1, 0],
      [0, 2, 1, 0, 1],
      [4, 2, 0, 0, 2],
      [2, 0, 0, 2, 0],
    ]);
    expect(run.view).toMatchObject({ played: 6, unplayed: 3, total: 12 });
    expect(() => run.enter(1)).toThrow(NOT_ALLOWED);
  });

  test("an early finish ranks by wins less losses, and those who never played come last", () => {
    const run = new TournamentRun({ games: 5 }).enter(0, 1, 2, 3, 4).start();
    play(run, 1, 2, 1, 1, 1, 0, 0);
    play(run, 3, 4, 1, 1);
    expect(run.apply("finish", ORGANISER).proceed().view.cutShort).toBe(true);
    expect(rows(run).flat()).toEqual([3, 1, 2, 4, 0]);
  });
});

test("finishing before the start cancels, and ranks nobody", () => {
  const { view } = new TournamentRun().enter(0).apply("finish", ORGANISER).proceed();
  expect(view).toMatchObject({ state: "finished", cancelled: true, standings: [] });
});

test("in an arena, two who have just met wait 30 s for somebody else, if anybody is there", () => {
  const run = new TournamentRun({ format: "arena" }).enter(0, 1, 2, 3).start();
  run.end(run.pair()[0], "X").enter(0, 1);
  expect(nextClockCheck({ ...run.tournament, playing: [] }, run.now)).toBe(run.now + 30_000);
  run.now += 29_999;
  expect(run.pair()).toEqual([]);
  run.now += 1;
  const again = run.pair();
  run.end(again[0], "X").enter(0, 1).hangUp(player(2)).hangUp(player(3));
  expect(pairsIn([...again, ...run.pair()])).toEqual(["0-1", "0-1"]);
});

test.each([
  [{ format: "arena", seconds: 30 }, "endsInMs"],
  [{ format: "swiss" }, "waitEndsInMs"],
])("with %j, an outage is given back once, though it is reported as it grows", (options, field) => {
  const run = new TournamentRun(options).enter(0, 1, 2).hangUp(player(2)).start().proceed();
  const from = run.now + 10_000;
  for (const lasted of [40_000, 60_000]) {
    run.now = from + lasted;
    run.outages = [{ from, to: run.now }];
    expect(run.proceed().view[field]).toBe(20_000);
  }
});

describe("a Swiss", () => {
  const swiss = (options) => new TournamentRun({ format: "swiss", games: 1, ...options });

  test("pairs by points, gives the lowest a bye, and ranks by Buchholz", () => {
    const run = swiss({ rounds: 2 }).enter(0, 1, 2, 3, 4).start();
    const first = pairsIn(run.pair());
    expect(rows(run, "bye", "points", "wins", "unplayed")[0]).toEqual([4, true, 1, 0, 1]);
    lowerWins(run);
    const winners = [4, ...first.map((pair) => Number(pair[0]))];
    const second = pairsIn(run.enter(0, 1, 2, 3, 4).pair());
    const winnersIn = (pair) => pair.split("-").filter((number) => winners.includes(Number(number))).length;
    expect(second.map(winnersIn).sort()).toEqual([1, 2]);
    lowerWins(run);
    const { standings, state, round, rounds } = run.view;
    expect([state, round, rounds]).toEqual(["finished", 2, 2]);
    for (const row of standings) {
      const met = standings.filter((other) =>
        [...first, ...second].includes([row, other].map(numberOf).sort().join("-")),
      );
      expect(row.tiebreak).toBe(met.reduce((sum, { points }) => sum + points, 0));
    }
  });

  test("waits for whoever is not ready, who then sits the round out", () => {
    const run = swiss({ waitSeconds: 5 }).enter(0, 1, 2).hangUp(player(2)).start();
    expect([run.pair(), run.view.round, nextClockCheck(run.tournament, run.now)]).toEqual([[], 0, run.now + 5000]);
    run.now += 5000;
    expect(pairsIn(run.pair())).toEqual(["0-1"]);
    expect(run.view.standings[2]).toMatchObject({ points: 0, away: true });
  });

  test("gives the rest of a pairing's games to the one who comes back for them", () => {
    const run = swiss({ games: 3, rounds: 1 }).enter(0, 1).start();
    run.pair();
    lowerWins(run);
    run.enter(1).pair();
    run.now += 30_000;
    expect(rows(run.proceed(), "points", "wins", "unplayed")).toEqual([
      [1, 2, 0, 2],
      [0, 1, 1, 0],
    ]);
    expect(run.view.state).toBe("finished");
  });

  test("ends early when no round can be paired, but not because only a few are back", () => {
    const run = swiss({ rounds: 9 }).enter(0, 1, 2, 3).start();
    const [first] = pairsIn(run.pair());
    lowerWins(run);
    run.enter(...first.split("-")).pair();
    run.now += 30_000;
    expect([run.pair(), run.view.state]).toEqual([[], "running"]);
    while (run.enter(0, 1, 2, 3).pair().length > 0) lowerWins(run);
    expect(run.view).toMatchObject({ state: "finished", round: 3, played: 6 });
  });

  test("waits for an entrant without whom no round can be paired, until they are back or withdrawn", () => {
    const stalled = () => {
      const run = swiss({ rounds: 2 }).enter(0, 1, 2).start();
      expect(pairsIn(run.pair())).toEqual(["0-1"]);
      lowerWins(run);
      run.hangUp(player(2)).enter(0, 1).pair();
      run.now += 30_000;
      expect([run.pair(), run.view.state]).toEqual([[], "running"]);
      return run;
    };
    expect(pairsIn(stalled().enter(2).pair())).toEqual(["0-2"]);
    expect(stalled().apply("withdraw", ORGANISER, player(2).id).proceed().view.state).toBe("finished");
  });

  test("ends without an entrant who is away, if no round could be paired with them either", () => {
    const run = swiss({ rounds: 9 }).enter(0, 1, 2, 3).start();
    for (let round = 0; round < 3; round++) {
      run.enter(0, 1, 2, 3).pair();
      lowerWins(run);
    }
    run.hangUp(player(3)).enter(0, 1, 2).pair();
    run.now += 30_000;
    expect(run.proceed().view).toMatchObject({ state: "finished", round: 3 });
  });

  test("gives the round to the opponent of a new device that takes over a place", () => {
    const run = swiss({ games: 2, rounds: 2 }).enter(0, 1, 2).hangUp(player(0)).start().proceed();
    run.now += 30_000;
    expect(pairsIn(run.pair())).toEqual(["1-2"]);
    run.apply("replace", ORGANISER, player(0).id, player(2).id);
    run.tournament = decodeTournament(rowOf(run.tournament, encodeTournament(run.tournament)));
    expect(rows(run, "points", "unplayed").flat()).toEqual([1, 2, 2, 0, 0, 0]);
    expect([pairsIn(run.enter(1, 2).pair()), run.view.round]).toEqual([["0-1"], 2]);
  });

  test("of 256 has 8 rounds, and one entrant wins them all", () => {
    const run = swiss()
      .enter(...Array(256).keys())
      .start();
    while (run.enter(...Array(256).keys()).pair().length > 0) lowerWins(run);
    expect(new Set(pairsIn(run.finished)).size).toBe(8 * 128);
    expect(run.view.standings.slice(0, 2).map(({ points }) => points)).toEqual([8, 7]);
  });
});

test("the organiser gives a place, with its name and score, to an entrant who has not played", () => {
  const run = new TournamentRun().enter(0, 1, 2).start();
  const replace = (asker, place, by) => () => run.apply("replace", asker, player(place).id, player(by).id);
  play(run, 0, 1, 1);
  run.enter(3, 4);
  expect(replace(player(3), 0, 3)).toThrow(/Only the organiser/);
  expect(replace(ORGANISER, 0, 1)).toThrow(/Player 1 has finished a game/);
  for (const [place, by] of [
    [0, 9],
    [9, 3],
    [3, 3],
  ])
    expect(replace(ORGANISER, place, by)).toThrow(/Name two entrants/);
  replace(ORGANISER, 0, 3)();
  expect(run.view.total).toBe(12);
  expect(run.view.standings[0]).toMatchObject({
    id: player(3).id,
    name: "Player 0",
    wins: 1,
    ready: true,
    formerIds: [player(0).id],
  });
  expect(crosstableOf(run.tournament)[player(1).id]).toEqual({ [player(3).id]: 0 });
  run.pair();
  expect(replace(ORGANISER, 4, 2)).toThrow(/Player 4 is in a game/);
});

describe("a round-robin that release 1.0.0 stored, with a forfeit counted as a win,", () => {
  function stored(state) {
    const run = new TournamentRun({ games: 1 });
    const entrant = (number, wins, losses, withdrawn) => [
      ...Object.values(player(number)),
      wins,
      0,
      losses,
      0,
      7,
      withdrawn,
      -1,
      0,
    ];
    const entrants = [entrant(0, 0, 1, true), entrant(1, 1, 0, false), entrant(2, 0, 0, false)];
    // One who withdrew while the last game was played out forfeited nothing.
    const meetings = state === "finished" ? "100" : "110";
    if (state === "running") entrants.splice(0, 3, entrant(0, 0, 2, true), entrants[1], entrant(2, 1, 0, false));
    const old = { format: 1, ...run.tournament, state, entrants, meetings, played: entrants[0][4] };
    run.tournament = decodeTournament(rowOf(run.tournament, JSON.stringify(old)));
    run.tournament = decodeTournament(rowOf(run.tournament, encodeTournament(run.tournament)));
    return run;
  }

  test("keeps its standings if it is finished", () => {
    expect(rows(stored("finished"), "rank", "points", "wins", "losses")).toEqual([
      [1, 1, 1, 1, 0],
      [0, 2, 0, 0, 1],
      [2, 2, 0, 0, 0],
    ]);
  });

  test("gives no place to an entrant whom the others' scores name", () => {
    const run = stored("finished");
    run.tournament = { ...run.tournament, state: "finishing" };
    expect(() => run.apply("replace", ORGANISER, player(1).id, player(2).id)).toThrow(NOT_ALLOWED);
  });

  test("carries on with the games that are left, once its entrants ask again", () => {
    const run = stored("running");
    expect(run.pair()).toEqual([]);
    play(run, 2, 1, 1);
    expect(run.view).toMatchObject({ state: "finished", played: 3, total: 3 });
    expect([rows(run, "points").flat(), crosstableOf(run.tournament)]).toEqual([[2, 2, 1, 1, 0, 0], undefined]);
  });
});

test("only the organiser starts, finishes and withdraws others, and a full tournament takes nobody", () => {
  const run = new TournamentRun().enter(...Array(64).keys());
  for (const name of ["start", "finish"]) expect(() => run.apply(name, player(0))).toThrow(NOT_ALLOWED);
  expect(() => run.apply("withdraw", player(0), player(1).id)).toThrow(NOT_ALLOWED);
  expect(() => run.enter(64)).toThrow(/is full/);
});

test("an arena stops pairing when its time is up, and is finished when its games are", () => {
  const run = new TournamentRun({ format: "arena", seconds: 5 }).enter(0, 1, 2).start();
  const [room] = run.pair();
  expect(nextClockCheck(run.tournament, run.now)).toBe(run.now + 5000);
  run.now += 4999;
  expect([run.view.endsInMs, run.view.total, run.view.games]).toEqual([1, undefined, undefined]);
  run.now += 1;
  expect(run.pair()).toEqual([]);
  expect(() => run.enter(3)).toThrow(NOT_ALLOWED);
  expect(run.view).toMatchObject({ state: "running", finishing: true, endsInMs: 0 });
  const { tournament } = run.end(room, "X");
  expect([tournament.state, nextClockCheck(tournament, run.now)]).toEqual(["finished", undefined]);
  expect(run.enter(0).start().tournament).toBe(tournament);
});

test("a write holds its new rooms, under different codes, and asks to be looked at if it could not open all", () => {
  const run = new TournamentRun({ key: "k" });
  const at = context(run.now);
  const claims = [tournamentKeyClaim(ORGANISER.id, "k")];
  const tournament = nextVersion(undefined, run.tournament, at);
  const first = tournamentWrite(undefined, { tournament, rooms: [] }, at, LIFETIMES);
  expect(first).toMatchObject({ takes: claims, expiryCheckAt: run.now + 100_000, clockCheckBy: undefined });

  const codes = ["A", "A", "B"];
  const paired = pair(
    nextVersion(tournament, run.enter(0, 1, 2, 3, 4, 5).start().tournament, at),
    2,
    () => codes.shift(),
    at,
  );
  expect(tournamentWrite(tournament, paired, at, LIFETIMES)).toMatchObject({
    version: 2,
    rooms: [
      { code: "A", version: 1 },
      { code: "B", version: 1 },
    ],
    takes: [],
    clockCheckBy: run.now + 2000,
  });
});

test("an idle tournament lasts as a running game does, and its results are kept as long as games are", () => {
  const run = new TournamentRun().enter(0, 1);
  const dueAfter = (ms, keepGamesDays = 1) => expiryDue(run.tournament, { ...LIFETIMES, keepGamesDays }, run.now + ms);
  expect([dueAfter(999_999), dueAfter(1_000_000)]).toEqual([undefined, "remove"]);
  const [room] = run.start().pair();
  expect(dueAfter(DAY_MS)).toBeUndefined();
  run.end(room, "X");
  expect([dueAfter(999_999), dueAfter(1_000_000)]).toEqual([undefined, "finish"]);
  run.apply("stopPairing").proceed();
  expect([dueAfter(DAY_MS - 1), dueAfter(DAY_MS), dueAfter(999 * DAY_MS, 0)]).toEqual([undefined, "remove", undefined]);
});

test.each([
  ['{"format":2,', "{"],
  ['"scores":[[],[]]', '"scores":[[]]'],
  ['"scores":[[],[]]', '"scores":[[],[5,1,0,0]]'],
  ['"scores":[[],[]]', '"scores":[[],[0,1]]'],
  ['"X":"player', '"X":"stranger'],
  ['"games":2', '"seconds":5'],
  ["]]}", ""],
])("a stored tournament with %s changed to %s is damaged", (part, replacement) => {
  const run = new TournamentRun().enter(0, 1).start();
  run.pair();
  expect(
    decodeTournament(rowOf(run.tournament, encodeTournament(run.tournament).replace(part, replacement))),
  ).toBeUndefined();
});

test("a stored tournament of a later format is refused as newer", () => {
  const { tournament } = new TournamentRun();
  const stored = encodeTournament(tournament).replace('{"format":2', '{"format":3');
  expect(() => decodeTournament(rowOf(tournament, stored))).toThrow(NewerValue);
});
