// Offers, the clock for a whole game, and openings, as the view models show them.
import { Command } from "commander";
import { expect, test } from "vitest";
import { withGameOptions } from "../../client/commands/game-options.js";
import { starNote } from "../../client/text/history.js";
import { commentOn } from "../../client/text/review.js";
import { assistedNoteOf, offerSeenBy } from "../../client/text/viewpoint.js";
import { DEFAULT_CHOICES, readChoices, roomOptionsFor, TIMING_CHOICES } from "../../client/view-models/choices.js";
import { offered } from "../../client/view-models/model.js";
import { mistakesIn, turningPoint } from "../../client/view-models/review.js";
import { RoomModel } from "../../client/view-models/room.js";
import { callsBack, stepsBetween } from "../../client/view-models/room-events.js";
import { readClock } from "../../client/view-models/viewpoint.js";
import { FakeClient } from "./fake-client.js";
import { ADA, GRACE, gameAfter, REVIEW, roomWith, X_WON } from "./snapshots.js";

const withFriend = (game, more = {}) => roomWith(game, { opponent: "friend", players: { X: ADA, O: GRACE }, ...more });
const running = (more = {}) => ({ ...gameAfter([5, 1]), ...more });
const over = (more = {}) => ({ ...gameAfter([5, 1, 2, 3, 8], X_WON), ...more });

test.each([
  [running(), "Draw, Take back, Resign"],
  [running({ offer: { kind: "draw", by: "O" } }), "Accept, Decline, Resign"],
  [running({ offer: { kind: "takeback", by: "X" } }), "Withdraw, Take back, Resign"],
  [over({ rematch: ["O"] }), "Play again, Decline, Replay"],
  [over({ rematch: ["X"] }), "Withdraw, Replay"],
])("an offer can be answered or withdrawn: %#", (game, labels) => {
  const { actions } = new RoomModel(new FakeClient(), withFriend(game), { role: "player" });
  expect(offered(actions).map(({ label }) => label)).toEqual(labels.split(", "));
});

test("a declined offer is reported until the next move", () => {
  const client = new FakeClient();
  const model = new RoomModel(client, withFriend(running({ offer: { kind: "draw", by: "X" } })), { role: "player" });
  const news = () => offerSeenBy(model.state, model.state.room.game);
  model.start();
  expect(news()).toBe("Waiting for an answer to your offer of a draw...");
  client.emit("room", withFriend(running(), { version: 100 }));
  expect(news()).toBe("No draw for now.");
  client.emit("room", withFriend(gameAfter([5, 1, 2]), { version: 101 }));
  expect(news()).toBeUndefined();
});

test.each(["X", "O"])("a takeback that %s asks for says what it costs, and then that it was made", (by) => {
  const client = new FakeClient();
  const model = new RoomModel(client, withFriend(running({ offer: { kind: "takeback", by } })), { role: "player" });
  const news = () => offerSeenBy(model.state, model.state.room.game);
  model.start();
  expect(news()).toContain("The game would not count.");
  client.emit("room", withFriend(gameAfter([], { assisted: true }), { version: 100 }));
  expect([news(), assistedNoteOf(model.state)]).toEqual([
    "The move was taken back.",
    "This game is assisted, so it does not count.",
  ]);
  client.emit("room", withFriend(gameAfter([5], { assisted: true }), { version: 101 }));
  expect(news()).toBeUndefined();
  expect(starNote("your record")).toContain("takeback");
});

test("a player is called back when a takeback or a rematch is agreed after a wait", () => {
  const calls = (before, room, { id }, ms = 6000) =>
    stepsBetween(before, room).some((step) => callsBack({ room, playerId: id }, step, ms));
  const [played, fresh] = [withFriend(running()), withFriend(gameAfter([]))];
  const ended = withFriend(over({ id: "earlier" }));
  expect([calls(played, fresh, ADA), calls(ended, fresh, GRACE)]).toEqual([true, true]);
  expect([calls(played, fresh, GRACE), calls(ended, fresh, ADA, 0)]).toEqual([false, false]);
  expect(calls(undefined, fresh, ADA)).toBe(false);
  expect(calls(played, { ...fresh, opponent: "computer" }, ADA)).toBe(false);
});

test("both clocks show, and only that of the side to move runs", () => {
  const room = withFriend(running({ timeLeftMs: { X: 90_000, O: 45_000 } }), { clock: { seconds: 180, increment: 2 } });
  const state = { room, turnEndsAt: 90_000 };
  expect(readClock(state, "X", 10_000, true)).toMatchObject({ seconds: 80, isRunning: true });
  expect(readClock(state, "O", 10_000, true)).toMatchObject({ seconds: 45, isRunning: false, share: 0.25 });
});

test("--clock takes minutes and seconds, within their bounds", () => {
  const { parseArg } = withGameOptions(new Command()).options.find(({ long }) => long === "--clock");
  expect(parseArg("3+2")).toEqual({ seconds: 180, increment: 2 });
  expect(parseArg("0.5")).toEqual({ seconds: 30, increment: 0 });
  for (const text of ["", "0+2", "181+0", "3+181", "3+", "3:2"]) expect(() => parseArg(text)).toThrow("such as 3+2");
});

test("a game clock and an unlisted game are remembered, and asked for", () => {
  const saved = JSON.stringify({ ...DEFAULT_CHOICES, ...TIMING_CHOICES.at(-1), isUnlisted: true });
  const choices = readChoices(JSON.parse(saved));
  const clock = { seconds: 600, increment: 5 };
  expect(roomOptionsFor(choices, "friend")).toMatchObject({ clock, private: true });
  expect(roomOptionsFor(choices, "anyone")).toEqual({ opponent: "anyone", rules: expect.anything(), clock });
});

test("the coach blames nobody for a move of the opening", () => {
  const review = { ...REVIEW, game: { ...REVIEW.game, openingPlies: 4 } };
  expect(turningPoint(REVIEW)).toBe(4);
  expect([turningPoint(review), mistakesIn(review)]).toEqual([undefined, []]);
  expect(commentOn(review, 4)).toEqual([expect.stringContaining("opening")]);
});
