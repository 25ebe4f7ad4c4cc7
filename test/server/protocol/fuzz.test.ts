import { ERROR_CODES, requestSchema, serverMessageSchema } from "@tictactoe/shared/protocol";
import fc from "fast-check";
import { expect, test } from "vitest";
import { serve } from "../../support/server.js";

const TYPES = requestSchema.options.map((option) => option.shape.type.value);
const FIELDS = [
  ...new Set(requestSchema.options.flatMap((option) => Object.keys(option.shape))),
  "__proto__",
  "constructor",
];

test("any frame gets exactly one well-formed reply, and never `internal`", async () => {
  const guest = await (await serve({ rateLimits: false, maxFollowedRooms: 10_000 })).guest();
  const room = await guest.create({ opponent: "local" });
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 2, stringUnit: "binary" }),
    fc.integer({ min: -1, max: 4 }),
    fc.constantFrom(room.code, room.game.id, "local", "friend", "anyone", "O", "hard", true, 2 ** 53, "\ud800", "\0"),
  );
  const request = fc
    .tuple(fc.constantFrom(...TYPES), fc.dictionary(fc.constantFrom(...FIELDS), value, { maxKeys: 3 }))
    .map(([type, fields]) => JSON.stringify({ type, room: room.code, row: 0, col: 1, ...fields }));
  const mangled = fc
    .tuple(request, fc.nat(60), fc.string({ maxLength: 2 }))
    .map(([text, at, bit]) => text.slice(0, at) + bit + text.slice(at + 1));
  const frame = fc.oneof(
    request,
    request,
    mangled,
    fc.json(),
    fc.string({ unit: "binary" }),
    fc.uint8Array(),
    fc.constant("[".repeat(4000) + "]".repeat(4000)),
  );
  const isReply = ({ type }) => type !== "presence" && type !== "closed";

  const property = fc.asyncProperty(frame, async (each) => {
    const since = guest.messages.length;
    guest.socket.send(each);
    guest.socket.send('{"type":"list","limit":1,"id":"marker"}');
    const marker = await guest.until(({ id }) => id === "marker", since);
    const replies = guest.messages.slice(since).filter((message) => isReply(message) && message !== marker);
    // A room is also pushed when a clock that the fuzzing set runs out, and when a hint makes its game assisted.
    const isHinted = replies.some(({ type }) => type === "hint");
    const isPush = ({ room }) => room?.game?.reason === "timeout" || (isHinted && room?.game?.assisted);
    const [reply, ...extra] = replies.length > 1 ? replies.filter((message) => !isPush(message)) : replies;
    expect(extra).toEqual([]);
    serverMessageSchema.parse(reply);
    if (reply.type === "error") expect(ERROR_CODES.filter((code) => code !== "internal")).toContain(reply.code);
  });
  await fc.assert(property, { seed: 7333, numRuns: 3000 });
});
