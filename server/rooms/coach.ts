import type { ParsedRequest, ServerMessage } from "@tictactoe/shared/protocol";
import { Board, type Move, type Pair, type RulesEngine, symbolAtPly, toMove } from "@tictactoe/shared/rules";
import type { SearchPool } from "../computer/search-pool.js";
import type { Follower } from "../live/follower.js";
import type { RoomHub } from "../live/room-hub.js";
import { requireVisible } from "../model/variants.js";
import { asMoveRefusal, Refusal } from "../support/refusal.js";
import type { Tournaments } from "../tournaments/handlers.js";
import { gameWithHelp } from "./changes.js";
import type { History } from "./history.js";
import { type EncodedMessage, recordView } from "./view.js";

/** Hints, reviews, and verdicts for practice. */
export class Coach {
  readonly #hub: RoomHub;
  readonly #history: History;
  readonly #pool: SearchPool;

  constructor(hub: RoomHub, history: History, pool: SearchPool) {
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

  /** Anybody may be given a replay's link, so it names a private tournament only to those who take part in that. */
  async review(
    { player, address, variants }: Follower,
    gameId: string,
    tournaments: Tournaments,
  ): Promise<EncodedMessage> {
    const room = await this.#history.find(gameId);
    requireVisible(room, variants);
    const owner = { address, playerId: player.id };
    const verdicts = room.game ? await this.#pool.run("review", room.engine, room.game.movesJson, owner) : [];
    const isHidden = room.private && room.tournament && !(await tournaments.takesPart(room.tournament, player.id));
    const record = recordView(isHidden ? { ...room, tournament: undefined } : room);
    return { type: "review", fields: `"game":${record},"verdicts":${JSON.stringify(verdicts)}` };
  }

  /** The verdict on a move that could have been played in a finished game. */
  async judge(
    { player, address, variants }: Follower,
    { game, ply, row, col }: ParsedRequest<"judge">,
  ): Promise<ServerMessage<"verdict">> {
    const room = await this.#history.find(game);
    requireVisible(room, variants);
    const played = room.game?.moves ?? [];
    if (ply >= played.length) {
      throw new Refusal("bad_request", `"ply" must be less than ${played.length}, the number of the game's moves.`);
    }
    const earlier = played.slice(0, ply);
    requireLegal(room.engine, earlier, { row, col });
    const movesJson = JSON.stringify([...earlier, [row, col]]);
    const verdict = await this.#pool.run("judge", room.engine, movesJson, { address, playerId: player.id });
    return { type: "verdict", verdict };
  }
}

/** Refuses a move that cannot follow some others. Those are known to be legal, so they are laid out and not replayed. */
function requireLegal(engine: RulesEngine, earlier: readonly Pair[], move: Move): void {
  const cells = engine.emptyBoard.toRows().map((text) => [...text]);
  for (const [ply, [row, col]] of earlier.entries()) cells[row]?.splice(col, 1, symbolAtPly(ply));
  const last = earlier.at(-1);
  const board = Board.fromRows(
    cells.map((row) => row.join("")),
    last && toMove(last),
  );
  try {
    engine.validateMove(board, move);
  } catch (error) {
    throw asMoveRefusal(error);
  }
}
