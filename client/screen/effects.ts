import type { Client } from "../api/client.js";
import { FollowedRoom } from "../game/followed-room.js";
import { liveGames } from "../game/live-games.js";
import { loadLobby } from "../game/lobby.js";
import { pollOwnRooms } from "../game/own-rooms-poll.js";
import { isRequestFailure } from "../game/request-failure.js";
import { isThisComputer } from "../game/servers.js";
import { serverNameOf } from "../text/servers.js";
import type { BackgroundEffect, Message, RequestEffect, TimerName } from "./messages.js";
import type { ScreenConnector } from "./players.js";
import { ask } from "./requests.js";
import type { ConnectionInfo } from "./state.js";
import { TournamentEffects } from "./tournament-effects.js";

/** Runs the effects that involve the server or a timer, and sends what comes of them back as messages. */
export class Effects {
  readonly #connector: ScreenConnector;
  readonly #send: (message: Message) => void;
  readonly #timers = new Map<TimerName, NodeJS.Timeout>();
  /** The rooms in which the player in use has sat in this window. */
  readonly #playedIn = new Set<string>();
  #client: Client;
  #stopPolling: (() => void) | undefined;
  #stopReportingStatus: () => void;
  #followed: FollowedRoom | undefined;
  #tournament: TournamentEffects | undefined;
  /** The room that was last followed or asked for, until it is left. */
  #roomInUse: string | undefined;
  /** Aborted by `cancelPending`, and then replaced. Work that began under an aborted signal sends nothing. */
  #pending = new AbortController();

  constructor(client: Client, connector: ScreenConnector, send: (message: Message) => void) {
    this.#client = client;
    this.#connector = connector;
    this.#send = send;
    this.#stopReportingStatus = this.#reportStatus();
  }

  /** The connection in use, as the state holds it. The cause of a delay is reported separately. */
  get connection(): ConnectionInfo {
    const { player, status, url } = this.#client;
    return {
      name: player.name,
      playerId: player.id,
      status,
      isStoreDown: false,
      server: isThisComputer(url) ? "" : serverNameOf(url),
    };
  }

  /** The connection in use. */
  get client(): Client {
    return this.#client;
  }

