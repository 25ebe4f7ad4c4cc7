import { nameSchema } from "@tictactoe/shared/protocol";
import { expect, test } from "vitest";
import { nextVersion } from "../../../server/core/hub.js";
import { decodeRoom, encodeRoom } from "../../../server/rooms/stored.js";
import { recordView, roomView } from "../../../server/rooms/view.js";
import { NewerValue } from "../../../server/support/errors.js";
import { pair, resignationsDue, resignFor } from "../../../server/tournaments/pairing.js";
import {
  decodeTournament,
  encodeTournament,
  expiryDue,
  nextTournamentCheck,
  tournamentWrite,
} from "../../../server/tournaments/stored.js";
import { distinctName, tournamentKeyClaim } from "../../../server/tournaments/tournament.js";
import { context, LIFETIMES, next, rowOf } from "../../support/rooms.js";
import { ORGANISER, player, TournamentRun } from "./tournament-run.js";

const DAY_MS = 86_400_000;
const NOT_ALLOWED = expect.objectContaining({ code: "not_allowed" });
const scores = ({ view }) => view.standings.map(({ name, wins, losses }) => `${name}: ${wins}-${losses}`);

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
  const [room] = run.apply("enter", { ...player(1), name: "Player 0" }).pair();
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

test("a withdrawn entrant loses the game in progress and all that they owe, to later entrants too", () => {
  const run = new TournamentRun().enter(0, 1, 2, 3).apply("withdraw", ORGANISER, player(3).id).start();
  const [room] = run.pair();
  run.apply("withdraw", player(1), player(1).id);
  expect(scores(run)).toEqual(["Player 2: 2-0", "Player 0: 1-0", "Player 1: 0-3"]);
  expect(nextTournamentCheck(run.tournament, 0)).toBe(2000);
  run.record(resignFor(room, resignationsDue(run.tournament)[0], context())).enter(4);
  expect(scores(run)).toEqual(["Player 0: 2-0", "Player 2: 2-0", "Player 4: 2-0", "Player 1: 0-6"]);
  expect(run.view).toMatchObject({ played: 6, total: 12 });
  expect(() => run.enter(1)).toThrow(NOT_ALLOWED);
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
  expect(nextTournamentCheck(run.tournament, run.now)).toBe(run.now + 5000);
  run.now += 4999;
  expect([run.view.endsInMs, run.view.total, run.view.games]).toEqual([1, undefined, undefined]);
  run.now += 1;
  expect(() => run.enter(3)).toThrow(NOT_ALLOWED);
  expect(run.pair()).toEqual([]);
  expect(run.view).toMatchObject({ state: "running", finishing: true, endsInMs: 0 });
  const { tournament } = run.end(room, "X");
  expect([tournament.state, nextTournamentCheck(tournament, run.now)]).toEqual(["finished", undefined]);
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
    { limit: 2, newCode: () => codes.shift() },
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
  run.apply("stopPairing");
  expect([dueAfter(DAY_MS - 1), dueAfter(DAY_MS), dueAfter(999 * DAY_MS, 0)]).toEqual([undefined, "remove", undefined]);
});

test.each([
  ['{"format":1,', "{"],
  ['"meetings":"0"', '"meetings":""'],
  ['"X":"player', '"X":"stranger'],
  ['"games":2', '"seconds":5'],
  ["]}", ""],
])("a stored tournament with %s changed to %s is damaged", (part, replacement) => {
  const run = new TournamentRun().enter(0, 1).start();
  run.pair();
  expect(
    decodeTournament(rowOf(run.tournament, encodeTournament(run.tournament).replace(part, replacement))),
  ).toBeUndefined();
});

test("a stored tournament of a later format is refused as newer", () => {
  const { tournament } = new TournamentRun();
  const stored = encodeTournament(tournament).replace('{"format":1', '{"format":2');
  expect(() => decodeTournament(rowOf(tournament, stored))).toThrow(NewerValue);
});
