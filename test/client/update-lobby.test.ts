import { describe, expect, test } from "vitest";
import { choose, drive } from "./drive.js";
import { ADA, COMPUTER, gameAfter, RULES, roomWith, X_WON } from "./snapshots.js";

const CANCEL = { type: "cancelPending" };
const REFRESH = { type: "startTimer", name: "refresh", ms: 1000 };

const seat = (name) => ({ id: name, name, wins: 0 });
/** A game of the named player's against the computer. */
const gameOf = (name, code, game = gameAfter([5, 1])) =>
  roomWith(game, { code, players: { X: seat(name), O: COMPUTER } });
const numbered = (count, make) => Array.from({ length: count }, (_, i) => make(String(i).padStart(3, "0")));
const crowd = (count) => numbered(count, (n) => gameOf(`P${n}`, `ROO${n}`));

const NONE_LIVE = { rooms: [], waiting: [] };

function lobbyWith(rooms, live, setup) {
  const screen = drive({ type: "watchLive" }, setup);
  screen.send({ type: "lobby", lobby: { rooms, live: { ...NONE_LIVE, ...live } } });
  return screen;
}

describe("the lobby", () => {
  const [first, second] = [gameOf("Grace", "FIRST1"), gameOf("Max", "SECOND")];

  test("live games come first and are counted truly, and the rest say that nobody is there", () => {
    const text = lobbyWith([...crowd(37), first], { rooms: [first] }).text();
    expect(text).toMatch(/Moves.*\n.*FIRST1 +Grace +Computer +3x3 +live +2 .*\n.*ROO000 .* nobody there/);
    expect(text).toContain("1 live game.");
    expect(lobbyWith(crowd(37), {}).text()).toContain("No game is live.");
  });

  test("it does not say that nobody is there unless the server has shown it", () => {
    const shared = roomWith(gameAfter([]), { players: { X: seat("Grace"), O: seat("Max") } });
    expect(lobbyWith([shared], { rooms: [first] }).text()).toMatch(/Grace +Max +3x3 +X to move/);
    const full = lobbyWith([first], { rooms: crowd(100) });
    full.press("end");
    expect(full.text()).toMatch(/FIRST1.* X to move[\s\S]*At least 100 live games/);
  });

  test("one player's many rooms take one row", () => {
    const text = lobbyWith([...numbered(99, (n) => gameOf("Max", `MAX${n}`)), first]).text();
    expect(text).toMatch(/MAX000.*\+98.*\n.*FIRST1/);
    expect(text).toContain("Not shown: 98 more rooms of theirs.");
  });

  test("each unfinished game of your own says so and seats you, and a finished one is watched", () => {
    const own = numbered(6, (n) => roomWith(gameAfter([]), { code: `OWN${n}` }));
    const over = roomWith(gameAfter([5, 1, 2, 3, 8], X_WON), { players: { X: ADA, O: seat("Max") } });
    const screen = lobbyWith([first, ...own, over], {});
    expect(screen.text().match(/OWN00\d .* yours/g)).toHaveLength(6);
    expect(screen.press("down", "enter")).toEqual([{ type: "resume", code: "OWN001" }]);
    screen.answer();
    expect(screen.press("end", "enter")).toEqual([{ type: "watch", code: over.code }]);
  });

  test.each([
    [["pagedown"], "ROO016"],
    [["pagedown", "pagedown", "pagedown"], "ROO036"],
    [["end", "pageup"], "ROO020"],
    [["down", "pageup"], "ROO000"],
    [["end", "home"], "ROO000"],
  ])("%j selects %s", (keys, code) => {
    expect(lobbyWith(crowd(37), {}).press(...keys, "enter")).toEqual([{ type: "watch", code }]);
  });

  test("it says who is waiting, and one key plays them", () => {
    const big = { rules: { rows: 15, cols: 15, inARow: 5 }, turnSeconds: 60 };
    const screen = lobbyWith([], { waiting: [{ rules: RULES, turnSeconds: 30 }, big] });
    expect(screen.text()).toContain("Somebody is waiting to play 3x3, with 30 seconds a move.");
    screen.press("n");
    expect(screen.text()).toContain("waiting to play 15x15, 5 in a row");
    expect(screen.press("p")).toEqual([{ type: "create", options: { opponent: "anyone", ...big } }]);
    expect(lobbyWith([first], {}).press("p")).toEqual([]);
  });

  test.each([
    [40, 15],
    [64, 20],
    [80, 24],
    [120, 40],
  ])("it fits %i by %i, with all its keys", (width, height) => {
    const rules = { rows: 19, cols: 19, inARow: 19 };
    const waiting = [RULES, rules].map((each) => ({ rules: each, turnSeconds: 3600 })).reverse();
    const display = { width, height, unicode: true, colours: 256 };
    const rooms = [gameOf("W".repeat(24), "LONGER"), roomWith(gameAfter([])), ...crowd(50)];
    const text = lobbyWith(rooms, { rooms: rooms.slice(0, 1), waiting }, { display }).text();
    expect(text.split("\n")).toHaveLength(height);
    expect(text.split("\n").filter((row) => row.length > width)).toEqual([]);
    for (const part of ["yours", "nobody there", "a move.", "enter watch", "p play", "q quit"])
      expect(text).toContain(part);
  });

  test("columns stay apart when every one is full", () => {
    const ultimate = { ...first, rules: { rows: 9, cols: 9, inARow: 3, variant: "ultimate" } };
    const big = { ...second, rules: { rows: 15, cols: 15, inARow: 5 } };
    const display = { width: 80, height: 24, unicode: true, colours: 256 };
    const text = lobbyWith([roomWith(gameAfter([])), ultimate, big], {}, { display }).text();
    expect(text).toMatch(/Computer {2,}Ultimate {2,}nobody there/);
  });

  test("a narrow window says that a game of your own is live", () => {
    const own = roomWith(gameAfter([]));
    const display = { width: 40, height: 15, unicode: true, colours: 256 };
    expect(lobbyWith([own], { rooms: [own] }, { display }).text()).toMatch(/Computer +live, yours/);
  });

  test("the selected board is drawn, even if another in the list is too big to be", () => {
    const big = { ...second, rules: { rows: 19, cols: 19, inARow: 5 } };
    const display = { width: 80, height: 24, unicode: true, colours: 0 };
    expect(lobbyWith([first, big], {}, { display }).text()).toMatch(/Moves +a +b +c/);
  });

  test("when the selected room goes, the one that takes its place is selected", () => {
    const screen = lobbyWith(crowd(3));
    screen.press("down");
    screen.send({ type: "lobby", lobby: { rooms: crowd(3).toSpliced(1, 1), live: NONE_LIVE } });
    expect(screen.press("enter")).toEqual([{ type: "watch", code: "ROO002" }]);
  });

  test("it asks again a second after each answer or failure, and stops when it is left", () => {
    const screen = drive();
    expect(choose(screen, "Watch")).toEqual([CANCEL, { type: "listRooms" }]);
    expect(screen.send({ type: "lobby", lobby: { rooms: [], live: NONE_LIVE } })).toEqual([REFRESH]);
    expect(screen.send({ type: "timer", name: "refresh" })).toEqual([{ type: "listRooms" }]);
    expect(screen.send({ type: "failed", reason: "Too many requests." })).toEqual([REFRESH]);
    expect(screen.press("escape")).toEqual([CANCEL]);
    expect(
      screen.send({ type: "lobby", lobby: { rooms: [first], live: NONE_LIVE } }, { type: "timer", name: "refresh" }),
    ).toEqual([]);
    expect(screen.state.page).toEqual({ type: "home", selected: "computer" });
  });

  test("the selection stays on its room when the order changes", () => {
    const screen = drive({ type: "watchLive" });
    screen.send({ type: "lobby", lobby: { rooms: [first, second], live: NONE_LIVE } });
    screen.press("down", "down");
    screen.send({ type: "lobby", lobby: { rooms: [second, first], live: NONE_LIVE } });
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

  test("an abandoned game gives way to the lobby, and the search goes on", () => {
    const screen = drive({ type: "watchLive" });
    screen.send({ type: "liveGame", room: first });
    expect(screen.send({ type: "liveGameAbandoned" })).toEqual([{ type: "unfollow" }, { type: "listRooms" }]);
    expect(screen.text()).toContain("Looking...");
    expect(screen.press("escape")).toEqual([CANCEL]);
  });
});
