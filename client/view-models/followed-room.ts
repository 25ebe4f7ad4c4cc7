// Turns a room's snapshots into events.
import type { GameSnapshot, RoomSnapshot, ServerMessage } from "@tictactoe/shared/protocol";
import { type Move, type PlayerSymbol, symbolAtPly } from "@tictactoe/shared/rules";
import type { Client } from "../api/client.js";
import { gameAt } from "./game.js";
import { ignoreFailure, isRequestFailure } from "./model.js";
import { type Offer, offerIn } from "./offers.js";
import { NOBODY_AWAY, type Presence, readPresence, type Viewpoint } from "./viewpoint.js";

/** Something that happened in a followed room. A `snapshot` comes after the steps that led to it, if any did. */
export type RoomEvent =
  | Step
  | { type: "snapshot"; room: RoomSnapshot }
  | { type: "presence"; room: RoomSnapshot; before: Presence; after: Presence }
  | { type: "closed"; room: RoomSnapshot; reason: string };

/** Whether a room is followed from a seat. */
export type Role = "player" | "spectator";

/** Lets a listener that cannot keep up delay its events. */
export interface Backpressure {
  /** Calls back once the listener can take more: at once, if it can now. A callback that is waiting is not added twice. */
  whenReady(callback: () => void): void;
}

const ALWAYS_READY: Backpressure = { whenReady: (callback) => callback() };

interface RoomStatus {
  room: RoomSnapshot;
  presence: Presence;
  closeReason?: string;
}

/** Turns what a client hears about one room into events. Every front end is fed from here. */
export class FollowedRoom implements Viewpoint {
  readonly playerId: string | null;
  readonly #latest: RoomStatus;
  /** What the listener has been told. It lags behind `#latest` only while the listener is not ready. */
  readonly #reported: RoomStatus;
  #isNewToListener = true;
  #listener: (event: RoomEvent) => void = () => {};
  #backpressure = ALWAYS_READY;
  #unsubscribes: (() => void)[] = [];

  /** `room` is the server's reply to the `create`, `join` or `watch` that made the client follow it. */
  constructor(
    readonly client: Client,
    room: RoomSnapshot,
    role: Role,
  ) {
    this.playerId = role === "player" ? client.player.id : null;
    this.#latest = { room, presence: NOBODY_AWAY };
    this.#reported = { ...this.#latest };
  }

  /** The snapshot that the listener was last given. */
  get room(): RoomSnapshot {
    return this.#reported.room;
  }

  /**
   * Reports the room as it stands, and then everything that happens in it, until `stop`.
   * Nothing is queued under backpressure: once the listener is ready, it is told the way to the latest state.
   */
  follow(listener: (event: RoomEvent) => void, backpressure: Backpressure = ALWAYS_READY): void {
    this.#listener = listener;
    this.#backpressure = backpressure;
    this.#unsubscribes = [
      this.client.on("room", (room) => this.#onRoom(room)),
      this.client.on("presence", (message) => this.#onPresence(message)),
      this.client.on("closed", (message) => this.#onClosed(message)),
    ];
    this.#start(this.room);
  }

  /** Stops reporting. The client goes on following the room until it is told to `leave`. */
  stop(): void {
    for (const unsubscribe of this.#unsubscribes.splice(0)) unsubscribe();
    this.#listener = () => {};
  }

  #start(room: RoomSnapshot): void {
    this.#isNewToListener = true;
    this.#change({ room });
    // The server may have pushed more since it sent `room`.
    this.#onRoom(this.client.room(room.code));
    this.#onPresence(this.client.presence(room.code));
  }

  #onRoom(room: RoomSnapshot | undefined): void {
    const { code, version, game } = this.#latest.room;
    if (room?.code !== code) return;
    // After an outage the same version comes again, with the time that its clock was given back.
    if (room.version !== version || room.game?.turnEndsInMs !== game?.turnEndsInMs) this.#change({ room });
  }

  #onPresence(message: ServerMessage<"presence"> | undefined): void {
    const { room } = this.#latest;
    if (message?.room === room.code) this.#change({ presence: readPresence(message, room) });
  }

