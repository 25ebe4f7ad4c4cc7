import { setImmediate as nextTurn } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { LineGame } from "../../client/line/line-game.js";
import { LineReader } from "../../client/terminal/line-reader.js";
import { Output } from "../../client/terminal/output.js";
import { describeWinningLine } from "../../client/text/position.js";
import { fakeSystem } from "../support/emulator.js";
import { FakeClient } from "./fake-client.js";
import { gameAfter, RULES, roomWith, WAITING, X_WON } from "./snapshots.js";

const MY_TURN = roomWith(gameAfter([5, 1]));
const THEIR_TURN = roomWith(gameAfter([5]));
const cells = (text) => text.split(" ").map((cell) => [...cell].map(Number));
const WON = roomWith(gameAfter([5, 1, 2, 3, 8], { ...X_WON, line: cells("01 11 21") }));
const BIG_RULES = { rows: 4, cols: 4, inARow: 4 };
const BIG = roomWith(
  { ...gameAfter([]), board: ["....", "XOX.", "....", ".O.."], moves: cells("10 11 12 31") },
  { rules: BIG_RULES },
);

/** A game in line mode. `type` and `after` return what was printed since the last of them. */
function play(room, { isTyped = true, isBrief = true } = {}) {
  const chunks = [];
  const system = fakeSystem((text, done) => done(null, chunks.push(text)));
  const client = new FakeClient();
  void new LineGame(client, room, new LineReader(system.stdin, isTyped), new Output(system, false, isBrief)).run();
  const after = async (action) => {
    await nextTurn();
    chunks.length = 0;
    await action();
    await nextTurn();
    return chunks.join("");
  };
  return { client, after, type: (line) => after(() => system.stdin.write(`${line}\n`)) };
}

test("--brief says the moves and the winning line, and draws no board", async () => {
  const { client, after } = play(roomWith(gameAfter([5, 1, 2])));
  expect(await after(() => client.emit("room", WON))).toMatch(
    /^Computer \(O\) plays row 1, column 3\.\nAda \(X\) plays row 3, column 2\.\nWinning line: column 2\.\nResult: X wins/,
  );
});

test.each([
  ["20 11 02", RULES, "the diagonal from top right to bottom left"],
  ["10 11 12", RULES, "row 2"],
  ["13 12 11 10", BIG_RULES, "row 2, from a2 to d2"],
  ["00 11 22 33", BIG_RULES, "the diagonal from a1 to d4"],
])("the line %s is named", (line, rules, name) => {
  const game = { ...WON.game, line: cells(line) };
  expect(describeWinningLine(game, rules)).toEqual([`Winning line: ${name}.`]);
  expect(describeWinningLine({ ...game, state: "O_WON" }, rules)).toEqual([`Losing line: ${name}.`]);
});

test.each([
  ["board", "Row 2: X on a2, c2; O on b2.\nRow 4: O on b4.\nThe other rows are empty.\n", BIG],
  ["Column B", "Column b: O on b2, b4.\n", BIG],
  ["col ４", "Column d is empty.\n", BIG],
  ["row 5", "Say which row, from 1 to 4", BIG],
  ["column z", "Say which column, from a to d", BIG],
  ["moves", "1. X a2\n2. O b2\n3. X c2\n4. O b4\n", BIG],
  ["grid", "   2  X O X .\n", BIG],
  ["last", "Last move: row 2, column 2, by Ada (X).\n", THEIR_TURN],
  ["row 1", "Row 1: O, X, O.\n", WON],
  ["board", "The game has not begun yet.\n", WAITING],
  ["hnit", "Did you mean hint?", BIG],
  ["udno", "Did you mean undo?", BIG],
  ["resing", "Did you mean resign?", BIG],
  ["rwo 2", "Did you mean row?", BIG],
  ["lfet", "Did you mean left?", MY_TURN],
  ["qiut", "Did you mean quit?", WON],
])("%j is answered with %j", async (line, answer, room) => {
  const { client, type } = play(room);
  expect(await type(line)).toContain(answer);
  expect(client.unanswered).toEqual([]);
});

test("a row with a column is still a move", async () => {
  const { client, type } = play(MY_TURN);
  await type("row 2 col 3");
  expect(client.unanswered).toMatchObject([{ method: "move" }]);
});

test.each([
  [true, ""],
  [false, "\nSpectators: 0\nPlay again? (yes/no) "],
])("a spectator who leaves after the game interrupts only a script (typed: %s)", async (isTyped, printed) => {
  const { client, after } = play(WON, { isTyped });
  const watchedBy = (spectators) => () => client.emit("presence", { room: WON.code, connected: ["X"], spectators });
  await after(watchedBy(1));
  expect(await after(watchedBy(0))).toBe(printed);
});

describe("resign", () => {
  test.each([MY_TURN, THEIR_TURN])("asks a person first", async (room) => {
    const { client, type } = play(room);
    expect(await type("resign")).toBe("Give up this game? (yes/no) ");
    expect(await type("5")).toContain("type yes or no");
    expect(await type("no")).toContain("The game goes on.");
    expect(client.unanswered).toEqual([]);
    await type("resign\nyes");
    expect(client.unanswered).toMatchObject([{ method: "resign" }]);
  });

  test("stops asking when the game ends", async () => {
    const { client, type, after } = play(THEIR_TURN);
    await type("resign");
    expect(await after(() => client.emit("room", WON))).toMatch(/Play again\? \(yes\/no\) $/);
  });
});

describe("a clock", () => {
  function playTimed(turnSeconds) {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"] });
    onTestFinished(() => vi.useRealTimers());
    const rig = play(roomWith(gameAfter([], { turnEndsInMs: turnSeconds * 1000 }), { turnSeconds }), {
      isTyped: false,
    });
    return { ...rig, wait: (seconds) => rig.after(() => vi.advanceTimersByTime(seconds * 1000)) };
  }

  test.each([
    [1, ""],
    [3, "\n2 seconds left.\n"],
    [30, "\n10 seconds left.\n"],
    [300, "\n30 seconds left.\n\n10 seconds left.\n"],
  ])("of %i s warns with %j, and does not repeat the prompt", async (seconds, warnings) => {
    expect(await playTimed(seconds).wait(seconds)).toBe(warnings);
  });

  test("is silent once the move is sent, and warns again if it is refused", async () => {
    const { client, type, wait } = playTimed(60);
    await type("5");
    expect(await wait(35)).toBe("");
    client.refuse("move");
    expect(await wait(20)).toContain("10 seconds left.");
  });

  test("is silent in the opponent's turn", async () => {
    const { client, wait } = playTimed(30);
    client.emit("room", roomWith(gameAfter([5], { turnEndsInMs: 30_000 }), { turnSeconds: 30 }));
    expect(await wait(30)).toBe("");
  });
});
