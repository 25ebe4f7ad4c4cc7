import { describe, expect, test } from "vitest";
import { choose, drive, driveRoom } from "./drive.js";
import { ADA, GRACE, gameAfter, roomWith, WAITING } from "./snapshots.js";

const QUIT = { type: "terminal", action: "quit" };

const RULES_4 = { rows: 4, cols: 4, inARow: 4 };
const CHOSEN = { level: "hard", board: 4, symbol: "O", turnSeconds: null };
const SHARED = roomWith(gameAfter([5]), { opponent: "friend", players: { X: ADA, O: GRACE } });
const SIZES = [
  [120, 40],
  [80, 24],
  [40, 15],
  [34, 13],
];

const displayOf = (width, height) => ({ width, height, unicode: true, colours: 256 });

function withGames(count, setup) {
  const screen = drive(undefined, setup);
  const rooms = Array.from({ length: count }, (_, i) => ({ ...SHARED, code: `ROOM${10 + i}` }));
  screen.state.setOwnRooms(rooms);
  return screen;
}

describe("home", () => {
  test("Enter starts a game with the level, symbol, clock and board chosen", () => {
    const effects = drive().press("k", "l", "up", "left", "K", "right", "up", " ", "j", "tab", "down", "down", "enter");
    const options = { level: "5", symbol: "random", turnSeconds: 10, rules: RULES_4 };
    expect(effects).toEqual([{ type: "create", options }]);
  });

  test("classic gives way to medium on a bigger board", () => {
    const screen = drive(undefined, { choices: { ...CHOSEN, level: "classic" } });
    expect(screen.press("enter")[0].options.level).toBe("medium");
  });

  test.each([
    ["Play a friend", null, { opponent: "friend", symbol: "O" }],
    ["Play a friend", 60, { opponent: "friend", symbol: "O", turnSeconds: 60 }],
    ["Quick match", null, { opponent: "anyone", turnSeconds: 30 }],
    ["Quick match", 10, { opponent: "anyone", turnSeconds: 10 }],
    ["Two at one keyboard", 10, { opponent: "local", symbol: "O", turnSeconds: 10, otherName: "Player 2" }],
  ])("%s, with the clock at %s, takes the choices that apply to it", (label, turnSeconds, options) => {
    const screen = drive(undefined, { choices: { ...CHOSEN, turnSeconds } });
    const effects = [...choose(screen, label), ...screen.press("enter")];
    expect(effects.at(-1)).toEqual({ type: "create", options: { ...options, rules: RULES_4 } });
  });

  test("the choices show what the selected kind of game will use", () => {
    const screen = drive();
    expect(screen.text()).toContain("3x3, medium, you are X, no clock.");
    screen.press("down", "down");
    expect(screen.text()).toMatch(/Clock +30 s[\s\S]*Symbol +not used[\s\S]*Level +not used[\s\S]*3x3, 30 s a move/);
  });

  test("a click chooses its item, the selection goes round, and left and right change the column", () => {
    expect(drive().click({ item: 7 })[0].options.opponent).toBe("friend");
    const screen = drive();
    screen.press(...Array(7).fill("up"));
    expect(screen.text()).toContain("▸ Rules and keys");
    screen.press("escape", "right");
    expect(screen.text()).toContain("▸ Practice");
    screen.press("left");
    expect(screen.text()).toContain("▸ Play the computer");
  });

  test("a new name is checked, and then connected as", async () => {
    const screen = drive();
    choose(screen, "Name");
    expect(screen.text()).toContain("Each name is its own player");
    expect(screen.press(..."x".repeat(41), "enter")).toEqual([]);
    expect(await screen.keys("ctrl-u", ..."Zoë", "enter")).toMatchObject([{ type: "connect", name: "Zoë" }]);
    expect(screen.text()).toMatch(/Name +Zoë/);
  });

  test.each(SIZES)("at %i×%i every row of the rules and keys can be reached", (width, height) => {
    const screen = drive(undefined, { display: displayOf(width, height) });
    screen.press("?");
    let seen = "";
    for (let pages = 0; pages < 15; pages++, screen.press("enter")) seen += screen.text();
    for (const part of ["Three in a row", "Five in a row", "Ultimate", "Clocks", "Keys in a game", "again."]) {
      expect(seen).toContain(part);
    }
    screen.press("home");
    expect(screen.text()).toContain("Three in a row");
    screen.press("escape");
    expect(screen.state.page.type).toBe("home");
  });
});

