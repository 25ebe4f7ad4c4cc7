import { describe, expect, test, vi } from "vitest";
import { RequestError } from "../../client/api/errors.js";
import { drive, driveLobby } from "./drive.js";
import { FakeClient } from "./fake-client.js";
import { ADA, COMPUTER, gameAfter, RULES, roomWith, X_WON } from "./snapshots.js";

const seat = (name) => ({ id: name, name, wins: 0 });
/** A game of the named player's against the computer. */
const gameOf = (name, code, game = gameAfter([5, 1])) =>
  roomWith(game, { code, players: { X: seat(name), O: COMPUTER } });
const numbered = (count, make) => Array.from({ length: count }, (_, i) => make(String(i).padStart(3, "0")));
const crowd = (count) => numbered(count, (n) => gameOf(`P${n}`, `ROO${n}`));

describe("the lobby", () => {
  const [first, second] = [gameOf("Grace", "FIRST1"), gameOf("Max", "SECOND")];

  test("live games come first and are counted truly, and the rest say that nobody is there", async () => {
    const text = (await driveLobby([...crowd(37), first], { rooms: [first] })).text();
    expect(text).toMatch(/Moves.*\n.*FIRST1 +Grace +Computer +3x3 +live +2 .*\n.*ROO000 .* nobody there/);
    expect(text).toContain("1 live game.");
    expect((await driveLobby(crowd(37), {})).text()).toContain("No game is live.");
  });

  test("it does not say that nobody is there unless the server has shown it", async () => {
    const shared = roomWith(gameAfter([]), { players: { X: seat("Grace"), O: seat("Max") } });
    expect((await driveLobby([shared], { rooms: [first] })).text()).toMatch(/Grace +Max +3x3 +X to move/);
    const full = await driveLobby([first], { rooms: crowd(100) });
    full.press("end");
    expect(full.text()).toMatch(/FIRST1.* X to move[\s\S]*At least 100 live games/);
  });

  test("one player's many rooms take one row", async () => {
    const text = (await driveLobby([...numbered(99, (n) => gameOf("Max", `MAX${n}`)), first])).text();
    expect(text).toMatch(/MAX000.*\+98.*\n.*FIRST1/);
    expect(text).toContain("Not shown: 98 more rooms of theirs.");
  });

  test("each unfinished game of your own says so and seats you, and a finished one is watched", async () => {
    const own = numbered(6, (n) => roomWith(gameAfter([]), { code: `OWN${n}` }));
    const over = roomWith(gameAfter([5, 1, 2, 3, 8], X_WON), { players: { X: ADA, O: seat("Max") } });
    const screen = await driveLobby([first, ...own, over], {});
    expect(screen.text().match(/OWN00\d .* yours/g)).toHaveLength(6);
    expect(screen.press("down", "enter")).toEqual([{ type: "join", code: "OWN001" }]);
    await screen.refuse("join", "No.");
    expect(screen.press("end", "enter")).toEqual([{ type: "watch", code: over.code }]);
  });

  test.each([
    [["pagedown"], "ROO016"],
    [["pagedown", "pagedown", "pagedown"], "ROO036"],
    [["end", "pageup"], "ROO020"],
    [["down", "pageup"], "ROO000"],
    [["end", "home"], "ROO000"],
  ])("%j selects %s", async (keys, code) => {
    expect((await driveLobby(crowd(37), {})).press(...keys, "enter")).toEqual([{ type: "watch", code }]);
  });

  test("it says who is waiting, and one key plays them", async () => {
    const big = { rules: { rows: 15, cols: 15, inARow: 5 }, turnSeconds: 60 };
    const screen = await driveLobby([], { waiting: [{ rules: RULES, turnSeconds: 30 }, big] });
    expect(screen.text()).toContain("Somebody is waiting to play 3x3, with 30 seconds a move.");
    screen.press("n");
    expect(screen.text()).toContain("waiting to play 15x15, 5 in a row");
    expect(screen.press("p")).toEqual([{ type: "create", options: { opponent: "anyone", ...big } }]);
    expect((await driveLobby([first], {})).press("p")).toEqual([]);
  });

  test.each([
    [40, 15],
    [64, 20],
    [80, 24],
    [120, 40],
  ])("it fits %i by %i, with all its keys", async (width, height) => {
    const rules = { rows: 19, cols: 19, inARow: 19 };
    const waiting = [RULES, rules].map((each) => ({ rules: each, turnSeconds: 3600 })).reverse();
    const display = { width, height, unicode: true, colours: 256 };
    const rooms = [gameOf("W".repeat(24), "LONGER"), roomWith(gameAfter([])), ...crowd(50)];
    const text = (await driveLobby(rooms, { rooms: rooms.slice(0, 1), waiting }, { display })).text();
    expect(text.split("\n")).toHaveLength(height);
    expect(text.split("\n").filter((row) => row.length > width)).toEqual([]);
    for (const part of ["yours", "nobody there", "a move.", "enter watch", "p play", "q quit"])
      expect(text).toContain(part);
  });

  test("columns stay apart when every one is full", async () => {
    const ultimate = { ...first, rules: { rows: 9, cols: 9, inARow: 3, variant: "ultimate" } };
    const big = { ...second, rules: { rows: 15, cols: 15, inARow: 5 } };
    const display = { width: 80, height: 24, unicode: true, colours: 256 };
    const text = (await driveLobby([roomWith(gameAfter([])), ultimate, big], {}, { display })).text();
    expect(text).toMatch(/Computer {2,}Ultimate {2,}nobody there/);
  });

  test("a narrow window says that a game of your own is live", async () => {
    const own = roomWith(gameAfter([]));
    const display = { width: 40, height: 15, unicode: true, colours: 256 };
    expect((await driveLobby([own], { rooms: [own] }, { display })).text()).toMatch(/Computer +live, yours/);
  });

  test("the selected board is drawn, even if another in the list is too big to be", async () => {
    const big = { ...second, rules: { rows: 19, cols: 19, inARow: 5 } };
    const display = { width: 80, height: 24, unicode: true, colours: 0 };
    expect((await driveLobby([first, big], {}, { display })).text()).toMatch(/Moves +a +b +c/);
  });

  test("when the selected room goes, the one that takes its place is selected", async () => {
    const screen = await driveLobby(crowd(3));
    screen.press("down");
    screen.lists(crowd(3).toSpliced(1, 1));
    await vi.advanceTimersByTimeAsync(1000);
    expect(screen.press("enter")).toEqual([{ type: "watch", code: "ROO002" }]);
  });

  test("it asks again a second after each answer or failure, and stops when it is left", async () => {
    const screen = await driveLobby([]);
    const { list } = screen.client;
    list.mockRejectedValueOnce(new RequestError("rate_limited", "Too many requests."));
    await vi.advanceTimersByTimeAsync(1999);
    expect(screen.text()).toContain("Too many requests.");
    expect(list).toHaveBeenCalledTimes(2);
    await vi.advanceTimersByTimeAsync(1);
    expect(list).toHaveBeenCalledTimes(3);
    screen.press("escape");
    await vi.advanceTimersByTimeAsync(5000);
    expect(list).toHaveBeenCalledTimes(3);
    expect(screen.state.page).toEqual({ type: "home", selected: "computer" });
  });

  test("the selection stays on its room when the order changes", async () => {
    const screen = await driveLobby([first, second]);
    screen.press("down", "down");
    screen.lists([second, first]);
    await vi.advanceTimersByTimeAsync(1000);
    expect(screen.press("enter")).toEqual([{ type: "watch", code: "SECOND" }]);
  });

  test("one live game gives way to the next, an abandoned one to the lobby, and the search goes on", async () => {
    let live = [];
    const client = Object.assign(new FakeClient(), {
      list: async () => [],
      liveRooms: async () => ({ rooms: live, waiting: [] }),
      watch: async (code) => client.room(code),
      leave: async () => {},
      room: (code) => [first, second].find((room) => room.code === code),
      presence: (code) => ({ connected: live[0]?.code === code ? ["X"] : [] }),
    });
    const screen = drive({ type: "watchLive" }, { client });
    for (const room of [first, second, undefined, first]) {
      live = room ? [room] : [];
      await vi.advanceTimersByTimeAsync(1000);
      expect(screen.text()).toContain(room ? `room ${room.code}` : "No games are on.");
    }
  });
});
