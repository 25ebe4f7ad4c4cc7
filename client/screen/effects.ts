import type { Client } from "../api/client.js";
import { FollowedRoom } from "../game/followed-room.js";
import { liveGames } from "../game/live-games.js";
import { loadLobby } from "../game/lobby.js";
import { isRequestFailure } from "../game/request-failure.js";
import { type Connector, joinRoom, takeOtherSeat } from "../game/taken-seat.js";
import { askCoach } from "./coach-requests.js";
import type { BackgroundEffect, Message, RequestEffect, TimerName } from "./messages.js";
import type { ConnectionInfo } from "./state.js";

/** A `Connector` that can also say which server it uses. */
export interface DescribedConnector extends Connector {
  describeServer(url: string): string;
}

/** Runs the effects that involve the server or a timer, and sends what comes of them back as messages. */
export class Effects {
  readonly #connector: DescribedConnector;
  readonly #send: (message: Message) => void;
  readonly #timers = new Map<TimerName, NodeJS.Timeout>();
  #client: Client;
  #stopReportingStatus: () => void;
  #followed: FollowedRoom | undefined;
  /** Aborted by `cancelPending`, and then replaced. Work that began under an aborted signal sends nothing. */
  #pending = new AbortController();

  constructor(client: Client, connector: DescribedConnector, send: (message: Message) => void) {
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
      server: this.#connector.describeServer(url),
    };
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
        this.#followed?.stop();
        this.#followed = new FollowedRoom(this.#client, effect.room, effect.role);
        this.#followed.follow((event) => this.#send({ type: "roomEvent", event }));
        break;
      case "unfollow":
        this.#followed?.stop();
        break;
      case "leave":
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
          for await (const room of liveGames(this.#client, signal)) send({ type: "liveGame", room });
        });
        break;
      default:
        void this.#untilCancelled(async (send) => {
          const answer = await this.#ask(effect);
          if (answer) send(answer);
        }).then(() => this.#send({ type: "settled" }));
    }
  }

  /** Stops every timer, poll and listener. The client stays open, for its owner to close. */
  dispose(): void {
    this.#cancelPending();
    this.#followed?.stop();
    this.#stopReportingStatus();
  }

  /** Sends a request. Those that change a room return no message, since the change arrives as room events. */
  async #ask(request: RequestEffect): Promise<Message | undefined> {
    const client = this.#client;
    switch (request.type) {
      case "create":
        return { type: "seated", room: await client.create(request.options) };
      case "resume":
        return { type: "seated", room: await client.join(request.code) };
      case "join": {
        const { room, offersOtherSeat } = await joinRoom(client, request.code);
        return { type: "seated", room, offersOtherSeat };
      }
      case "takeOtherSeat": {
        const { signal } = this.#pending;
        const other = await takeOtherSeat(this.#connector, { client, room: request.room }, request.name);
        signal.throwIfAborted();
        this.#switchTo(other.client);
        return { type: "seated", room: other.room };
      }
      case "watch":
        return { type: "watching", room: await client.watch(request.code) };
      case "askHint":
        return { type: "hint", hint: await client.hint(request.room), version: request.room.version };
      case "move":
        await client.move(request.room, request.move);
        return undefined;
      case "resign":
      case "rematch":
      case "undo":
        await client[request.type](request.room);
        return undefined;
      default:
        return askCoach(client, request);
    }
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
    this.#client = client;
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
