import type {
  Crosstable,
  Request,
  ServerMessage,
  TournamentOptions,
  TournamentSnapshot,
} from "@tictactoe/shared/protocol";
import { nanoid } from "nanoid";
import { isRefusal } from "./errors.js";
import type { Session } from "./session.js";

/** A client's requests about tournaments. Each is safe to repeat. Snapshots arrive as its `tournament` events. */
export class Tournaments {
  readonly #session: Session;
  readonly #latest: Map<string, TournamentSnapshot>;

  constructor(session: Session, latest: Map<string, TournamentSnapshot>) {
    this.#session = session;
    this.#latest = latest;
  }

  /** The latest snapshot of a tournament that this client follows. */
  latest(code: string): TournamentSnapshot | undefined {
    return this.#latest.get(code);
  }

  /** Opens a tournament and follows it. The player is its organiser, and is not entered. */
  create(options: TournamentOptions = {}): Promise<TournamentSnapshot> {
    return this.#follow({ ...options, type: "tournament.create", key: options.key ?? nanoid() });
  }

  /** Follows a tournament. */
  watch(code: string): Promise<TournamentSnapshot> {
    return this.#follow({ type: "tournament.watch", tournament: code });
  }

  /** Stops following. An entrant stays entered, but is no longer ready. */
  async leave(code: string): Promise<void> {
    const key = code.trim().toUpperCase();
    this.#session.following.delete(key);
    await this.#session.request({ type: "tournament.leave", tournament: code }, "ok").catch((error) => {
      if (!isRefusal(error, "tournament_not_found")) throw error;
    });
    if (!this.#session.following.has(key)) this.#latest.delete(key);
  }

  /** Enters or comes back, follows it, and is ready for one game. That game then shows in `playing`. */
  enter(code: string): Promise<TournamentSnapshot> {
    return this.#follow({ type: "tournament.enter", tournament: code });
  }

  /** Leaves for good. The organiser may give the id of any entrant. */
  withdraw(code: string, player?: string): Promise<TournamentSnapshot> {
    return this.#act({ type: "tournament.withdraw", tournament: code, player });
  }

  /** Gives the place, name and score of one entrant to another, who has not played. For the organiser. */
  replace(code: string, player: string, by: string): Promise<TournamentSnapshot> {
    return this.#act({ type: "tournament.replace", tournament: code, player, by });
  }

  /** Starts the pairing. For the organiser. */
  start(code: string): Promise<TournamentSnapshot> {
    return this.#act({ type: "tournament.start", tournament: code });
  }

  /** Stops the pairing; games in progress are played out. Before the start, it cancels. For the organiser. */
  finish(code: string): Promise<TournamentSnapshot> {
    return this.#act({ type: "tournament.finish", tournament: code });
  }

  /** Its finished games, newest first. `before` is the last id of the page before. */
  games(code: string, page: { limit?: number; before?: string } = {}): Promise<ServerMessage<"games">> {
    return this.#session.request({ ...page, type: "tournament.games", tournament: code }, "games");
  }

  /** Who beat whom, even once the games are pruned; nothing if release 1.0.0 counted any of its games. */
  async crosstable(code: string): Promise<Crosstable | undefined> {
    return (await this.#session.request({ type: "tournament.crosstable", tournament: code }, "crosstable")).points;
  }

  async #follow(request: Request): Promise<TournamentSnapshot> {
    const tournament = await this.#act(request);
    this.#session.following.set(tournament.code, {});
    // A `leave` that was answered just before has forgotten it.
    if (!this.#latest.has(tournament.code)) this.#latest.set(tournament.code, tournament);
    return tournament;
  }

  async #act(request: Request): Promise<TournamentSnapshot> {
    return (await this.#session.request(request, "tournament")).tournament;
  }
}