describe("unfinished games", () => {
  test("they show the opponent, the board and the turn; Enter still starts a game, and r resumes the latest", () => {
    expect(withGames(2).text()).toMatch(/(Grace +3x3 +their move[\s\S]*){2}/);
    expect(withGames(2).press("enter")[0].type).toBe("create");
    expect(withGames(2).press("r")).toEqual([{ type: "join", code: "ROOM10" }]);
  });

  test.each(SIZES)("at %i×%i the last of twenty can be resumed", (width, height) => {
    const screen = withGames(20, { display: displayOf(width, height) });
    expect(screen.text()).toContain("▸ Play the computer");
    for (let tries = 0; tries < 50 && !screen.text().includes("ROOM29"); tries++) screen.press("down");
    expect(screen.text()).toMatch(/▸ Grace .*their move/);
    expect(screen.press("enter")).toEqual([{ type: "join", code: "ROOM29" }]);
  });

  test("a fresh list leaves the selection on its item, and drops a game that has ended", () => {
    const screen = withGames(3);
    screen.press("right");
    screen.state.setOwnRooms([{ ...SHARED, code: "ROOM11" }]);
    expect(screen.text()).toContain("▸ Practice");
    expect(screen.state.resumable).toEqual(["ROOM11"]);
  });

  test("a room that no list has had is offered by its code, until resuming it fails", async () => {
    const screen = withGames(0, { resumable: ["ROOM01"] });
    expect(choose(screen, "Room ROOM01")).toEqual([{ type: "join", code: "ROOM01" }]);
    await screen.refuse("join", "There is no such room.");
    expect(screen.text()).toContain("There is no such room.");
    expect(screen.text()).not.toContain("ROOM01");
    screen.press("down");
    expect(screen.text()).not.toContain("no such room");
  });

  test("what is said on resuming outlasts the first drawing of the board, and goes with the next key", () => {
    const screen = drive({ type: "seated", room: SHARED, notice: "You have 2 more unfinished games." });
    screen.wait(1000);
    expect(screen.text()).toContain("2 more unfinished games");
    screen.press("left");
    screen.push(SHARED);
    expect(screen.text()).not.toContain("2 more");
  });

  test.each([
    [["enter"], "ada"],
    [["o", "enter"], "grace"],
    [["y", "enter", "backspace", "O", "enter"], "grace"],
  ])("asked which player they are, %j takes the seat of %s", async (keys, playerId) => {
    const screen = drive({ type: "whichSeat", question: { room: SHARED, empty: ["X", "O"] } });
    expect(screen.text()).toContain("both seats are empty");
    await screen.keys(...keys);
    await screen.answer("join", SHARED);
    expect(screen.state.page).toMatchObject({ type: "room", playerId });
  });
});

describe("a paste", () => {
  test("never acts as keys", () => {
    const help = drive();
    help.press("?");
    for (const screen of [drive(), help, driveRoom(roomWith(gameAfter([]))), drive({ type: "watchLive" })]) {
      const page = { ...screen.state.page };
      expect(["every time", "q", "5", "\r", "\x03", "\x1b"].flatMap(screen.paste)).toEqual([]);
      expect(screen.state.page).toEqual(page);
    }
  });

  test("is text in a prompt, without control characters and of bounded length", () => {
    const screen = drive();
    choose(screen, "Two at one keyboard");
    expect(screen.paste("Gr\x03a\u202ece\r\nH")).toEqual([]);
    expect(screen.state.page.text).toBe("Grace H");
    screen.paste("x".repeat(100_000));
    expect(screen.state.page.text).toHaveLength(200);
  });

  test("of one line with its Enter answers a prompt, as fast typing must", () => {
    const screen = drive();
    choose(screen, "Join by code");
    expect(screen.paste("k7qx2m\n")).toEqual([{ type: "join", code: "K7QX2M" }]);
  });

  test("of an invitation at home says where it leads, and waits for Enter", async () => {
    const screen = drive();
    expect(screen.paste("https://games.test/#k7qx2m\n")).toEqual([]);
    expect(screen.text()).toContain("Room K7QX2M on games.test.");
    expect(await screen.keys("enter")).toEqual([
      { type: "connect", name: "Ada", server: "wss://games.test" },
      { type: "join", code: "K7QX2M" },
    ]);
  });
});

