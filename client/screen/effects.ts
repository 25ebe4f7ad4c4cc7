import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import type { Client } from "../api/client.js";
import { serverNameOf } from "../text/servers.js";
import type { Choices } from "../view-models/choices.js";
import { isRequestFailure } from "../view-models/failures.js";
import type { Role } from "../view-models/followed-room.js";
import { loadRecord } from "../view-models/history.js";
import { isThisComputer } from "../view-models/links.js";
import { LiveBoards } from "../view-models/live-boards.js";
import { pollOwnRooms } from "../view-models/lobby.js";
import { RoomModel } from "../view-models/room.js";
import type { TournamentModel } from "../view-models/tournament.js";
import type { ConnectionInfo, Effect, Message, ScreenConnector, Task, TerminalEffect, TimerName } from "./state.js";

/** Runs the effects that involve the server or a timer, and sends what comes of them back as messages. */
export class Effects {
  readonly #connector: ScreenConnector;
  readonly #send: (message: Message) => void;
  readonly #timers = new Map<TimerName, NodeJS.Timeout>();
  readonly #isOpen: (code: string) => boolean;
  #client: Client;
  #stopPolling: (() => void) | undefined;
  #stopReportingStatus: () => void;
  #room: RoomModel | undefined;
  #stopRoom = (): void => {};
  #boards: LiveBoards | undefined;
  #stopTournament = (): void => {};
  /** Aborted by `cancelPending`, and then replaced. Work that began under an aborted signal sends nothing. */
  #pending = new AbortController();

  /** `isOpen` says whether the screen has a room open, or has asked for it. */
  constructor(
    client: Client,
    connector: ScreenConnector,
    send: (message: Message) => void,
    isOpen: (code: string) => boolean,
  ) {
    this.#isOpen = isOpen;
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

  /** Starts or stops keeping the list of the player's unfinished rooms fresh. Starting also loads their record. */
  pollOwnRooms(isWanted: boolean): void {
    const client = this.#client;
    if (isWanted && !this.#stopPolling)
      void loadRecord(client).then((record) => client === this.#client && this.#send({ type: "record", record }));
    if (!isWanted) this.#stopPolling?.();
    this.#stopPolling = isWanted
      ? (this.#stopPolling ?? pollOwnRooms(this.#client, (rooms) => this.#send({ type: "ownRooms", rooms })))
      : undefined;
  }

  /** Sets how many of the tournament's games are followed, for their small boards. */
  showBoards(count: number): void {
    this.#boards?.show(count);
  }

  /** Starts an effect, without waiting for it. */
  run(effect: Exclude<Effect, TerminalEffect>): void {
    switch (effect.type) {
      case "task":
        void this.#runTask(effect.task, effect.keysWait);
        break;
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
        this.#follow(effect.room, effect.role, effect.choices);
        break;
      case "reveal":
        this.#room?.reveal();
        break;
      case "unfollow":
        this.#stopRoom();
        // The page is changing, so a failure is shown on the next one.
        if (effect.leave) void this.#client.leave(effect.leave).catch((error: unknown) => this.#reportFailure(error));
        break;
      case "followTournament":
        this.#followTournament(effect.model);
        break;
      case "leaveTournament":
        this.#stopTournament();
        void this.#client.tournaments.leave(effect.code).catch((error: unknown) => this.#reportFailure(error));
    }
  }

  /** Stops every timer, poll and listener. The client stays open, for its owner to close. */
  dispose(): void {
    this.#cancelPending();
    this.pollOwnRooms(false);
    this.#stopRoom();
    this.#stopTournament();
    this.#stopReportingStatus();
  }

  /** What a task comes to, and its failure, are dropped if they come after the next `cancelPending`. */
  async #runTask(task: Task, keysWait = false): Promise<void> {
    const { signal } = this.#pending;
    const send = (message: Message): void => {
      if (!signal.aborted) this.#send(message);
    };
    try {
      const change = await task({
        client: this.#client,
        connector: this.#connector,
        signal,
        send: (early) => send({ type: "change", change: early }),
        switchTo: (client) => {
          signal.throwIfAborted();
          if (client !== this.#client) this.#switchTo(client);
        },
      });
      if (change) send({ type: "change", change });
    } catch (error) {
      if (!signal.aborted || error !== signal.reason) this.#reportFailure(error, send);
    }
    if (keysWait) this.#send({ type: "settled" });
  }

  #follow(room: RoomSnapshot, role: Role, choices: Choices): void {
    this.#stopRoom();
    const model = new RoomModel(this.#client, room, { role, choices, pacesComputer: true });
    const unsubscribe = model.subscribe((events) =>
      this.#send({ type: "room", room: model.state, actions: model.actions, events }),
    );
    this.#room = model;
    this.#stopRoom = () => {
      unsubscribe();
      model.stop();
    };
    model.start();
  }

  #followTournament(model: TournamentModel): void {
    this.#stopTournament();
    const boards = new LiveBoards(model, this.#isOpen);
    let isStopped = false;
    const send = (message: Message): void => {
      if (!isStopped) this.#send(message);
    };
    this.#boards = boards;
    this.#stopTournament = () => {
      isStopped = true;
      model.stop();
      boards.show(0);
    };
    boards.subscribe(() => send({ type: "boards", rooms: boards.state.rooms }));
    model.subscribe(([event]) => {
      send({ type: "tournament", tournament: model.state });
      if (event?.type !== "paired" || !model.takesPart) return;
      void model.client.join(event.room).then(
        (room) => send({ type: "paired", room }),
        (error: unknown) => this.#reportFailure(error, send),
      );
    });
    model.start();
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
    this.#stopTournament();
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
