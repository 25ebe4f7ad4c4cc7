// What rooms offer to programs: time to start, and a record of why they gave up.
import { expect, test } from "vitest";
import { serve } from "../../support/server.js";

/** The turn's length to the next 1,000 s, which no delay in this test can change. */
const turnOf = ({ game }) => Math.ceil(game.turnEndsInMs / 1_000_000) * 1000;

test("each side's first move of every game has `startSeconds` more", async () => {
  const server = await serve();
  const [ada, spectator] = [await server.player("Ada"), await server.guest()];
  const opened = await ada.create({ opponent: "local", turnSeconds: 1000, startSeconds: 600, opening: [[2, 2]] });
  const { code: room } = opened;
  const turns = [opened, await ada.play(room, 1), await spectator.watch(room), await ada.play(room, 2)];
  await ada.room({ type: "resign", room });
  turns.push(await ada.room({ type: "rematch", room }), await ada.play(room, 1), await ada.play(room, 2));
  expect(turns.map(turnOf)).toEqual([2000, 2000, 2000, 1000, 2000, 2000, 1000]);
  expect([opened.startSeconds, (await ada.create({ startSeconds: 0 })).startSeconds]).toEqual([600, undefined]);
});

test("a second move is timed out on its own clock, though the first had longer", async () => {
  const ada = await (await serve()).player("Ada");
  const { code } = await ada.create({ opponent: "local", turnSeconds: 1, startSeconds: 600 });
  await ada.play(code, 1, 2);
  expect((await ada.untilRoom(({ game }) => !game.turn)).game).toMatchObject({ reason: "timeout", state: "O_WON" });
});

test.each([
  [undefined, 10],
  [10, 3],
])("a quick match pairs `startSeconds` of %s and %s, and takes the greater", async (first, second) => {
  const server = await serve();
  const ask = async (startSeconds) => (await server.guest()).create({ opponent: "anyone", startSeconds });
  const { code } = await ask(first);
  expect(await ask(second)).toMatchObject({ code, startSeconds: 10, game: { turn: "X" } });
});

test("a fault is kept with its game, and with no other", async () => {
  const server = await serve();
  const [ada, spectator] = [await server.player("Ada"), await server.guest()];
  const { code: room, game } = await ada.create({ opponent: "local" });
  const fault = { kind: "bad_answer", answer: `"moves":[[0,0]] \\ \ud800 ${"🙂".repeat(60)}` };
  await ada.room({ type: "resign", room, fault });
  await ada.room({ type: "resign", room, fault: { kind: "crashed" } });
  expect((await spectator.watch(room)).game).toMatchObject({ reason: "resigned", moves: [], fault });
  expect((await ada.room({ type: "rematch", room })).game.fault).toBeUndefined();
  await ada.room({ type: "resign", room });
  expect((await ada.ask({ type: "history" })).games.map((each) => each.fault)).toEqual([undefined, fault]);
  expect((await spectator.ask({ type: "review", game: game.id })).game.fault).toEqual(fault);
});

test.each([
  [{ type: "create", startSeconds: 601 }, "startSeconds"],
  [{ type: "create", opponent: "tournament" }, "opponent"],
  [{ type: "resign", room: "K7QX2M", fault: { kind: "bored" } }, "fault.kind"],
  [{ type: "resign", room: "K7QX2M", fault: { kind: "crashed", answer: "x".repeat(81) } }, "fault.answer"],
])("%j is refused", async (request, field) => {
  const reply = await (await (await serve()).guest()).ask(request);
  expect(reply).toMatchObject({ code: "bad_request", message: expect.stringContaining(field) });
});
