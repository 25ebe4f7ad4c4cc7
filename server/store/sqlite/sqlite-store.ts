import type { Variant } from "@tictactoe/shared/rules";
import { areShorter, type Lifetimes, shortestLifeMs } from "../../model/expiry.js";
import type { Room } from "../../rooms/room.js";
import type { Removal, Write } from "../../rooms/write.js";
import type { Clock } from "../../support/clock.js";
import type { Log } from "../../support/log.js";
import type { Settings } from "../../support/settings.js";
import type { TournamentWrite } from "../../tournaments/write.js";
import { logDamage, type Row } from "../damage.js";
import type { HistoryPage, Queue, RoomStore } from "../room-store.js";
import { toStored } from "../stored-room.js";
import { lifetimesSchema } from "../stored-values.js";
import type { TournamentStore } from "../tournament-store.js";
import { REWRITE_HEADER } from "./checkpoint.js";
import { GameTable } from "./game-table.js";
import type { GroupCommit } from "./group-commit.js";
import { LobbyIndex } from "./lobby-index.js";
import { OnlyNode } from "./only-node.js";
import { explain, type OpenDatabase, openDatabase } from "./open-database.js";
import { RoomTable } from "./room-table.js";
import { SqliteAdmin } from "./sqlite-admin.js";
import { DamagedRow, read } from "./statements.js";
import { TournamentTable } from "./tournament-table.js";
import { ValueTable } from "./value-table.js";

/** How to open a SQLite file. */
interface SqliteOptions {
  readonly sync: Settings["sync"];
  readonly userId?: number;
  readonly log: Log;
  readonly clock: Clock;
}

