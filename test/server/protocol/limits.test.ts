import { once } from "node:events";
import net from "node:net";
import { expect, test } from "vitest";
import { ManualClock } from "../../support/clock.js";
import { serveNode as serve } from "../../support/server.js";

const times = (count, make) => Promise.all(Array.from({ length: count }, (_, i) => make(i)));
const outcomes = (replies) => replies.map((reply) => reply.code ?? reply.type);
const wrongCode = (i) => `ZZZ${[...String(i).padStart(3, "0")].map((digit) => "ABCDEFGHJK"[digit]).join("")}`;
const LIMITED = { code: "rate_limited", retryAfterMs: expect.any(Number) };

test("past the burst a request is refused, in its place in the order, and nothing happens", async () => {
  const server = await serve({ maxRequestsPerSecond: 1, maxRequestBurst: 2 });
  const guest = await server.guest();
  const replies = await times(4, () => guest.ask({ type: "create" }));
  expect(outcomes(replies)).toEqual(["room", "room", "rate_limited", "rate_limited"]);
  expect(replies[3]).toMatchObject(LIMITED);
  expect((await (await server.guest()).ask({ type: "list" })).rooms).toHaveLength(2);
});

test.each(["send", "ping"])("a sustained flood by %s is closed with 1008, and other games go on", async (how) => {
  const server = await serve();
  const [ada, flooder] = [await server.player("Ada"), await server.guest()];
  const { code } = await ada.create();
  for (let i = 0; i < 20_000; i++) flooder.socket[how]("{}");
  expect((await ada.play(code, 5)).version).toBe(2);
  expect(await flooder.closed).toBe(1008);
});

test("requests that pile up on one connection are refused, and each is still answered once", async () => {
  const guest = await (await serve({ rateLimits: false, maxPendingRequests: 5 })).guest();
  const replies = await times(50, () => guest.ask({ type: "create" }));
  expect(outcomes(replies).slice(0, 5)).toEqual(Array(5).fill("room"));
  expect(replies).toContainEqual(expect.objectContaining(LIMITED));
  expect((await guest.ask({ type: "list" })).type).toBe("rooms");
});

test("a connection follows only so many rooms, and leaving one makes space", async () => {
  const guest = await (await serve({ maxFollowedRooms: 2 })).guest();
  const [first] = await times(2, () => guest.create());
  expect(await guest.ask({ type: "create" })).toMatchObject(LIMITED);
  await guest.watch(first.code);
  await guest.ask({ type: "leave", room: first.code });
  expect((await guest.ask({ type: "create" })).type).toBe("room");
});

test("an address opens rooms only so fast, and a new connection does not reset that", async () => {
  const server = await serve({ maxRoomsPerSecond: 1, maxRoomBurst: 3 });
  const first = await server.guest();
  await times(3, () => first.create());
  await first.close();
  expect(await (await server.guest()).ask({ type: "create" })).toMatchObject(LIMITED);
});

test("an address that guesses codes learns nothing more, but its games go on", async () => {
  const server = await serve({ maxUnknownCodesPerMinute: 3 });
  const guesser = await server.guest();
  const { code } = await (await server.player("Ada")).create();
  const replies = await times(4, (i) => guesser.ask({ type: "watch", room: wrongCode(i) }));
  expect(outcomes(replies)).toEqual([...Array(3).fill("room_not_found"), "rate_limited"]);
  expect(await guesser.ask({ type: "watch", room: code })).toMatchObject(LIMITED);
  expect((await (await server.player("Ada")).play(code, 5)).version).toBe(2);
});

test.each([
  [{ maxConnectionsPerAddress: 2 }, "429"],
  [{ maxConnections: 2, rateLimits: false }, "503"],
])("with %j a third connection gets %s, until one closes", async (settings, status) => {
  const server = await serve(settings);
  const [first] = await times(2, () => server.guest());
  await expect(server.guest()).rejects.toThrow(status);
  await first.close();
  await expect.poll(() => server.guest().then(Boolean, () => false)).toBe(true);
});

test("lifting the rate limits lifts the counts for an address too", async () => {
  const server = await serve({ rateLimits: false, maxConnectionsPerAddress: 1, maxRequestBurst: 1, maxRoomBurst: 1 });
  const [guest] = await times(2, () => server.guest());
  expect(outcomes(await times(5, () => guest.ask({ type: "create" })))).toEqual(Array(5).fill("room"));
});

