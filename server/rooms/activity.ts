import { MAX_PAGE_SIZE } from "@tictactoe/shared/protocol";
import type { Variant } from "@tictactoe/shared/rules";
import type { LiveRoom } from "../live/live-room.js";
import { type Activity, type LiveGame, MOST_WAITING, oneForEachPlayer, type WaitingMatch } from "../model/activity.js";
import { RecencyMap } from "../support/recency-map.js";
import { humansIn, isRunning, isWaitingForMatch, type Room } from "./room.js";

/** How many games of a variant, and how many of one player's, are compared for recent activity. The newest are taken. */
const COMPARED = { games: 500, ofOnePlayer: 64 };

/** Each connected player's live games. The player who last came to one is the newest, and that game their last. */
type GamesByPlayer = RecencyMap<LiveRoom[]>;

/**
 * The live games and waiting quick matches of this node's players. It changes when somebody comes or goes, or a game
 * starts or ends, so neither a move nor an abandoned room costs it anything.
 */
export class ActivityIndex {
  readonly #games = new Map<Variant | undefined, GamesByPlayer>();
  /** Where each room is in `#games`. */
  readonly #places = new Map<LiveRoom, { games: GamesByPlayer; players: readonly string[] }>();
  readonly #waiting = new Map<LiveRoom, WaitingMatch>();
  readonly #changed = new Set<LiveRoom>();

  /** Notes that a room may have to be added or taken out. */
  noteChange(live: LiveRoom): void {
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

  /** A page of live games of each variant, and those who have waited longest for a match. */
  read(): Activity {
    this.update();
    const waiting: WaitingMatch[] = [];
    for (const match of this.#waiting.values()) if (waiting.push(match) === MOST_WAITING) break;
    return { games: [...this.#games.values()].flatMap(pageOf), waiting };
  }

  #add(live: LiveRoom): void {
    const room = live.latest?.value;
    const { players } = live.presence;
    const [player] = players;
    if (!room || room.private || player === undefined) return;
    const { rules } = room.engine;
    if (isWaitingForMatch(room)) {
      this.#waiting.set(live, { player, rules, turnSeconds: room.turnSeconds, updatedAt: room.updatedAt });
    } else if (isRunning(room)) {
      const games = this.#games.get(rules.variant) ?? new RecencyMap();
      this.#games.set(rules.variant, games);
      this.#places.set(live, { games, players });
      for (const id of players) {
        const own = games.get(id);
        own?.push(live);
        games.set(id, own ?? [live]);
      }
    }
  }

  #remove(live: LiveRoom): void {
    this.#waiting.delete(live);
    const place = this.#places.get(live);
    if (!place) return;
    this.#places.delete(live);
    for (const id of place.players) {
      const own = place.games.get(id) ?? [];
      own.splice(own.lastIndexOf(live), 1);
      if (own.length === 0) place.games.delete(id);
    }
  }
}

/** It goes player by player, so that one player's many rooms take one place. */
function pageOf(games: GamesByPlayer): LiveGame[] {
  const listed = new Set<string>();
  const found: LiveGame[] = [];
  for (const [id, own] of games.newestFirst()) {
    const room = listed.has(id) ? undefined : latestWithout(listed, own.slice(-COMPARED.ofOnePlayer));
    if (!room) continue;
    const { code, engine, updatedAt } = room;
    const players = humansIn(room);
    for (const each of players) listed.add(each);
    if (found.push({ code, players, variant: engine.rules.variant, updatedAt }) === COMPARED.games) break;
  }
  return oneForEachPlayer(found, MAX_PAGE_SIZE);
}

/** The most recently active of the rooms in which none of some players has a seat. */
function latestWithout(players: ReadonlySet<string>, rooms: readonly LiveRoom[]): Room | undefined {
  let best: Room | undefined;
  for (const { latest } of rooms) {
    if (!latest || (best && latest.value.updatedAt < best.updatedAt)) continue;
    if (!humansIn(latest.value).some((id) => players.has(id))) best = latest.value;
  }
  return best;
}