  /** Starts or stops keeping the list of the player's unfinished rooms fresh. */
  pollOwnRooms(isWanted: boolean): void {
    if (!isWanted) this.#stopPolling?.();
    this.#stopPolling = isWanted
      ? (this.#stopPolling ?? pollOwnRooms(this.#client, (rooms) => this.#send({ type: "ownRooms", rooms })))
      : undefined;
  }

  /** Sets how many of the tournament's games are followed, for their small boards. */
  showBoards(count: number): void {
    this.#tournament?.boards.show(count);
  }

  /** Starts an effect, without waiting for it. */
  run(effect: RequestEffect | BackgroundEffect): void {
    switch (effect.type) {
      case "startTimer":
        clearTimeout(this.#timers.get(effect.name));
        this.#timers.set(
          effect.name,
          setTimeout(() => this.#send({ type: "timer", name: effect.name }), effect.ms),
        );
        break;
      case "cancelPending":
        this.#cancelPending();
        break;
      case "follow":
        if (effect.role === "player") this.#playedIn.add(effect.room.code);
        this.#roomInUse = effect.room.code;
        this.#followed?.stop();
        this.#followed = new FollowedRoom(this.#client, effect.room, effect.role);
        this.#followed.follow((event) => this.#send({ type: "roomEvent", event }));
        break;
      case "unfollow":
        this.#followed?.stop();
        break;
      case "followTournament": {
        const isInUse = (code: string): boolean => code === this.#roomInUse;
        this.#tournament = new TournamentEffects(this.#client, effect.tournament, this.#send, isInUse);
        this.#tournament.follow(effect.takesPart);
        break;
      }
      case "leaveTournament":
        this.#tournament?.stop();
        void this.#client.tournaments.leave(effect.code).catch((error: unknown) => this.#reportFailure(error));
        break;
      case "loadTournamentGames":
        void this.#untilCancelled(async (send) =>
          send({ type: "tournamentGames", games: (await this.#tournament?.games(effect.before)) ?? [] }),
        );
        break;
      case "leave":
        if (effect.code === this.#roomInUse) this.#roomInUse = undefined;
        // The page is changing, so a failure is shown on the next one.
        void this.#client.leave(effect.code).catch((error: unknown) => this.#reportFailure(error));
        break;
      case "listRooms":
        void this.#untilCancelled(async (send) => send({ type: "lobby", lobby: await loadLobby(this.#client) }));
        break;
      case "loadLatestGames":
        void this.#untilCancelled(async (send) =>
          send({ type: "latestGames", games: (await this.#client.history()).games }),
        );
        break;
      case "watchLiveGames":
        void this.#untilCancelled(async (send, signal) => {
          const onAbandoned = (): void => send({ type: "liveGameAbandoned" });
          for await (const room of liveGames(this.#client, signal, onAbandoned)) send({ type: "liveGame", room });
        });
        break;
      default:
        void this.#request(effect);
    }
  }

  /** Stops every timer, poll and listener. The client stays open, for its owner to close. */
  dispose(): void {
    this.#cancelPending();
    this.pollOwnRooms(false);
    this.#followed?.stop();
    this.#tournament?.stop();
    this.#stopReportingStatus();
  }

  /** Sends a request, and goes on with the connection that answered it. Keys wait for the `settled` at its end. */
  async #request(request: RequestEffect): Promise<void> {
    if (request.type === "watch" || request.type === "resume") this.#roomInUse = request.code;
    const context = { connector: this.#connector, playedIn: this.#playedIn, tournament: this.#tournament };
    await this.#untilCancelled(async (send, signal) => {
      const { client, message } = await ask(context, this.#client, request);
      signal.throwIfAborted();
      if (client !== this.#client) this.#switchTo(client);
      if (message) send(message);
    });
    this.#send({ type: "settled" });
  }

  /** Runs a task whose messages, and whose failure, are dropped if they come after the next `cancelPending`. */
  async #untilCancelled(task: (send: (message: Message) => void, signal: AbortSignal) => Promise<void>): Promise<void> {
    const { signal } = this.#pending;
    const send = (message: Message): void => {
      if (!signal.aborted) this.#send(message);
    };
    try {
      await task(send, signal);
    } catch (error) {
      if (!signal.aborted || error !== signal.reason) this.#reportFailure(error, send);
    }
  }

  #reportFailure(error: unknown, send = this.#send): void {
    if (!isRequestFailure(error)) throw error;
    send({ type: "failed", reason: error.message });
  }

  #cancelPending(): void {
    for (const timer of this.#timers.values()) clearTimeout(timer);
    this.#pending.abort();
    this.#pending = new AbortController();
  }

  #switchTo(client: Client): void {
    this.#stopReportingStatus();
    this.pollOwnRooms(false);
    this.#playedIn.clear();
    this.#tournament?.stop();
    void this.#client.close();
    this.#client = client;
    this.#connector.useServer(client.url);
    this.#stopReportingStatus = this.#reportStatus();
    this.#send({ type: "playerChanged", connection: this.connection, resumable: client.unfinishedRooms });
  }

  #reportStatus(): () => void {
    // `closed` is never drawn: another client replaces this one, or the command ends, if need be with the reason.
    const stopStatus = this.#client.on("status", (status) => {
      if (status !== "closed") this.#send({ type: "connection", connection: this.connection });
    });
    const stopDelay = this.#client.on("delay", ({ storeDown = false }) =>
      this.#send({ type: "connection", connection: { ...this.connection, isStoreDown: storeDown } }),
    );
    return () => {
      stopStatus();
      stopDelay();
    };
  }
}
