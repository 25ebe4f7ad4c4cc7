import { setImmediate as nextTurn } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { BotPlayer } from "../../client/bot/bot-player.js";
import { LineGame } from "../../client/line/line-game.js";
import { watchLiveGames, watchRoom } from "../../client/line/line-watch.js";
import { LineReader } from "../../client/terminal/line-reader.js";
import { Output } from "../../client/terminal/output.js";
import { RoomModel } from "../../client/view-models/room.js";
import { fakeSystem } from "../support/emulator.js";
import { FakeClient } from "./fake-client.js";
import { gameAfter, roomWith, X_WON } from "./snapshots.js";

const NEW = roomWith(gameAfter([]));
const WON = roomWith(gameAfter([5, 1, 2, 3, 8], X_WON));
const MEBIBYTE = 1024 * 1024;

/** A client, and an output whose reader can stall. */
function setUp(isJson = false) {
  let isStalled = false;
  let finishWrite = () => {};
  const chunks = [];
  const system = fakeSystem((text, done) => {
    chunks.push(text);
    if (isStalled) finishWrite = done;
    else done();
  });
  const output = new Output(system, isJson);
  return {
    client: new FakeClient(),
    input: new LineReader(system.stdin, false),
    output,
    isJson,
    type: (text) => system.stdin.write(text),
    printed: () => chunks.join(""),
    unread: () => system.stdout.writableLength,
    /** Stops reading, with some bytes already unread. */
    stall(bytes) {
      isStalled = true;
      system.stdout.write(`${" ".repeat(bytes)}\n`);
    },
    async resume() {
      isStalled = false;
      finishWrite();
      await nextTurn();
    },
  };
}

const play = ({ client, input, output }, room) => new LineGame(client, room, input, output).run();

describe.each([
  ["5", "move", NEW],
  ["hint", "hint", NEW],
  ["undo", "undo", NEW],
  ["resign", "resign", NEW],
  ["yes", "rematch", WON],
  ["replay", "review", WON],
])("the request for %j", (line, method, room) => {
  async function send() {
    const rig = setUp();
    const game = play(rig, room);
    rig.type(`${line}\nquit\n`);
    await nextTurn();
    return { ...rig, game };
  }

  test("may be refused, which is printed, and play goes on", async () => {
    const { client, game, printed } = await send();
    client.refuse(method);
    await game;
    expect(printed()).toMatch(/That is not allowed\.\n.* quit\n$/);
  });

  test("ends the game with the error, if it meets a bug", async () => {
    const { client, game } = await send();
    client.refuse(method, new TypeError("A planted bug."));
    await expect(game).rejects.toThrow("A planted bug.");
  });
});

