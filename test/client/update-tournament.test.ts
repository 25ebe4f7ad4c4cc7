import { expect, test } from "vitest";
import { view } from "../../client/screen/update.js";
import { drive } from "./drive.js";
import { FakeClient } from "./fake-client.js";
import { gameAfter, RECORD, RULES, roomWith } from "./snapshots.js";

const GAME = roomWith(gameAfter([5]), { tournament: "TK7QX2M" });
const entrant = (name) => ({ id: name, name, rank: 1, points: 0.5, wins: 0, draws: 1, losses: 0, faults: 0 });
const RUNNING = {
  code: "TK7QX2M",
  format: "round-robin",
  state: "running",
  rules: RULES,
  turnSeconds: 30,
  games: 2,
  played: 1,
  total: 2,
  standings: [entrant("Alan"), entrant("Grace")],
  playing: [{ room: GAME.code, X: "Alan", O: "Grace" }],
};
const FINISHED = { ...RUNNING, state: "finished", playing: [] };

/** The tournament's page, with one game drawn beside the standings, after some further snapshots. */
async function watching(...further) {
  const tournaments = { watch: async () => RUNNING, latest() {}, async leave() {} };
  const client = Object.assign(new FakeClient(), { tournaments });
  const screen = drive({ type: "tournament", code: RUNNING.code, enter: false }, { client });
  await screen.keys();
  screen.state.tournament.boards.update({ rooms: [GAME] });
  for (const tournament of further) client.emit("tournament", tournament);
  return screen;
}

test("a digit watches a game only while its board is drawn", async () => {
  expect((await watching()).press("1")).toEqual([{ type: "watch", code: GAME.code }]);
  expect((await watching(FINISHED)).press("1")).toEqual([]);
  expect((await watching()).press("i", "1")).toEqual([]);
});

test("half a point is singular on the podium", async () => {
  expect((await watching(FINISHED)).text()).toMatch(/½ point\b/);
});

test("the podium has nobody who is left out, and is empty if every game was forfeited", async () => {
  const leaver = { ...entrant("Cy"), rank: 3, withdrawn: true, leftOut: true };
  const text = (await watching({ ...FINISHED, standings: [...FINISHED.standings, leaver] })).text();
  expect([text.includes("1st"), text.includes("3rd")]).toEqual([true, false]);
  expect((await watching({ ...FINISHED, unplayed: 1 })).text()).not.toContain("1st");
});

test("an entrant's games include those from before they changed device", async () => {
  const moved = { ...entrant("Alan"), formerIds: [RECORD.players.X.id] };
  const screen = await watching({ ...RUNNING, standings: [moved, entrant("Grace")] });
  screen.client.tournaments.games = async () => ({ games: [RECORD] });
  await screen.keys("down", "g");
  expect(screen.text()).toMatch(/games of Alan.*1-0/s);
});

test("it says that the games are loading, until they are listed", async () => {
  const screen = await watching();
  screen.client.tournaments.games = async () => ({ games: [RECORD] });
  screen.press("g");
  expect(screen.text()).toContain("Loading the games...");
  await screen.keys();
  expect(screen.text()).toMatch(/all games.*1-0/s);
  expect(screen.text()).not.toContain("Loading");
});

test("a click far down a long list replays the game on that row", async () => {
  const screen = await watching();
  const games = Array.from({ length: 90 }, (_, index) => ({ ...RECORD, id: `game-${index}` }));
  screen.client.tournaments.games = async () => ({ games });
  await screen.keys("g", "end");
  screen.wait(1000);
  const rows = view(screen.state).flatMap((row) => row.find(({ target }) => target?.item !== undefined) ?? []);
  expect(screen.click(rows.at(-2).target)).toEqual([{ type: "review", gameId: "game-88" }]);
});

test("leaving the page ends the loading of its games, and keys stop waiting for it", async () => {
  const screen = await watching();
  let pages = 0;
  screen.client.tournaments.games = async () => ({ games: ++pages < 50 ? Array(100).fill(RECORD) : [] });
  screen.press("g");
  screen.client.emit("closed", { room: RUNNING.code, reason: "removed" });
  await screen.keys();
  expect([pages, screen.state.isWaiting]).toEqual([1, false]);
});
