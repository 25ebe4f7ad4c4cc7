// What a node holds for tournaments, how its hub treats them, and what happens to them though nobody asks.

import { isTournamentCode } from "@tictactoe/shared/protocol";
import { quote } from "@tictactoe/shared/text";
import type { Clocks } from "../clocks/clocks.js";
import type { Follower } from "../core/followers.js";
import { type Change, Hub, type Kind, type Locked, unchanged } from "../core/hub.js";
import { resignFor } from "../rooms/changes.js";
import { isFinished, newRoomCode, type Room } from "../rooms/room.js";
import { logFieldsOf, type RoomServices, type RoomsTournaments } from "../rooms/rooms.js";
import { allowing, Refusal } from "../support/errors.js";
import type { Log } from "../support/log.js";
import { forAll } from "../support/tasks.js";
import { dropPairing, markAway, proceed, recordResult } from "./changes.js";
import { canPair, pair } from "./pairing.js";
import { decodeTournament, expiryDue, nextClockCheck, nextExpiryCheck, tournamentWrite } from "./stored.js";
import {
  type ConnectionId,
  entrantOf,
  resignationsDue,
  type StoredPairing,
  stopPairing,
  type Tournament,
  takesEntries,
  takesPart,
  withEntrant,
} from "./tournament.js";
import { tournamentView } from "./view.js";

/** Quick bots make hundreds of versions a second. */
const PUSH_PAUSE_MS = 250;

/** What the handlers of tournaments work with. */
export interface TournamentServices extends RoomServices {
  readonly tournaments: Tournaments;
}

/** This node's tournaments. */
export class Tournaments implements RoomsTournaments {
  readonly hub: Hub<Tournament>;
  readonly attendance: Attendance;
  readonly #services: RoomServices;
  /** The codes whose refresh has failed. */
  readonly #unsaved = new Set<string>();

