// Plays on loopback through repeated `kill -9`, then watches memory. Exits 1 if a promise is broken.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { Client } from "tictactoe-rooms/client";
import { Idler } from "./idler.mjs";
import { Ledger } from "./ledger.mjs";
import { cluster, singleNode } from "./rigs.mjs";
import { TournamentLedger } from "./tournament-ledger.mjs";

const { values: flags } = parseArgs({ options: { short: { type: "boolean" }, cluster: { type: "boolean" } } });
const SIZE = flags.short ? { rooms: 40, kills: 5, games: 12_000 } : { rooms: 200, kills: 100, games: 100_000 };
/** Timed rooms are played besides the others. */
const TIMED = { rooms: SIZE.rooms / 4, turnSeconds: 5 };
/** This many tournaments are in play at any time. */
const TOURNAMENTS = SIZE.rooms / 20;
/** One kill in ten lasts this long, so that deadlines pass during it. */
const LONG_OUTAGE_MS = TIMED.turnSeconds * 1000 + 1000;
const MOST_GROWTH = 1.1;
const MOST_MINUTES = 20;

const many = (count, make) => Promise.all(Array.from({ length: count }, (_, i) => make(i)));

async function until(condition, what) {
  for (const startedAt = Date.now(); !condition(); await sleep(10)) {
    if (Date.now() - startedAt > 60_000) throw new Error(`Gave up waiting for ${what}.`);
  }
}

async function playThroughFaults(rig) {
  const open = (count, turnSeconds) =>
    many(count, (i) => Ledger.open(rig.url, i % 2 ? "friend" : "computer", turnSeconds));
  const ledgers = [...(await open(SIZE.rooms)), ...(await open(TIMED.rooms, TIMED.turnSeconds))];
  const tournamentLedgers = await many(TOURNAMENTS, (i) =>
    TournamentLedger.open(rig.url, i % 2 ? "swiss" : "round-robin"),
  );
  const tournamentGames = () => tournamentLedgers.reduce((sum, ledger) => sum + ledger.games, 0);
  const idlers = [];
  const killed = {};
  let isPlaying = true;
  const injectFaults = async () => {
    for (let kill = 1; kill <= SIZE.kills; kill++) {
      const before = ledgers.map((ledger) => ledger.moves);
      const gamesBefore = tournamentGames();
      idlers.push(await Idler.open(rig.url, TIMED.turnSeconds));
      // Each kill lands on a busy server.
      await until(
        () => ledgers.filter((ledger, i) => ledger.moves > before[i] + 1).length >= ledgers.length / 2,
        "play to resume",
      );
      await until(() => tournamentGames() > gamesBefore, "a tournament to resume");
      await sleep(Math.random() * 200);
      const victim = await rig.fault(kill % 10 === 2 ? LONG_OUTAGE_MS : 0);
      killed[victim] = (killed[victim] ?? 0) + 1;
      if (kill % 10 === 0) console.log(`  ${kill} kills`);
    }
    isPlaying = false;
    await until(() => tournamentLedgers.every((ledger) => !ledger.isPlaying), "every tournament to finish");
  };
  const play = async (ledger) => {
    // A timed game is played out, or it would be lost on time before the audit.
    while (isPlaying || (ledger.room.turnSeconds && ledger.room.game.turn)) await ledger.step();
  };
  const playTournaments = async (ledger) => {
    while (isPlaying) await ledger.step();
  };
  await Promise.all([injectFaults(), ...ledgers.map(play), ...tournamentLedgers.map(playTournaments)]);

  await until(() => ledgers.every((ledger) => ledger.isSpectatorLevel), "every spectator to have the last board");
  await until(() => idlers.every((idler) => idler.hasLost), "every player who never moves to lose on time");
  const auditor = await Client.connect({ server: rig.url });
  for (const ledger of ledgers) await ledger.audit(auditor);
  const differences = [];
  for (const ledger of tournamentLedgers) differences.push(...(await ledger.audit(auditor)));
  await Promise.all([auditor, ...ledgers, ...tournamentLedgers, ...idlers].map((each) => each.close()));
  const total = (field) => ledgers.reduce((sum, ledger) => sum + ledger[field], 0);
  console.log(
    `${ledgers.length} rooms, kills ${JSON.stringify(killed)}: ${total("moves")} moves acknowledged in ${total("games")} games`,
  );
  console.log(`${total("lost")} lost, ${total("doubled")} applied twice`);
  const early = idlers.filter((idler) => idler.hasLostEarly).length;
  console.log(
    `${TIMED.rooms} of the rooms were timed: ${total("timeouts")} games lost on time, ${total("arrivals")} late arrivals, extra time announced ${total("announcements")} times`,
  );
  console.log(`${idlers.length} players never moved: all lost on time, ${early} of them early`);
  const tournaments = tournamentLedgers.reduce((sum, ledger) => sum + ledger.tournaments.size, 0);
  console.log(
    `${tournaments} tournaments, round-robin and Swiss, with ${tournamentGames()} games: ${differences.length} differences from every pairing played once and counted once`,
  );
  for (const difference of differences) console.log(`  ${difference}`);
  return total("lost") + total("doubled") + total("timeouts") + early + differences.length === 0;
}

/** Every game has a new room, and every tenth a new connection, so that a leak of either would show. */
async function playGames(server, count) {
  let left = count;
  await many(SIZE.rooms, async () => {
    while (left > 0) {
      const client = await Client.connect({ server });
      for (let i = 0; i < 10 && left-- > 0; i++) {
        let room = await client.create({ level: "classic" });
        for (const row of [1, 0, 2]) room = await client.move(room, { row, col: 1 });
        await client.leave(room.code);
      }
      await client.close();
    }
  });
}

async function watchMemory(rig) {
  const heaps = [];
  for (let quarter = 1; quarter <= 4; quarter++) {
    await playGames(rig.url, SIZE.games / 4);
    // Rooms that were left are let go at the next presence tick.
    await sleep(1500);
    const { heapUsed, rss } = await rig.memory();
    heaps.push(heapUsed);
    console.log(
      `  ${(quarter * SIZE.games) / 4} games: heap ${(heapUsed / 2 ** 20).toFixed(1)} MiB, RSS ${(rss / 2 ** 20).toFixed(0)} MiB`,
    );
  }
  const growth = heaps.at(-1) / heaps[0];
  console.log(`Heap at the end is ${growth.toFixed(2)}× that after the first quarter (at most ${MOST_GROWTH}×)`);
  return growth <= MOST_GROWTH;
}

setTimeout(() => {
  throw new Error(`The soak ran for over ${MOST_MINUTES} minutes.`);
}, MOST_MINUTES * 60_000).unref();

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "tictactoe-soak-"));
process.on("exit", () => fs.rmSync(folder, { recursive: true, force: true }));
const rig = await (flags.cluster ? cluster : singleNode)(folder);
const passed = (await playThroughFaults(rig)) && (await watchMemory(rig));
await rig.stop();
console.log(passed ? "The soak passed." : "The soak failed.");
process.exitCode = passed ? 0 : 1;