describe("output that nobody reads", () => {
  /** Plays a move and takes it back, many times over, while spectators come and go. */
  function churn(client, times) {
    for (let i = 1; i <= times; i++) {
      client.emit("room", roomWith(gameAfter(i % 2 ? [5] : []), { version: 100 + i }));
      client.emit("presence", { room: NEW.code, connected: ["X", "O"], spectators: i });
    }
  }

  test.each([
    ["watch", false, /Result: X wins.*\nScore.*\nSpectators: 2000\nThe room has closed.*\n$/],
    ["watch --json", true, /"version":6,.*"X_WON".*\n(.*\n)?$/],
  ])("is bounded for %s, and a reader that resumes ends on the latest state", async (_, isJson, ending) => {
    const rig = setUp(isJson);
    const watching = watchRoom(rig, NEW);
    rig.stall(MEBIBYTE - 5000);
    churn(rig.client, 2000);
    rig.client.emit("room", WON);
    rig.client.emit("closed", { room: NEW.code, reason: "expired" });
    expect(rig.unread()).toBeLessThan(MEBIBYTE + 1000);
    await rig.resume();
    await watching;
    expect(rig.printed().slice(MEBIBYTE)).toMatch(ending);
  });

  test("costs a reader that is merely slow nothing", async () => {
    const [prompt, slow] = [setUp(true), setUp(true)];
    for (const rig of [prompt, slow]) void watchRoom(rig, NEW);
    slow.stall(0);
    for (const rig of [prompt, slow]) churn(rig.client, 1000);
    await slow.resume();
    expect(prompt.printed().match(/"type":"room"/g)).toHaveLength(1001);
    expect(slow.printed().replaceAll("\n", "")).toBe(prompt.printed().replaceAll("\n", ""));
  });

  test("stops the search for live games", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => vi.useRealTimers());
    const rig = setUp();
    void watchLiveGames(rig);
    rig.stall(MEBIBYTE);
    rig.client.answer("list", [NEW]);
    await nextTurn();
    rig.client.answer("watch", NEW);
    await vi.advanceTimersByTimeAsync(60_000);
    expect(rig.client.unanswered).toEqual([]);
    await rig.resume();
    await vi.advanceTimersByTimeAsync(500);
    expect(rig.client.unanswered).toMatchObject([{ method: "list" }]);
  });

  test("holds up a script's lines, and loses none", async () => {
    const rig = setUp();
    const game = play(rig, NEW);
    rig.stall(MEBIBYTE - 5000);
    rig.type(`${"help\n".repeat(500)}quit\n`);
    await nextTurn();
    expect(rig.unread()).toBeLessThan(MEBIBYTE + 1000);
    await rig.resume();
    await game;
    expect(rig.printed().match(/show this/g)).toHaveLength(500);
  });

  test("holds up a bot's next game", async () => {
    const { client, output, stall, resume } = setUp();
    const followed = new RoomModel(client, roomWith(gameAfter([5])), { role: "player", isUnattended: true });
    const hooks = { signal: new AbortController().signal, onGame: () => stall(MEBIBYTE) };
    const bot = new BotPlayer(followed, { start: async () => ({ rest() {} }), endGame() {} }, hooks, output);
    void bot.play(2);
    client.emit("room", WON);
    await nextTurn();
    expect(client.unanswered).toEqual([]);
    await resume();
    expect(client.unanswered).toMatchObject([{ method: "rematch" }]);
  });
});

test.each([
  ["typed", true, { level: "5", rules: WON.rules, private: false }],
  ["piped", false, undefined],
])("after a win, %s input is offered the next level: %s", async (_, isTyped, next) => {
  const { client, output, printed } = setUp();
  const { stdin } = fakeSystem((_text, done) => done());
  const players = { ...WON.players, O: { id: null, name: "Computer", level: "medium", wins: 0 } };
  const room = { ...WON, opponent: "computer", players };
  client.history = async () => ({ games: [{ ...room, ...room.game }] });
  const running = new LineGame(client, room, new LineReader(stdin, isTyped), output).run();
  stdin.end("next\n");
  expect(await running).toEqual(next);
  expect(printed().includes("You have beaten medium. Ready for level 5?")).toBe(isTyped);
});

test("a clock that is given time back in the same version is corrected, and JSON has the version once", () => {
  const timed = (turnEndsInMs) => ({ ...NEW, turnSeconds: 60, game: { ...NEW.game, turnEndsInMs } });
  const rig = setUp(true);
  const followed = new RoomModel(rig.client, timed(25_000), { role: "player" });
  const events = [];
  followed.subscribe((more) => events.push(...more));
  followed.start();
  void watchRoom(rig, timed(25_000));
  events.length = 0;

  rig.client.emit("room", timed(55_000));
  expect(events).toEqual([{ type: "snapshot", room: timed(55_000) }]);
  expect(rig.printed().match(/"type":"room"/g)).toHaveLength(1);
});

test("a spectator is told that a tournament's room closed because its game is over", async () => {
  const rig = setUp();
  const watching = watchRoom(rig, { ...WON, tournament: "TK7QX2M" });
  rig.client.emit("closed", { room: WON.code, reason: "expired" });
  await watching;
  expect(rig.printed()).toMatch(/This tournament game is over, and its room has closed\.\n$/);
});
