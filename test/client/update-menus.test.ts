import { describe, expect, test } from "vitest";
import { CONNECTION, choose, drive } from "./drive.js";
import { WAITING } from "./snapshots.js";

const CANCEL = { type: "cancelPending" };
const QUIT = { type: "terminal", action: "quit" };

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
