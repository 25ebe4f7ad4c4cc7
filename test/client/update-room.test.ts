import { formatMove } from "@tictactoe/shared/rules";
import { expect, test, vi } from "vitest";
import { exitSummary } from "../../client/screen/exit-summary.js";
import { drive, driveRoom } from "./drive.js";
import { ADA, COMPUTER, GRACE, gameAfter, RECORD, REVIEW, RULES, roomWith, WAITING, X_WON } from "./snapshots.js";

const FRIENDS = { opponent: "friend", players: { X: ADA, O: GRACE } };
const NEW = roomWith(gameAfter([]));
const WON = roomWith(gameAfter([5, 1, 2, 3, 8], X_WON));
const BELL = { type: "terminal", action: "bell" };
const LEAVE = [{ type: "leave", code: "ROOM01" }];
const LIST = [{ type: "list" }, { type: "list" }];

const summaryOf = (screen) => exitSummary(screen.state, (_, text) => text).join("\n");

test("a digit, Enter on the cursor and a click all play a cell", () => {
  const move = [{ type: "move", room: NEW, move: { row: 0, col: 2 } }];
  expect(driveRoom(NEW).press("3")).toEqual(move);
  expect(driveRoom(NEW).press("up", "up", "l", "l", "enter")).toEqual(move);
  expect(driveRoom(NEW).click({ cell: { row: 0, col: 2 } })).toEqual(move);
});

test.each([
  [[5, 1], "a1 is taken."],
  [[5], "It is not your turn yet."],
])("after %j, cell 1 is refused without asking the server", (cells, notice) => {
  const screen = driveRoom(roomWith(gameAfter(cells), FRIENDS));
  expect(screen.press("1")).toEqual([]);
  expect(screen.text()).toContain(notice);
});

test("only y confirms a resignation, and the end of the game withdraws the question", () => {
  expect(driveRoom(NEW).press("r", "y")).toEqual([{ type: "resign", room: NEW }]);
  expect(driveRoom(NEW).press("r", "5", "y")).toEqual([]);
  const screen = driveRoom(NEW);
  screen.press("r");
  screen.push(WON);
  expect(screen.text()).not.toContain("Resign this game?");
});

test("the computer's reply is held for a moment, and the rest waits behind it", () => {
  const screen = driveRoom(NEW);
  screen.push(roomWith(gameAfter([5, 1], { state: "O_WON", turn: null })));
  screen.wait(399);
  expect(screen.state.page.room.game).toMatchObject({ board: ["...", ".X.", "..."], turn: "O" });
  screen.wait(1);
  expect(screen.state.page.room.game).toMatchObject({ board: ["O..", ".X.", "..."], state: "O_WON" });
});

test("only the latest move is held, and a key shows it before acting", () => {
  const screen = driveRoom(NEW);
  const room = roomWith(gameAfter([5, 1, 2, 3]));
  screen.push(room);
  expect(screen.state.page.room.game.moves).toHaveLength(3);
  expect(screen.press("8")).toEqual([{ type: "move", room, move: { row: 2, col: 1 } }]);
});

test("a person's move, and a computer's that took its time, are shown at once", () => {
  const friends = driveRoom(roomWith(gameAfter([]), FRIENDS));
  friends.push(roomWith(gameAfter([5, 1]), FRIENDS));
  const slow = driveRoom(NEW);
  slow.push(roomWith(gameAfter([5])));
  slow.wait(400);
  slow.push(roomWith(gameAfter([5, 1])));
  expect([friends, slow].map(({ state }) => state.page.room.game.moves.length)).toEqual([2, 2]);
});

test("the clock ticks while it runs, and no longer", () => {
  const screen = driveRoom(roomWith(gameAfter([], { turnEndsInMs: 30_000 }), { turnSeconds: 30 }));
  expect(screen.text()).toMatch(/you ━+ 0:28/);
  screen.push(WON);
  screen.wait(250);
  expect(vi.getTimerCount()).toBe(0);
});

test("a hint for a board that has since changed is dropped", async () => {
  const hint = { row: 0, col: 0, outcome: "draw" };
  const screen = driveRoom(NEW);
  expect(screen.press("?")).toEqual([{ type: "hint", room: NEW }]);
  await screen.answer("hint", hint);
  expect(screen.text()).toContain("Hint: a1. It holds the draw.");
  screen.press("?");
  screen.push(WON);
  await screen.answer("hint", hint);
  expect(screen.state.page.hint).toBeUndefined();
});

test("the bell rings when a friend arrives", () => {
  expect(driveRoom(WAITING).push(roomWith(gameAfter([]), FRIENDS))).toEqual([{ type: "terminal", action: "bell" }]);
});

test("Enter asks for a rematch, but not in the moment that the game ends", () => {
  const screen = driveRoom(NEW);
  screen.push(WON);
  expect(screen.press("enter")).toEqual([]);
  screen.wait(201);
  expect(screen.press("enter")).toEqual([{ type: "rematch", room: WON }]);
});

