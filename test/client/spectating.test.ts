import { expect, test } from "vitest";
import { cell } from "../support/cells.js";
import { connect } from "../support/client.js";
import { relay } from "../support/network.js";
import { serve } from "../support/server.js";

/** A room that Ada has opened, and her client, which spectates it through a network that can be cut. */
async function spectated(options) {
  const server = await serve();
  const [ada, network] = [await server.player("Ada"), await relay(server.port)];
  const client = await connect(network.url, { token: ada.welcome.token });
  const room = await client.watch((await ada.create(options)).code, { spectate: true });
  const reconnect = async () => {
    const isBack = new Promise((resolve) => client.on("status", (status) => status === "connected" && resolve()));
    network.cut();
    await isBack;
  };
  return { ada, network, client, room, reconnect };
}

test.each(["join", "move"])("a client spectates across reconnections, until it does a %s", async (method) => {
  const { ada, client, room, reconnect } = await spectated();
  await ada.ask({ type: "leave", room: room.code });
  await reconnect();
  expect((await client.liveRooms()).rooms).toEqual([]);
  await (method === "join" ? client.join(room.code) : client.move(room, cell(5)));
  await reconnect();
  expect((await client.liveRooms()).rooms).toMatchObject([{ code: room.code }]);
});

test("a spectator's leave closes no waiting room, even when it is sent on the next connection", async () => {
  const { network, client, room } = await spectated({ opponent: "friend" });
  network.cut();
  await client.leave(room.code);
  expect(await client.ownRooms()).toEqual([{ ...room, updatedAt: expect.any(String) }]);
});

test.each([
  ["keeps a waiting room open", { spectate: true }, 1],
  ["closes a waiting room", undefined, 0],
])("a player's leave %s, given %j", async (_, options, roomsLeft) => {
  const client = await connect((await serve()).url);
  const { code } = await client.create({ opponent: "friend" });
  await client.leave(code, options);
  expect(client.room(code)).toBeUndefined();
  expect(await client.ownRooms()).toHaveLength(roomsLeft);
});
