import { getEventListeners } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { playTournament } from "../../client/bot/entrant.js";
import { gamesIn, jsonBot, PLAY_FIRST_FREE } from "../support/bots.js";
import { connect } from "../support/client.js";
import { tictactoe } from "../support/command.js";
import { scratch } from "../support/folders.js";
import { needsPosix } from "../support/platform.js";
import { serve } from "../support/server.js";

/** An open tournament with a generous clock, and a way to enter programs from this process. */
async function open(options = {}) {
  const { url } = await serve();
  const organiser = await connect(url, { name: "Teacher" });
  const { code } = await organiser.tournaments.create({ turnSeconds: 120, ...options });
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const latest = () => organiser.tournaments.latest(code);
  async function enter(name, bot) {
    const client = await connect(url, { name });
    const hooks = { system: process, signal: stop.signal, onGame: vi.fn(), onFault: vi.fn(), onStderr: vi.fn() };
    let done: Promise<void>;
    await new Promise((onEntered, reject) => {
      done = playTournament(client, code, { protocol: "json", ...bot }, { ...hooks, onEntered });
      done.catch(reject);
    });
    return { client, done, ...hooks };
  }
  return { url, code, organiser, stop, latest, enter };
}

const CORRECT = { command: jsonBot(PLAY_FIRST_FREE) };

test("a faulty program loses its own games, and every game is played", async () => {
  const { code, organiser, latest, enter, stop } = await open();
  const entrants = [
    await enter("Correct", CORRECT),
    await enter("Hangs", { command: jsonBot(""), moveSeconds: 1, startSeconds: 0 }),
    await enter("Missing", { command: ["no-such-program"] }),
  ];
  expect(getEventListeners(stop.signal, "abort")).toEqual([]);
  await organiser.tournaments.start(code);
  await Promise.all(entrants.map(({ done }) => done));
  const { games } = await organiser.tournaments.games(code);
  const faultsAgainstCorrect = games
    .filter(({ players }) => [players.X.name, players.O.name].includes("Correct"))
    .map(({ fault }) => fault.kind);
  expect(faultsAgainstCorrect.sort()).toEqual(["crashed", "crashed", "too_slow", "too_slow"]);
  await expect.poll(latest).toMatchObject({ state: "finished", played: 6 });
  expect(latest().standings[0]).toMatchObject({ name: "Correct", wins: 4, faults: 0 });
  expect(entrants[2].onFault).toHaveBeenCalledWith(expect.stringContaining("no such program"));
});

test("a shell's command runs in its folder, with its stderr handed over", async () => {
  needsPosix("cat");
  const { code, organiser, enter } = await open({ games: 1 });
  const cwd = scratch();
  fs.writeFileSync(path.join(cwd, "note"), "oops\n");
  const [shell] = [await enter("Shell", { command: { shell: "cat note >&2", cwd } }), await enter("Correct", CORRECT)];
  await organiser.tournaments.start(code);
  await shell.done;
  await expect.poll(() => shell.onStderr.mock.calls).toEqual([["oops"]]);
});

test("an entrant that is stopped in mid-game resigns nothing, and the next run carries the game on", async () => {
  const { url, code, organiser, enter, stop, latest } = await open({ games: 1 });
  const first = await enter("Ada", { command: jsonBot("console.error('asked')") });
  const other = tictactoe(["bot", "--server", url, "--join", code, "--json", "--", ...CORRECT.command]);
  await other.prints(/Entered as/);
  await organiser.tournaments.start(code);
  await expect.poll(() => first.onStderr).toHaveBeenCalled();
  stop.abort();
  await first.done;
  await first.client.close();

  const hooks = { system: process, signal: new AbortController().signal, onGame: vi.fn(), onFault: first.onFault };
  await playTournament(
    await connect(url, { token: first.client.token }),
    code,
    { protocol: "json", ...CORRECT },
    hooks,
  );
  expect([hooks.onGame.mock.calls.length, hooks.onFault.mock.calls]).toEqual([1, []]);
  const { status, stdout, stderr } = await other.exited;
  expect([status, gamesIn(stdout).map(({ reason }) => reason)]).toEqual([0, ["line"]]);
  expect(stderr).toMatch(/The tournament is over. The bot's rank is \d of 2/);
  await expect.poll(latest).toMatchObject({ played: 1 });
});

test("with time to load, the program is started before its bot enters", async () => {
  const { url, code, organiser, stop } = await open();
  const hooks = { system: process, signal: stop.signal, onStderr: vi.fn(), loadMs: 600_000 };
  const bot = { protocol: "json", command: { shell: "echo loaded >&2", cwd: scratch() } };
  const done = playTournament(await connect(url, { name: "Ada" }), code, bot, hooks);
  await expect.poll(() => hooks.onStderr).toHaveBeenCalledWith("loaded");
  expect((await organiser.tournaments.watch(code)).standings).toEqual([]);
  stop.abort();
  await done;
});

test("an entrant that is withdrawn stops, having started no program", async () => {
  const { code, organiser, enter } = await open();
  const { client, done, onFault } = await enter("Ada", { command: ["no-such-program"] });
  await organiser.tournaments.withdraw(code, client.player.id);
  await done;
  expect(onFault).not.toHaveBeenCalled();
});

test("a program that cannot play the tournament's board is not entered", async () => {
  const { code, organiser, enter } = await open();
  await expect(enter("Engine", { ...CORRECT, protocol: "gomocup" })).rejects.toThrow("square board with 5 in a row");
  expect((await organiser.tournaments.watch(code)).standings).toEqual([]);
});
