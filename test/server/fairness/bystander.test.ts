// A bystander plays beside a heavy connection from the same address.
import { setImmediate as nextTurn } from "node:timers/promises";
import { afterEach, expect, test, vi } from "vitest";
import { Hub } from "../../../server/core/hub.js";
import { Reader } from "../../../server/store/reader.js";
import { ManualClock } from "../../support/clock.js";
import { serveNode } from "../../support/server.js";

const times = (count, make) => Promise.all(Array.from({ length: count }, (_, i) => make(i)));

const CELLS = Array.from({ length: 19 * 19 }, (_, i) => [Math.floor(i / 19), i % 19]);
const [XS, OS] = [0, 1].map((side) => CELLS.filter(([row, col]) => (row + (col >> 1)) % 2 === side));
const NEARLY_FULL = {
  opponent: "local",
  rules: { rows: 19, cols: 19 },
  opening: OS.slice(0, 178).flatMap((cell, i) => [XS[i], cell]),
};

afterEach(() => vi.restoreAllMocks());

/** A server whose clock stands still, and a player whose 100 nearly full games fill a page of `list` or `history`. */
async function withFullPages(type, settings) {
  const server = await serveNode({ clock: new ManualClock(), maxFollowedRooms: 100, ...settings });
  const heavy = await server.player("Heavy");
  const rooms = await times(100, () => heavy.create(NEARLY_FULL));
  if (type === "history") await times(100, (i) => heavy.room({ type: "resign", room: rooms[i].code }));
  return { server, heavy };
}

test.each([
  ["list", true],
  ["history", false],
])(
  "a move overtakes 40 full pages of `%s`, with rateLimits %s; and those keep their order",
  async (type, rateLimits) => {
    const { server, heavy } = await withFullPages(type, { rateLimits });
    const ada = await server.player("Ada");
    const { code } = await ada.create();
    const since = heavy.messages.length;
    const reads = vi.spyOn(Reader.prototype, "page");
    const moves = vi.spyOn(Hub.prototype, "change");
    const pages = times(40, () => heavy.ask({ type, limit: 100 }));
    await ada.play(code, 5);
    const [moved] = moves.mock.invocationCallOrder;
    expect(reads.mock.invocationCallOrder.filter((read) => read < moved).length).toBeLessThanOrEqual(4);
    const replies = await pages;
    expect(replies.map((page) => (page.rooms ?? page.games).length)).toEqual(Array(40).fill(100));
    expect(heavy.messages.slice(since).map(({ id }) => id)).toEqual(replies.map(({ id }) => id));
  },
);

test("a 5 s clock runs out on time beside bursts of 12 slow lists", async () => {
  const clock = new ManualClock();
  const server = await serveNode({ clock });
  const { page } = Reader.prototype;
  vi.spyOn(Reader.prototype, "page").mockImplementation(function (query) {
    clock.jump(100);
    return page.call(this, query);
  });
  const [ada, heavy] = [await server.player("Ada"), await server.guest()];
  await ada.create({ turnSeconds: 5 });
  while (clock.monotonic() < 6000) {
    let isAnswered = false;
    times(12, () => heavy.ask({ type: "list" })).then(() => {
      isAnswered = true;
    });
    while (!isAnswered) await nextTurn().then(() => clock.advance(0));
  }
  await ada.ask({ type: "ping" });
  expect(ada.messages.findLast(({ type }) => type === "room").room.game.reason).toBe("timeout");
});

test("a class of 30 bots behind one address plays flat out, and is refused nothing", async () => {
  const server = await serveNode();
  const versions = await times(30, async (i) => {
    const bot = await server.player(`Bot ${i}`);
    const { code } = await bot.create();
    await bot.play(code, 5, 3, 4, 8, 6);
    await bot.room({ type: "rematch", room: code });
    return (await bot.play(code, 5, 3, 4, 8, 6)).version;
  });
  expect(versions).toEqual(Array(30).fill(12));
});

test("beside 64 `hard` rooms, a hint and a computer's reply are given before most of theirs", async () => {
  const server = await serveNode({ maxSearches: 64, searchThreads: 1 });
  const [ada, heavy] = [await server.player("Ada"), await server.player("Heavy")];
  const hard = { level: "hard", rules: { rows: 15, cols: 15 } };
  // X has four in a row, so that Ada's searches end at once.
  const opening = [0, 1, 2, 3].flatMap((col) => [
    [0, col],
    [14, 2 * col],
  ]);
  const { code } = await ada.create({ ...hard, opening });
  await times(64, () => heavy.create({ ...hard, opening: [[7, 7]] }));
  expect(await ada.ask({ type: "hint", room: code })).toMatchObject({ row: 0, col: 4, outcome: "win" });
  await ada.create({ ...hard, symbol: "O", opening });
  await ada.untilRoom(({ game }) => game.state === "X_WON");
  expect(heavy.messages.filter(({ room }) => room?.version === 2).length).toBeLessThan(32);
});
