import { describe, expect, test } from "vitest";
import { choose, drive } from "./drive.js";
import { gameAfter, roomWith } from "./snapshots.js";

const CANCEL = { type: "cancelPending" };
const REFRESH = { type: "startTimer", name: "refresh", ms: 1000 };

describe("the lobby", () => {
  const [first, second] = ["FIRST1", "SECOND"].map((code) => roomWith(gameAfter([]), { code }));

  test("it asks again a second after each answer or failure, and stops when it is left", () => {
    const screen = drive();
    expect(choose(screen, "Watch")).toEqual([CANCEL, { type: "listRooms" }]);
    expect(screen.send({ type: "lobby", lobby: { rooms: [] } })).toEqual([REFRESH]);
    expect(screen.send({ type: "timer", name: "refresh" })).toEqual([{ type: "listRooms" }]);
    expect(screen.send({ type: "failed", reason: "Too many requests." })).toEqual([REFRESH]);
    expect(screen.press("escape")).toEqual([CANCEL]);
    expect(screen.send({ type: "lobby", lobby: { rooms: [first] } }, { type: "timer", name: "refresh" })).toEqual([]);
    expect(screen.state.page).toEqual({ type: "home", selected: 0 });
  });

  test("the selection stays on its room when the order changes", () => {
    const screen = drive({ type: "watchLive" });
    screen.send({ type: "lobby", lobby: { rooms: [first, second] } });
    screen.press("down", "down");
    screen.send({ type: "lobby", lobby: { rooms: [second, first] } });
    expect(screen.press("enter")).toEqual([{ type: "watch", code: "SECOND" }]);
  });

  test("one live game gives way to the next without cancelling the search for more", () => {
    const screen = drive({ type: "watchLive" });
    expect(screen.firstEffects).toEqual([CANCEL, { type: "listRooms" }, { type: "watchLiveGames" }]);
    for (const room of [first, second]) {
      expect(screen.send({ type: "liveGame", room })).toEqual([{ type: "follow", room, role: "spectator" }]);
    }
    expect(screen.send({ type: "timer", name: "refresh" })).toEqual([]);
  });
});
