import { setImmediate as readSockets } from "node:timers/promises";
import { MAX_PAGE_SIZE, type ParsedRequest } from "@tictactoe/shared/protocol";
import { quote } from "@tictactoe/shared/text";
import type { Follower } from "../live/follower.js";
import { isSeated, type Room } from "../model/room.js";
import { isVisible } from "../model/variants.js";
import { type EncodedMessage, recordView } from "../model/views.js";
import { Refusal } from "../refusal.js";
import type { RoomStore } from "../store/room-store.js";

/** Reads the archive of finished games. */
export class History {
  readonly #store: RoomStore;

  constructor(store: RoomStore) {
    this.#store = store;
  }

  /** A page of a player's games, and their totals. */
  async page(
    { player: { id }, variants }: Follower,
    { limit, before }: ParsedRequest<"history">,
  ): Promise<EncodedMessage> {
    const after = before === undefined ? undefined : await this.find(before);
    if (after && !isSeated(after, id)) {
      throw new Refusal("game_not_found", `"before" must be the id of a game of your own.`);
    }
    const { games: first, totals } = await this.#store.history(id, limit, after);
    const games = first.filter((game) => isVisible(game, variants));
    // A short page would be taken for the last, so one that has lost games is filled from those that follow.
    for (let last = first[limit - 1]; last && games.length < limit; ) {
      await readSockets();
      const { games: more } = await this.#store.history(id, MAX_PAGE_SIZE, last);
      games.push(...more.filter((game) => isVisible(game, variants)).slice(0, limit - games.length));
      last = more[MAX_PAGE_SIZE - 1];
    }
    return { type: "games", fields: `"games":[${games.map(recordView).join()}],"totals":${JSON.stringify(totals)}` };
  }

  /** A finished game, as its room stood when it ended. */
  async find(gameId: string): Promise<Room> {
    const found = await this.#store.findGame(gameId);
    if (found) return found;
    throw new Refusal("game_not_found", `There is no finished game ${quote(gameId)}. Your history lists their ids.`);
  }
}
