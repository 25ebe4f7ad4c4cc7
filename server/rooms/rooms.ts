// What a node holds for rooms, and how its hub treats them.

import { isTournamentCode, type ParsedRequest } from "@tictactoe/shared/protocol";
import { SYMBOLS } from "@tictactoe/shared/rules";
import { Serial } from "@tictactoe/shared/serial";
import { quote } from "@tictactoe/shared/text";
import type { Clocks } from "../clocks/clocks.js";
import { startingBy } from "../clocks/deadlines.js";
import { SearchPool } from "../computer/search-pool.js";
import type { Follower, Live } from "../core/followers.js";
import { type Change, Hub, type Kind, unchanged } from "../core/hub.js";
import type { OtherNodes } from "../core/other-nodes.js";
import type { ChangeContext, Services } from "../core/services.js";
import { Reader } from "../store/reader.js";
import { allowing, Refusal } from "../support/errors.js";
import { Activity } from "./activity.js";
import * as changes from "./changes.js";
import { Presence } from "./presence.js";
import {
  claimsOf,
  engineFor,
  humansIn,
  isComputersTurn,
  isFinished,
  isRoomCode,
  isSeated,
  isStarted,
  isTimed,
  mayBeAbandoned,
  newRoomCode,
  type Room,
  type StartedRoom,
  turnOf,
  winnerOf,
} from "./room.js";
import { decodeGame, decodeRoom, expiresAt, roomWrite } from "./stored.js";
import { arrive, awaitAbsent, type TurnContext } from "./timing.js";
import { roomView } from "./view.js";

const FULL_RETRY_MS = 2000;

/** What rooms need of tournaments, which are built on them. */
export interface RoomsTournaments {
  /** Starts to record a game that has just ended. If that fails, the clock sweep does it. */
  noteEnd(room: Room): void;
  /** Records a room's result, if it has one for a tournament. Returns whether that was still to be done. */
  record(room: Room): Promise<boolean>;
  /** Whether there is such a tournament, and the player organises it or has entered it. */
  takesPart(code: string, playerId: string): Promise<boolean>;
}

/** What rooms work with. `rooms` and `tournaments` are not read until the node has started. */
export interface RoomServices extends Services {
  readonly clocks: Clocks;
  readonly otherNodes: OtherNodes;
  readonly rooms: Rooms;
  readonly tournaments: RoomsTournaments;
}

/** This node's rooms. */
export class Rooms {
  readonly hub: Hub<Room>;
  /** Reads the archive. */
  readonly games: Reader<StartedRoom>;
  readonly presence: Presence;
  readonly activity: Activity;
  readonly pool: SearchPool;
  readonly computer: ComputerTurns;
  /** Quick matches on this node go one at a time, so that they do not race each other. Between nodes the store decides. */
  readonly matchQueue = new Serial();
  readonly #services: RoomServices;
  /** The deadlines of loaded rooms whose turn an outage has put off. */
  readonly #shownEnds = new WeakMap<Room, number>();
  /** With a clock for the whole game, when this node heard of the latest move. Its slow save is not the next turn's time. */
  readonly #movedAt = new WeakMap<Live<Room>, number>();
  /** Rooms being opened, which the store may not have counted yet. */
  #opening = 0;

