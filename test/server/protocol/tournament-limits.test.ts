// How a tournament's requests count against the limits of an address and a connection.
import { expect, test } from "vitest";
import { act, ask } from "../../support/entrants.js";
import { serve, serveNode } from "../../support/server.js";
import { opened, resign } from "../../support/tournaments.js";

/** A node whose rate buckets never refill. */
const frozen = (options) =>
  serveNode({ ...options, clock: { now: Date.now, monotonic: () => 0, after: () => () => {} } });

test("opening and entering count as new rooms, and a repeat does not", async () => {
  const server = await frozen({ maxRoomBurst: 2 });
  const { host, code, players } = await opened(server, { key: "k" }, 3);
  const [ada, grace, alan] = players;
  for (const player of [ada, grace, ada]) await act(player, "enter", code);
  expect((await act(host, "create", undefined, { key: "k" })).code).toBe(code);
  for (const reply of [await ask(alan, "enter", code), await ask(host, "create"), await host.ask({ type: "create" })]) {
    expect(reply).toMatchObject({ code: "rate_limited", retryAfterMs: expect.any(Number) });
  }
  await resign(ada, (await act(host, "start", code)).playing[0].room);
  expect((await ask(ada, "enter", code)).code).toBe("rate_limited");
});

test("a followed tournament takes a followed room's place", async () => {
  const { host, code, players } = await opened(await serve({ maxFollowedRooms: 1 }), {}, 1);
  await players[0].create();
  for (const name of ["watch", "enter", "create"])
    expect((await ask(players[0], name, code)).code).toBe("rate_limited");
  expect((await host.ask({ type: "create" })).code).toBe("rate_limited");
});

test("wrong codes count as guesses, which keep out all but those who take part", async () => {
  const server = await frozen({ maxUnknownCodesPerMinute: 2 });
  const { code, players } = await opened(server);
  const [ada, grace] = players;
  await act(ada, "enter", code);
  for (const wrong of ["TAAAAAA", "TBBBBBB"]) await ask(grace, "watch", wrong);
  for (const tried of ["TCCCCCC", code]) expect((await ask(grace, "watch", tried)).code).toBe("rate_limited");
  for (const name of ["Ada", "Host"]) expect((await act(await server.player(name), "watch", code)).code).toBe(code);
});