test.each([
  ["a running game", NEW, ["ROOM01"], /Your seat is kept/],
  ["a finished game", WON, [], /Result: X wins[\s\S]*Thanks for playing/],
])("Escape leaves %s, and offers it again only if it can go on", (_, room, resumable, summary) => {
  const screen = driveRoom(room);
  expect(screen.press("escape")).toEqual(LEAVE);
  expect(screen.state).toMatchObject({ page: { type: "home" }, resumable });
  expect(summaryOf(screen)).toMatch(summary);
});

test("a spectator plays nothing, and leaves for the lobby, even from a waiting room", () => {
  const screen = driveRoom(NEW, "watching");
  expect(screen.press("5", "r", "u")).toEqual([]);
  expect(summaryOf(screen)).toContain("Watch again with: tictactoe watch ROOM01");
  expect(screen.press("escape")).toEqual([...LEAVE, ...LIST]);
  expect(driveRoom(WAITING, "watching").press("escape")).toEqual([...LEAVE, ...LIST]);
});

test("a closed room says why, and takes no moves", () => {
  const screen = driveRoom(NEW);
  screen.client.emit("closed", { room: NEW.code, reason: "expired" });
  expect(screen.press("5")).toEqual([]);
  expect(screen.text()).toContain("after standing idle");
  expect(summaryOf(screen)).toContain("Thanks for playing.");
});

test("a replay keeps the room, returns to it, and leaves it only for a new game", async () => {
  const screen = driveRoom(WON);
  screen.press("r");
  expect(await screen.answer("review", REVIEW)).toEqual([]);
  expect(screen.press("escape")).toEqual([]);
  expect(screen.text()).toContain("You win!");
  screen.press("r", "p");
  await screen.answer("review", REVIEW);
  expect(await screen.answer("create", roomWith(gameAfter([5]), { code: "ROOM02" }))).toEqual(LEAVE);
});

test.each([
  [["b", "2"], { row: 1, col: 1 }],
  [["C", "1"], { row: 0, col: 2 }],
  [["a", " ", "3"], { row: 2, col: 0 }],
])("on 3×3, typing %j plays that coordinate", (keys, move) => {
  expect(driveRoom(NEW).press(...keys)).toEqual([{ type: "move", room: NEW, move }]);
});

test("on 3×3 a coordinate off the board plays nothing, and nor does the Enter after one that was played", async () => {
  for (const typed of ["d2", "a4"]) {
    const screen = driveRoom(NEW);
    expect(screen.press(...typed, "enter")).toEqual([]);
    expect(screen.text()).toContain(`${typed} is not on the board.`);
  }
  const screen = driveRoom(NEW);
  screen.press("b", "2", "enter");
  screen.push(roomWith(gameAfter([5, 1])));
  expect(await screen.answer("move")).toEqual([]);
  expect(screen.text()).not.toContain("taken");
});

test.each([
  ["c12", "c12"],
  ["h8", "h8"],
  ["k19", "k19"],
  ["r3", "r3"],
  ["8h", "h8"],
  ["c20", undefined],
  ["z3", undefined],
  ["c", undefined],
  ["8 8", undefined],
])("on 19×19, typing %s and Enter plays %s", (typed, cell) => {
  const board = Array(19).fill(".".repeat(19));
  const screen = driveRoom(roomWith(gameAfter([], { board }), { rules: { rows: 19, cols: 19, inARow: 5 } }));
  expect(screen.press(...typed, "enter").map(({ move }) => formatMove(move))).toEqual(cell ? [cell] : []);
});

test("the clock drains, and shows no time while the server is away", () => {
  const screen = driveRoom(roomWith(gameAfter([], { turnEndsInMs: 30_000 }), { turnSeconds: 30 }));
  screen.wait(14_000);
  expect(screen.text()).toMatch(/you ━{6}─{5} 0:14/);
  screen.wait(60_000);
  screen.setStatus("reconnecting");
  expect(screen.text()).toMatch(/you ·+ -:--/);
});

test("the panel lists the moves, and names spectators only if there are some", () => {
  const room = roomWith(gameAfter([5, 1, 2]), FRIENDS);
  const screen = driveRoom(room);
  expect(screen.text()).toMatch(/1 b2 +2 a1[\s\S]*3 b1/);
  expect(screen.text()).not.toContain("Watching");
  screen.client.emit("presence", { room: room.code, connected: ["X", "O"], spectators: 2 });
  expect(screen.text()).toMatch(/Watching +2/);
});

test("an opponent's leaving is announced, and their return until the next move", () => {
  const room = roomWith(gameAfter([5]), FRIENDS);
  const screen = driveRoom(room);
  screen.client.emit("presence", { room: room.code, connected: ["X"], spectators: 0 });
  expect(screen.text()).toMatch(/Grace to move\s+Grace has left, but may come back\./);
  screen.client.emit("presence", { room: room.code, connected: ["X", "O"], spectators: 0 });
  expect(screen.text()).toContain("Grace is back.");
  screen.push(roomWith(gameAfter([5, 1]), FRIENDS));
  expect(screen.text()).not.toMatch(/is back|has left/);
});

