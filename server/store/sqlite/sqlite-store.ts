import { messageOf } from "@tictactoe/shared/text";
import type { Room } from "../../model/room.js";
import type { Removal, Write } from "../../model/write.js";
import type { Settings } from "../../settings.js";
import { NO_PEERS } from "../peers.js";
import { type HistoryPage, type RoomStore, StoreFailure } from "../room-store.js";
import { toStored } from "../stored-room.js";
import { GameTable } from "./game-table.js";
import { GroupCommit } from "./group-commit.js";
import { LobbyIndex } from "./lobby-index.js";
import { explain, type OpenDatabase, openDatabase } from "./open-database.js";
import { RoomTable } from "./room-table.js";
import { MIGRATIONS } from "./schema.js";

/** The embedded store: one SQLite file, held by one server. */
export class SqliteStore implements RoomStore {
  readonly peers = NO_PEERS;
  readonly #file: OpenDatabase;
  readonly #commits: GroupCommit;
  readonly #rooms: RoomTable;
  readonly #games: GameTable;
  readonly #lobby: LobbyIndex;
  /** Kept here, because SQLite counts by reading the whole table. */
  #roomCount: number;

  /** Throws `StartupError` if the file cannot be used. */
  constructor(
    readonly name: string,
    sync: Settings["sync"] = "normal",
    userId?: number,
  ) {
    this.#file = openDatabase(name, sync, userId);
    try {
      this.#commits = new GroupCommit(this.#file.db);
      this.#rooms = new RoomTable(this.#file.db);
      this.#games = new GameTable(this.#file.db);
      this.#lobby = new LobbyIndex(this.#file.db, this.#commits);
      this.#roomCount = this.#rooms.count();
    } catch (error) {
      this.#file.close();
      throw explain(error, name, userId);
    }
  }

  ping(): Promise<void> {
    // Setting the format to what it is writes one page, so a full disk shows.
    return this.#commits.write(() => this.#file.db.exec(`PRAGMA user_version = ${MIGRATIONS.length}`));
  }

  async countRooms(): Promise<number> {
    return this.#roomCount;
  }

  load(code: string): Promise<Room | undefined> {
    return read(() => this.#rooms.load(code));
  }

  save(write: Write): Promise<boolean> {
    const { room, archive, lobbyRank } = write;
    const statements = (): boolean => {
      const data = toStored(room);
      const saved = this.#rooms.save(write, data);
      if (saved && archive) this.#games.add(room, archive, data);
      return saved;
    };
    return this.#commits.write(statements, (saved) => {
      if (saved) this.#lobby.note(room.code, lobbyRank);
      if (saved && room.version === 1) this.#roomCount++;
    });
  }

  async remove(removal: Removal): Promise<boolean> {
    const removed = await this.#commits.write(() => this.#rooms.remove(removal));
    if (removed) this.#roomCount--;
    return removed;
  }

  async due(now: number, limit: number): Promise<string[]> {
    // The sweep calls this often, which keeps the lobby's index from falling far behind.
    await this.#lobby.catchUp(now);
    return read(() => this.#rooms.due(now, limit));
  }

  postpone(room: Room, until: number): Promise<void> {
    return this.#commits.write(() => this.#rooms.postpone(room, until));
  }

  findClaim(claim: string): Promise<string | undefined> {
    return read(() => this.#rooms.findClaim(claim));
  }

  async list(limit: number): Promise<Room[]> {
    const top = await read(() => this.#lobby.topFromMemory(limit));
    if (top) return top;
    await this.#lobby.catchUp();
    return read(() => this.#lobby.top(limit));
  }

  roomsOf(playerId: string, limit: number): Promise<Room[]> {
    return read(() => this.#rooms.ofPlayer(playerId, limit));
  }

  findGame(gameId: string): Promise<Room | undefined> {
    return read(() => this.#games.find(gameId));
  }

  history(playerId: string, limit: number, after?: Room): Promise<HistoryPage> {
    return read(() => this.#games.history(playerId, limit, after));
  }

  pruneGames(endedBefore: number, limit: number): Promise<void> {
    return this.#commits.write(() => this.#games.prune(endedBefore, limit));
  }

  async close(): Promise<void> {
    this.#commits.flush();
    this.#file.close();
  }
}

async function read<Result>(query: () => Result): Promise<Result> {
  try {
    return query();
  } catch (error) {
    throw new StoreFailure(messageOf(error));
  }
}
