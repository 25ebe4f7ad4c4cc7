import stringWidth from "string-width";
import { expect, onTestFinished, test, vi } from "vitest";
import { printStandings } from "../../client/commands/tournament/print-results.js";
import { findEntrant } from "../../client/line/prompts.js";
import { progressLine, TournamentReporter } from "../../client/line/tournament-reporter.js";
import { crossTable, gamesTable, standingsTable } from "../../client/terminal/tournament-tables.js";
import { gamesCsv, seasonCsv, standingsCsv } from "../../client/text/csv.js";
import { howLost } from "../../client/text/room.js";
import { awaitedOf, formatOf, lengthAdviceOf, missingGamesOf, standingsNotesOf } from "../../client/text/tournament.js";
import { seasonOf } from "../../client/view-models/season.js";
import { partOf, replacementsFor } from "../../client/view-models/standings.js";

const score = { points: 1.5, wins: 1, draws: 1, losses: 0, faults: 0, unplayed: 0, tiebreak: 2 };
const among = (names) => ({ code: "TK7QX2M", standings: names.map((name) => ({ id: name, name, rank: 1, ...score })) });

test("the standings line up, whatever the script", () => {
  const lines = standingsTable(among(["Ada", "山田太郎", "Zoe\u0308 👩‍💻"]));
  expect(new Set(lines.map((line) => stringWidth(line))).size).toBe(1);
});

test("who beat whom gives points for a few entrants, and a sign for each pair among many", () => {
  const points = { P1: { P2: 1.5, P3: 0.5 }, P2: { P1: 0.5 }, P3: { P1: 0.5 } };
  const players = (length) => among(Array.from({ length }, (_, index) => `P${index + 1}`));
  expect(crossTable(players(3), points).slice(2)).toEqual([
    "1  P1    \\  1.5  0.5",
    "2  P2  0.5    \\    .",
    "3  P3  0.5    .    \\",
  ]);
  const [, , first, second] = crossTable(players(64), points);
  expect(first).toMatch(/^ 1 {2}P1 +\\\+=\.{7}( {2}\.{10}){5} {2}\.{4}$/);
  expect(second).toMatch(/P2 +-\\\./);
});

test("the CSV has a byte-order mark, and no name in it is a formula", () => {
  const rows = ["Zoë", "'=1+1", "'+x", "'@x", "'-2", '"a,""b"""'].map((name) => `1,${name},1.5,1,1,0,0,0,2,,${name}\n`);
  expect(standingsCsv(among(["Zoë", "=1+1", "+x", "@x", "-2", 'a,"b"']))).toBe(
    `\ufeffrank,name,points,wins,draws,losses,faults,unplayed,tiebreak,status,id\n${rows.join("")}`,
  );
});

test("a name that looks like a number or a date stays text, and a program's answer is no formula", () => {
  const cellsFor = (names) => standingsCsv(among(names)).match(/(?<=^1,)[^,]+/gm);
  const numbers = ["007", "3/4", "1e5", "12:30", "(5)", "50%", "May 2", "3 March", "9 am", "True", "1234567890123456"];
  expect(cellsFor(numbers)).toEqual(numbers.map((name) => `'${name}`));
  const others = ["R2D2", "2 fast", "E5", "???", "May", "Mark 2", "20231234"];
  expect(cellsFor(others)).toEqual(others);
  const players = { X: { name: "007" }, O: { name: "Zoë" } };
  const fault = { kind: "bad_answer", answer: "=1+1" };
  expect(gamesCsv([{ id: "g1", players, state: "O_WON", reason: "resigned", fault }])).toBe(
    "\ufeffid,x,o,winner,reason,fault,answer\ng1,'007,Zoë,O,fault,bad_answer,'=1+1\n",
  );
});

