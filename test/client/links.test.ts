import { expect, test } from "vitest";
import { isSameServer, pageUrlOf, readInvitation, replayLink, roomLink } from "../../client/view-models/links.js";

const GAME = "t3k9zqAb3dEf6hIj9lMn2pQ";

test.each([
  ["ws://192.168.1.20:7333", "http://192.168.1.20:7333/"],
  ["ws://games.test", "http://games.test/"],
  ["wss://games.test", "https://games.test/"],
  ["ws://games.test:443", "http://games.test:443/"],
  ["wss://games.test:80", "https://games.test:80/"],
  ["wss://games.test/Play", "https://games.test/Play/"],
  ["wss://games.test/a/b/?node=2", "https://games.test/a/b/?node=2"],
  ["ws://[fd00::2]:7444", "http://[fd00::2]:7444/"],
])("the page of %s is %s, and its links lead back to that server", (url, page) => {
  expect(pageUrlOf({ url })).toBe(page);
  const room = readInvitation(roomLink(page, "K7QX2M"));
  const game = readInvitation(replayLink(page, GAME));
  expect(room).toMatchObject({ action: "join", code: "K7QX2M" });
  expect(game).toEqual({ action: "replay", gameId: GAME, server: room?.server });
  expect(isSameServer(room?.server ?? "", url)).toBe(true);
});

test("a server's public URL comes before the address that reached it", () => {
  expect(pageUrlOf({ url: "ws://10.0.0.5:7333", webUrl: "https://games.test/play" })).toBe("https://games.test/play/");
});