  constructor(services: RoomServices) {
    this.#services = services;
    this.hub = new Hub(this.#kind(), services);
    this.attendance = new Attendance(this.hub, services.clocks);
  }

  /** Brings a tournament up to date with who is there, and with the time. Every write does this. */
  readonly upToDate: Change<Tournament> = (tournament, { gameTime }) =>
    proceed(this.attendance.takenIn(tournament), this.#services.clocks.served, gameTime);

  /** Applies a change that nobody has asked for, unless the tournament has gone. */
  async update(code: string, change: Change<Tournament>): Promise<void> {
    await this.hub.changeInBatch(code, { change }).catch(allowing("tournament_not_found"));
  }

  /** Stores what has become of a tournament, or of its entrants' connections. A failure is left to `refreshAll`. */
  async refresh(code: string): Promise<void> {
    this.#unsaved.delete(code);
    try {
      await this.update(code, this.upToDate);
    } catch (error) {
      this.#unsaved.add(code);
      throw error;
    }
  }

  /** Notices what no request shows: a node that has gone, with its entrants; an outage; a refresh that failed. */
  refreshAll(): Promise<void> {
    const context = this.#services.newContext();
    const stale = [...this.hub.live.values()].filter(
      ({ latest }) => latest && this.upToDate(latest, context) !== latest,
    );
    return forAll([...new Set([...this.#unsaved, ...stale.map(({ code }) => code)])], (code) => this.refresh(code));
  }

  noteEnd(room: Room): void {
    this.record(room).catch(this.#services.onFault);
  }

  /** Recording a result removes its pairing, so it is safe to repeat. */
  async record(room: Room): Promise<boolean> {
    if (!room.tournament || !isFinished(room)) return false;
    let isNew = false;
    await this.update(room.tournament, (before) => {
      const after = recordResult(before, room);
      isNew = after !== before;
      return after;
    });
    return isNew;
  }

  /** The tournament as the store holds it. It takes no lock. */
  async load(code: string): Promise<Tournament> {
    const found = isTournamentCode(code) && (await this.hub.reader.load(code));
    if (!found) throw noSuchTournament(code);
    return found;
  }

  async takesPart(code: string, playerId: string): Promise<boolean> {
    const found = await this.hub.read(code).catch(allowing("tournament_not_found"));
    return found !== undefined && takesPart(found, playerId);
  }

  /** The change that brings a pairing up to date with its game, as the store holds it now. It takes no lock. */
  async settlementOf({ room: code, game }: StoredPairing): Promise<Change<Tournament>> {
    const room = await this.#services.rooms.hub.reader.load(code);
    const found = room?.game?.id === game ? room : await this.#services.rooms.games.load(game);
    return (tournament) => (found ? recordResult(tournament, found) : dropPairing(tournament, game));
  }

  /** Resigns the games of the entrants who have withdrawn. Do not wait for it with the tournament's lock held. */
  resignForWithdrawn(tournament: Tournament): Promise<void> {
    const { hub } = this.#services.rooms;
    return forAll(resignationsDue(tournament), ({ room: code, player, game }) =>
      hub.change(code, (room, context) => resignFor(room, player, game, context)).catch(allowing("room_not_found")),
    );
  }

  /** Closes the room of a game that is to count for nobody. */
  async callOff({ room, game }: StoredPairing): Promise<void> {
    const { hub } = this.#services.rooms;
    await hub.closeEach([room], async (found) => (found.game?.id === game ? "removed" : undefined));
  }

  /** Takes a tournament from the clock queue. It ends an arena or a wait, and does what a crash or a full store left undone. */
  async checkClock(locked: Locked<Tournament>): Promise<void> {
    const { store, time, onFault } = this.#services;
    const { playing } = await locked.change(unchanged);
    const settlements = await Promise.all(playing.map((pairing) => this.settlementOf(pairing)));
    let tournament = await locked.change((before, context) =>
      [...settlements, this.upToDate].reduce((each, change) => change(each, context), before),
    );
    // A copy counts as a change, and its write starts the games that were held back for want of space.
    const checkedAt = time.gameTime();
    if ((await this.#roomsAllowed(tournament, checkedAt)) > 0)
      tournament = await locked.change((latest) => ({ ...latest }));
    await store.tournaments.reschedule("clock", tournament, nextClockCheck(tournament, checkedAt));
    this.resignForWithdrawn(tournament).catch(onFault);
  }

  /** Takes a tournament from the expiry queue. */
  async checkExpiry(locked: Locked<Tournament>): Promise<void> {
    const { store, time, settings } = this.#services;
    const due = (tournament: Tournament) => expiryDue(tournament, settings, time.wallTime());
    await locked.change((before) => (due(before) === "finish" ? stopPairing(before) : before));
    const kept = await locked.closeIf(async (tournament) => (due(tournament) === "remove" ? "expired" : undefined));
    if (kept) await store.tournaments.reschedule("expiry", kept, nextExpiryCheck(kept, settings, time.wallTime()));
  }

  /** Waits for the resignations and results that are being stored. Each has its place in the queue for a lock. */
  async finishPending(): Promise<void> {
    for (const hub of [this.#services.rooms.hub, this.hub])
      await hub.withEachLock([...hub.live.keys()], async () => {});
  }

  /** How many rooms it may open. The store is asked only if it needs any. */
  async #roomsAllowed(tournament: Tournament, now: number): Promise<number> {
    const { store, settings } = this.#services;
    return canPair(tournament, now) ? settings.maxRooms - (await store.rooms.count()) : 0;
  }

  #kind(): Kind<Tournament> {
    const { store, settings, time, log } = this.#services;
    return {
      collection: store.tournaments,
      decode: decodeTournament,
      isCode: isTournamentCode,
      notFound: noSuchTournament,
      // Every write also pairs whoever is ready, and opens their rooms.
      plan: async (before, changed, context) => {
        const after = this.upToDate(changed, context);
        const limit = await this.#roomsAllowed(after, context.gameTime);
        const paired = pair(after, limit, newRoomCode, context);
        return { value: paired.tournament, write: tournamentWrite(before, paired, context, settings) };
      },
      holdings: ({ keyClaim }) => ({ releases: keyClaim ? [keyClaim] : [], players: [] }),
      message: (tournament) => ({ type: "tournament", tournament: tournamentView(tournament, time.gameTime()) }),
      hearsAtOnce,
      pushPauseMs: PUSH_PAUSE_MS,
      reasonIfGone: () => "expired",
      onSaved: (before, { value }, askers) => logWrite(log, before, value, askers),
    };
  }
}

/**
 * Which entrants are there. The value names each one's connection. This node knows of its own connections, and takes
 * another node's to last until that node says otherwise, or has gone.
 */
class Attendance {
  readonly #hub: Hub<Tournament>;
  readonly #clocks: Clocks;
  readonly #ids = new WeakMap<Follower, ConnectionId>();
  /** By the second part of their ids. An earlier process with the same node id used other times. */
  readonly #connections = new Map<number, Follower>();

  constructor(hub: Hub<Tournament>, clocks: Clocks) {
    this.#hub = hub;
    this.#clocks = clocks;
  }

  idOf(follower: Follower): ConnectionId {
    const { store, newContext } = this.#hub.services;
    const id = this.#ids.get(follower) ?? [store.peers.node, newContext().now];
    this.#ids.set(follower, id);
    this.#connections.set(id[1], follower);
    return id;
  }

  /** Forgets a connection that has closed. */
  forget(follower: Follower): void {
    this.#connections.delete(this.#ids.get(follower)?.[1] ?? 0);
  }

  /** Marks those whose connections have gone as away, and those who follow here as back, though not ready. */
  takenIn(tournament: Tournament): Tournament {
    const own = this.#hub.services.store.peers.node;
    let after = markAway(tournament, ([node, since]) => node !== own && this.#clocks.hasGone(node, since));
    // Those whom a node's end has cut off need time to come back, so a Swiss begins its wait again.
    if (after !== tournament && after.settings.waitSeconds) after = { ...after, timer: undefined };
    after = markAway(after, ([node, since]) => node === own && !isThere(this.#connections.get(since)));

    const away = new Set(after.entrants.filter((each) => !each.connection && !each.withdrawn).map(({ id }) => id));
    if (away.size === 0 || !takesEntries(after)) return after;
    // Of an entrant's connections, the newest is the least likely to have broken unnoticed.
    for (const follower of [...(this.#hub.live.get(tournament.code)?.followers.keys() ?? [])].reverse()) {
      const { id } = follower.player;
      if (isThere(follower) && away.delete(id)) after = withEntrant(after, id, { connection: this.idOf(follower) });
    }
    return after;
  }
}

function isThere(follower: Follower | undefined): boolean {
  return follower?.isOpen === true && !follower.isHidden;
}

function noSuchTournament(code: string): Refusal {
  const message = `There is no tournament ${quote(code)}. Check the code: it is T and six more characters.`;
  return new Refusal("tournament_not_found", message);
}

/** Those who have just been paired, since their clocks are running; and everybody, if the state is new. */
function hearsAtOnce(before: Tournament | undefined, after: Tournament): (playerId: string) => boolean {
  if (before?.state !== after.state) return () => true;
  const known = new Set(before.playing.map(({ game }) => game));
  const paired = new Set(after.playing.filter(({ game }) => !known.has(game)).flatMap(({ X, O }) => [X, O]));
  return (playerId) => paired.has(playerId);
}

function logWrite(log: Log, before: Tournament | undefined, after: Tournament, askers: readonly Follower[]): void {
  const { code: tournament, settings, state, entrants, played } = after;
  if (!before) {
    const { format, title } = settings;
    log.info({ tournament, format, title, ...logFieldsOf(askers[0]) }, "tournament opened");
    return;
  }
  for (const asker of askers) {
    const isNew = !entrantOf(before, asker.player.id) && entrantOf(after, asker.player.id);
    if (isNew) log.info({ tournament, ...logFieldsOf(asker) }, "tournament entered");
  }
  if (state === before.state) return;
  if (state === "running") log.info({ tournament, entrants: entrants.length }, "tournament started");
  if (state === "finished") log.info({ tournament, entrants: entrants.length, played }, "tournament finished");
}
