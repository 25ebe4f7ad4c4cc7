// What `list.live` is made from. Each node knows it for the players who are connected to it, and none of it is stored.

import { clockSchema, MAX_PAGE_SIZE, type WaitingMatch } from "@tictactoe/shared/protocol";
import * as z from "zod";
import type { Live } from "../core/followers.js";
import type { OtherNodes } from "../core/other-nodes.js";
import { STORED } from "../store/reader.js";
import { RecencyMap } from "../support/recency-map.js";
import { oneRunAtATime } from "../support/tasks.js";
import { presenceIn } from "./presence.js";
import { humansIn, isRunning, isWaitingForMatch, matchClaim, type Room } from "./room.js";

/** How many games, and how many of one player's, are compared for recent activity. The newest are taken. */
const COMPARED = { games: 500, ofOnePlayer: 64 };

/** The most waiting quick matches that are told of. */
const MOST_WAITING = 20;

const activitySchema = z.object({
  /** Public, running games that one of their players is connected to. `players` is the humans, connected or not. */
  games: z.array(z.object({ code: z.string(), players: z.array(z.string()), updatedAt: z.number() })),
  /** Quick matches whose one player is connected, and waiting. */
  waiting: z.array(
    z.object({
      player: z.string(),
      rules: STORED.rules,
      turnSeconds: z.int().nullable(),
      clock: clockSchema.optional(),
      updatedAt: z.number(),
    }),
  ),
});

type NodeActivity = z.output<typeof activitySchema>;
type LiveGame = NodeActivity["games"][number];

/**
 * The live games and waiting quick matches of this node's players. It changes when somebody comes or goes, or a game
 * starts or ends, so neither a move nor an abandoned room costs it anything.
 */
export class Activity {
  /** Each connected player's live games. The player who last came to one is the newest, and that game their last. */
  readonly #games = new RecencyMap<Live<Room>[]>();
  /** Under whom each room is in `#games`. */
  readonly #listedFor = new Map<Live<Room>, readonly string[]>();
  readonly #waiting = new Map<Live<Room>, NodeActivity["waiting"][number]>();
  readonly #changed = new Set<Live<Room>>();
  /** All who ask meanwhile share one round, so a flood of requests does not become a flood for the other nodes. */
  readonly #askAll: () => Promise<{ answers: readonly NodeActivity[] }>;

  constructor(otherNodes: OtherNodes) {
    this.#askAll = oneRunAtATime(otherNodes.question("activity", activitySchema, () => this.#read()));
  }

  /** Notes that a room may have to be added or taken out. */
  noteChange(live: Live<Room>): void {
    this.#changed.add(live);
  }

  /** Applies the changes that have been noted. A crowd that arrives together then costs one look at its room. */
  update(): void {
    for (const live of this.#changed) {
      this.#remove(live);
      this.#add(live);
    }
    this.#changed.clear();
  }

  /** The codes of the most active games, and the quick matches that somebody other than a player waits for. */
  async onAllNodes(playerId: string, limit: number): Promise<{ codes: string[]; waiting: WaitingMatch[] }> {
    const { answers } = await this.#askAll();
    const games = oneForEachPlayer(
      answers.flatMap((node) => node.games),
      limit,
    );
    const matches = answers.flatMap((node) => node.waiting).filter(({ player }) => player !== playerId);
    matches.sort((a, b) => a.updatedAt - b.updatedAt);
    // A player who waits on two connections may be on two nodes.
    const byClaim = new Map(matches.map((match) => [matchClaim(match), match]));
    const waiting = [...byClaim.values()]
      .slice(0, MOST_WAITING)
      .map(({ rules, turnSeconds, clock }) => ({ rules, turnSeconds, clock }));
    return { codes: games.map(({ code }) => code), waiting };
  }

  /** A page of live games, and those who have waited longest. One player's many rooms take one place. */
  #read(): NodeActivity {
    this.update();
    const waiting: NodeActivity["waiting"] = [];
    for (const match of this.#waiting.values()) if (waiting.push(match) === MOST_WAITING) break;
    const listed = new Set<string>();
    const found: LiveGame[] = [];
    for (const [id, own] of this.#games.newestFirst()) {
      const room = listed.has(id) ? undefined : latestWithout(listed, own.slice(-COMPARED.ofOnePlayer));
      if (!room) continue;
      const players = humansIn(room);
      for (const each of players) listed.add(each);
      if (found.push({ code: room.code, players, updatedAt: room.updatedAt }) === COMPARED.games) break;
    }
    return { games: oneForEachPlayer(found, MAX_PAGE_SIZE), waiting };
  }

  #add(live: Live<Room>): void {
    const room = live.latest;
    const { players } = presenceIn(live);
    const [player] = players;
    if (!room || room.private || player === undefined) return;
    const { rules, turnSeconds, clock, updatedAt } = room;
    if (isWaitingForMatch(room)) this.#waiting.set(live, { player, rules, turnSeconds, clock, updatedAt });
    if (!isRunning(room)) return;
    this.#listedFor.set(live, players);
    for (const id of players) {
      const own = this.#games.get(id);
      own?.push(live);
      this.#games.set(id, own ?? [live]);
    }
  }

  #remove(live: Live<Room>): void {
    this.#waiting.delete(live);
    for (const id of this.#listedFor.get(live) ?? []) {
      const own = this.#games.get(id) ?? [];
      own.splice(own.lastIndexOf(live), 1);
      if (own.length === 0) this.#games.delete(id);
    }
    this.#listedFor.delete(live);
  }
}

/** The most recently active games, leaving out any that shares a player with one before it. */
function oneForEachPlayer(games: readonly LiveGame[], limit: number): LiveGame[] {
  const listed = new Set<string>();
  const chosen: LiveGame[] = [];
  for (const game of games.toSorted((a, b) => b.updatedAt - a.updatedAt)) {
    if (game.players.some((id) => listed.has(id))) continue;
    for (const id of game.players) listed.add(id);
    if (chosen.push(game) === limit) break;
  }
  return chosen;
}

/** The most recently active of the rooms in which none of some players has a seat. */
function latestWithout(players: ReadonlySet<string>, rooms: readonly Live<Room>[]): Room | undefined {
  let best: Room | undefined;
  for (const { latest } of rooms) {
    if (!latest || (best && latest.updatedAt < best.updatedAt)) continue;
    if (!humansIn(latest).some((id) => players.has(id))) best = latest;
  }
  return best;
}
