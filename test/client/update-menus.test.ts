import { describe, expect, test } from "vitest";
import { CONNECTION, drive } from "./drive.js";
import { gameAfter, RECORD, REVIEW, RULES, roomWith, WAITING } from "./snapshots.js";

const CANCEL = { type: "cancelPending" };
const QUIT = { type: "terminal", action: "quit" };
const REFRESH = { type: "startTimer", name: "refresh", ms: 1000 };

/** Goes down the menu to an item, and presses Enter. */
function choose(screen, label) {
  for (let tries = 0; tries < 12 && !screen.text().includes(`▸ ${label}`); tries++) screen.press("down");
  return screen.press("enter");
}

describe("home", () => {
  test("Enter starts a game with the level, board and symbol chosen", () => {
    const screen = drive();
    const effects = screen.press("j", "l", "j", "right", "tab", "left", "k", "k", "K", " ");
    const rules = { rows: 4, cols: 4, inARow: 4 };
    expect(effects).toEqual([{ type: "create", options: { level: "hard", symbol: "random", rules } }]);
  });

  test("classic gives way to medium on a bigger board", () => {
    const effects = drive().press("down", "left", "down", "right", "up", "up", "enter");
    expect(effects[0].options.level).toBe("medium");
  });

  test("a click chooses its item, and the selection goes round", () => {
    expect(drive().click({ type: "item", index: 4 })[0].options.opponent).toBe("friend");
    expect(drive().press("up", "enter")).toEqual([{ type: "loadHistory", selected: 0 }]);
  });

  test("a room that cannot be resumed is no longer offered, and the reason shows until the next key", () => {
    const screen = drive(undefined, { resumable: ["ROOM01"] });
    expect(screen.press("enter")).toEqual([{ type: "resume", code: "ROOM01" }]);
    screen.answer({ type: "failed", reason: "There is no such room." });
    expect(screen.text()).toContain("There is no such room.");
    expect(screen.text()).not.toContain("Resume your game");
    screen.press("down");
    expect(screen.text()).not.toContain("no such room");
  });
});

describe("prompts", () => {
  test("letters that are commands elsewhere are text, and a code is in capitals", () => {
    const screen = drive();
    choose(screen, "Join by code");
    expect(screen.press("enter", "x", "ctrl-u", ..."qjk7z", "backspace", "left")).toEqual([]);
    expect(screen.press("enter")).toEqual([{ type: "join", code: "QJK7" }]);
  });

  test("Backspace removes a whole grapheme, and an empty answer takes the suggested name", () => {
    const screen = drive();
    choose(screen, "Two at one keyboard");
    const [{ options }] = screen.press("e", "\u0308", "backspace", "enter");
    expect(options).toMatchObject({ opponent: "local", otherName: "Player 2" });
  });

  test("the other seat needs another name, and is then played as that player", () => {
    const screen = drive({ type: "seated", room: WAITING, offersOtherSeat: true });
    expect(screen.press(..."Ada", "enter")).toEqual([]);
    expect(screen.text()).toContain("That name has the first seat");
    expect(screen.press("m", "enter")).toEqual([{ type: "takeOtherSeat", room: WAITING, name: "Adam" }]);
    const connection = { ...CONNECTION, name: "Adam", playerId: "adam" };
    screen.answer({ type: "playerChanged", connection, resumable: [] }, { type: "seated", room: WAITING });
    expect(screen.state.page).toMatchObject({ type: "room", playerId: "adam" });
  });

  test("Escape keeps one's own seat", () => {
    const screen = drive({ type: "seated", room: WAITING, offersOtherSeat: true });
    expect(screen.press("escape")).toEqual([CANCEL, { type: "follow", room: WAITING, role: "player" }]);
  });
});

