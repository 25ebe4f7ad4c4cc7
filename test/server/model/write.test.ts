import { expect, test } from "vitest";
import { claimsOf, keyClaim } from "../../../server/rooms/room.js";
import { RUNNING_FIRST } from "../../../server/store/store.js";
import { cell } from "../../support/cells.js";
import { ADA, context, GRACE, next, opened } from "../../support/rooms.js";

const friends = () => next(opened("A", { opponent: "friend" }), "join", GRACE);

test("an ordinary move is the next version and a place in the lobby, and nothing more", () => {
  const write = next(friends(), "move", ADA, cell(5));
  expect(write).toEqual({
    ...{
      code: "A",
      version: 3,
      replaces: 2,
      updatedAt: write.room.updatedAt,
      data: expect.any(String),
      room: write.room,
    },
    ...{ takes: [], releases: [], startsTurn: false },
    listing: { players: ["ada", "grace"], isSeating: false, isUnfinished: true, rank: write.updatedAt + RUNNING_FIRST },
  });
});

test("with a clock for the whole game, no move or offer writes the clock queue, though one side has far less time", () => {
  const clock = { seconds: 100, increment: 1 };
  let write = next(opened("A", { opponent: "friend", clock }), "join", GRACE, {}, context(0));
  expect(write.clockCheckBy).toBe(100_250);
  for (const [ply, now] of [80_000, 81_000, 83_000, 84_000].entries()) {
    write = next(write, "move", ply % 2 ? GRACE : ADA, cell(ply + 1), context(now));
    expect(write).toMatchObject({ clockCheckBy: undefined, startsTurn: true });
  }
  expect(write.room.timeLeftMs).toEqual({ X: 20_000, O: 100_000 });
  const offered = next(write, "offer", ADA, { kind: "draw" }, context(85_000));
  expect(offered).toMatchObject({ clockCheckBy: undefined, startsTurn: false });
});

test("waiting and private rooms are not listed, and a finished one goes below those that run", () => {
  const ended = next(friends(), "resign");
  expect([opened("A", { opponent: "friend" }).listing.rank, opened("A", { private: true }).listing.rank]).toEqual([
    null,
    null,
  ]);
  expect([ended.listing.rank, ended.listing.isUnfinished]).toEqual([ended.room.updatedAt, false]);
});

test("the write that ends a game archives it, and a later one does not again", () => {
  const ended = next(friends(), "resign", GRACE);
  expect(ended.game.players).toEqual([
    { id: "ada", total: "wins" },
    { id: "grace", total: "losses" },
  ]);
  expect(next(ended, "rematch").game).toBeUndefined();
});

test.each([
  { opponent: "local" },
  {
    opponent: "computer",
    opening: [
      [0, 0],
      [1, 1],
    ],
  },
])("a game of %j is archived once, and adds to no total", (request) => {
  expect(next(opened("A", request), "resign").game.players).toEqual([{ id: "ada", total: undefined }]);
});

test("a quick match gives up its slot when it is joined, and both players' keys when it is removed", () => {
  const [slot, adas, graces] = ["waiting:3x3:3:30", keyClaim("ada", "k"), keyClaim("grace", "k")];
  const waiting = opened("A", { opponent: "anyone", key: "k" });
  const joined = next(waiting, "join", GRACE, { key: "k" });
  expect(waiting).toMatchObject({ takes: [adas, slot], releases: [] });
  expect(joined).toMatchObject({ takes: [graces], releases: [slot] });
  expect(claimsOf(joined.room)).toEqual([adas, graces]);
});
