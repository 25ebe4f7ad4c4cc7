import { expect, test } from "vitest";
import { isSameServer, readInvitation, shortAddress } from "../../client/view-models/links.js";

const GAME = "t3k9zqAb3dEf6hIj9lMn2pQ";

test.each([
  ["k7qx2m", undefined],
  [' "K7Q X2M".\n', undefined],
  ["“k7q-x2m”", undefined],
  ["Ｋ７ＱＸ２Ｍ\u200b", undefined],
  ["Please join: the code is K7QX2M, see you", undefined],
  ["tictactoe join K7QX2M", undefined],
  ["Come and join teacher next TUESDAY in K7QX2M", undefined],
  ["K7QX2M --server games.test", "ws://games.test:7333"],
  ["http://games.test:8080/#K7QX2M", "ws://games.test:8080"],
  ["Come (https://games.test/Play/#k7qx2m)!", "wss://games.test/Play/"],
  ["http://[::1]:7444/#K7QX2M", "ws://[::1]:7444"],
  ["tictactoe join K7QX2M --name 'Grace H' --server\n  'ws://[::1]:7444'", "ws://[::1]:7444"],
  ["`tictactoe join --plain --server=games.test:80 k7qx2m`", "ws://games.test"],
  ["Run tictactoe join K7QX2M —server games.test.", "ws://games.test:7333"],
  ['npm start "--" join K7QX2M --port 7444', "ws://localhost:7444"],
  ["TICTACTOE_PORT=7444 npm start -- join K7QX2M", "ws://localhost:7444"],
  ["TICTACTOE_SERVER=games.test tictactoe join K7QX2M", "ws://games.test:7333"],
  ["Your friend joins with: tictactoe join K7QX2M --server wss://games.test", "wss://games.test"],
  [
    "Watch it with: tictactoe watch K7QX2M\nJoin with: tictactoe join K7QX2M\nthey add --server YOUR-ADDRESS.",
    undefined,
  ],
])("%j invites to K7QX2M on %s", (text, server) => {
  expect(readInvitation(text)).toEqual({ action: "join", code: "K7QX2M", server });
});

test.each([
  ["tk7q x2m", undefined],
  ["On TUESDAY the code is TK7QX2M.", undefined],
  ["https://games.test/#tk7qx2m", "wss://games.test"],
  ["tictactoe join TK7QX2M --server games.test", "ws://games.test:7333"],
])("%j invites to the tournament TK7QX2M on %s", (text, server) => {
  expect(readInvitation(text)).toEqual({ action: "join", code: "TK7QX2M", server });
});

test("an invitation can be to watch, or to a finished game", () => {
  expect(readInvitation("tictactoe watch K7QX2M")).toEqual({ action: "watch", code: "K7QX2M" });
  expect(readInvitation(`tictactoe replay ${GAME}`)).toEqual({ action: "replay", gameId: GAME });
  const link = readInvitation(`https://games.test/#game/${GAME}`);
  expect(link).toEqual({ action: "replay", gameId: GAME, server: "wss://games.test" });
});

test.each([
  "",
  "every time",
  "join please",
  "join Tuesday",
  "tonight",
  "K7QX2M or ABCDEF",
  "https://games.test/",
  "https://ada:secret@games.test/#K7QX2M",
  "tictactoe join K7QX2M --server ftp://games.test",
  "TICTACTOE_PORT=99999 tictactoe join K7QX2M",
  `join${" --a 'b'".repeat(10_000)}`,
])("text %# holds no invitation", (text) => {
  expect(readInvitation(text)).toBeUndefined();
});

test("this computer's names are one server, but TLS and ports tell servers apart", () => {
  expect(isSameServer("ws://localhost:7333", "ws://127.0.0.1:7333")).toBe(true);
  expect(isSameServer("ws://localhost:7333", "ws://localhost:7444")).toBe(false);
  expect(isSameServer("ws://games.test", "wss://games.test")).toBe(false);
});

test("an address is shortened only where it still means the same", () => {
  const urls = ["ws://games.test:7333", "ws://games.test:8080", "ws://games.test", "wss://games.test:7333"];
  expect(urls.map(shortAddress)).toEqual(["games.test", "games.test:8080", "ws://games.test", "wss://games.test:7333"]);
});
