import type { ParsedRequest, ServerMessage } from "@tictactoe/shared/protocol";
import { quote } from "@tictactoe/shared/text";
import type { SearchPool } from "../computer/search-pool.js";
import { Refusal } from "../refusal.js";
import { coachedGame } from "./changes.js";
import { type Hub, unchanged } from "./hub.js";
import { humansIn, type Identity, type Room } from "./room.js";
import { recordOf } from "./snapshot.js";

/** The protocol's requests that look at games without changing them: hints, history and reviews. */
export class Coach {
  readonly #hub: Hub;
  readonly #pool: SearchPool;

  constructor(hub: Hub, pool: SearchPool) {
    this.#hub = hub;
    this.#pool = pool;
  }

  async hint(player: Identity, code: string): Promise<ServerMessage<"hint">> {
    const room = await this.#hub.visit(code, (live) => this.#hub.apply(live, unchanged));
    const { move, outcome } = await this.#pool.run("hint", coachedGame(room, player, "A hint"));
    return { type: "hint", ...move, outcome };
  }

  async history({ id }: Identity, { limit, before }: ParsedRequest<"history">): Promise<ServerMessage<"games">> {
    const after = before === undefined ? undefined : await this.#find(before);
    if (after && !humansIn(after).includes(id)) {
      throw new Refusal("game_not_found", `"before" must be the id of a game of your own.`);
    }
    const { games, totals } = await this.#hub.store.history(id, limit, after);
    return { type: "games", games: games.map(({ room }) => recordOf(room)), totals };
  }

  async review(gameId: string): Promise<ServerMessage<"review">> {
    const room = await this.#find(gameId);
    return {
      type: "review",
      game: recordOf(room),
      verdicts: room.game ? await this.#pool.run("review", room.game) : [],
    };
  }

  async #find(gameId: string): Promise<Room> {
    const found = await this.#hub.store.findGame(gameId);
    if (found) return found.room;
    throw new Refusal("game_not_found", `There is no finished game ${quote(gameId)}. Your history lists their ids.`);
  }
}