describe("the lobby", () => {
  const [first, second] = ["FIRST1", "SECOND"].map((code) => roomWith(gameAfter([]), { code }));

  test("it asks again a second after each answer or failure, and stops when it is left", () => {
    const screen = drive();
    expect(choose(screen, "Watch")).toEqual([CANCEL, { type: "listRooms" }]);
    expect(screen.send({ type: "rooms", rooms: [] })).toEqual([REFRESH]);
    expect(screen.send({ type: "timer", name: "refresh" })).toEqual([{ type: "listRooms" }]);
    expect(screen.send({ type: "failed", reason: "Too many requests." })).toEqual([REFRESH]);
    expect(screen.press("escape")).toEqual([CANCEL]);
    expect(screen.send({ type: "rooms", rooms: [first] }, { type: "timer", name: "refresh" })).toEqual([]);
    expect(screen.state.page).toEqual({ type: "home", selected: 0 });
  });

  test("the selection stays on its room when the order changes", () => {
    const screen = drive({ type: "watchLive" });
    screen.send({ type: "rooms", rooms: [first, second] });
    screen.press("down", "down");
    screen.send({ type: "rooms", rooms: [second, first] });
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

describe("history and replays", () => {
  const history = {
    games: [RECORD, { ...RECORD, id: "game-0", assisted: true }],
    totals: { wins: 1, losses: 0, draws: 0 },
  };
  const replay = () => drive({ type: "review", review: REVIEW, origin: { type: "home" } });

  test("a replay opened from the list leads back to the same place in it", () => {
    const screen = drive({ type: "history", history, selected: 0 });
    expect(screen.text()).toMatch(/won +3x3[\s\S]*won\* +3x3[\s\S]*Won 1, lost 0, drawn 0\s+\* assisted/);
    const origin = { type: "history", selected: 1 };
    expect(screen.press("down", "down", "enter")).toEqual([{ type: "loadReview", gameId: "game-0", origin }]);
    expect(screen.text()).toContain("Going over the game...");
    screen.answer({ type: "review", review: REVIEW, origin });
    expect(screen.text()).not.toContain("Going over");
    expect(screen.press("escape")).toEqual([{ type: "loadHistory", selected: 1 }]);
  });

  test.each([
    [[], 4],
    [["left"], 3],
    [["enter", "right", "down"], 5],
    [["home", "up"], 0],
    [["end", "m"], 4],
  ])("a replay opens on the blunder, and after %j shows move %i", (keys, shown) => {
    const screen = replay();
    screen.press(...keys);
    expect(screen.state.page.shown).toBe(shown);
  });

  test("playing on from a blunder takes it back", () => {
    const options = { rules: RULES, opening: RECORD.moves.slice(0, 3), level: "classic", symbol: "X" };
    expect(replay().press("p")).toEqual([{ type: "create", options }]);
  });
});

describe("on every page", () => {
  test("keys wait for the server's answer, in order, and no more than 32 of them", () => {
    const screen = drive();
    screen.press("enter");
    expect(screen.press(...Array(32).fill("down"), "enter")).toEqual([]);
    expect(screen.state.page.selected).toBe(0);
    expect(screen.answer({ type: "failed", reason: "The server is full." })).toEqual([]);
    expect(screen.state.page.selected).toBe(2);
  });

  test("while the server is away, q is heard and other keys are dropped", () => {
    const screen = drive();
    expect(screen.press("enter", "down", "q")).toHaveLength(1);
    expect(screen.send({ type: "connection", connection: { ...CONNECTION, status: "reconnecting" } })).toEqual([QUIT]);
    expect(screen.state.page.selected).toBe(0);
  });

  test("control keys never wait", () => {
    const screen = drive();
    screen.press("enter");
    const actions = screen.press("ctrl-l", "ctrl-z", "ctrl-d", "ctrl-c").map(({ action }) => action);
    expect(actions).toEqual(["repaint", "suspend", "quit", "quit"]);
  });

  test("a window that is too small takes only q", () => {
    const screen = drive();
    screen.send({ type: "resized", display: { width: 20, height: 8, unicode: true } });
    expect(screen.press("enter", "q")).toEqual([QUIT]);
  });

  test("the second half of a double click does not act on the page that the first opened", () => {
    const screen = drive();
    screen.click({ type: "item", index: 5 });
    screen.click({ type: "key", key: "escape" });
    expect(screen.state.page.type).toBe("prompt");
    screen.wait(201);
    screen.click({ type: "key", key: "escape" });
    expect(screen.state.page.type).toBe("home");
  });
});