describe("prompts", () => {
  test("letters that are commands elsewhere are text, and a code is in capitals", () => {
    const screen = drive();
    choose(screen, "Join by code");
    expect(screen.press("enter", "x", "ctrl-u", ..."qjk7z", "backspace", "left")).toEqual([]);
    expect(screen.press("enter")).toEqual([{ type: "join", code: "QJK7" }]);
  });

  test("a command can be typed, and text with no code in it is not sent", async () => {
    const screen = drive();
    choose(screen, "Join by code");
    expect(screen.press(..."see you later", "enter")).toEqual([]);
    expect(screen.text()).toContain("no room's code");
    expect(await screen.keys("ctrl-u", ..."tictactoe watch k7qx2m --server games.test/Play", "enter")).toMatchObject([
      { server: "ws://games.test:7333/Play" },
      { type: "watch", code: "K7QX2M" },
    ]);
  });

  test("Backspace removes a whole grapheme, and an empty answer takes the suggested name", () => {
    const screen = drive();
    choose(screen, "Two at one keyboard");
    const [{ options }] = screen.press("e", "\u0308", "backspace", "enter");
    expect(options).toMatchObject({ opponent: "local", otherName: "Player 2" });
  });

  test("the other seat needs another name, and is then played as that player", async () => {
    const screen = drive({ type: "seated", room: WAITING, offersOtherSeat: true });
    expect(screen.press(..."Ada", "enter")).toEqual([]);
    expect(screen.text()).toContain("That name has the first seat");
    expect(await screen.keys("m", "enter")).toMatchObject([{ name: "Adam" }, { type: "join", code: WAITING.code }]);
    await screen.answer("join", WAITING);
    expect(screen.state.page).toMatchObject({ type: "room", playerId: "adam" });
  });

  test("Escape keeps one's own seat", () => {
    const screen = drive({ type: "seated", room: WAITING, offersOtherSeat: true });
    expect(screen.press("escape")).toEqual([]);
    expect(screen.state.page).toMatchObject({ type: "room", playerId: "ada" });
  });
});

describe("on every page", () => {
  test("keys wait for the server's answer, in order, and no more than 32 of them", async () => {
    const screen = drive();
    screen.press("enter");
    expect(screen.press(...Array(31).fill("x"), "down", "enter")).toEqual([]);
    expect(screen.state.page.selected).toBe("computer");
    expect(await screen.refuse("create", "The server is full.")).toEqual([]);
    expect(screen.state.page.selected).toBe("friend");
  });

  test("while the server is away, q is heard and other keys are dropped", () => {
    const screen = drive();
    expect(screen.press("enter", "down", "q")).toHaveLength(1);
    expect(screen.setStatus("reconnecting")).toEqual([QUIT]);
    expect(screen.state.page.selected).toBe("computer");
  });

  test("a full-width letter is the same key", () => {
    expect(drive().press("ｑ")).toEqual([QUIT]);
  });

  test("control keys never wait", () => {
    const screen = drive();
    screen.press("enter");
    const actions = screen.press("ctrl-l", "ctrl-z", "ctrl-d", "ctrl-c").map(({ action }) => action);
    expect(actions).toEqual(["repaint", "suspend", "quit", "quit"]);
  });

  test("a window that is too small takes only q", () => {
    const screen = drive();
    screen.resize({ width: 20, height: 8, unicode: true });
    expect(screen.press("enter", "q")).toEqual([QUIT]);
  });

  test("the second half of a double click does not act on the page that the first opened", () => {
    const screen = drive();
    screen.click({ item: 9 });
    screen.click({ key: "escape" });
    expect(screen.state.page.type).toBe("prompt");
    screen.wait(201);
    screen.click({ key: "escape" });
    expect(screen.state.page.type).toBe("home");
  });
});
