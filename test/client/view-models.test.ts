import { expect, onTestFinished, test, vi } from "vitest";
import { LiveBoards } from "../../client/view-models/live-boards.js";
import { offered } from "../../client/view-models/model.js";
import { ReplayModel } from "../../client/view-models/review.js";
import { RoomModel } from "../../client/view-models/room.js";
import { TournamentModel } from "../../client/view-models/tournament.js";
import { FakeClient } from "./fake-client.js";
import { ADA, GRACE, gameAfter, RECORD, REVIEW, roomWith, WAITING, X_WON } from "./snapshots.js";

const idsOf = (actions) =>
  offered(actions)
    .map(({ id }) => id)
    .join(" ");
const WON = roomWith(gameAfter([5, 1, 2, 3, 8], X_WON));

test.each([
  ["a player of the computer", roomWith(gameAfter([])), "player", "hint undo resign"],
  [
    "a player of a friend",
    roomWith(gameAfter([]), { opponent: "friend", players: { X: ADA, O: GRACE } }),
    "player",
    "draw takeback resign",
  ],
  ["a player at the end", WON, "player", "rematch replay"],
  ["an entrant at the end", { ...WON, tournament: "TK7QX2M" }, "player", "replay"],
  ["a spectator", roomWith(gameAfter([])), "spectator", ""],
  ["a spectator at the end", WON, "spectator", "replay"],
  ["whoever waits for a friend", WAITING, "player", "unlist"],
  ["whoever waits for a match", { ...WAITING, opponent: "anyone" }, "player", "computer"],
])("what a room offers %s", (_, room, role, ids) => {
  expect(idsOf(new RoomModel(new FakeClient(), room, { role }).actions)).toBe(ids);
});

const FLAWLESS = {
  ...REVIEW,
  turningPoint: undefined,
  verdicts: REVIEW.verdicts.map(() => ({ verdict: "good", exact: true })),
};

test.each([
  ["at its turning point", REVIEW, 4],
  ["at the start, if it has none", FLAWLESS, 0],
  ["at a fault", { ...REVIEW, game: { ...RECORD, fault: { kind: "crashed" } } }, 5],
])("a replay opens %s", (_, review, shown) => {
  expect(new ReplayModel(review, ADA.id).state.shown).toBe(shown);
});

test("verdicts that come late move a replay to its turning point, unless the viewer has stepped", () => {
  const [untouched, stepped] = [1, 2].map(() => new ReplayModel({ ...REVIEW, verdicts: [] }, ADA.id));
  stepped.stepTo(2);
  for (const replay of [untouched, stepped]) replay.setReview(REVIEW);
  expect([untouched.state.shown, stepped.state.shown]).toEqual([4, 2]);
});

/** A running arena, in the order of its standings. The leaders were paired last. */
const ARENA = {
  code: "TK7QX2M",
  state: "running",
  organiser: "grace",
  standings: ["ada", "b", "c", "d", "e", "f"].map((id) => ({ id, name: id })),
  playing: [
    { room: "THIRD", X: "e", O: "f" },
    { room: "SECOND", X: "c", O: "d" },
    { room: "FIRST", X: "b", O: "ada" },
  ],
};

function follow(takesPart) {
  const rooms = new Map(ARENA.playing.map(({ room }) => [room, roomWith(gameAfter([]), { code: room })]));
  const client = Object.assign(new FakeClient(), { tournaments: { latest() {} }, room: (code) => rooms.get(code) });
  const model = new TournamentModel(client, ARENA, takesPart);
  model.start();
  return { client, model, rooms };
}

test("an entrant is offered the next game as soon as their room says that the last is over", () => {
  const { client, model, rooms } = follow(true);
  expect([model.state.part, idsOf(model.actions)]).toEqual(["playing", ""]);
  rooms.set("FIRST", { ...WON, code: "FIRST" });
  client.emit("room", rooms.get("FIRST"));
  expect([model.state.part, idsOf(model.actions)]).toEqual(["resting", "ready"]);
  expect(ARENA.standings.slice(0, 2).map((entrant) => idsOf([model.withdrawal(entrant)]))).toEqual(["withdraw", ""]);
});

test("live boards are the leaders' games, and a finished one keeps its place for a moment", () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const { client, model } = follow(false);
  const boards = new LiveBoards(model, () => false);
  const shownAfter = (ms) => {
    vi.advanceTimersByTime(ms);
    return boards.state.rooms.map(({ code }) => code);
  };
  boards.show(2);
  expect(shownAfter(400)).toEqual(["FIRST", "SECOND"]);
  client.emit("tournament", { ...ARENA, playing: ARENA.playing.slice(0, 2) });
  expect(shownAfter(2000)).toEqual(["FIRST", "SECOND"]);
  expect(shownAfter(400)).toEqual(["THIRD", "SECOND"]);
});

test("a quick match that is asked for again after an outage is left, if the player has gone meanwhile", async () => {
  const client = new FakeClient();
  const model = new RoomModel(client, { ...WAITING, opponent: "anyone" }, { role: "player" });
  model.start();
  client.emit("closed", { room: WAITING.code, reason: "gone" });
  model.stop();
  client.answer("create", { ...WAITING, opponent: "anyone", code: "SECOND" });
  await vi.waitFor(() => expect(client.requests.at(-1)).toEqual({ type: "leave", code: "SECOND" }));
});

test("live boards do not go on showing a finished game in the place of one that cannot be followed", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const { client, model, rooms } = follow(false);
  const boards = new LiveBoards(model, () => false);
  boards.show(1);
  await vi.advanceTimersByTimeAsync(400);
  client.answer("watch", rooms.get("FIRST"));
  rooms.delete("SECOND");
  client.emit("tournament", { ...ARENA, playing: ARENA.playing.slice(0, 2) });
  await vi.advanceTimersByTimeAsync(2400);
  client.refuse("watch");
  await vi.advanceTimersByTimeAsync(400);
  expect(boards.state.rooms).toEqual([]);
});

test("a finished game gives up its place among the live boards, even if no other game needs it", () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const { client, model } = follow(false);
  const boards = new LiveBoards(model, () => false);
  boards.show(3);
  vi.advanceTimersByTime(400);
  client.emit("tournament", { ...ARENA, playing: ARENA.playing.slice(0, 1) });
  vi.advanceTimersByTime(2400);
  expect(boards.state.rooms.map(({ code }) => code)).toEqual(["THIRD"]);
});