  #onClosed(message: ServerMessage<"closed">): void {
    const { code, opponent, game, rules, turnSeconds, clock, startSeconds } = this.#latest.room;
    if (message.room !== code) return;
    const close = (): void => this.#change({ closeReason: message.reason });
    // The server closes a waiting quick match when its connection drops. The player still wants one, so ask again.
    if (message.reason === "gone" && opponent === "anyone" && !game && this.playerId) {
      void this.client.create({ opponent, rules, turnSeconds: turnSeconds ?? undefined, clock, startSeconds }).then(
        (room) => {
          if (this.#unsubscribes.length > 0) this.#start(room);
          // Whoever stopped following left the old room. Nobody must be paired with them in this one.
          else void this.client.leave(room.code).catch(ignoreFailure);
        },
        (error: unknown) => {
          if (!isRequestFailure(error)) throw error;
          close();
        },
      );
    } else {
      close();
    }
  }

  #change(changes: Partial<RoomStatus>): void {
    Object.assign(this.#latest, changes);
    this.#backpressure.whenReady(this.#report);
  }

  /** Tells the listener how `#latest` differs from what it was last told. */
  readonly #report = (): void => {
    const before = { ...this.#reported };
    const isNew = this.#isNewToListener;
    const { room, presence, closeReason } = Object.assign(this.#reported, this.#latest);
    this.#isNewToListener = false;
    if (isNew || room !== before.room) {
      for (const step of stepsBetween(isNew ? undefined : before.room, room)) this.#listener(step);
      this.#listener({ type: "snapshot", room });
    }
    if (presence !== before.presence)
      this.#listener({ type: "presence", room, before: before.presence, after: presence });
    if (closeReason !== undefined && before.closeReason === undefined) {
      this.#listener({ type: "closed", room, reason: closeReason });
    }
  };
}

/** One step of what happened in a room. `game` is the game as it stood after that step. */
export type Step =
  | { type: "waiting" | "opponentArrived"; room: RoomSnapshot }
  | { type: "started"; room: RoomSnapshot; game: GameSnapshot; isRematch?: true }
  | { type: "rewound" | "ended"; room: RoomSnapshot; game: GameSnapshot }
  | { type: "offered" | "offerDropped"; room: RoomSnapshot; offer: Offer }
  | { type: "moved"; room: RoomSnapshot; game: GameSnapshot; symbol: PlayerSymbol; move: Move };

/** The steps that lead from one snapshot to a later one, which may be several moves on. `before` is missing at first. */
export function stepsBetween(before: RoomSnapshot | undefined, room: RoomSnapshot): Step[] {
  const { game } = room;
  if (!game) return before ? [] : [{ type: "waiting", room }];
  const seen = before?.game?.id === game.id ? before.game : undefined;
  const steps: Step[] = before && !before.game ? [{ type: "opponentArrived", room }] : [];
  let ply = seen?.moves.length ?? 0;

  if (!seen) {
    // Somebody who arrives in the middle of a game is shown the current board, and not every move so far.
    if (!before && game.moves.length > 1) ply = game.moves.length;
    steps.push({ type: "started", room, game: gameAt(game, ply), isRematch: before?.game ? true : undefined });
  } else if (!continues(seen, game)) {
    ply = game.moves.length;
    steps.push({ type: "rewound", room, game });
  }
  for (const [row, col] of game.moves.slice(ply)) {
    steps.push({ type: "moved", room, game: gameAt(game, ply + 1), symbol: symbolAtPly(ply), move: { row, col } });
    ply++;
  }
  if (game.turn === null && seen?.turn !== null) steps.push({ type: "ended", room, game });
  const [earlier, offer] = [seen && offerIn(seen), offerIn(game)];
  const isNew = steps.length > 0 || offer?.kind !== earlier?.kind || offer?.by !== earlier?.by;
  if (offer && isNew) steps.push({ type: "offered", room, offer });
  // An offer that was accepted, or ended by a move, has a step already.
  if (earlier && !offer && steps.length === 0) steps.push({ type: "offerDropped", room, offer: earlier });
  return steps;
}

/** Whether a game has only moved forward, with nothing undone. */
function continues(earlier: GameSnapshot, later: GameSnapshot): boolean {
  if (earlier.turn === null && later.turn !== null) return false;
  return earlier.moves.every((move, ply) => String(move) === String(later.moves[ply]));
}
