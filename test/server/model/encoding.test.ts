import { Game } from "@tictactoe/shared/rules";
import { expect, onTestFinished, test, vi } from "vitest";
import { EncodedRoom } from "../../../server/live/encoded-room.js";
import { recordView, roomView } from "../../../server/rooms/view.js";
import { fromStored, toStored } from "../../../server/store/stored-room.js";
import { cell } from "../../support/cells.js";
import { ManualClock } from "../../support/clock.js";
import { ADA, context, next, opened } from "../../support/rooms.js";

const played = () => next(opened("A", { turnSeconds: 5, key: "k", opening: [[0, 0]] }), "move", ADA, cell(5));

test.each([{ private: true }, { turnSeconds: 9 }, { opponent: "friend" }, { draws: 4 }])(
  "a change to %j is stored and sent",
  (change) => {
    const room = { ...played().room, ...change };
    expect(fromStored(toStored(room))).toEqual(room);
    expect(JSON.parse(new EncodedRoom(room, { gameTime: () => 0 }).toMessage()).room).toMatchObject(change);
  },
);

test("a running clock is sent as it stands at each sending", () => {
  const clock = new ManualClock();
  const encoded = new EncodedRoom(opened("A", { turnSeconds: 5 }, ADA, context(clock.now())).room, {
    gameTime: clock.now,
  });
  const left = () => JSON.parse(encoded.toMessage()).room.game.turnEndsInMs;
  expect(left()).toBe(5000);
  clock.jump(1200);
  expect(left()).toBe(3800);
});

test("showing a stored room replays no move, and changing it does", () => {
  const text = toStored(next(played(), "resign").room);
  const play = vi.spyOn(Game.prototype, "play");
  onTestFinished(() => play.mockRestore());
  const room = fromStored(text);
  expect([JSON.parse(roomView(room, 0)).game.moves.length, JSON.parse(recordView(room)).state]).toEqual([2, "O_WON"]);
  expect(play).not.toHaveBeenCalled();
  expect([room.game.toGame().state, play.mock.calls.length]).toEqual(["O_WON", 2]);
});

test("a name that looks like stored moves stays a name", () => {
  const { room } = opened("A", { opening: [[1, 1]] }, { id: "a", name: '"moves":[[0,0]] $1' });
  expect(fromStored(toStored(room))).toEqual(room);
  expect(JSON.parse(roomView(room, 0))).toMatchObject({ players: room.seats, game: { moves: [[1, 1]], turn: "O" } });
});

test("a stored room that another tool has reformatted reads the same", () => {
  const { room } = played();
  expect(fromStored(JSON.stringify(JSON.parse(toStored(room)), null, 2))).toEqual(room);
});
