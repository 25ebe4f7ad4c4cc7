import { expect, test } from "vitest";
import { cell } from "../../support/cells.js";
import { serve } from "../../support/server.js";

const presenceFor = (peer) => () => peer.messages.findLast(({ type }) => type === "presence");

/** Ada opens a room, and spectates it from a second connection. */
async function spectatedRoom(options) {
  const server = await serve();
  const [ada, second] = [await server.player("Ada"), await server.player("Ada")];
  const { code: room } = await ada.create(options);
  await second.room({ type: "watch", room, spectate: true });
  return { server, ada, second, room };
}

test.each([{ type: "join" }, { type: "watch" }, { type: "move", ...cell(5) }, { type: "resign" }])(
  "a player who spectates counts as a spectator, until $type",
  async (request) => {
    const { ada, second, room } = await spectatedRoom();
    await ada.close();
    await expect.poll(presenceFor(second)).toMatchObject({ connected: ["O"], spectators: 1 });
    await second.room({ ...request, room });
    await expect.poll(presenceFor(second)).toMatchObject({ connected: ["X", "O"], spectators: 0 });
  },
);

test("a spectating player's leave keeps the waiting room, also when it is sent again on a new connection", async () => {
  const { server, second, room } = await spectatedRoom({ opponent: "friend" });
  expect((await second.ask({ type: "leave", room })).type).toBe("ok");
  expect((await (await server.player("Ada")).ask({ type: "leave", room, spectate: true })).type).toBe("ok");
  expect((await (await server.player("Grace")).room({ type: "join", room })).game.turn).toBe("X");
});

test("spectating does not keep a quick match waiting", async () => {
  const { ada, second, room } = await spectatedRoom({ opponent: "anyone" });
  await ada.close();
  expect(await second.until(({ type }) => type === "closed")).toEqual({ type: "closed", room, reason: "cancelled" });
});
