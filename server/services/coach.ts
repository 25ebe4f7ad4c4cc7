import type { ParsedRequest, ServerMessage } from "@tictactoe/shared/protocol";
import type { SearchPool } from "../computer/search-pool.js";
import type { Follower } from "../live/follower.js";
import type { Hub } from "../live/hub.js";
import { gameWithHelp } from "../model/changes.js";
import { requireVisible } from "../model/variants.js";
import { type EncodedMessage, recordView } from "../model/views.js";
import { Refusal } from "../refusal.js";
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

  async hint({ player, address, variants }: Follower, code: string): Promise<ServerMessage<"hint">> {
    const room = await this.#hub.read(code);
    requireVisible(room, variants);
    const { movesJson } = gameWithHelp(room, player, "A hint");
    const { move, outcome } = await this.#pool.run("hint", room.engine, movesJson, { address, playerId: player.id });
    return { type: "hint", ...move, outcome };
  }

  async review({ player, address, variants }: Follower, gameId: string): Promise<EncodedMessage> {
    const room = await this.#history.find(gameId);
    requireVisible(room, variants);
    const owner = { address, playerId: player.id };
    const verdicts = room.game ? await this.#pool.run("review", room.engine, room.game.movesJson, owner) : [];
    return { type: "review", fields: `"game":${recordView(room)},"verdicts":${JSON.stringify(verdicts)}` };
  }

  /** The verdict on a move that could have been played in a finished game. */
  async judge(
    { player, address, variants }: Follower,
    { game, ply, row, col }: ParsedRequest<"judge">,
  ): Promise<ServerMessage<"verdict">> {
    const room = await this.#history.find(game);
    requireVisible(room, variants);
    const moves = JSON.stringify([...JSON.parse(room.game?.movesJson ?? "[]").slice(0, ply), [row, col]]);
    const verdict = (await this.#pool.run("review", room.engine, moves, { address, playerId: player.id }))[ply];
    if (!verdict) throw new Refusal("bad_request", `"ply" must be less than the number of the game's moves.`);
    return { type: "verdict", verdict };
  }
}