test.each([
  ["a slow opponent", FRIENDS, "seated", [5], 5000, [BELL]],
  ["a quick opponent", FRIENDS, "seated", [5], 0, []],
  ["one's own slow move", FRIENDS, "seated", [5, 1], 5000, []],
  ["a spectator", FRIENDS, "watching", [5], 5000, []],
  ["one keyboard", { opponent: "local", players: { X: ADA, O: ADA } }, "seated", [5], 5000, []],
])("whether a move rings the bell, for %s", (_, seats, role, cells, ms, effects) => {
  const screen = driveRoom(roomWith(gameAfter(cells), seats), role);
  screen.wait(ms);
  expect(screen.push(roomWith(gameAfter([...cells, 9]), seats))).toEqual(effects);
});

test.each([
  ["X_WON", undefined, "seated", "You win! Well played."],
  ["X_WON", "resigned", "seated", "You win! Grace resigned."],
  ["O_WON", undefined, "seated", "Grace wins this one. Good try!"],
  ["O_WON", "timeout", "seated", "Your time ran out. Grace wins this one."],
  ["O_WON", undefined, "watching", "O wins. Well played, Grace!"],
])("%s (%s) is told to somebody %s as: %s", (state, reason, role, sentence) => {
  const room = roomWith(gameAfter([5, 1], { state, reason, turn: null }), FRIENDS);
  expect(driveRoom(room, role).text()).toContain(sentence);
});

test("a notice from the game does not stay under its result, but a later refusal is shown", async () => {
  const screen = driveRoom(roomWith(gameAfter([5]), FRIENDS));
  screen.press("1");
  screen.push(roomWith(gameAfter([5], X_WON), FRIENDS));
  expect(screen.text()).not.toContain("not your turn");
  screen.state.refuse("The game is over.");
  expect(screen.text()).not.toContain("The game is over.");
  screen.press("y");
  await screen.refuse("rematch", "No rematch.");
  expect(screen.text()).toContain("No rematch.");
});

test("an invitation shows the choices, and closing it asks first", () => {
  const screen = driveRoom({ ...WAITING, turnSeconds: 30, players: { X: null, O: ADA } });
  expect(screen.text()).toMatch(/3x3, 3 in a row\. 0:30 for each move\.\s+You play O, which goes second\./);
  expect(screen.press("escape")).toEqual([]);
  expect(screen.text()).toContain("Close this room? (y/n)");
  expect(screen.press("escape", "y")).toEqual([]);
  expect(screen.press("escape", "y")).toEqual(LEAVE);
  expect(screen.state).toMatchObject({ page: { type: "home" }, resumable: [] });
  expect(summaryOf(screen)).toBe("Thanks for playing.");
});

test("whoever waits for a match sees for how long, and can play the computer on that board instead", () => {
  const rules = { rows: 15, cols: 15, inARow: 5 };
  const screen = driveRoom({ ...WAITING, opponent: "anyone", rules });
  screen.wait(63_000);
  expect(screen.text()).toContain("You have waited 1:05");
  expect(screen.press("c")).toEqual([...LEAVE, { type: "create", options: { level: "medium", symbol: "X", rules } }]);
});

test("a win offers the next level, and taking it makes that the player's choice", async () => {
  const medium = { ...RECORD, players: { X: ADA, O: { ...COMPUTER, level: "medium" } } };
  const afterWins = async (count) => {
    const screen = driveRoom(NEW);
    screen.client.history = async () => ({ games: Array(count).fill(medium) });
    screen.push(WON);
    await screen.keys();
    return screen;
  };
  expect((await afterWins(0)).press("t")).toEqual([]);
  const screen = await afterWins(1);
  expect(screen.text()).toMatch(/Ready for level 5\?[\s\S]*t try level 5/);
  expect(screen.press("t")).toContainEqual({
    type: "create",
    options: expect.objectContaining({ level: "5", rules: RULES }),
  });
  expect(screen.state.choices.level).toBe("5");
});

test("under a finished game, the summary says that the game to come back to is another", () => {
  const screen = drive({ type: "seated", room: WON }, { resumable: ["OLDER1"] });
  expect(summaryOf(screen)).toMatch(/Result: X wins[\s\S]*You have another game to finish.*tictactoe resume/);
});

test("the keys offer a takeback only once the player has a move to take back", () => {
  const screen = driveRoom(roomWith(gameAfter([]), FRIENDS));
  expect(screen.text()).not.toContain("take back");
  screen.push(roomWith(gameAfter([5]), FRIENDS));
  expect(screen.text()).toContain("u take back");
});

test("opening the replay withdraws a request for a rematch, which would otherwise begin unseen", async () => {
  const screen = driveRoom(roomWith(gameAfter([5, 1, 2, 3, 8], { ...X_WON, rematch: ["X"] }), FRIENDS));
  expect(screen.press("r")).toMatchObject([{ type: "decline" }]);
  expect(await screen.answer("decline")).toMatchObject([{ type: "review" }]);
});
