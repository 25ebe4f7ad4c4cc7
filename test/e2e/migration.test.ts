// Upgrading a store of format 1 that is in use, damaged, or interrupted.
import fs from "node:fs";
import { setImmediate as tick } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { REDIS_SERVER } from "../../scripts/rig/redis.mjs";
import { tictactoe } from "../support/command.js";
import { codeFor, FOR_EVER, formatOne } from "../support/format-1.js";
import { hasProgram } from "../support/programs.js";
import { errorLog, rawStore } from "../support/raw-store.js";
import { serveNode } from "../support/server.js";

const HOUR = 3_600_000;
const MANY = 40_000;
const KINDS = hasProgram(REDIS_SERVER, "--version") ? ["sqlite", "redis"] : ["sqlite"];

/** The row of a timed game whose turn started at a given time. */
function timedRow(old, code, startedAt, turnSeconds) {
  const data = { ...old.timed(code), updatedAt: startedAt, turnEndsAt: startedAt + turnSeconds * 1000 };
  data.room.turnSeconds = turnSeconds;
  return { code, data, dueAt: data.turnEndsAt };
}

function waitingRow(old, code, turnSeconds) {
  const { room } = old.timed(code);
  Object.assign(room, { opponent: "anyone", turnSeconds, players: { X: room.players.X, O: null }, game: null });
  return { code, data: { updatedAt: Date.now(), room }, dueAt: Date.now() + 5000, matchKey: `3x3:3:${turnSeconds}` };
}

async function queuedClocks(raw) {
  return raw.db
    ? raw.db.prepare("SELECT count(clock_at) AS count FROM rooms").get().count
    : raw.send("ZCARD", "clocks");
}

/** Starts a server on a big store of format 1, and kills it as soon as the upgrade has written something. */
async function killDuringUpgrade(kind) {
  const old = await formatOne(kind);
  const rows = Array.from({ length: MANY }, (_, at) => timedRow(old, codeFor(at), Date.now(), 3600));
  await old.add(rows);
  // SQLite spills the pages of a big transaction to its log before it commits.
  const logSize = () => fs.statSync(`${old.place}-wal`, { throwIfNoEntry: false })?.size ?? 0;
  const hasBegun = async () => (old.raw ? (await queuedClocks(old.raw)) > 0 : logSize() > 1e6);
  expect(await hasBegun()).toBe(false);

  const lifetimes = ["--idle-seconds", "1000000000", "--abandoned-seconds", "1000000000"];
  const node = tictactoe(["serve", "--store", old.place, ...lifetimes]);
  while (node.child.exitCode === null && !(await hasBegun())) await tick();
  expect(await node.stop("SIGKILL")).toMatchObject({ status: null });

  const raw = await rawStore(old.place);
  const hadFinished = raw.db
    ? raw.db.prepare("PRAGMA user_version").get().user_version !== 1
    : (await queuedClocks(raw)) >= MANY;
  return { old, rows, raw, hadFinished };
}

describe.each(KINDS)("%s of format 1", (kind) => {
  const start = (old, log) => serveNode({ store: old.place, log, ...FOR_EVER });
  const stored = async (raw, code) => JSON.parse(await raw.read("room", code));

  test("a timed game that nobody returns to is lost on time", async () => {
    const old = await formatOne(kind);
    await old.add([timedRow(old, codeFor(0), Date.now(), 1)]);
    await start(old);
    const raw = await rawStore(old.place);
    await expect.poll(async () => (await stored(raw, codeFor(0))).room.game).toMatchObject({ reason: "timeout" });
  });

  test("a deadline from a node that was an hour fast becomes a normal one", async () => {
    const old = await formatOne(kind);
    await old.add([timedRow(old, codeFor(0), Date.now() + HOUR, 60)]);
    const startedAt = Date.now();
    const server = await start(old);
    const raw = await rawStore(old.place);
    const turnStart = async () => (await stored(raw, codeFor(0))).turnEndsAt - 60_000;
    await expect.poll(async () => (await turnStart()) <= Date.now()).toBe(true);
    expect(await turnStart()).toBeGreaterThanOrEqual(startedAt);
    expect((await (await old.signIn(await server.guest())).play(codeFor(0), 3)).game.state).toBe("X_WON");
  });

  test("a waiting quick match is paired if its player returns, and cancelled if not", async () => {
    const old = await formatOne(kind);
    await old.add([waitingRow(old, codeFor(0), 30), waitingRow(old, codeFor(1), 40)]);
    const server = await start(old);
    const raw = await rawStore(old.place);
    await (await old.signIn(await server.guest())).room({ type: "join", room: codeFor(0) });
    await expect.poll(() => raw.read("room", codeFor(1))).toBeUndefined();
    const paired = await (await server.player("Alan")).create({ opponent: "anyone" });
    expect(paired).toMatchObject({ code: codeFor(0), game: { state: "PLAYING" } });
  });

  test("the computer plays the move that it owed, with nobody following", async () => {
    const old = await formatOne(kind);
    const { room } = old.timed(codeFor(0));
    Object.assign(room, { opponent: "computer", turnSeconds: null, rules: { rows: 7, cols: 7, inARow: 5 } });
    room.players.O = { id: null, name: "Computer", level: "hard", wins: 0 };
    Object.assign(room.game, { board: ["X......", ...Array(6).fill(".......")], moves: [[0, 0]], turn: "O" });
    await old.add([{ code: room.code, data: { updatedAt: Date.now(), room }, dueAt: Date.now() + 2000 }]);
    await start(old);
    const raw = await rawStore(old.place);
    await expect.poll(async () => (await stored(raw, room.code)).room.game.moves).toHaveLength(2);
  });

  test("damaged rooms do not stop the upgrade", async () => {
    const [old, log] = [await formatOne(kind), errorLog()];
    const texts = ["", old.timedText.slice(0, 90), old.timedText, `{"updatedAt":${"9".repeat(400)}}`, "null"];
    await old.add(texts.map((data, at) => ({ code: codeFor(at), data, dueAt: 0 })));
    await old.raw?.send("SET", `room:${codeFor(4)}`, "a string");
    const guest = await (await start(old, log)).guest();
    await expect
      .poll(() => log.errors.map((line) => line.split(" is damaged")[0]).toSorted())
      .toEqual(texts.map((_, at) => `room ${codeFor(at)}`));
    expect((await guest.ask({ type: "list" })).rooms.map(({ code }) => code)).toEqual(old.answers.lobby);
  });

  test("an upgrade that is killed part-way is finished by the next start", { timeout: 120_000 }, async () => {
    // A kill that comes too late, on a busy machine, shows nothing, so it is tried again on a new store.
    let killed = await killDuringUpgrade(kind);
    for (let tries = 1; tries < 5 && killed.hadFinished; tries++) killed = await killDuringUpgrade(kind);
    const { old, rows, raw, hadFinished } = killed;
    expect(hadFinished).toBe(false);
    if (old.raw) expect(await raw.send("GET", "format")).toBe("3");

    const server = await start(old);
    expect(await queuedClocks(raw)).toBe(MANY + 1);
    const ada = await old.signIn(await server.guest());
    expect(await ada.ask({ type: "history" })).toMatchObject(old.answers.players.Ada.history);
    for (const room of old.answers.rooms) expect(await ada.watch(room.code)).toMatchObject(room);
    const texts = await Promise.all(rows.map(({ code }) => raw.read("room", code)));
    expect(rows.filter(({ data }, at) => texts[at] !== JSON.stringify(data))).toEqual([]);
    expect((await ada.play(codeFor(MANY - 1), 3)).game.state).toBe("X_WON");
  });
});
