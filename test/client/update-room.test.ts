import { expect, test } from "vitest";
import { exitSummary } from "../../client/screen/exit-summary.js";
import { LINKS } from "../support/emulator.js";
import { driveRoom } from "./drive.js";
import { ADA, GRACE, gameAfter, REVIEW, roomWith, WAITING, X_WON } from "./snapshots.js";

const FRIENDS = { opponent: "friend", players: { X: ADA, O: GRACE } };
const NEW = roomWith(gameAfter([]));
const WON = roomWith(gameAfter([5, 1, 2, 3, 8], X_WON));
const LEAVE = [{ type: "unfollow" }, { type: "leave", code: "ROOM01" }, { type: "cancelPending" }];

const summaryOf = (screen) => exitSummary(screen.state, LINKS, (_, text) => text).join("\n");

test("a digit, Enter on the cursor and a click all play a cell", () => {
  const move = [{ type: "move", room: NEW, move: { row: 0, col: 2 } }];
  expect(driveRoom(NEW).press("3")).toEqual(move);
  expect(driveRoom(NEW).press("up", "up", "l", "l", "enter")).toEqual(move);
  expect(driveRoom(NEW).click({ type: "cell", cell: { row: 0, col: 2 } })).toEqual(move);
});

test.each([
  [[5, 1], "Row 1, column 1 is taken."],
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
  const effects = screen.push(roomWith(gameAfter([5, 1], { state: "O_WON", turn: null })));
  expect(effects.at(-1)).toEqual({ type: "startTimer", name: "reveal", ms: 400 });
  expect(screen.state.page.game).toMatchObject({ board: ["...", ".X.", "..."], turn: "O" });
  screen.send({ type: "timer", name: "reveal" });
  expect(screen.state.page.game).toMatchObject({ board: ["O..", ".X.", "..."], state: "O_WON" });
});

test("only the latest move is held, and a key shows it before acting", () => {
  const screen = driveRoom(NEW);
  const room = roomWith(gameAfter([5, 1, 2, 3]));
  screen.push(room);
  expect(screen.state.page.game.moves).toHaveLength(3);
  expect(screen.press("8")).toEqual([{ type: "move", room, move: { row: 2, col: 1 } }]);
});

test("a person's move, and a computer's that took its time, are shown at once", () => {
  const friends = driveRoom(roomWith(gameAfter([]), FRIENDS));
  friends.push(roomWith(gameAfter([5, 1]), FRIENDS));
  const slow = driveRoom(NEW);
  slow.push(roomWith(gameAfter([5])));
  slow.wait(400);
  slow.push(roomWith(gameAfter([5, 1])));
  expect([friends, slow].map(({ state }) => state.page.game.moves.length)).toEqual([2, 2]);
});

test("the clock ticks while it runs, and no longer", () => {
  const screen = driveRoom(roomWith(gameAfter([], { turnEndsInMs: 30_000 })));
  expect(screen.send({ type: "timer", name: "clock" })).toEqual([{ type: "startTimer", name: "clock", ms: 250 }]);
  expect(screen.text()).toMatch(/Clock +0:28/);
  screen.push(WON);
  expect(screen.send({ type: "timer", name: "clock" })).toEqual([]);
});

test("a hint for a board that has since changed is dropped", () => {
  const hint = { type: "hint", hint: { row: 0, col: 0, outcome: "draw" }, version: NEW.version };
  const screen = driveRoom(NEW);
  expect(screen.press("?")).toEqual([{ type: "askHint", room: NEW }]);
  screen.answer(hint);
  expect(screen.text()).toContain("Hint: row 1, column 1");
  screen.push(WON);
  screen.send(hint);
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
  ["a waiting room", WAITING, [], /^Thanks for playing\.$/],
])("Escape leaves %s, and offers it again only if it can go on", (_, room, resumable, summary) => {
  const screen = driveRoom(room);
  expect(screen.press("escape")).toEqual(LEAVE);
  expect(screen.state).toMatchObject({ page: { type: "home" }, resumable });
  expect(summaryOf(screen)).toMatch(summary);
});

test("a spectator plays nothing, and does not close their own waiting room by leaving it", () => {
  const screen = driveRoom(NEW, "watching");
  expect(screen.press("5", "r", "u")).toEqual([]);
  expect(summaryOf(screen)).toContain("Watch again with: tictactoe watch ROOM01");
  expect(screen.press("escape")).toEqual([...LEAVE, { type: "listRooms" }]);
  expect(driveRoom(WAITING, "watching").press("escape")).not.toContainEqual(LEAVE[1]);
});

test("a closed room says why, and takes no moves", () => {
  const screen = driveRoom(NEW);
  screen.send({ type: "roomEvent", event: { type: "closed", reason: "expired" } });
  expect(screen.press("5")).toEqual([]);
  expect(screen.text()).toContain("after standing idle");
  expect(summaryOf(screen)).toContain("Thanks for playing.");
});

test("a replay keeps the room, returns to it, and leaves it only for a new game", () => {
  const screen = driveRoom(WON);
  const [{ origin }] = screen.press("r");
  expect(screen.answer({ type: "review", review: REVIEW, origin })).toEqual([{ type: "cancelPending" }]);
  expect(screen.press("escape")).toEqual([{ type: "resume", code: "ROOM01" }]);
  expect(screen.answer({ type: "seated", room: WON })).not.toContainEqual(LEAVE[1]);
  const room = roomWith(gameAfter([5]), { code: "ROOM02" });
  expect(screen.answer({ type: "seated", room })).toEqual([...LEAVE, { type: "follow", room, role: "player" }]);
});
