// What a round-robin costs the server beside the same games in plain rooms, and whether its games get dearer.
import { setTimeout as sleep } from "node:timers/promises";
import { inTurns } from "./paired.js";
import { gamesAmong, inPlainRooms, inTournament } from "./round-robin.js";
import { start } from "./servers.js";

/** A round-robin is played in this many slices. */
const SLICES = 16;
/** A tournament's rooms are closed about 10 s after their games, which is part of their cost. */
const CLOSING_MS = 13_000;

/** Microseconds of CPU for a game: in plain rooms, in a whole tournament, and in a tournament's first and last quarters. */
export async function tournament({ bots }) {
  const games = gamesAmong(bots);
  const quarter = Math.floor(games / 4);
  const servers = await Promise.all([start("ours"), start("ours"), start("ours")]);
  const warmUp = async (event) => {
    await event.play(games);
    await event.close();
  };

  const ending = await inTournament(servers[0], bots);
  await ending.play(games - quarter);
  await warmUp(await inTournament(servers[1], bots));
  const beginning = await inTournament(servers[1], bots);
  const [first, last] = await cpuPerGame([beginning, ending], quarter, SLICES / 4);
  await beginning.play(games - quarter);
  await Promise.all([beginning.close(), ending.close()]);

  await warmUp(await inPlainRooms(servers[2], bots));
  const events = [await inPlainRooms(servers[2], bots), await inTournament(servers[0], bots)];
  const [plain, whole] = await cpuPerGame(events, games, SLICES);
  await Promise.all(events.map((event) => event.close()));
  await Promise.all(servers.map((server) => server.kill()));
  return { tournament: { bots, games, plain, whole, first, last } };
}

/** Plays so many games of each event, in turns. The rooms of earlier games are closed before, and their own after. */
async function cpuPerGame(events, games, slices) {
  await sleep(CLOSING_MS);
  const runs = events.map((event) => ({ event, left: games, cpu: event.server.cpu() }));
  await inTurns(runs, slices, async (run) => {
    const slice = Math.min(run.left, Math.ceil(games / slices));
    run.left -= slice;
    if (slice > 0) await run.event.play(slice);
  });
  const cost = async ({ event, cpu }) => {
    // Plain rooms are not closed, and an idle wait would only add to the yardstick.
    if (event.isTournament) await sleep(CLOSING_MS);
    return (event.server.cpu() - cpu) / games;
  };
  return Promise.all(runs.map(cost));
}
