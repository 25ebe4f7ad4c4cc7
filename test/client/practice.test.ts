import { Game } from "@tictactoe/shared/rules";
import { expect, test } from "vitest";
import { RequestError } from "../../client/api/errors.js";
import { practiseInLines, replayInLines } from "../../client/line/line-replay.js";
import { LineReader } from "../../client/terminal/line-reader.js";
import { Output } from "../../client/terminal/output.js";
import { judge, review } from "../../server/computer/analysis.js";
import { fakeSystem } from "../support/emulator.js";
import { drive } from "./drive.js";
import { ADA, COMPUTER, gameAfter, RECORD } from "./snapshots.js";

const played = (pairs) => Game.start().playAll(pairs.map(([row, col]) => ({ row, col })));
const game = (id, cells, changes) => ({
  ...RECORD,
  ...gameAfter(cells, { id, state: "O_WON", turn: null }),
  ...changes,
});
const AS_O = { players: { X: COMPUTER, O: ADA } };
/** O takes a corner where any edge holds. */
const FORKED = [1, 5, 9, 3, 7];

/** Ada's client, with the real analysis in place of a server. */
function clientWith(games, changes = {}) {
  const reviewed = [];
  const find = (id) => games.find((each) => each.id === id);
  return {
    player: ADA,
    reviewed,
    async history({ limit, before }) {
      const first = games.indexOf(find(before)) + 1;
      return { games: games.slice(first, first + limit) };
    },
    async review(id) {
      reviewed.push(id);
      return { game: find(id), ...review(played(find(id).moves)) };
    },
    async judge(id, ply, move) {
      if (!find(id)) throw new RequestError("game_not_found", "There is no such game.");
      return judge(played(find(id).moves.slice(0, ply)), move);
    },
    ...changes,
  };
}

/** The practice page. `press` waits for every request that follows, and returns the text of the screen. */
async function practise(client) {
  const start = { type: "practice" };
  const screen = drive(start, {
    client: Object.assign(client, { requests: [], status: "connected", url: "ws://localhost", on: () => () => {} }),
  });
  const press = (...keys) => screen.keys(...keys).then(screen.text);
  return { opening: await press(), press };
}

test.each(["2", "4", "6", "8"])("a wrong try is explained, and any move that holds counts: %s", async (key) => {
  const { opening, press } = await practise(clientWith([game("a", FORKED, AS_O)]));
  expect(opening).toMatch(/You are O\. Find a move that does not lose\.\s+In your game against Computer you played c1/);
  expect(await press("5")).toContain("b2 is taken.");
  expect(await press("7")).toMatch(/Not a3\. Try again\.\s+This allows a fork at c1/);
  expect(await press(key)).toMatch(/Yes, \w\d!\s+That holds the draw/);
  expect(await press("enter")).toContain("That was the last one. You solved 1 of 1 position.");
});

test("a move can be typed as a coordinate, with or without Enter", async () => {
  const { press } = await practise(clientWith([game("a", FORKED, AS_O)]));
  expect(await press("a", "3")).toContain("Not a3.");
  expect(await press("a", "2", "enter")).toContain("Yes, a2!");
  expect(await press("enter")).toContain("That was the last one.");
});

test("a missed win needs a move that wins, and a wrong try does not give it away", async () => {
  const { opening, press } = await practise(clientWith([game("a", [1, 4, 2, 5, 6])]));
  expect(opening).toContain("Find a move that wins");
  expect(await press("6")).toContain("That only draws, and there is a win here.");
  expect(await press("9")).toContain("That loses, and you can win at once.");
  expect(await press("?")).toContain("The coach would play c1.");
  expect(await press("3", "enter")).toContain("You solved 0 of 1");
});

test("games are reviewed only as needed, across pages, and no position comes twice", async () => {
  const flawless = Array.from({ length: 120 }, (_, i) => game(`flawless-${i}`, [5]));
  const local = { opponent: "local", players: { X: ADA, O: ADA } };
  const client = clientWith([
    game("a", FORKED, AS_O),
    game("b", [9, 5, 1, 7], AS_O),
    ...flawless,
    game("c", [5, 2], local),
  ]);
  const { press } = await practise(client);
  expect(client.reviewed).toEqual(["a"]);
  expect(await press("s")).toMatch(/Position 2[\s\S]*at one keyboard, O played b1/);
  expect(await press("s")).toContain("0 of 2 positions");
});

test("a position is left out if a deeper look finds that nothing holds there", async () => {
  const lost = game("a", [2, 1, 8, 5, 4]);
  const verdicts = lost.moves.map(() => ({ verdict: "good", exact: false, outcome: "unknown" }));
  verdicts[4] = { verdict: "blunder", better: [2, 2], exact: false, outcome: "loss" };
  const { opening } = await practise(clientWith([lost], { review: async () => ({ game: lost, verdicts }) }));
  expect(opening).toContain("found no mistakes");
});

test("a mistake that is only estimated is not set", async () => {
  const lost = game("a", FORKED, AS_O);
  const verdicts = lost.moves.map(() => ({ verdict: "good", exact: false, outcome: "unknown", chance: 0.5 }));
  verdicts[3] = { verdict: "mistake", better: [0, 1], exact: false, outcome: "unknown", chance: 0.8 };
  const { opening } = await practise(clientWith([lost], { review: async () => ({ game: lost, verdicts }) }));
  expect(opening).toContain("found no mistakes");
});

test.each([
  ["Nothing to practise yet", clientWith([])],
  ["found no mistakes", clientWith([game("the opponent's mistake", FORKED)])],
])("with nothing to set, it says: %s", async (words, client) => {
  expect((await practise(client)).opening).toContain(words);
});

test("looking can be tried again after a failure", async () => {
  const client = clientWith([game("a", FORKED, AS_O)]);
  const working = client.review;
  client.review = () => Promise.reject(new RequestError("unavailable", "The computer is busy."));
  const { opening, press } = await practise(client);
  expect(opening).toContain("The computer is busy.");
  client.review = working;
  expect(await press("enter")).toContain("Position 1");
});

test("in brief line mode, neither practice nor a replay draws a board", async () => {
  let text = "";
  const system = fakeSystem((written, done) => {
    text += written;
    done();
  });
  const [client, output] = [clientWith([game("a", FORKED, AS_O)]), new Output(system, false, true)];
  system.stdin.end("answer\n");
  await practiseInLines(client, output, new LineReader(system.stdin, false));
  await replayInLines(await client.review("a"), ADA.id, output);
  expect(text).toMatch(
    /Row 2: empty, O, empty[\s\S]*You are O[\s\S]*The coach would play[\s\S]*Move 4: Ada \(O\) plays row 1, column 3\.\nBlunder/,
  );
  expect(text).not.toContain("---+---");
});
