import { chance } from "./chance.js";
import { Deployment } from "./deployment.js";
import { scheduleFaults } from "./faults.js";
import { playGame } from "./players.js";
import { Referee } from "./referee.js";
import { Timeline } from "./timeline.js";

const GAMES_AT_ONCE = 6;
/** Games and faults start between these times. */
const FIRST_MS = 2000;
const LAST_MS = 60_000;
/** A game that is not over by now never will be. */
const GIVE_UP_MS = 400_000;

/** Plays timed games through one seed's faults. With a `file`, the only node keeps its rooms there. */
export async function simulate({ seed, nodes, file, isWholeGame }) {
  const timeline = new Timeline();
  const referee = new Referee(timeline);
  const deployment = new Deployment(timeline, referee, { nodes, file });
  const world = { timeline, referee, deployment, seed, isWholeGame, ...chance(seed * 10 + nodes) };
  const faults = scheduleFaults(world, FIRST_MS, LAST_MS);

  let playing = GAMES_AT_ONCE;
  let games = 0;
  const playGames = async () => {
    await timeline.sleep(FIRST_MS);
    while (timeline.now < LAST_MS) await playGame(world, `game ${++games}`);
    playing--;
  };
  for (let each = 0; each < GAMES_AT_ONCE; each++) void playGames();
  await timeline.runUntil(() => playing === 0 || timeline.now > GIVE_UP_MS);
  await deployment.close();
  return { faults: faults.filter(({ from }) => from < timeline.now), turns: referee.turns(), bugs: deployment.bugs };
}