  constructor(services: RoomServices) {
    this.#services = services;
    this.hub = new Hub(this.#kind(), services);
    this.games = new Reader(services.store.games, decodeGame);
    this.presence = new Presence(this.hub, services.clocks);
    this.activity = new Activity(this.hub, services.otherNodes);
    this.pool = new SearchPool(services.settings, services.onFault);
    this.computer = new ComputerTurns(this.hub, this.pool);
  }

  /** Refuses if the store has no space for a room, after some that are `ahead` of it. */
  async requireSpace(ahead = 0): Promise<void> {
    const { store, settings } = this.#services;
    if ((await store.rooms.count()) + ahead < settings.maxRooms) return;
    throw new Refusal("unavailable", "The server has all the rooms that it can hold. Try again later.", FULL_RETRY_MS);
  }

  /** Opens a room and replies with it. Returns nothing, and sends no reply, if its code or a claim is taken. */
  async open(request: ParsedRequest<"create">, asker: Follower): Promise<Room | undefined> {
    const code = newRoomCode();
    const make = async (context: ChangeContext): Promise<Room> => {
      // Another node may find the room as soon as it is saved, and must not take its player to be away.
      if (request.opponent === "anyone" || (request.opponent === "friend" && isTimed(request)))
        await this.presence.inRoom(code);
      return awaitAbsent(undefined, changes.open(code, asker.player, request, context), playerShownBy(asker), context);
    };
    const ahead = this.#opening++;
    try {
      await this.requireSpace(ahead);
      return await this.hub.withLock(code, async (locked) => {
        const room = await locked.open(make, asker);
        if (room) await Promise.allSettled([this.presence.noteArrival(locked.live, room, asker.player.id)]);
        return room;
      });
    } finally {
      this.#opening--;
    }
  }

  /** Applies a change for somebody who follows the room from then on. */
  follow(code: string, change: Change<Room>, asker: Follower, isSpectating = false): Promise<Room> {
    const arriving: Change<Room> = (room, context) => arrive(change(room, context), playerShownBy(asker), context);
    return this.hub.withLock(code, async (locked) => {
      const room = await locked.follow(isSpectating ? change : arriving, asker, isSpectating);
      if (!isSpectating) await this.#noteArrival(locked.live, room, asker);
      this.computer.playIfDue(room, asker);
      return room;
    });
  }

  /** The players whose clocks may run, if a connection's request starts a game. */
  async presentIn(code: string, asker: Follower): Promise<string[]> {
    if (!isRoomCode(code)) throw noSuchRoom(code);
    return [...(await this.presence.inRoom(code)).shown, ...playerShownBy(asker)];
  }

  /** Applies a change that may end a turn, and replies. A clock for the whole game is told what outages have taken. */
  play(code: string, change: (room: Room, context: TurnContext) => Room, asker: Follower): Promise<Room> {
    const latest = this.hub.live.get(code)?.latest;
    if (latest && !latest.clock) return this.hub.change(code, change, asker);
    return this.hub.withLock(code, async (locked) => {
      const { live } = locked;
      const known = live.latest ?? (await locked.change(unchanged));
      if (!known.clock) return locked.change(change, [asker]);
      const leftIn = await this.#services.clocks.msLeftIn(code, turnOf(known)?.startedAt ?? 0);
      const msLeftIn: TurnContext["msLeftIn"] = (turn) => leftIn(startingBy(turn, this.#movedAt.get(live) ?? 0));
      return locked.change((room, context) => change(room, { ...context, msLeftIn }), [asker]);
    });
  }

  /** Notes that a connection has acted from its seat. If it was spectating, it now counts as the player. */
  noteAction(code: string, asker: Follower): Promise<void> | undefined {
    if (!this.hub.live.get(code)?.followers.get(asker)?.isSpectating) return undefined;
    return this.hub.withLock(code, async ({ live }) => {
      if (!live.latest || !live.followers.has(asker)) return;
      live.add(asker);
      await this.#noteArrival(live, live.latest, asker);
    });
  }

  /** Notes that a follower has said who it is, which may turn a spectator into a player. */
  noteIdentity(follower: Follower): void {
    for (const code of follower.following) if (this.hub.live.has(code)) this.presence.noteChange(code);
  }

  async #noteArrival(live: Live<Room>, room: Room, { player }: Follower): Promise<void> {
    if (!isSeated(room, player.id)) return;
    // The follower has been answered. If these fail, the next round of presence makes up for it.
    await Promise.allSettled([this.presence.inRoom(room.code), this.presence.noteArrival(live, room, player.id)]);
  }

  #kind(): Kind<Room> {
    const { store, settings, time, clocks } = this.#services;
    return {
      collection: store.rooms,
      decode: decodeRoom,
      isCode: isRoomCode,
      notFound: noSuchRoom,
      plan: (before, value, context) => ({ value, write: roomWrite(before, value, context, settings) }),
      holdings: (room) => ({ releases: claimsOf(room), players: humansIn(room) }),
      message: (room) => ({ type: "room", room: roomView(room, time.gameTime(), this.#shownEnds.get(room)) }),
      hearsAtOnce: (_, room) => (playerId) => isSeated(room, playerId),
      pushPauseMs: 0,
      reasonIfGone(room) {
        if (room.tournament && isFinished(room)) return "finished";
        if (mayBeAbandoned(room)) return "abandoned";
        return room.game || expiresAt(room, settings) <= time.wallTime() ? "expired" : "cancelled";
      },
      onLoaded: async (room) => {
        const turn = turnOf(room);
        const end = turn && (await clocks.shownEnd(room.code, turn));
        if (end) this.#shownEnds.set(room, end);
      },
      onSaved: this.#noteSaved,
      onSaveFailed: () => clocks.noteFailure(),
      onFollowers: ({ code }) => this.presence.noteChange(code),
      onVersion: (live, before, room) => {
        const hasNewSeats = before && (!before.game || before.players.X?.id !== room.players.X?.id);
        if (room.clock && before && before.game?.moves.length !== room.game?.moves.length)
          this.#movedAt.set(live, time.gameTime());
        if (room.awaited) this.presence.startClocks(room.code).catch(this.#services.onFault);
        if (hasNewSeats) this.presence.noteChange(live.code);
      },
    };
  }

  /** The node that made a write logs it, so a cluster logs each event once. */
  readonly #noteSaved: Kind<Room>["onSaved"] = (before, { value: room, write }, [asker], ms) => {
    const { log, metrics, tournaments } = this.#services;
    const { code, opponent, tournament, game } = room;
    const shownEnd = before && !write.startsTurn && this.#shownEnds.get(before);
    if (shownEnd) this.#shownEnds.set(room, shownEnd);
    const earlier = before?.game?.id === game?.id ? (before?.game?.moves.length ?? 0) : 0;
    metrics?.saved(ms, Math.max(0, (game?.moves.length ?? 0) - earlier), write.game && game?.state);
    if (!before) log.info({ room: code, opponent, ...logFieldsOf(asker) }, "room opened");
    else if (game && !before.game) log.info({ room: code, ...logFieldsOf(asker) }, "room joined");
    if (!write.game) return;
    const [X, O] = SYMBOLS.map((symbol) => room.players[symbol]?.id ?? "computer");
    const winner = winnerOf(room) ?? "none";
    log.info({ room: code, game: write.game.id, tournament, X, O, winner, reason: game?.reason }, "game over");
    tournaments.noteEnd(room);
  };
}

/**
 * Plays the computer's moves that need a search. Any node that sees a room where the computer is to move starts one.
 * The room's version makes the move count once, and if a search is lost, the sweep finds the room again.
 */
class ComputerTurns {
  readonly #hub: Hub<Room>;
  readonly #pool: SearchPool;
  /** By room code. One search at a time for a room keeps a player who moves and undoes from filling the pool. */
  readonly #searches = new Map<string, Promise<unknown>>();

  constructor(hub: Hub<Room>, pool: SearchPool) {
    this.#hub = hub;
    this.#pool = pool;
  }

  /** Starts a search, if the computer is to move. It comes out of the share of the room's human, whoever asks. */
  playIfDue(room: Room, asker?: Follower): void {
    if (!isComputersTurn(room) || this.#searches.has(room.code)) return;
    const search = this.#search(room, asker).catch(allowing("unavailable", "room_not_found"));
    const done = search.catch(this.#hub.services.onFault).then((latest) => {
      this.#searches.delete(room.code);
      if (latest) this.playIfDue(latest, asker);
    });
    this.#searches.set(room.code, done);
  }

  /** Abandons the searches, and finishes saving the moves that were found. */
  async stop(): Promise<void> {
    await this.#pool.close();
    await Promise.all(this.#searches.values());
  }

  /** Returns the room as it then stands. */
  async #search(asked: Room, asker: Follower | undefined): Promise<Room | undefined> {
    const [playerId] = humansIn(asked);
    if (!isStarted(asked) || !playerId) return undefined;
    const address = asker?.player.id === playerId ? asker.address : undefined;
    const level = asked.players.X?.level ?? asked.players.O?.level;
    const move = await this.#pool.run("reply", engineFor(asked.rules), asked.game.moves, { address, playerId }, level);
    return this.#hub.change(asked.code, (room, context) =>
      room.version === asked.version ? changes.advance(asked, changes.gameIn(asked).play(move), context) : room,
    );
  }
}

/** What the log says of whoever asked for a change. pino's tools would take `name` for the logger's own. */
export function logFieldsOf(asker: Follower | undefined): object | undefined {
  return asker && { player: asker.player.id, playerName: asker.player.name, address: asker.address };
}

function playerShownBy({ isHidden, player }: Follower): string[] {
  return isHidden ? [] : [player.id];
}

function noSuchRoom(code: string): Refusal {
  const message = isTournamentCode(code)
    ? `${code} is the code of a tournament, not of a room. Send "tournament.enter" or "tournament.watch".`
    : `There is no room ${quote(code)}. Check the code: it has six characters.`;
  return new Refusal("room_not_found", message);
}
