import { expect, test } from "vitest";
import { LimitLog } from "../../../server/support/log.js";
import { ManualClock } from "../../support/clock.js";
import { act, idOf, playThrough } from "../../support/entrants.js";
import { serve, serveNode } from "../../support/server.js";

/** A log that keeps its `info` lines, and gives the fields of those with one message. */
function keptLog() {
  const lines = [];
  const ignore = () => {};
  const info = (fields, message) => lines.push({ message, fields: JSON.parse(JSON.stringify(fields)) });
  const of = (wanted) => lines.filter(({ message }) => message === wanted).map(({ fields }) => fields);
  return { debug: ignore, warn: ignore, error: ignore, info, lines, of };
}

const who = (peer) => ({ player: idOf(peer), playerName: peer.welcome.player.name, address: "127.0.0.1" });

test.each(["friend", "anyone"])("the log says who opened and joined a room for %s, and who won", async (opponent) => {
  const log = keptLog();
  const server = await serve({ log });
  const [ada, grace] = [await server.player("Ada"), await server.player("Grace")];
  const { code: room } = await ada.create({ opponent });
  const joined = await grace.room(opponent === "friend" ? { type: "join", room } : { type: "create", opponent });
  await grace.room({ type: "join", room });
  await (await server.guest()).watch(room);
  await ada.room({ type: "resign", room });

  const { X, O } = joined.players;
  const winner = X.id === idOf(grace) ? "X" : "O";
  expect(log.of("room opened")).toEqual([{ room, opponent, ...who(ada) }]);
  expect(log.of("room joined")).toEqual([{ room, ...who(grace) }]);
  expect(log.of("game over")).toEqual([{ room, game: joined.game.id, X: X.id, O: O.id, winner, reason: "resigned" }]);
  expect(JSON.stringify(log.lines)).not.toContain(ada.welcome.token);
});

test("the log says who opened and entered a tournament, once each, and has every result", async () => {
  const log = keptLog();
  const server = await serve({ log });
  const [host, ada, grace] = [await server.player("Host"), await server.player("Ada"), await server.player("Grace")];
  const { code } = await act(host, "create", undefined, { format: "round-robin", title: "Club", games: 2 });
  for (const peer of [ada, grace]) await act(peer, "enter", code);
  await act(host, "start", code);
  await Promise.all([playThrough(ada, code), playThrough(grace, code)]);

  const tournament = code;
  expect(log.of("tournament opened")).toEqual([{ tournament, format: "round-robin", title: "Club", ...who(host) }]);
  expect(log.of("tournament entered")).toEqual([ada, grace].map((peer) => ({ tournament, ...who(peer) })));
  expect(log.of("tournament started")).toEqual([{ tournament, entrants: 2 }]);
  await expect.poll(() => log.of("game over")).toMatchObject(Array(2).fill({ tournament, winner: "X" }));
  await expect.poll(() => log.of("tournament finished")).toEqual([{ tournament, entrants: 2, played: 2 }]);
});

test("a limit is logged at once with who reached it, and its repeats as one count", async () => {
  const [log, clock] = [keptLog(), new ManualClock()];
  const server = await serveNode({ log, clock, maxFollowedRooms: 1 });
  const ada = await server.player("Ada");
  await ada.create();
  const { message: limit } = await ada.ask({ type: "create" });
  for (let i = 0; i < 9; i++) await ada.ask({ type: "create" });

  const fields = { address: "127.0.0.1", player: idOf(ada), limit };
  expect(log.of("limit reached")).toEqual([fields]);
  expect(log.of("limit reached again")).toEqual([]);
  await server.close();
  expect(log.of("limit reached again")).toEqual([{ ...fields, times: 9 }]);
});

test.each([
  ["203.0.113.9", "203.0.113.9"],
  ["2001:db8:0:a1::7", "2001:db8:0:a1::/64"],
])("a connection refused from %s behind a proxy is logged as a firewall writes it", async (forwarded, address) => {
  const log = keptLog();
  const server = await serveNode({ log, maxConnectionsPerAddress: 1, trustProxy: ["loopback"] });
  const connect = () => server.guest({ headers: { "X-Forwarded-For": forwarded } });
  await connect();
  await expect(connect()).rejects.toThrow("429");
  expect(log.of("limit reached")).toEqual([{ address, limit: expect.stringContaining("too many connections") }]);
});

test("a flood from many addresses makes a bounded number of lines a minute, which count all of it", async () => {
  const [log, clock] = [keptLog(), new ManualClock()];
  const limits = new LimitLog(log, clock);
  for (let i = 0; i < 10_000; i++) limits.note({ address: `10.0.0.${i % 250}`, limit: "Too fast." });
  await clock.advance(60_000);
  expect(log.lines).toHaveLength(201);
  expect(log.lines.reduce((sum, { fields }) => sum + (fields.times ?? 1), 0)).toBe(10_000);

  limits.note({ address: "10.0.0.249", limit: "Too fast." });
  expect(log.lines.at(-1)).toEqual({ message: "limit reached", fields: { address: "10.0.0.249", limit: "Too fast." } });
});