test("an entrant is found as a person types the name, but never by a guess", () => {
  const tournament = among(["Zoë O’Neil", "Ada", "Ada 2", "René", "Renè"]);
  const found = (typed) => findEntrant(tournament, typed);
  expect(["zoe o'neil", ' "ADA"', "ada  2", "rené"].map((typed) => found(typed).id)).toEqual([
    "Zoë O’Neil",
    "Ada",
    "Ada 2",
    "René",
  ]);
  expect(found("rene")).toContain("Did you mean: René, Renè?");
  expect(found("zoe")).toContain("Did you mean: Zoë O’Neil?");
});

test("a list of games calls a fault a fault, and shows two lines of an answer as two", () => {
  const players = { X: { name: "Ada" }, O: { name: "Bob" } };
  const resigned = { id: "G", players, state: "X_WON", reason: "resigned" };
  const faulty = { ...resigned, fault: { kind: "bad_answer", answer: "my\tturn\nb2" } };
  expect(gamesTable([faulty])[1]).toContain('Bob: bad_answer "my turn | b2"');
  expect(gamesCsv([faulty, resigned]).split("\n").slice(1, 3)).toEqual([
    "G,Ada,Bob,X,fault,bad_answer,my turn | b2",
    "G,Ada,Bob,X,resigned,,",
  ]);
});

test("a tournament with no game in play names those who hold it up", () => {
  const tournament = { ...among(["Ready", "Out", "Done", "Me", "Gone"]), state: "running", games: 1, playing: [] };
  const [ready, out, done] = tournament.standings;
  [ready.ready, out.withdrawn, done.done] = [true, true, true];
  expect(partOf(tournament, "Done")).toBe("done");
  expect(awaitedOf(tournament, "Me")).toBe("Waiting for Gone.");
  expect(awaitedOf({ ...tournament, ...among([..."ABCDEF"]) })).toBe("Waiting for A, B, C, D and 2 more.");
  expect(awaitedOf({ ...tournament, playing: [{}] })).toBe("");
  expect(awaitedOf({ ...tournament, state: "finished" })).toBe("");
});

test("a season joins by player, through a change of name or device, and never by name", () => {
  const event = (code, ...standings) => ({ code, state: "finished", standings });
  const season = seasonOf([
    event("T1", { id: "a", name: "Ada", points: 2 }, { id: "z", name: "Zoë", points: 1 }),
    event("T2", { id: "b", name: "Ada", points: 3 }, { id: "y", formerIds: ["z"], name: "Zoë", points: 0.5 }),
    event("T3", { id: "a", name: "Ada L", points: 1 }, { id: "z", formerIds: ["y"], name: "Zoë", points: 0 }),
  ]);
  expect(seasonCsv(season).split("\n")).toEqual([
    "\ufeffrank,name,points,T1,T2,T3,id",
    "1,Ada L,3,2,,1,a",
    "1,Ada,3,,3,,b",
    "3,Zoë,1.5,1,0.5,0,y",
    "",
  ]);
});

test("a season does not add up erased players, who have the same id in each event", () => {
  const event = (code) => ({ code, standings: [{ id: "removed-1", name: "Removed", points: 2 }] });
  expect(seasonOf([event("T1"), event("T2")]).standings.map(({ id, points }) => [id, points])).toEqual([
    ["removed-1", 2],
    ["removed-1", 2],
  ]);
});

test("a new device is offered as a replacement during its first game", () => {
  const tournament = { ...among(["Ada", "Bob", "Phone"]), playing: [{ X: "Bob", O: "Phone" }] };
  const [ada, , phone] = tournament.standings;
  Object.assign(phone, { wins: 0, draws: 0 });
  expect(replacementsFor(tournament, ada)).toEqual([phone]);
});

test("line mode reports a change of device as that, and not as a withdrawal", () => {
  const before = { ...among(["Zoë", "Zoë 2", "Bob"]), state: "running", playing: [] };
  const [place, phone, bob] = before.standings;
  const lines = [];
  const output = { say: (...said) => lines.push(...said), whenReady: (report) => report() };
  const reporter = new TournamentReporter(output, before, "entrants");
  reporter.update({ ...before, standings: [{ ...place, id: phone.id, formerIds: [place.id] }, bob] });
  reporter.stop();
  expect(lines).toEqual(["On a new device: Zoë."]);
});