/** The embedded store: one SQLite file, held by one server. */
export class SqliteStore implements RoomStore {
  readonly peers: OnlyNode;
  readonly admin: SqliteAdmin;
  readonly tournaments: TournamentStore = {
    load: (code) => this.#read(() => this.#tournaments.load(code)),
    save: (write) => this.#saveTournament(write),
    remove: (removal) => this.#commits.write(() => this.#tournaments.remove(removal)),
    due: (queue, now, limit) => read(() => this.#tournaments.queues.due(queue, now, limit)),
    reschedule: (queue, value, time) =>
      this.#commits.write(() => this.#tournaments.queues.reschedule(queue, value, time)),
    findClaim: (claim) => read(() => this.#tournaments.findClaim(claim)),
    games: (code, limit, after) => this.#read(() => this.#games.inTournament(code, limit, after)),
  };
  readonly #log: Log;
  readonly #clock: Clock;
  readonly #values: ValueTable;
  readonly #file: OpenDatabase;
  readonly #commits: GroupCommit;
  readonly #rooms: RoomTable;
  readonly #games: GameTable;
  readonly #tournaments: TournamentTable;
  readonly #lobbies: Record<Variant | "standard", LobbyIndex>;
  /** Kept here, because SQLite counts by reading the whole table. */
  #roomCount: number;

  /** Throws `StartupError` if the file cannot be used. */
  constructor(
    readonly name: string,
    { sync, userId, log, clock }: SqliteOptions,
  ) {
    this.#log = log;
    this.#clock = clock;
    this.#file = openDatabase(name, sync, userId);
    try {
      this.#commits = this.#file.commits;
      this.#rooms = new RoomTable(this.#file.db);
      this.#games = new GameTable(this.#file.db);
      this.#tournaments = new TournamentTable(this.#file.db);
      const lobby = (variant?: Variant) => new LobbyIndex(this.#file.db, this.#commits, variant);
      this.#lobbies = { standard: lobby(), ultimate: lobby("ultimate") };
      this.#values = new ValueTable(this.#file.db);
      this.peers = new OnlyNode(this.#file.db, this.#values, this.#commits, clock);
      this.admin = new SqliteAdmin(this.#file.db, this.#commits, name === ":memory:");
      this.#roomCount = this.#rooms.count();
    } catch (error) {
      this.#file.close();
      throw explain(error, name, userId);
    }
  }

  ping(): Promise<void> {
    // It writes one page, so a full disk shows.
    return this.#commits.write(() => this.#file.db.exec(REWRITE_HEADER));
  }

  async countRooms(): Promise<number> {
    return this.#roomCount;
  }

  load(code: string): Promise<Room | undefined> {
    return this.#read(() => this.#rooms.load(code), code);
  }

  save(write: Write): Promise<boolean> {
    const { room, archive } = write;
    const statements = (): boolean => {
      const data = toStored(room);
      const saved = this.#rooms.save(write, data);
      if (saved && archive) this.#games.add(room, archive, data);
      return saved;
    };
    return this.#commits.write(statements, (saved) => saved && this.#noteSaved(write));
  }

  async remove(removal: Removal): Promise<boolean> {
    const removed = await this.#commits.write(() => {
      this.#commits.noteChange(removal.code);
      return this.#rooms.remove(removal);
    });
    if (removed) this.#forget(removal.code);
    return removed;
  }

  async due(queue: Queue, now: number, limit: number): Promise<string[]> {
    // The expiry sweep calls this often, which keeps the lobby's index from falling far behind.
    if (queue === "expiry") for (const lobby of Object.values(this.#lobbies)) await lobby.catchUp(now);
    return read(() => this.#rooms.queues.due(queue, now, limit));
  }

  reschedule(queue: Queue, room: Room, time: number | undefined): Promise<void> {
    return this.#commits.write(() => this.#rooms.queues.reschedule(queue, room, time));
  }

  lifetimes(): Promise<Lifetimes | undefined> {
    return read(() => this.#values.get("lifetimes", lifetimesSchema));
  }

  async applyLifetimes({ idleSeconds, abandonedSeconds }: Lifetimes): Promise<void> {
    const lifetimes = { idleSeconds, abandonedSeconds };
    const earlier = await this.lifetimes();
    if (earlier?.idleSeconds === idleSeconds && earlier.abandonedSeconds === abandonedSeconds) return;
    await this.#commits.write(() => {
      if (areShorter(lifetimes, earlier)) {
        for (const { queues } of [this.#rooms, this.#tournaments]) queues.requeue(shortestLifeMs(lifetimes));
      }
      this.#values.set("lifetimes", lifetimes);
    });
  }

  findClaim(claim: string): Promise<string | undefined> {
    return read(() => this.#rooms.findClaim(claim));
  }

  async list(limit: number, variant?: Variant, below?: number): Promise<Room[]> {
    const lobby = this.#lobbies[variant ?? "standard"];
    const top = below === undefined && (await this.#read(() => lobby.topFromMemory(limit)));
    if (top) return top;
    await lobby.catchUp();
    return this.#read(() => lobby.top(limit, below));
  }

  roomsOf(playerId: string, limit: number): Promise<Room[]> {
    return this.#read(() => this.#rooms.ofPlayer(playerId, limit));
  }

  findGame(gameId: string): Promise<Room | undefined> {
    return this.#read(() => this.#games.find(gameId));
  }

  history(playerId: string, limit: number, after?: Room): Promise<HistoryPage> {
    return this.#read(() => this.#games.history(playerId, limit, after));
  }

  async pruneGames(endedBefore: number, limit: number): Promise<number> {
    const ids = await read(() => this.#games.oldest(endedBefore, this.#clock.now(), limit));
    if (ids.length > 0) await this.#commits.write(() => this.#games.delete(ids));
    return ids.length;
  }

  async close(): Promise<void> {
    await this.#commits.drain();
    this.#file.close();
  }

  #saveTournament(write: TournamentWrite): Promise<boolean> {
    const { rooms } = write;
    const statements = (): boolean => {
      if (rooms.some(({ room }) => this.#rooms.has(room.code)) || !this.#tournaments.save(write)) return false;
      for (const each of rooms) this.#rooms.save(each, toStored(each.room));
      return true;
    };
    return this.#commits.write(statements, (saved) => {
      if (saved) for (const each of rooms) this.#noteSaved(each);
    });
  }

  #noteSaved({ room, lobbyRank }: Write): void {
    this.#commits.noteChange(room.code);
    this.#lobbies[room.engine.rules.variant ?? "standard"].note(room.code, lobbyRank);
    if (room.version === 1) this.#roomCount++;
  }

  /** Runs a query, and again after setting aside each damaged row that it meets. What it saw is flushed first. */
  async #read<Result>(query: () => Result, code?: string): Promise<Result> {
    for (;;) {
      try {
        const result = await read(query);
        await this.#commits.flushed(code);
        return result;
      } catch (error) {
        if (!(error instanceof DamagedRow)) throw error;
        await this.#setAside(error.row);
      }
    }
  }

  async #setAside(row: Row): Promise<void> {
    const isNew = await this.#commits.write(() => {
      if (row.kind === "game") return this.#games.setAside(row.name);
      return (row.kind === "room" ? this.#rooms : this.#tournaments).setAside(row.name, row.version);
    });
    if (!isNew) return;
    if (row.kind === "room") this.#forget(row.name);
    logDamage(this.#log, row, 'the table "damaged"');
  }

  #forget(code: string): void {
    this.#roomCount--;
    this.peers.forget(code);
  }
}
