import type { ServerMessage } from "@tictactoe/shared/protocol";
import type { SearchPool } from "../computer/search-pool.js";
import type { Hub } from "../live/hub.js";
import { gameWithHelp } from "../model/changes.js";
import type { Identity } from "../model/room.js";
import { type EncodedMessage, recordView } from "../model/views.js";
import type { History } from "./history.js";

/** Hints and reviews. */
export class Coach {
  readonly #hub: Hub;
  readonly #history: History;
  readonly #pool: SearchPool;

  constructor(hub: Hub, history: History, pool: SearchPool) {
    this.#hub = hub;
    this.#history = history;
    this.#pool = pool;
  }

  async hint(player: Identity, code: string): Promise<ServerMessage<"hint">> {
    const game = gameWithHelp(await this.#hub.read(code), player, "A hint");
    const { move, outcome } = await this.#pool.run("hint", game.toGame());
    return { type: "hint", ...move, outcome };
  }

  async review(gameId: string): Promise<EncodedMessage> {
    const room = await this.#history.find(gameId);
    const verdicts = room.game ? await this.#pool.run("review", room.game.toGame()) : [];
    return { type: "review", fields: `"game":${recordView(room)},"verdicts":${JSON.stringify(verdicts)}` };
  }
}