test("line mode names those who are awaited once, and only when that has lasted", () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const idle = { ...among(["Ada", "Bob"]), state: "running", playing: [] };
  const output = { say: vi.fn(), whenReady: (report) => report() };
  const reporter = new TournamentReporter(output, idle, "progress");
  reporter.update(idle);
  reporter.update({ ...idle, playing: [{ X: "Ada", O: "Bob" }] });
  vi.advanceTimersByTime(60_000);
  expect(output.say).not.toHaveBeenCalled();
  reporter.update(idle);
  vi.advanceTimersByTime(60_000);
  expect(output.say.mock.calls).toEqual([["Waiting for Ada, Bob."]]);
});

test("a rating counts the games from before a change of device", async () => {
  const ratingsIf = async (firstId) => {
    const tournament = { ...among(["Ada", "Bob"]), played: 2 };
    tournament.standings[0].formerIds = ["Old"];
    const game = (id, state, col) => ({
      players: { X: { id }, O: { id: "Bob" } },
      rules: { rows: 3, cols: 3, inARow: 3 },
      moves: [[1, col]],
      state,
    });
    const games = [game(firstId, "X_WON", 1), game("Ada", "O_WON", 2)];
    let text = "";
    const context = { output: { say() {} }, system: { stdout: { write: (written) => (text += written) } } };
    const client = { tournaments: { games: async () => ({ games }) } };
    await printStandings(context, client, tournament, { json: true, ratings: true });
    return JSON.parse(text).standings.map(({ elo }) => elo);
  };
  expect([await ratingsIf("Ada"), await ratingsIf("Old")]).toEqual([
    [0, 0],
    [0, 0],
  ]);
});

test("only those in first place are said to lead, and nobody while all are level", () => {
  const tournament = { ...among(["Ada", "Bob", "Cy"]), state: "running", played: 3, round: 2, rounds: 3 };
  expect(progressLine(tournament)).toBe("Round 2 of 3. 3 games played.");
  tournament.standings[2].rank = 3;
  expect(progressLine(tournament)).toContain("Leading: Ada 1.5, Bob 1.5.");
});

test("forfeits, pruned games and withdrawals are called what they are", () => {
  const tournament = { ...among(["Ada", "Bob"]), state: "finished", played: 6, unplayed: 2, cutShort: true };
  tournament.standings[0].unplayed = 2;
  expect(standingsTable(tournament)[0]).toMatch(/Unplayed +Tie-break/);
  expect(standingsNotesOf(tournament).join(" ")).toMatch(/wins less losses.*byes and forfeits/);
  expect(progressLine(tournament)).toContain("Finished after 4 games.");
  expect(missingGamesOf(tournament, 4)).toBe("");
  expect(missingGamesOf(tournament, 1)).toContain("no longer has 3 of the 4 games");
  expect(howLost({ reason: "resigned", withdrawn: true })).toBe("was withdrawn from the tournament");
});

test("an organiser is told which formats fit their time", () => {
  const plan = { players: 20, minutes: 30, games: 2, rules: { rows: 3, cols: 3 } };
  expect(lengthAdviceOf(plan)["round-robin"]).toContain("too long");
  expect(lengthAdviceOf(plan).swiss).toMatch(/5 rounds.*fits/);
  expect(lengthAdviceOf({ ...plan, players: 65 })["round-robin"]).toContain("at most 64");
});

test("a Swiss does not give the rounds that follow from having no entrants", () => {
  const swiss = { format: "swiss", games: 2, rules: { rows: 3, cols: 3, inARow: 3 }, turnSeconds: 30, standings: [] };
  expect(formatOf({ ...swiss, rounds: 1 })).toBe("Swiss, 2 games a pair, 3x3, 30 s a move");
  expect(formatOf({ ...swiss, rounds: 5 })).toMatch(/^Swiss, 5 rounds, /);
  expect(formatOf({ ...swiss, ...among(["Ada", "Grace"]), rounds: 1 })).toMatch(/^Swiss, 1 round, /);
});
