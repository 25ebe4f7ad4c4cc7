import { isTournamentCode, MAX_PAGE_SIZE, type ParsedRequest, type Totals } from "@tictactoe/shared/protocol";
import { quote } from "@tictactoe/shared/text";
import type { Follower } from "../live/follower.js";
import { noSuchTournament } from "../live/unknown-codes.js";
import { isVisible, requireVisible } from "../model/variants.js";
import type { RoomStore } from "../store/room-store.js";
import { readSockets } from "../support/batches.js";
import { Refusal } from "../support/refusal.js";
import { entrantOf } from "../tournaments/tournament.js";
import { isSeated, type Room } from "./room.js";
import { type EncodedMessage, recordView } from "./view.js";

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
    return gamesMessage(games, totals);
  }

  /** A page of a tournament's games, and the asker's own score in it. */
  async ofTournament(
    { player, variants }: Follower,
    { tournament: code, limit, before }: ParsedRequest<"tournament.games">,
  ): Promise<EncodedMessage> {
    const tournament = isTournamentCode(code) ? await this.#store.tournaments.load(code) : undefined;
    if (!tournament) throw noSuchTournament(code);
    requireVisible(tournament, variants);
    const after = before === undefined ? undefined : await this.find(before);
    if (after && after.tournament !== code) {
      throw new Refusal("game_not_found", `"before" must be the id of a game of that tournament.`);
    }
    const { wins = 0, losses = 0, draws = 0 } = entrantOf(tournament, player.id) ?? {};
    return gamesMessage(await this.#store.tournaments.games(code, limit, after), { wins, losses, draws });
  }

  /** A finished game, as its room stood when it ended. */
  async find(gameId: string): Promise<Room> {
    const found = await this.#store.findGame(gameId);
    if (found) return found;
    throw new Refusal("game_not_found", `There is no finished game ${quote(gameId)}. Your history lists their ids.`);
  }
}

function gamesMessage(games: readonly Room[], totals: Totals): EncodedMessage {
  return { type: "games", fields: `"games":[${games.map(recordView).join()}],"totals":${JSON.stringify(totals)}` };
}
