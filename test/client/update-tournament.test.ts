import { expect, test } from "vitest";
import { drive } from "./drive.js";
import { gameAfter, RULES, roomWith } from "./snapshots.js";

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
const FINISHED = { type: "snapshot", tournament: { ...RUNNING, state: "finished", playing: [] } };

/** A spectator's screen, with one game drawn beside the standings, after some further news. */
function watching(...further) {
  const screen = drive({ type: "tournamentOpened", tournament: RUNNING, enter: false });
  for (const news of [{ type: "boards", rooms: [GAME] }, ...further]) screen.send({ type: "tournamentNews", news });
  return screen;
}

test("a digit watches a game only while its board is drawn", () => {
  expect(watching().press("1")).toEqual([{ type: "watch", code: GAME.code }]);
  expect(watching(FINISHED).press("1")).toEqual([]);
  expect(watching().press("i", "1")).toEqual([]);
});

test("half a point is singular on the podium", () => {
  expect(watching(FINISHED).text()).toMatch(/½ point\b/);
});