test.each([
  ["nobody is believed by default", [], "192.0.2.1", "192.0.2.2", true],
  ["a trusted proxy is", ["loopback"], "192.0.2.1", "192.0.2.2", false],
  [
    "what the client put before the proxy's entry is not",
    ["127.0.0.1"],
    "1.1.1.1, 192.0.2.1",
    "2.2.2.2, 192.0.2.1",
    true,
  ],
  ["a chain of proxies is followed", ["loopback", "private"], "192.0.2.1, 10.0.0.1", "192.0.2.2:5, 10.0.0.1", false],
  ["an IPv6 /64 is one address", ["loopback"], "2001:db8:0:1::1", "[2001:DB8:0:1:ffff::2]:9", true],
  ["another /64 is another", ["loopback"], "2001:db8:0:1::1", "2001:db8:0:2::1", false],
  ["IPv4 in IPv6 is IPv4", ["loopback"], "::ffff:192.0.2.1", "192.0.2.1", true],
])("X-Forwarded-For: %s", async (_, trustProxy, first, second, isSameAddress) => {
  const server = await serve({ trustProxy, maxConnectionsPerAddress: 1 });
  const connect = (hops) => server.guest({ headers: { "x-forwarded-for": hops } });
  await connect(first);
  expect(
    await connect(second).then(
      () => false,
      (error) => /429/.test(error.message),
    ),
  ).toBe(isSameAddress);
});

test("a browser may connect from the server's own origin or an allowed one, and no other", async () => {
  const server = await serve({ allowOrigin: ["https://Friend.example/"] });
  for (const origin of [`http://127.0.0.1:${server.port}`, "https://friend.example"]) await server.guest({ origin });
  for (const origin of ["https://other.example", "http://127.0.0.1:1", "null"]) {
    await expect(server.guest({ origin })).rejects.toThrow("403");
  }
});

test.each(["", "GET / HTTP/1.1\r\nHost:"])("a handshake that stops at %j is dropped", async (start) => {
  const server = await serve({ handshakeSeconds: 1 });
  const guest = await server.guest();
  const socket = net.connect(server.port, "127.0.0.1").resume();
  socket.write(start);
  await once(socket, "close");
  expect((await guest.ask({ type: "list" })).type).toBe("rooms");
});

test("the heartbeat pings a quiet peer and keeps it, and drops one that does not answer", async () => {
  const clock = new ManualClock();
  const server = await serve({ clock, heartbeatSeconds: 1 });
  const [quiet, dead] = [await server.guest(), await server.guest({ autoPong: false })];
  for (let ping = 1; ping <= 3; ping++) {
    await Promise.all([once(quiet.socket, "ping"), clock.advance(1000)]);
    // The reply follows the pong.
    await quiet.ask({ type: "ping" });
  }
  expect(await dead.closed).toBe(1006);
  expect((await quiet.ask({ type: "list" })).type).toBe("rooms");
});

test("a client that reads nothing cannot make the server hold its big requests", async () => {
  const server = await serve({ rateLimits: false });
  const [ada, sleeper] = [await server.player("Ada"), await server.guest()];
  await times(60, () => ada.create());
  sleeper.socket.pause();
  const padding = "x".repeat(8000);
  const lists = times(400, () => sleeper.ask({ type: "list", limit: 100 }));
  const pings = times(1500, () => sleeper.ask({ type: "ping", padding }));
  await times(200, () => ada.ask({ type: "ping" }));
  sleeper.socket.resume();
  await lists;
  // Had the server read them all, it would have refused those past its limit on waiting requests.
  expect(new Set((await pings).map(({ type }) => type))).toEqual(new Set(["ok"]));
});

test("a stalled reader is not queued for, delays nobody, and gets the latest board when it wakes", async () => {
  const server = await serve({ rateLimits: false });
  const [ada, sleeper] = [await server.player("Ada"), await server.guest()];
  const rooms = await times(60, () => ada.create());
  await sleeper.watch(rooms[0].code);
  sleeper.socket.pause();
  // Far more than the kernel's buffers hold.
  const lists = times(500, () => sleeper.ask({ type: "list", limit: 100 }));
  let latest = rooms[0];
  for (let i = 0; i < 800; i++) latest = await ada.room({ type: i % 2 ? "rematch" : "resign", room: latest.code });

  sleeper.socket.resume();
  expect(await sleeper.untilRoom((room) => room.version === latest.version)).toEqual(latest);
  await lists;
  const versions = sleeper.messages.filter(({ type }) => type === "room").map(({ room }) => room.version);
  expect(versions).toEqual(versions.toSorted((a, b) => a - b));
  expect(versions.length).toBeLessThan(600);
});
