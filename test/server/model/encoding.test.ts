import { Game } from "@tictactoe/shared/rules";
import { expect, onTestFinished, test, vi } from "vitest";
import { decodeRoom, encodeRoom } from "../../../server/rooms/stored.js";
import { recordView, roomView } from "../../../server/rooms/view.js";
import { cell } from "../../support/cells.js";
import { ADA, context, next, opened, rowOf } from "../../support/rooms.js";

const played = () => next(opened("A", { turnSeconds: 5, key: "k", opening: [[0, 0]] }), "move", ADA, cell(5));
const stored = (room) => decodeRoom(rowOf(room, encodeRoom(room)));

test.each([{ private: true }, { turnSeconds: 9 }, { opponent: "friend" }, { draws: 4 }])(
  "a change to %j is stored and sent",
  (change) => {
    const room = { ...played().room, ...change };
    expect(stored(room)).toEqual(room);
    expect(roomView(room, 0)).toMatchObject(change);
  },
);

test("a running clock is sent as it stands at each sending", () => {
  const { room } = opened("A", { turnSeconds: 5 }, ADA, context(10_000));
  expect([10_000, 11_200].map((now) => roomView(room, now).game.turnEndsInMs)).toEqual([5000, 3800]);
});

test("showing or changing a stored room replays no move", () => {
  const room = stored(played().room);
  const play = vi.spyOn(Game.prototype, "play");
  onTestFinished(() => play.mockRestore());
  expect(roomView(room, 0).game.moves).toHaveLength(2);
  expect(recordView(next({ room }, "resign").room).state).toBe("O_WON");
  expect(play).not.toHaveBeenCalled();
});
