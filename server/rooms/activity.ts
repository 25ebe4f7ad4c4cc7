// What `list.live` is made from. Each node knows it for the players who are connected to it, and none of it is stored.

import { MAX_PAGE_SIZE, type WaitingMatch } from "@tictactoe/shared/protocol";
import * as z from "zod";
import type { Hub } from "../core/hub.js";
import type { OtherNodes } from "../core/other-nodes.js";
import { oneRunAtATime } from "../support/tasks.js";
import { presenceIn } from "./presence.js";
import { humansIn, isRunning, isWaitingForMatch, matchClaim, type Room, shownSchema } from "./room.js";

/** With more rooms than this in memory, a node looks through them at most once in `REUSE_MS`. */
const MANY_ROOMS = 500;
const REUSE_MS = 1000;

/** The most waiting quick matches that are told of. */
const MOST_WAITING = 20;

const matchSchema = shownSchema.pick({ rules: true, turnSeconds: true, clock: true });

const activitySchema = z.object({
  /** Public, running games that one of their players is connected to. `players` is the humans, connected or not. */
  games: z.array(z.object({ code: z.string(), players: z.array(z.string()), updatedAt: z.number() })),
  /** Quick matches whose one player is connected, and waiting. */
  waiting: z.array(matchSchema.extend({ player: z.string(), updatedAt: z.number() })),
});

type NodeActivity = z.output<typeof activitySchema>;
type LiveGame = NodeActivity["games"][number];

/** The live games and waiting quick matches. They are found when somebody asks, so a move costs them nothing. */
export class Activity {
  #reading: { activity: NodeActivity; at: number } | undefined;
  /** All who ask meanwhile share one round, so a flood of requests does not become a flood for the other nodes. */
  readonly #askAll: () => Promise<{ answers: readonly NodeActivity[] }>;

  constructor(hub: Hub<Room>, otherNodes: OtherNodes) {
    const read = (): NodeActivity => {
      const now = hub.services.clock.monotonic();
      if (!this.#reading || hub.live.size <= MANY_ROOMS || now - this.#reading.at >= REUSE_MS)
        this.#reading = { activity: activityIn(hub), at: now };
      return this.#reading.activity;
    };
    this.#askAll = oneRunAtATime(otherNodes.question("activity", activitySchema, read));
  }

  /** The codes of the most active games, and the quick matches that somebody other than a player waits for. */
  async onAllNodes(playerId: string, limit: number): Promise<{ codes: string[]; waiting: WaitingMatch[] }> {
    const { answers } = await this.#askAll();
    const games = answers.flatMap((node) => node.games);
    const matches = answers.flatMap((node) => node.waiting).filter(({ player }) => player !== playerId);
    // A player who waits on two connections may be on two nodes.
    const byClaim = new Map(matches.map((match) => [matchClaim(match), match]));
    const waiting = longestWaiting([...byClaim.values()]).map((match) => matchSchema.parse(match));
    return { codes: oneForEachPlayer(games, limit).map(({ code }) => code), waiting };
  }
}

function activityIn({ live }: Hub<Room>): NodeActivity {
  const playersIn = (code: string): readonly string[] => presenceIn(live.get(code)).players;
  const { games, waiting }: NodeActivity = { games: [], waiting: [] };
  for (const { latest: room } of live.values()) {
    if (!room || room.private) continue;
    const { code, rules, turnSeconds, clock, updatedAt } = room;
    if (isRunning(room)) games.push({ code, players: humansIn(room), updatedAt });
    const player = isWaitingForMatch(room) && playersIn(code)[0];
    if (player) waiting.push({ player, rules, turnSeconds, clock, updatedAt });
  }
  const isLive = (code: string): boolean => playersIn(code).length > 0;
  return { games: oneForEachPlayer(games, MAX_PAGE_SIZE, isLive), waiting: longestWaiting(waiting) };
}

/** The most recently active games, leaving out any that shares a player with one before it. */
function oneForEachPlayer(games: readonly LiveGame[], limit: number, isLive = (_code: string) => true): LiveGame[] {
  const listed = new Set<string>();
  const chosen: LiveGame[] = [];
  for (const game of games.toSorted((a, b) => b.updatedAt - a.updatedAt)) {
    if (game.players.some((id) => listed.has(id)) || !isLive(game.code)) continue;
    for (const id of game.players) listed.add(id);
    if (chosen.push(game) === limit) break;
  }
  return chosen;
}

function longestWaiting(matches: NodeActivity["waiting"]): NodeActivity["waiting"] {
  return matches.toSorted((a, b) => a.updatedAt - b.updatedAt).slice(0, MOST_WAITING);
}
